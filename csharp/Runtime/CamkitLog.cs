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
            // The library outlives this code when an editor reloads its scripts, and while the process ends.
            AppDomain.CurrentDomain.DomainUnload += (_, _) => SetHandler(null);
            AppDomain.CurrentDomain.ProcessExit += (_, _) => SetHandler(null);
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
