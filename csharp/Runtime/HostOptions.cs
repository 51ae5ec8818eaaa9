#nullable enable

using System;
using System.Collections.Generic;

namespace Camkit
{
    /// <summary>How a host treats its files.</summary>
    public sealed class HostOptions
    {
        /// <summary>Whether a thread reloads files on disk as they change.</summary>
        public bool Watch { get; set; } = true;

        /// <summary>Kit folders or single libraries, beside those that the config names.</summary>
        public IList<string> Kits { get; } = new List<string>();

        /// <summary>A <c>camkit</c> program of this version, in which each library is tried first and isolated kits run.</summary>
        public string? Prober { get; set; }

        /// <summary>
        /// If set, it reads every config and include, and returns null where there is no such file. It is called only inside a
        /// load or a reload, on that thread. Nothing on disk is then read or watched for a config.
        /// </summary>
        public Func<string, byte[]?>? ReadFile { get; set; }
    }
}
