//! What a camera produces.

// The `StableAbi` derive writes unsafe impls.
#![allow(unsafe_code, non_local_definitions)]

use crate::{Lens, angle};
use glam::{DQuat, DVec2, DVec3};

/// Where a camera is, where it faces, and what it is looking at.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// The eye.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub position: DVec3,
    /// The camera faces its own −Z.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub rotation: DQuat,
    /// The point that the shot is about, given [`Pose::HAS_SUBJECT`].
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub subject: DVec3,
    /// The point that the camera hangs from, given [`Pose::HAS_PIVOT`].
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub pivot: DVec3,
    /// The metres to keep between the eye and any collider, given [`Pose::HAS_CLEARANCE`].
    pub clearance: f64,
    /// The yaw that the player means by forward, given [`Pose::HAS_HEADING`].
    pub heading: f64,
    /// The lens, given [`Pose::HAS_LENS`].
    pub lens: Lens,
    /// Which of the fields are set.
    pub flags: u32,
}

impl Pose {
    /// `subject` is set. Blends circle it and keep it in frame.
    pub const HAS_SUBJECT: u32 = 1;
    /// The camera points at `subject`. The host keeps its roll steady where it looks straight up or down,
    /// and works the rotation out if that is all zeros.
    pub const LOOKS_AT_SUBJECT: u32 = 1 << 1;
    /// `heading` is set. Otherwise forward is the way that the camera faces.
    pub const HAS_HEADING: u32 = 1 << 2;
    /// `lens` is set. Otherwise the lens stays as configured.
    pub const HAS_LENS: u32 = 1 << 3;
    /// `pivot` is set. Otherwise it is the subject that the camera gave, wherever stages move that.
    pub const HAS_PIVOT: u32 = 1 << 4;
    /// `clearance` is set. The host keeps it through later stages, blends and shake.
    pub const HAS_CLEARANCE: u32 = 1 << 5;
    /// An aim stage has moved `subject` on purpose, so later ones frame that and not the pivot.
    pub const HAS_FOCUS: u32 = 1 << 6;

    /// At the origin, facing −Z.
    pub const ORIGIN: Self = Self::new(DVec3::ZERO, DQuat::IDENTITY);

    /// A pose with exactly that rotation.
    #[inline]
    pub const fn new(position: DVec3, rotation: DQuat) -> Self {
        let (subject, pivot) = (DVec3::ZERO, DVec3::ZERO);
        Self {
            position,
            rotation,
            subject,
            pivot,
            clearance: 0.0,
            heading: 0.0,
            lens: Lens::STANDARD,
            flags: 0,
        }
    }

    /// A level pose that points at `subject`. It is safe straight above the subject, and even on it.
    #[inline]
    pub fn looking_at(eye: DVec3, subject: DVec3) -> Self {
        Self { rotation: angle::facing(subject - eye), ..Self::aimed_later(eye, subject) }
    }

    /// Like [`looking_at`](Self::looking_at), with a rotation of all zeros that the host fills in.
    ///
    /// That is quicker, for a camera that never reads the pose's rotation. Return the pose as one that still looks at
    /// its subject: after [`about`](Self::about) or [`with_focus`](Self::with_focus), the zeros are a fault.
    #[inline]
    pub const fn aimed_later(eye: DVec3, subject: DVec3) -> Self {
        let flags = Self::HAS_SUBJECT | Self::LOOKS_AT_SUBJECT;
        Self { subject, flags, ..Self::new(eye, DQuat::from_array([0.0; 4])) }
    }

    /// Works out the rotation, if it was left for later.
    #[doc(hidden)]
    #[inline]
    pub fn fill_in_aim(&mut self) {
        if self.flags & Self::LOOKS_AT_SUBJECT != 0 && self.rotation.length_squared() == 0.0 {
            self.rotation = angle::facing(self.subject - self.position);
        }
    }

    /// Says what the shot is about, and leaves the rotation alone.
    #[inline]
    pub const fn about(self, subject: DVec3) -> Self {
        Self { subject, flags: (self.flags | Self::HAS_SUBJECT) & !Self::LOOKS_AT_SUBJECT, ..self }
    }

    /// Says which yaw the player means by forward, so that a camera's sway does not steer them.
    #[inline]
    pub const fn with_heading(self, heading: f64) -> Self {
        Self { heading, flags: self.flags | Self::HAS_HEADING, ..self }
    }

    /// Holds the top of the picture to its [heading](Self::with_heading), in place of a level horizon. It is for a
    /// look-at camera that rests [steeply](angle::is_steep) above or below its subject, whose lag would spin the picture.
    #[inline]
    pub fn keeping_bearing(self) -> Self {
        Self { rotation: angle::facing_with_bearing(self.subject - self.position, self.heading), ..self }
    }

    /// Replaces the configured lens.
    #[inline]
    pub const fn with_lens(self, lens: Lens) -> Self {
        Self { lens, flags: self.flags | Self::HAS_LENS, ..self }
    }

    /// Says where the camera hangs from. A wall pulls the eye in toward that point.
    #[inline]
    pub const fn with_pivot(self, pivot: DVec3) -> Self {
        Self { pivot, flags: self.flags | Self::HAS_PIVOT, ..self }
    }

    /// Has later aim stages frame another point, and leaves the rotation alone.
    #[inline]
    pub const fn with_focus(self, focus: DVec3) -> Self {
        let pose = self.about(focus);
        Self { flags: pose.flags | Self::HAS_FOCUS, ..pose }
    }

    /// Asks the host to keep the eye that many metres from any collider.
    #[inline]
    pub const fn with_clearance(self, clearance: f64) -> Self {
        Self { clearance, flags: self.flags | Self::HAS_CLEARANCE, ..self }
    }

    /// The rotation with the lens's roll in it, whose X and Y are the screen's right and up.
    #[inline]
    pub fn rolled(&self) -> DQuat {
        if self.lens.roll == 0.0 {
            return self.rotation;
        }
        self.rotation * DQuat::from_rotation_z(-self.lens.roll.to_radians())
    }

    /// Where a point in front of the eye is on the screen: from −1 to 1, rightward and upward.
    pub fn on_screen(&self, point: DVec3, aspect: f64) -> Option<DVec2> {
        let seen = self.rolled().inverse() * (point - self.position);
        (seen.z < 0.0).then(|| seen.truncate() / self.lens.half_size(aspect, -seen.z))
    }

    /// The unit vector that it looks along.
    #[inline]
    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }

    /// The point that the shot is about, if there is one.
    #[inline]
    pub fn subject(&self) -> Option<DVec3> {
        (self.flags & Self::HAS_SUBJECT != 0).then_some(self.subject)
    }

    /// The point that the camera hangs from: its pivot, or else its subject.
    #[inline]
    pub fn pivot(&self) -> Option<DVec3> {
        (self.flags & Self::HAS_PIVOT != 0).then_some(self.pivot).or(self.subject())
    }

    /// The point for an aim stage to frame: the one that an earlier stage chose, or else the pivot.
    #[inline]
    pub fn focus(&self) -> Option<DVec3> {
        if self.flags & Self::HAS_FOCUS != 0 { self.subject() } else { self.pivot() }
    }

    /// The metres to keep between the eye and any collider, if the camera collides.
    #[inline]
    pub fn clearance(&self) -> Option<f64> {
        (self.flags & Self::HAS_CLEARANCE != 0).then_some(self.clearance)
    }

    /// The yaw that the player means by forward.
    #[inline]
    pub fn heading(&self) -> f64 {
        if self.flags & Self::HAS_HEADING != 0 { self.heading } else { angle::bearing_of(self.rotation) }
    }
}
