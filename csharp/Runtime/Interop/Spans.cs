#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Camkit.Interop
{
    internal static class Spans
    {
        /// <summary>Stands in for the span's indexer, which Roslyn cannot call in Debian's build of Mono's libraries.</summary>
        public static T At<T>(this ReadOnlySpan<T> span, int index) => MemoryMarshal.GetReference(span.Slice(index, 1));
    }
}
