#nullable enable

namespace Camkit
{
    using Interop;

    public sealed unsafe partial class CameraHost
    {
        /// <summary>A handle for a camera such as "ch0/follow". It follows the camera when its rig moves to another channel.</summary>
        public CameraHandle GetCameraHandle(string camera)
        {
            using Call call = Begin();
            ulong bits;
            call.Check(Native.camkit_host_get_camera_handle(call.Host, call.Text(camera), &bits));
            return new CameraHandle(bits);
        }

        /// <summary>What a handle's camera is called now, for the calls that take a name.</summary>
        public string GetCameraName(CameraHandle camera)
        {
            using Call call = Begin();
            byte* name;
            call.Check(Native.camkit_host_get_camera_name(call.Host, camera.Bits, &name));
            return call.Names.Find(name)!;
        }

        /// <summary>Changes a prop that is a number, and keeps the camera's state.</summary>
        public void SetProp(CameraHandle camera, string prop, double value)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_number_prop(call.Host, camera.Bits, call.Text(prop), value));
        }

        /// <summary>The same, for the stage at that position in the camera's <c>stages</c>, from 0.</summary>
        public void SetStageProp(CameraHandle camera, int stage, string prop, double value)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_stage_number_prop(call.Host, camera.Bits, Indexes.To(stage), call.Text(prop), value));
        }

        /// <summary>Switches that stage on or off.</summary>
        public void SetStageEnabled(CameraHandle camera, int stage, bool enabled)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_stage_enabled(call.Host, camera.Bits, Indexes.To(stage), enabled ? 1u : 0u));
        }

        /// <summary>Changes props of any kind. If one is refused, none changes.</summary>
        public void SetProps(string camera, params (string Name, PropValue Value)[]? props)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_props(call.Host, call.Text(camera), PropValue.Write(call, props), PropValue.Count(props)));
        }

        /// <summary>The same, for one of the camera's stages.</summary>
        public void SetStageProps(string camera, int stage, params (string Name, PropValue Value)[]? props)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_stage_props(call.Host, call.Text(camera), Indexes.To(stage), PropValue.Write(call, props), PropValue.Count(props)));
        }

        /// <summary>The same, for the keys of the camera's lens, such as "fov".</summary>
        public void SetLens(string camera, params (string Name, PropValue Value)[]? keys)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_lens(call.Host, call.Text(camera), PropValue.Write(call, keys), PropValue.Count(keys)));
        }

        /// <summary>Writes what calls have changed in a camera back to the config on disk, and returns that file.</summary>
        public string SaveProps(string camera)
        {
            using Call call = Begin();
            byte* file;
            call.Check(Native.camkit_host_save_props(call.Host, call.Text(camera), &file));
            return Names.Read(file);
        }
    }
}
