#nullable enable

using System;
using System.Collections.Generic;

namespace Camkit
{
    using Interop;

    /// <summary>Stands for a target of the host that gave it. It goes stale when the target is removed.</summary>
    public readonly struct TargetHandle : IEquatable<TargetHandle>
    {
        internal TargetHandle(ulong bits) => Bits = bits;

        internal ulong Bits { get; }

        /// <summary>The same as <see cref="Equals(TargetHandle)"/>.</summary>
        public static bool operator ==(TargetHandle left, TargetHandle right) => left.Equals(right);

        /// <summary>Its opposite.</summary>
        public static bool operator !=(TargetHandle left, TargetHandle right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(TargetHandle other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is TargetHandle other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();
    }

    /// <summary>A target, and where it goes.</summary>
    public readonly struct TargetMove
    {
        /// <summary>With no rotation, the target keeps the one that it has.</summary>
        public TargetMove(TargetHandle target, Vec3 position, Quat rotation = default) =>
            (Target, Position, Rotation) = (target, position, rotation);

        /// <summary>The target.</summary>
        public TargetHandle Target { get; }

        /// <summary>Where it goes.</summary>
        public Vec3 Position { get; }

        /// <summary>How it turns.</summary>
        public Quat Rotation { get; }
    }

    /// <summary>Where a target or a group is.</summary>
    public readonly struct TargetState
    {
        internal unsafe TargetState(in Native.Target read, Names names)
        {
            (Position, Rotation, Velocity) = (read.position, read.rotation, read.velocity);
            OnTrack = names.Find(read.track) is { } track ? new TrackPosition(track, read.along, read.across, read.above) : null;
        }

        /// <summary>Its position.</summary>
        public Vec3 Position { get; }

        /// <summary>Its rotation.</summary>
        public Quat Rotation { get; }

        /// <summary>How far it goes in a second.</summary>
        public Vec3 Velocity { get; }

        /// <summary>Its place on the track that it rides.</summary>
        public TrackPosition? OnTrack { get; }
    }

    /// <summary>One of a group's members.</summary>
    public readonly struct GroupMember
    {
        /// <summary>From its fields.</summary>
        public GroupMember(string target, double weight, double radius) => (Target, Weight, Radius) = (target, weight, radius);

        /// <summary>The name of a target, or of another group.</summary>
        public string Target { get; }

        /// <summary>Its pull on the group's centre.</summary>
        public double Weight { get; }

        /// <summary>Its size.</summary>
        public double Radius { get; }
    }

    /// <summary>A track's surface, to draw.</summary>
    public sealed class TrackSurface
    {
        internal TrackSurface(double length, (Vec3, Vec3)[] slices) => (Length, Slices) = (length, slices);

        /// <summary>The length of its centreline.</summary>
        public double Length { get; }

        /// <summary>Points on its two edges, evenly spaced from its start to its end.</summary>
        public IReadOnlyList<(Vec3 Left, Vec3 Right)> Slices { get; }
    }
}
