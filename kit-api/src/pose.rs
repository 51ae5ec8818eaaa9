//! What a camera produces.

// The `StableAbi` derive writes unsafe impls.
#![allow(unsafe_code, non_local_definitions)]

use crate::angle;
use abi_stable::StableAbi;
use glam::{DQuat, DVec3};

/// A perspective projection.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The vertical field of view, in degrees.
    pub fov: f64,
    /// Metres to the near plane.
    pub near: f64,
    /// Metres to the far plane.
    pub far: f64,
}

impl Lens {
    /// 60°, from 0.1 m to 2 km.
    pub const STANDARD: Self = Self { fov: 60.0, near: 0.1, far: 2000.0 };

    /// This lens with another field of view.
    pub const fn with_fov(self, fov: f64) -> Self {
        Self { fov, ..self }
    }

    /// Whether a projection can be made from it.
    #[inline]
    pub fn is_valid(&self) -> bool {
        0.0 < self.fov && self.fov < 180.0 && 0.0 < self.near && self.near < self.far && self.far.is_finite()
    }
}

/// Where a camera is, where it faces, and what it is looking at.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The eye.
    #[sabi(unsafe_opaque_field)]
    pub position: DVec3,
    /// The camera faces its own −Z.
    #[sabi(unsafe_opaque_field)]
    pub rotation: DQuat,
    /// The point that the shot is about, given [`Pose::HAS_SUBJECT`].
    #[sabi(unsafe_opaque_field)]
    pub subject: DVec3,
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

    /// At the origin, facing −Z.
    pub const ORIGIN: Self = Self::new(DVec3::ZERO, DQuat::IDENTITY);

    /// A pose with exactly that rotation.
    #[inline]
    pub const fn new(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation, subject: DVec3::ZERO, heading: 0.0, lens: Lens::STANDARD, flags: 0 }
    }

    /// A level pose that points at `subject`. It is safe straight above the subject, and even on it.
    #[inline]
    pub fn looking_at(eye: DVec3, subject: DVec3) -> Self {
        let flags = Self::HAS_SUBJECT | Self::LOOKS_AT_SUBJECT;
        Self { subject, flags, ..Self::new(eye, angle::facing(subject - eye)) }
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

    /// Replaces the configured lens.
    #[inline]
    pub const fn with_lens(self, lens: Lens) -> Self {
        Self { lens, flags: self.flags | Self::HAS_LENS, ..self }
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

    /// The yaw that the player means by forward.
    #[inline]
    pub fn heading(&self) -> f64 {
        if self.flags & Self::HAS_HEADING != 0 { self.heading } else { angle::yaw_of(self.rotation) }
    }
}
