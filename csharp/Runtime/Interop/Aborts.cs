#nullable enable

using System;
using System.Threading;

// Only runtimes that can abort a thread come to these calls.
#pragma warning disable SYSLIB0006

namespace Camkit.Interop
{
    /// <summary>
    /// Carries a thread's abort past native code, through which it would unwind and leave its host locked. Mono raises another
    /// thread's abort as a callback is entered, where nothing can catch it, but holds it back inside a <c>finally</c>. So
    /// <see cref="Native"/> makes each call from one. This class is for a handler that aborts its own thread, which Mono would
    /// raise again at the end of the callback's catch.
    /// </summary>
    internal static class Aborts
    {
        [ThreadStatic]
        private static bool isPutOff;

        [ThreadStatic]
        private static object? state;

        /// <summary>For a callback's catch. If the thread is being aborted, that waits for <see cref="Resume"/>.</summary>
        public static void PutOff(Exception caught)
        {
            if ((Thread.CurrentThread.ThreadState & ThreadState.AbortRequested) != 0)
            {
                (isPutOff, state) = (true, (caught as ThreadAbortException)?.ExceptionState);
                Thread.ResetAbort();
            }
        }

        /// <summary>For when the native call has returned.</summary>
        public static void Resume()
        {
            if (isPutOff)
            {
                object? given = state;
                (isPutOff, state) = (false, null);
                Thread.CurrentThread.Abort(given);
            }
        }
    }
}
