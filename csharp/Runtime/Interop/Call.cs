#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Camkit.Interop
{
    /// <summary>
    /// A host's call in progress, from <see cref="Begin"/> to <see cref="Dispose"/>: its turn, the native memory of its arguments,
    /// and what its callbacks need. Each host has one, which it uses again and again.
    /// </summary>
    internal sealed unsafe class Call : IDisposable
    {
        [ThreadStatic]
        private static Call? current;

        private readonly List<IntPtr> allocations = new();

        /// <summary>The call that this thread is in. The library calls back only on the thread that called it.</summary>
        public static Call Current => current!;

        /// <summary>The host's handle, or 0 once it has closed.</summary>
        public ulong Host { get; set; }

        public Names Names { get; } = new();

        public CastHandler? Physics { get; set; }

        public Func<string, byte[]?>? ReadFile { get; set; }

        /// <summary>The first exception that a callback has thrown in this call.</summary>
        public Exception? Thrown { get; set; }

        public static void ThrowIfFailed(Native.Status status, Exception? cause = null)
        {
            if (status != Native.Status.Ok)
            {
                throw new CamkitException(Native.camkit_host_last_error_kind(), Names.Read(Native.camkit_host_last_error()), cause);
            }
        }

        public Call Begin()
        {
            Callbacks.CheckNoneIsRunning();
            Monitor.Enter(this);
            current = this;
            return this;
        }

        public void Check(Native.Status status) => ThrowIfFailed(status, Thrown);

        public void RethrowFromCallback()
        {
            if (Thrown is not null)
            {
                ExceptionDispatchInfo.Capture(Thrown).Throw();
            }
        }

        /// <summary>Memory that lasts until the call ends, and that the collector knows nothing of.</summary>
        public T* Allocate<T>(int count)
            where T : unmanaged
        {
            IntPtr memory = Marshal.AllocHGlobal(checked(Math.Max(count, 1) * sizeof(T)));
            allocations.Add(memory);
            return (T*)memory;
        }

        /// <summary>Null stays null, for the library to take as none or to refuse by name.</summary>
        public byte* Text(string? text)
        {
            if (text is null)
            {
                return null;
            }
            if (text.IndexOf('\0') >= 0)
            {
                throw new CamkitException(ErrorKind.Invalid, $"text may have no NUL in it: {text.Replace("\0", "\\0")}");
            }
            int room = Encoding.UTF8.GetMaxByteCount(text.Length);
            byte* bytes = Allocate<byte>(room + 1);
            fixed (char* letters = text)
            {
                bytes[Encoding.UTF8.GetBytes(letters, text.Length, bytes, room)] = 0;
            }
            return bytes;
        }

        /// <summary>A list that ends with a null pointer.</summary>
        public byte** TextList(ReadOnlySpan<string> texts)
        {
            var list = (byte**)Allocate<IntPtr>(texts.Length + 1);
            for (int index = 0; index < texts.Length; index++)
            {
                list[index] = Text(texts.At(index) ?? throw new CamkitException(ErrorKind.Invalid, $"name {index} of the list is null"));
            }
            list[texts.Length] = null;
            return list;
        }

        public void Dispose()
        {
            foreach (IntPtr memory in allocations)
            {
                Marshal.FreeHGlobal(memory);
            }
            allocations.Clear();
            (current, Thrown) = (null, null);
            Monitor.Exit(this);
            Aborts.Resume();
        }
    }
}
