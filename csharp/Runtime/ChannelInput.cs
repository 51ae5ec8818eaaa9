#nullable enable

namespace Camkit
{
    /// <summary>One player's sticks and mouse. <see cref="Look"/> and <see cref="Zoom"/> add up until a step uses them.</summary>
    public struct ChannelInput
    {
        /// <summary>The movement stick: right and forward, each from -1 to 1.</summary>
        public Vec2 Move { get; set; }

        /// <summary>The look stick: right and up, in degrees a second.</summary>
        public Vec2 LookRate { get; set; }

        /// <summary>Mouse movement: right and up, in degrees.</summary>
        public Vec2 Look { get; set; }

        /// <summary>Notches of the wheel. Positive is closer.</summary>
        public double Zoom { get; set; }
    }
}
