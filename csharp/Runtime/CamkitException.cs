#nullable enable

using System;

namespace Camkit
{
    /// <summary>A call that camkit refused. It has changed nothing.</summary>
    public sealed class CamkitException : Exception
    {
        internal CamkitException(ErrorKind kind, string message, Exception? inner = null)
            : base(message, inner) => Kind = kind;

        /// <summary>What sort of failure it is, for a program to act on.</summary>
        public ErrorKind Kind { get; }
    }
}
