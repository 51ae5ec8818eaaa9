#nullable enable

using System;

namespace Camkit
{
    using Interop;

    /// <summary>Stands for a camera of the host that gave it, whatever it is called. It goes stale when the camera is removed.</summary>
    public readonly struct CameraHandle : IEquatable<CameraHandle>
    {
        internal CameraHandle(ulong bits) => Bits = bits;

        internal ulong Bits { get; }

        /// <summary>The same as <see cref="Equals(CameraHandle)"/>.</summary>
        public static bool operator ==(CameraHandle left, CameraHandle right) => left.Equals(right);

        /// <summary>Its opposite.</summary>
        public static bool operator !=(CameraHandle left, CameraHandle right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(CameraHandle other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is CameraHandle other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();
    }

    /// <summary>A camera for a call to add.</summary>
    public sealed class NewCamera
    {
        /// <summary>A camera with that name, such as "aim", of that type and with those props.</summary>
        public NewCamera(string name, string type, params (string Name, PropValue Value)[]? props) =>
            (Name, Type, Props) = (name, type, props);

        /// <summary>The highest in a channel wins.</summary>
        public int Priority { get; set; }

        /// <summary>The entity to put it under, such as "ch0". With none it goes in the level.</summary>
        public string? Parent { get; set; }

        /// <summary>If set, the camera is refused if the parent's rig no longer has this token from its "stamped" event.</summary>
        public ulong? Token { get; set; }

        /// <summary>Any other keys of a config's camera, such as "target", "lens" and "stages".</summary>
        public (string Name, PropValue Value)[]? Keys { get; set; } = Array.Empty<(string, PropValue)>();

        internal string Name { get; }

        internal string Type { get; }

        internal (string Name, PropValue Value)[]? Props { get; }
    }

    /// <summary>A core. It converts from the number of the channel that it serves, or from its name, such as "level/monitor".</summary>
    public readonly struct Viewer
    {
        private readonly int? channel;

        private Viewer(int? channel, string? core) => (this.channel, Core) = (channel, core);

        internal string? Core { get; }

        /// <summary>The core that serves a channel.</summary>
        public static implicit operator Viewer(int channel) => new(channel, null);

        /// <summary>The core of that name.</summary>
        public static implicit operator Viewer(string core) => new(null, core);

        internal uint ChannelIndex() => channel is null && Core is null
            ? throw new CamkitException(ErrorKind.Invalid, "`viewer` is empty: give a channel's number or a core's name")
            : Indexes.To(channel);
    }
}
