#nullable enable

using System;

namespace Camkit
{
    using Interop;

    /// <summary>The log of every host and kit in the process.</summary>
    public static class CamkitLog
    {
        static CamkitLog()
        {
            // The library outlives this code when an editor reloads its scripts.
            AppDomain.CurrentDomain.DomainUnload += (_, _) => SetHandler(null);
            // The library would wait for a running handler, which may be what is ending the process.
            AppDomain.CurrentDomain.ProcessExit += (_, _) => Callbacks.LogHandler = null;
        }

        /// <summary>
        /// Sends each line to a handler, or with null nowhere, as at first. It is called only inside the game's own calls, and
        /// never from two threads at once. It may call no host, and an exception that it throws is dropped.
        /// </summary>
        public static unsafe void SetHandler(Action<LogLevel, string>? handler)
        {
            Callbacks.CheckNoneIsRunning();
            Callbacks.LogHandler = handler;
            Call.ThrowIfFailed(Native.camkit_host_set_deferred_log(handler is null ? IntPtr.Zero : Callbacks.Log, null));
        }
    }
}
