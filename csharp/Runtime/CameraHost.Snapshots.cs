#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Camkit
{
    using Interop;

    public sealed unsafe partial class CameraHost
    {
        /// <summary>Saves everything that calls and steps have changed, kits' state included.</summary>
        public byte[] SaveState()
        {
            using Call call = Begin();
            return Save(call).ToArray();
        }

        /// <summary>The same, into the start of an array, which is replaced if it is too small. Returns the state's length.</summary>
        public int SaveState(ref byte[] buffer)
        {
            using Call call = Begin();
            ReadOnlySpan<byte> state = Save(call);
            if (buffer is null || buffer.Length < state.Length)
            {
                // A state's length varies a little from frame to frame.
                buffer = new byte[state.Length + (state.Length / 2)];
            }
            state.CopyTo(buffer);
            return state.Length;
        }

        /// <summary>Puts a saved state back. With the same build and config, later frames are the same bit for bit.</summary>
        public void LoadState(ReadOnlySpan<byte> state)
        {
            using Call call = Begin();
            fixed (byte* bytes = &MemoryMarshal.GetReference(state))
            {
                call.Check(Native.camkit_host_load_state(call.Host, bytes, (nuint)state.Length));
            }
        }

        private static ReadOnlySpan<byte> Save(Call call)
        {
            void* bytes;
            nuint length;
            call.Check(Native.camkit_host_save_state(call.Host, &bytes, &length));
            return new ReadOnlySpan<byte>(bytes, (int)length);
        }
    }
}
