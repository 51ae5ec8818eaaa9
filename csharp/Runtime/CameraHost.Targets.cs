#nullable enable

using System;

namespace Camkit
{
    using Interop;

    public sealed unsafe partial class CameraHost
    {
        /// <summary>Creates a target, or moves it evenly over the next step. Given a track, it rides that from now on.</summary>
        public void SetTarget(string name, Vec3 position, Quat rotation = default, string? track = null)
        {
            using Call call = Begin();
            Native.Transform to = Write(call, position, rotation, track);
            call.Check(Native.camkit_host_set_target(call.Host, call.Text(name), &to));
        }

        /// <summary>The same, to a place on a track.</summary>
        public void SetTarget(string name, TrackPosition place)
        {
            using Call call = Begin();
            Native.TrackPosition to = Write(call, place);
            call.Check(Native.camkit_host_set_track_position(call.Host, call.Text(name), &to));
        }

        /// <summary>Teleports a target. The cameras that follow it go along with their lag, and it crosses no trigger.</summary>
        public void WarpTarget(string name, Vec3 position, Quat rotation = default, string? track = null)
        {
            using Call call = Begin();
            Native.Transform to = Write(call, position, rotation, track);
            call.Check(Native.camkit_host_warp_target(call.Host, call.Text(name), &to));
        }

        /// <summary>The same, to a place on a track.</summary>
        public void WarpTarget(string name, TrackPosition place)
        {
            using Call call = Begin();
            Native.TrackPosition to = Write(call, place);
            call.Check(Native.camkit_host_warp_target_on_track(call.Host, call.Text(name), &to));
        }

        /// <summary>Creates a target, or gives its place at one of the game's fixed ticks. Steps show it between its last two.</summary>
        public void AddTargetSample(string name, Vec3 position, Quat rotation = default, string? track = null)
        {
            using Call call = Begin();
            Native.Transform to = Write(call, position, rotation, track);
            call.Check(Native.camkit_host_add_target_sample(call.Host, call.Text(name), &to));
        }

        /// <summary>Says how far the game is from its last fixed tick to its next, from 0 to 1.</summary>
        public void SetSampleFraction(double fraction)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_sample_fraction(call.Host, fraction));
        }

        /// <summary>A handle for a target that exists, and is no group.</summary>
        public TargetHandle GetTargetHandle(string name)
        {
            using Call call = Begin();
            ulong bits;
            call.Check(Native.camkit_host_get_target_handle(call.Host, call.Text(name), &bits));
            return new TargetHandle(bits);
        }

        /// <summary>Moves many targets, with no name to look up. If one is refused, none moves.</summary>
        public void SetTargets(ReadOnlySpan<TargetMove> moves)
        {
            using Call call = Begin();
            Native.TargetMove* written = call.Allocate<Native.TargetMove>(moves.Length);
            for (int index = 0; index < moves.Length; index++)
            {
                TargetMove move = moves.At(index);
                written[index] = new() { size = Native.TargetMove.Size, target = move.Target.Bits, position = move.Position, rotation = move.Rotation };
            }
            call.Check(Native.camkit_host_set_targets(call.Host, written, (uint)moves.Length));
        }

        /// <summary>Removes a target or a group. Its cameras hold their pose until it is back.</summary>
        public void RemoveTarget(string name)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_remove_target(call.Host, call.Text(name)));
        }

        /// <summary>Makes that point the origin of later calls, frames and casts. No camera moves.</summary>
        public void RebaseOrigin(Vec3 to)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_rebase_origin(call.Host, to.X, to.Y, to.Z));
        }

        /// <summary>Creates a group, or replaces its members.</summary>
        public void SetGroup(string name, params GroupMember[] members)
        {
            _ = members ?? throw new ArgumentNullException(nameof(members));
            using Call call = Begin();
            Native.Member* written = call.Allocate<Native.Member>(members.Length);
            for (int index = 0; index < members.Length; index++)
            {
                written[index] = Write(call, members[index]);
            }
            call.Check(Native.camkit_host_set_group(call.Host, call.Text(name), written, (uint)members.Length));
        }

        /// <summary>Adds a member to a group, or replaces its weight and radius.</summary>
        public void AddGroupMember(string group, GroupMember member)
        {
            using Call call = Begin();
            Native.Member written = Write(call, member);
            call.Check(Native.camkit_host_add_group_member(call.Host, call.Text(group), &written));
        }

        /// <summary>Takes a member out of a group.</summary>
        public void RemoveGroupMember(string group, string target)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_remove_group_member(call.Host, call.Text(group), call.Text(target)));
        }

        /// <summary>Reads a target or a group, such as one that a mover moves.</summary>
        public TargetState GetTarget(string name)
        {
            using Call call = Begin();
            var read = new Native.Target { size = Native.Target.Size };
            call.Check(Native.camkit_host_get_target(call.Host, call.Text(name), &read));
            return new TargetState(read, call.Names);
        }

        /// <summary>Reads one of the config's tracks. It is too slow for every frame.</summary>
        public TrackSurface GetTrack(string name)
        {
            using Call call = Begin();
            var read = new Native.Track { size = Native.Track.Size };
            call.Check(Native.camkit_host_get_track(call.Host, call.Text(name), &read));
            var edges = (Vec3*)read.edges;
            var slices = new (Vec3, Vec3)[read.slice_count];
            for (int index = 0; index < slices.Length; index++)
            {
                slices[index] = (edges[2 * index], edges[(2 * index) + 1]);
            }
            return new TrackSurface(read.length, slices);
        }

        private static Native.Transform Write(Call call, Vec3 position, Quat rotation, string? track) =>
            new() { size = Native.Transform.Size, track = call.Text(track), position = position, rotation = rotation };

        private static Native.TrackPosition Write(Call call, TrackPosition place) =>
            new() { size = Native.TrackPosition.Size, track = call.Text(place.Track), along = place.Along, across = place.Across, above = place.Above };

        private static Native.Member Write(Call call, GroupMember member) =>
            new() { size = Native.Member.Size, target = call.Text(member.Target), weight = member.Weight, radius = member.Radius };
    }
}
