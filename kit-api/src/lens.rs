//! How a camera projects.

// The `StableAbi` derive writes unsafe impls.
#![allow(unsafe_code, non_local_definitions)]

use crate::angle;
use glam::DVec2;

/// A perspective or orthographic projection.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Lens {
    /// The vertical field of view, in degrees.
    pub fov: f64,
    /// Metres to the near plane.
    pub near: f64,
    /// Metres to the far plane.
    pub far: f64,
    /// Above 0, the lens is orthographic and shows this many metres above and below its centre.
    pub ortho_half_height: f64,
    /// Degrees that the host tilts the view to the right, as far as the player's reduced motion lets it.
    pub roll: f64,
}

impl Lens {
    /// 60°, from 0.1 m to 2 km.
    pub const STANDARD: Self = Self { fov: 60.0, near: 0.1, far: 2000.0, ortho_half_height: 0.0, roll: 0.0 };

    /// This lens with another field of view.
    pub const fn with_fov(self, fov: f64) -> Self {
        Self { fov, ..self }
    }

    /// Whether things keep their size at any depth.
    #[inline]
    pub fn is_orthographic(&self) -> bool {
        self.ortho_half_height > 0.0
    }

    /// Half the width and height that it shows, in metres, that far in front of the eye.
    #[inline]
    pub fn half_size(&self, aspect: f64, depth: f64) -> DVec2 {
        let half_height = if self.is_orthographic() {
            self.ortho_half_height
        } else {
            let (sin, cos) = angle::sin_cos(self.fov / 2.0);
            sin / cos * depth
        };
        DVec2::new(aspect, 1.0) * half_height
    }

    /// This lens, zoomed to show `half_height` metres above and below its centre at that depth.
    pub fn framing(self, half_height: f64, depth: f64) -> Self {
        if self.is_orthographic() {
            Self { ortho_half_height: half_height.max(1e-6), ..self }
        } else {
            self.with_fov((2.0 * half_height.atan2(depth).to_degrees()).clamp(1e-3, 179.0))
        }
    }

    /// Whether a projection can be made from it.
    #[inline]
    pub fn is_valid(&self) -> bool {
        (0.0 < self.fov && self.fov < 180.0)
            && (0.0 < self.near && self.near < self.far && self.ortho_half_height >= 0.0)
            && (self.far + self.ortho_half_height + self.roll).is_finite()
    }
}
