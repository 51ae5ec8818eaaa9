#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Camkit.Interop
{
    /// <summary>
    /// What the library calls. Each is a static method with an attribute, as IL2CPP needs, and lets no exception unwind through
    /// native code.
    /// </summary>
    internal static unsafe class Callbacks
    {
        // A pointer is good for as long as its delegate lives.
        private static readonly Native.Physics PhysicsDelegate = OnCast;
        private static readonly Native.ReadFile ReadFileDelegate = OnReadFile;
        private static readonly Native.Log LogDelegate = OnLog;

        [ThreadStatic]
        private static bool isRunning;

        public static IntPtr Physics { get; } = Marshal.GetFunctionPointerForDelegate(PhysicsDelegate);

        public static IntPtr ReadFile { get; } = Marshal.GetFunctionPointerForDelegate(ReadFileDelegate);

        public static IntPtr Log { get; } = Marshal.GetFunctionPointerForDelegate(LogDelegate);

        public static Action<LogLevel, string>? LogHandler { get; set; }

        /// <summary>The library refuses such a call too, but by then it would have waited for its host's turn.</summary>
        public static void CheckNoneIsRunning()
        {
            if (isRunning)
            {
                throw new CamkitException(ErrorKind.WrongState, "a callback cannot call a host");
            }
        }

        [MonoPInvokeCallback(typeof(Native.Physics))]
        private static byte OnCast(void* context, Native.Cast* cast, Native.Hit* hit)
        {
            Call call = Call.Current;
            try
            {
                isRunning = true;
                if (call.Thrown is not null || call.Physics?.Invoke(new Cast(*cast, call.Names)) is not { } found)
                {
                    return 0;
                }
                (hit->distance, hit->normal) = (found.Distance, found.Normal);
                (hit->has_id, hit->id) = (found.Id.HasValue ? 1u : 0u, found.Id.GetValueOrDefault());
                return 1;
            }
            catch (Exception exception)
            {
                Aborts.PutOff(exception);
                call.Thrown = exception;
                return 0;
            }
            finally
            {
                isRunning = false;
            }
        }

        [MonoPInvokeCallback(typeof(Native.ReadFile))]
        private static byte* OnReadFile(void* context, byte* path)
        {
            Call call = Call.Current;
            try
            {
                isRunning = true;
                if (call.ReadFile?.Invoke(Names.Read(path)) is { } file)
                {
                    fixed (byte* bytes = file)
                    {
                        Call.ThrowIfFailed(Native.camkit_host_give_file(bytes, (nuint)file.Length));
                    }
                }
                return null;
            }
            catch (Exception exception)
            {
                Aborts.PutOff(exception);
                call.Thrown ??= exception;
                return Describe(call, exception);
            }
            finally
            {
                isRunning = false;
            }
        }

        [MonoPInvokeCallback(typeof(Native.Log))]
        private static void OnLog(void* context, Native.LogLine* line)
        {
            try
            {
                isRunning = true;
                LogHandler?.Invoke(line->level, Names.Read(line->text));
            }
            catch (Exception exception)
            {
                // The line may be another host's, and is no reason for this call to fail.
                Aborts.PutOff(exception);
            }
            finally
            {
                isRunning = false;
            }
        }

        private static byte* Describe(Call call, Exception exception)
        {
            try
            {
                return call.Text(exception.Message);
            }
            catch (Exception second)
            {
                Aborts.PutOff(second);
                // The file then counts as missing, and the exception still reaches the caller.
                return null;
            }
        }
    }

    /// <summary>IL2CPP knows this attribute by its name, so the package need not refer to Unity's own.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
