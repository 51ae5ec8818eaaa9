#nullable enable

using System;
using System.Collections.Generic;
using System.Text;

namespace Camkit.Interop
{
    /// <summary>The names that a host has read lately, so that reading one again makes no new string.</summary>
    internal sealed unsafe class Names
    {
        private const int MaxKept = 1 << 16;

        private readonly Dictionary<long, (byte[] Bytes, string Text)> byHash = new();
        private string[] list = Array.Empty<string>();

        /// <summary>A new string from C's text.</summary>
        public static string Read(byte* text) => Encoding.UTF8.GetString(text, Length(text));

        /// <summary>Null for empty text, which is how C says that there is none.</summary>
        public string? Find(byte* text)
        {
            var bytes = new ReadOnlySpan<byte>(text, Length(text));
            if (bytes.IsEmpty)
            {
                return null;
            }
            long hash = Fnv1a(bytes);
            if (!byHash.TryGetValue(hash, out var kept) || !bytes.SequenceEqual(kept.Bytes))
            {
                if (byHash.Count == MaxKept)
                {
                    byHash.Clear();
                }
                byHash[hash] = kept = (bytes.ToArray(), Read(text));
            }
            return kept.Text;
        }

        /// <summary>The list lasts until the next is asked for.</summary>
        public ReadOnlySpan<string> FindAll(byte** texts, int count)
        {
            if (list.Length < count)
            {
                list = new string[count];
            }
            for (int index = 0; index < count; index++)
            {
                list[index] = Find(texts[index]) ?? "";
            }
            return new ReadOnlySpan<string>(list, 0, count);
        }

        private static int Length(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return length;
        }

        private static long Fnv1a(ReadOnlySpan<byte> bytes)
        {
            ulong hash = 0xcbf29ce484222325;
            foreach (byte next in bytes)
            {
                hash = unchecked((hash ^ next) * 0x100000001b3);
            }
            return unchecked((long)hash);
        }
    }
}
