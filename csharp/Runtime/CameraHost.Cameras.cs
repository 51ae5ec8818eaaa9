#nullable enable

using System;

namespace Camkit
{
    using Interop;

    public sealed unsafe partial class CameraHost
    {
        /// <summary>Adds a camera.</summary>
        public CameraHandle AddCamera(NewCamera camera)
        {
            _ = camera ?? throw new ArgumentNullException(nameof(camera));
            using Call call = Begin();
            var written = new Native.NewCamera
            {
                size = Native.NewCamera.Size,
                priority = camera.Priority,
                name = call.Text(camera.Name),
                camera_type = call.Text(camera.Type),
                parent = call.Text(camera.Parent),
                token = camera.Token ?? 0,
                props = PropValue.Write(call, camera.Props),
                prop_count = PropValue.Count(camera.Props),
                keys = PropValue.Write(call, camera.Keys),
                key_count = PropValue.Count(camera.Keys),
            };
            ulong bits;
            call.Check(Native.camkit_host_add_camera(call.Host, &written, &bits));
            return new CameraHandle(bits);
        }

        /// <summary>Removes a camera, such as "ch0/aim". A blend that it was in goes on from its last pose.</summary>
        public void RemoveCamera(string camera)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_remove_camera(call.Host, call.Text(camera)));
        }

        /// <summary>Sets a camera's priority. The highest in a channel wins at the next step.</summary>
        public void SetPriority(string camera, int priority)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_priority(call.Host, call.Text(camera), priority));
        }

        /// <summary>Lets a camera take part in arbitration again. It now wins a tie.</summary>
        public void EnableCamera(string camera)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_enable_camera(call.Host, call.Text(camera)));
        }

        /// <summary>Takes a camera out of arbitration, and ends any dispatch of it.</summary>
        public void DisableCamera(string camera)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_disable_camera(call.Host, call.Text(camera)));
        }

        /// <summary>Has a camera drop its lag at the next step, as if it had just woken.</summary>
        public void SettleCamera(string camera)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_settle_camera(call.Host, call.Text(camera)));
        }

        /// <summary>
        /// Adds to the priority of every camera of one name, such as "follow", in each channel that has the target, or with none in all.
        /// It replaces any influence from the same source on the same target.
        /// </summary>
        public void AddInfluence(string source, string camera, int amount, string? target = null)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_add_influence(call.Host, call.Text(source), call.Text(target), call.Text(camera), amount));
        }

        /// <summary>Removes the influence from that source on that target, if there is one.</summary>
        public void RemoveInfluence(string source, string? target = null)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_remove_influence(call.Host, call.Text(source), call.Text(target)));
        }

        /// <summary>Has a core draw any camera, while arbitration goes on underneath.</summary>
        public void Dispatch(Viewer viewer, string camera)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_dispatch(call.Host, viewer.ChannelIndex(), call.Text(viewer.Core), call.Text(camera)));
        }

        /// <summary>Ends a core's dispatch, if it has one.</summary>
        public void ReleaseDispatch(Viewer viewer)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_release_dispatch(call.Host, viewer.ChannelIndex(), call.Text(viewer.Core)));
        }

        /// <summary>Makes a core's view the main one.</summary>
        public void SetMainView(Viewer viewer)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_main_view(call.Host, viewer.ChannelIndex(), call.Text(viewer.Core)));
        }

        /// <summary>Cuts a channel to a new camera of any type.</summary>
        public void PickCamera(int channel, string type, params (string Name, PropValue Value)[]? props)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_pick_camera(call.Host, Indexes.To(channel), call.Text(type), PropValue.Write(call, props), PropValue.Count(props)));
        }

        /// <summary>Cuts a channel back from its pick, if it has one.</summary>
        public void ReleasePick(int channel)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_release_pick(call.Host, Indexes.To(channel)));
        }
    }
}
