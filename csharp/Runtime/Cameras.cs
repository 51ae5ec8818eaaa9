#nullable enable

using System;

namespace Camkit
{
    /// <summary>Stands for a camera of the host that gave it, whatever it is called. It goes stale when the camera is removed.</summary>
    public readonly struct CameraHandle
    {
        internal CameraHandle(ulong bits) => Bits = bits;

        internal ulong Bits { get; }
    }

    /// <summary>A camera for a call to add.</summary>
    public sealed class NewCamera
    {
        /// <summary>A camera with that name, such as "aim", of that type and with those props.</summary>
        public NewCamera(string name, string type, params (string Name, PropValue Value)[] props) =>
            (Name, Type, Props) = (name, type, props);

        /// <summary>The highest in a channel wins.</summary>
        public int Priority { get; set; }

        /// <summary>The entity to put it under, such as "ch0". With none it goes in the level.</summary>
        public string? Parent { get; set; }

        /// <summary>If set, the camera is refused if the parent's rig no longer has this token from its "stamped" event.</summary>
        public ulong? Token { get; set; }

        /// <summary>Any other keys of a config's camera, such as "target", "lens" and "stages".</summary>
        public (string Name, PropValue Value)[] Keys { get; set; } = Array.Empty<(string, PropValue)>();

        internal string Name { get; }

        internal string Type { get; }

        internal (string Name, PropValue Value)[] Props { get; }
    }

    /// <summary>A core. It converts from the number of the channel that it serves, or from its name, such as "level/monitor".</summary>
    public readonly struct Viewer
    {
        private Viewer(int? channel, string? core) => (Channel, Core) = (channel, core);

        internal int? Channel { get; }

        internal string? Core { get; }

        /// <summary>The core that serves a channel.</summary>
        public static implicit operator Viewer(int channel) => new(channel, null);

        /// <summary>The core of that name.</summary>
        public static implicit operator Viewer(string core) => new(null, core);
    }
}
