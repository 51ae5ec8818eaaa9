#nullable enable

namespace Camkit
{
    using Interop;

    /// <summary>One core's picture. It is a copy, so it outlasts its frame.</summary>
    public readonly struct CameraView
    {
        private readonly Native.View view;

        internal unsafe CameraView(in Native.View view, Names names)
        {
            this.view = view;
            (Core, Winner) = (names.Find(view.core) ?? "", names.Find(view.winner));
            (Camera, CameraType) = (names.Find(view.camera), names.Find(view.camera_type));
        }

        /// <summary>The channel that it serves, unless its core is free.</summary>
        public int? Channel => Indexes.From(view.channel);

        /// <summary>The core, such as "ch0/core".</summary>
        public string Core { get; }

        /// <summary>The camera that won the channel.</summary>
        public string? Winner { get; }

        /// <summary>The camera that is drawn: a pick, else a dispatch, else the winner.</summary>
        public string? Camera { get; }

        /// <summary>That camera's type.</summary>
        public string? CameraType { get; }

        /// <summary>Whether to draw it.</summary>
        public bool Visible => view.visible != 0;

        /// <summary>Whether it is between cameras.</summary>
        public bool Blending => view.blending != 0;

        /// <summary>It does not follow on from the last frame. Reset motion blur and temporal effects on it.</summary>
        public bool Cut => view.cut != 0;

        /// <summary>What the player means by forward: the degrees of a rotation about the up axis, from -180 to 180.</summary>
        public double Heading => view.heading;

        /// <summary>The point that it frames, if its camera has one.</summary>
        public Vec3? Subject => view.has_subject != 0 ? view.subject : null;

        /// <summary>Its place on the screen.</summary>
        public ScreenRect Viewport => view.viewport;

        /// <summary>The eye.</summary>
        public Vec3 Position => view.position;

        /// <summary>The view faces its own forward.</summary>
        public Quat Rotation => view.rotation;

        /// <summary>The eye before noise stages, for gameplay.</summary>
        public Vec3 StablePosition => view.stable_position;

        /// <summary>The rotation before noise stages, for gameplay.</summary>
        public Quat StableRotation => view.stable_rotation;

        /// <summary>The vertical field of view, in degrees.</summary>
        public double Fov => view.fov;

        /// <summary>Set for an orthographic view, in place of <see cref="Fov"/>: the height shown above its centre.</summary>
        public double? OrthoHalfHeight => AboveZero(view.ortho_half_height);

        /// <summary>The distance to the near plane.</summary>
        public double Near => view.near_plane;

        /// <summary>The distance to the far plane.</summary>
        public double Far => view.far_plane;

        /// <summary>Width over height, in pixels.</summary>
        public double Aspect => view.aspect;

        /// <summary>The distance to the plane that is sharp: the lens's own, or else the subject's.</summary>
        public double? FocusDistance => AboveZero(view.focus_distance);

        /// <summary>The aperture, for depth of field, if the lens gives one.</summary>
        public double? FStop => AboveZero(view.f_stop);

        /// <summary>Half screens by which the frame is slid right and up. It is in the projection.</summary>
        public Vec2 Shift => view.shift;

        /// <summary>From the world to the eye's own space, which has X right, Y up and -Z forward.</summary>
        public Mat4 ViewMatrix => view.view_matrix;

        private static double? AboveZero(double number) => number > 0 ? number : null;
    }
}
