#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Camkit
{
    /// <summary>Two numbers, such as a stick's right and forward.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>A component.</summary>
        public readonly double X, Y;

        /// <summary>From its components.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");

        /// <summary>The same as <see cref="Equals(Vec2)"/>.</summary>
        public static bool operator ==(Vec2 left, Vec2 right) => left.Equals(right);

        /// <summary>Its opposite.</summary>
        public static bool operator !=(Vec2 left, Vec2 right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Vec2 other) => (X, Y).Equals((other.X, other.Y));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec2 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y).GetHashCode();
    }

    /// <summary>A point or a direction, in the game's space.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>A component.</summary>
        public readonly double X, Y, Z;

        /// <summary>From its components.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");

        /// <summary>The same as <see cref="Equals(Vec3)"/>.</summary>
        public static bool operator ==(Vec3 left, Vec3 right) => left.Equals(right);

        /// <summary>Its opposite.</summary>
        public static bool operator !=(Vec3 left, Vec3 right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => (X, Y, Z).Equals((other.X, other.Y, other.Z));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y, Z).GetHashCode();
    }

    /// <summary>A rotation. Where one is given, the default of all zeros leaves the rotation as it was.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Quat : IEquatable<Quat>
    {
        /// <summary>A component.</summary>
        public readonly double X, Y, Z, W;

        /// <summary>From its components.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>Faces the space's forward.</summary>
        public static Quat Identity => new(0, 0, 0, 1);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");

        /// <summary>The same as <see cref="Equals(Quat)"/>.</summary>
        public static bool operator ==(Quat left, Quat right) => left.Equals(right);

        /// <summary>Its opposite.</summary>
        public static bool operator !=(Quat left, Quat right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Quat other) => (X, Y, Z, W).Equals((other.X, other.Y, other.Z, other.W));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Quat other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y, Z, W).GetHashCode();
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

        /// <summary>Copies its 16 numbers out, as four columns, one after another.</summary>
        public readonly void CopyTo(Span<double> destination)
        {
            CheckRoom(destination.Length, nameof(destination));
            for (int cell = 0; cell < 16; cell++)
            {
                destination[cell] = cells[cell];
            }
        }

        /// <summary>The same, rounded to floats.</summary>
        public readonly void CopyTo(Span<float> destination)
        {
            CheckRoom(destination.Length, nameof(destination));
            for (int cell = 0; cell < 16; cell++)
            {
                destination[cell] = (float)cells[cell];
            }
        }

        private static void CheckRoom(int length, string name)
        {
            if (length < 16)
            {
                throw new ArgumentException($"a matrix needs room for 16 numbers, not {length}", name);
            }
        }
    }

    /// <summary>A part of the screen, in fractions of it from its top left.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ScreenRect : IEquatable<ScreenRect>
    {
        /// <summary>A fraction of the screen.</summary>
        public readonly double X, Y, Width, Height;

        /// <summary>From its corner and its size.</summary>
        public ScreenRect(double x, double y, double width, double height) => (X, Y, Width, Height) = (x, y, width, height);

        /// <summary>The same as <see cref="Equals(ScreenRect)"/>.</summary>
        public static bool operator ==(ScreenRect left, ScreenRect right) => left.Equals(right);

        /// <summary>Its opposite.</summary>
        public static bool operator !=(ScreenRect left, ScreenRect right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(ScreenRect other) => (X, Y, Width, Height).Equals((other.X, other.Y, other.Width, other.Height));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ScreenRect other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y, Width, Height).GetHashCode();
    }

    /// <summary>A place on a track.</summary>
    public readonly struct TrackPosition : IEquatable<TrackPosition>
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

        /// <summary>The same as <see cref="Equals(TrackPosition)"/>.</summary>
        public static bool operator ==(TrackPosition left, TrackPosition right) => left.Equals(right);

        /// <summary>Its opposite.</summary>
        public static bool operator !=(TrackPosition left, TrackPosition right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(TrackPosition other) => (Track, Along, Across, Above).Equals((other.Track, other.Along, other.Across, other.Above));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is TrackPosition other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (Track, Along, Across, Above).GetHashCode();
    }
}
