#nullable enable

using System;

namespace Camkit
{
    using Interop;

    public sealed unsafe partial class CameraHost
    {
        /// <summary>
        /// Answers the cameras' casts, on the thread that steps. If it throws, the step ends as if nothing more were in the way, and
        /// then throws that exception.
        /// </summary>
        public CastHandler? Physics
        {
            get => turn.Physics;
            set => turn.Physics = value;
        }

        /// <summary>Applies any reload that is ready, and lets seconds pass. At 0, reloads and cuts apply while motion and input wait.</summary>
        public Frame Step(double seconds) => Step(seconds, seconds);

        /// <summary>The same, where <paramref name="realSeconds"/> pass for the cameras that have <c>clock = "real"</c>.</summary>
        public Frame Step(double seconds, double realSeconds)
        {
            using Call call = Begin();
            var read = new Native.Frame { size = Native.Frame.Size };
            IntPtr physics = call.Physics is null ? IntPtr.Zero : Callbacks.Physics;
            call.Check(Native.camkit_host_step_real(call.Host, seconds, realSeconds, physics, null, &read));
            call.RethrowFromCallback();
            return new Frame(read);
        }

        /// <summary>The latest frame.</summary>
        public Frame GetFrame()
        {
            using Call call = Begin();
            var read = new Native.Frame { size = Native.Frame.Size };
            call.Check(Native.camkit_host_get_frame(call.Host, &read));
            return new Frame(read);
        }

        /// <summary>One of the latest frame's views.</summary>
        public CameraView GetView(int index)
        {
            using Call call = Begin();
            var read = new Native.View { size = Native.View.Size };
            call.Check(Native.camkit_host_get_view(call.Host, Indexes.To(index), &read));
            return new CameraView(read, call.Names);
        }

        /// <summary>The matrix from the eye's space to clip space, for one of the latest frame's views.</summary>
        public Mat4 GetProjection(int view, Depth depth)
        {
            using Call call = Begin();
            Mat4 matrix;
            call.Check(Native.camkit_host_get_projection(call.Host, Indexes.To(view), depth, (double*)&matrix));
            return matrix;
        }

        /// <summary>One of a view's outputs, such as a vignette, or null if no camera in it has set that.</summary>
        public double? GetOutput(int view, string name)
        {
            using Call call = Begin();
            double value;
            byte found;
            call.Check(Native.camkit_host_get_output(call.Host, Indexes.To(view), call.Text(name), &value, &found));
            return found != 0 ? value : null;
        }

        /// <summary>One of the latest frame's events, which are in the order that they happened.</summary>
        public FrameEvent GetEvent(int index)
        {
            using Call call = Begin();
            var read = new Native.Event { size = Native.Event.Size };
            call.Check(Native.camkit_host_get_event(call.Host, Indexes.To(index), &read));
            return new FrameEvent(read, call.Names);
        }

        /// <summary>Sets the screen's size in pixels, from which each view's aspect follows.</summary>
        public void SetScreen(double width, double height)
        {
            using Call call = Begin();
            call.Check(Native.camkit_host_set_screen(call.Host, width, height));
        }
    }
}
