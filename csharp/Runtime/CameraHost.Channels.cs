#nullable enable

using System;

namespace Camkit
{
    using Interop;

    public sealed unsafe partial class CameraHost
    {
        /// <summary>Has the first so many of the config's channels play.</summary>
        public void SetActiveChannelCount(int count)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_active_channel_count(call.Host, Indexes.To(count)));
        }

        /// <summary>Joins a player.</summary>
        public void EnableChannel(int channel)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_enable_channel(call.Host, Indexes.To(channel)));
        }

        /// <summary>Drops a player. The channel keeps its target.</summary>
        public void DisableChannel(int channel)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_disable_channel(call.Host, Indexes.To(channel)));
        }

        /// <summary>Stamps a channel's rig again. Onto another channel, the rig moves there, and swaps with any that is in the way.</summary>
        public void Restamp(int channel, int to)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_restamp(call.Host, Indexes.To(channel), Indexes.To(to)));
        }

        /// <summary>Gives a channel a target or a group, which need not exist yet. Null takes its target away.</summary>
        public void SetChannelTarget(int channel, string? target)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_channel_target(call.Host, Indexes.To(channel), call.Text(target)));
        }

        /// <summary>Sets all of a channel's input, with the names of the buttons that are down.</summary>
        public void SetInput(int channel, in ChannelInput input, ReadOnlySpan<string> buttons = default)
        {
            using Call call = Begin();
            var written = new Native.Input
            {
                size = Native.Input.Size,
                buttons = call.TextList(buttons),
                movement = input.Move,
                look_rate = input.LookRate,
                look = input.Look,
                zoom = input.Zoom,
            };
            call.Check(Native.camkit_host_set_input(call.Host, Indexes.To(channel), &written));
        }

        /// <summary>Says what a channel's player is doing, such as "swimming", for arbiters and cameras to read.</summary>
        public void SetState(int channel, string state)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_state(call.Host, Indexes.To(channel), call.Text(state)));
        }

        /// <summary>Sets one of the config's <c>[values]</c>, for a channel or with none for all.</summary>
        public void SetValue(string name, double value, int? channel = null)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_value(call.Host, call.Text(name), value, Indexes.To(channel)));
        }

        /// <summary>Gives a channel a direction for up.</summary>
        public void SetUp(int channel, Vec3 direction)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_up(call.Host, Indexes.To(channel), direction.X, direction.Y, direction.Z));
        }

        /// <summary>Has a channel's up lead away from a point, such as the centre of a planet.</summary>
        public void SetUpAwayFrom(int channel, Vec3 point)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_up_away_from(call.Host, Indexes.To(channel), point.X, point.Y, point.Z));
        }

        /// <summary>Has a channel's up be its target's own.</summary>
        public void SetUpToTarget(int channel)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_up_to_target(call.Host, Indexes.To(channel)));
        }

        /// <summary>Lets the config decide a channel's up again.</summary>
        public void ResetUp(int channel)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_reset_up(call.Host, Indexes.To(channel)));
        }

        /// <summary>Has a channel's following cameras work in the frame of a target, such as a train. With null they leave.</summary>
        public void SetAboard(int channel, string? target)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_aboard(call.Host, Indexes.To(channel), call.Text(target)));
        }

        /// <summary>Takes a share of the shake and roll out of a channel's view: none at 0, and all at 1.</summary>
        public void SetReducedMotion(int channel, double amount)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_reduced_motion(call.Host, Indexes.To(channel), amount));
        }

        /// <summary>Reports a blow, which shakes the cameras that have an <c>impulse</c> stage.</summary>
        /// <param name="strength">Multiplies the shake.</param>
        /// <param name="position">Where it spreads from, so that further cameras feel it later and less.</param>
        /// <param name="direction">The way that it first pushes a camera. The default is down.</param>
        /// <param name="tag">Its kind, for stages that answer to some kinds alone.</param>
        /// <param name="channel">The one channel that feels it.</param>
        public void AddImpulse(double strength = 1, Vec3? position = null, Vec3 direction = default, string? tag = null, int? channel = null)
        {
            using Call call = Begin();
            var written = new Native.Impulse
            {
                size = Native.Impulse.Size,
                has_position = position.HasValue ? 1u : 0u,
                has_channel = channel.HasValue ? 1u : 0u,
                channel = Indexes.To(channel),
                tag = call.Text(tag),
                position = position.GetValueOrDefault(),
                direction = direction,
                strength = strength,
            };
            call.Check(Native.camkit_host_add_impulse(call.Host, &written));
        }
    }
}
