#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Camkit
{
    /// <summary>Two numbers, such as a stick's right and forward.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec2
    {
        /// <summary>A component.</summary>
        public readonly double X, Y;

        /// <summary>From its components.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>A point or a direction, in the game's space.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec3
    {
        /// <summary>A component.</summary>
        public readonly double X, Y, Z;

        /// <summary>From its components.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rotation. Where one is given, the default of all zeros leaves the rotation as it was.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Quat
    {
        /// <summary>A component.</summary>
        public readonly double X, Y, Z, W;

        /// <summary>From its components.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>Faces the space's forward.</summary>
        public static Quat Identity => new(0, 0, 0, 1);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    /// <summary>A matrix that multiplies column vectors.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Mat4
    {
        private fixed double cells[16];

        /// <summary>One number. Each index is from 0 to 3.</summary>
        public readonly double this[int row, int column] => (uint)(row | column) < 4
            ? cells[(column * 4) + row]
            : throw new ArgumentOutOfRangeException((uint)row < 4 ? nameof(column) : nameof(row));
    }

    /// <summary>A part of the screen, in fractions of it from its top left.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ScreenRect
    {
        /// <summary>A fraction of the screen.</summary>
        public readonly double X, Y, Width, Height;

        /// <summary>From its corner and its size.</summary>
        public ScreenRect(double x, double y, double width, double height) => (X, Y, Width, Height) = (x, y, width, height);
    }

    /// <summary>A place on a track.</summary>
    public readonly struct TrackPosition
    {
        /// <summary>From the track's name, and the distances along it, to its right and off its surface.</summary>
        public TrackPosition(string track, double along, double across = 0, double above = 0) =>
            (Track, Along, Across, Above) = (track, along, across, above);

        /// <summary>The track's name.</summary>
        public string Track { get; }

        /// <summary>The distance along its centreline.</summary>
        public double Along { get; }

        /// <summary>The distance to the right of that.</summary>
        public double Across { get; }

        /// <summary>The distance off the surface.</summary>
        public double Above { get; }
    }
}
