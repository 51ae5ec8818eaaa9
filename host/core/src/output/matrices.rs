//! A view as the two matrices that a renderer takes.

use super::frame::View;
use glam::{DMat3, DMat4, DQuat, DVec3};

/// The depths that a graphics API gives to the near and far planes.
///
/// An infinite one has no far plane, and nears that depth with distance. An orthographic view keeps its far plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// As in OpenGL.
    MinusOneToOne,
    /// As in Vulkan, Direct3D, Metal and WebGPU.
    ZeroToOne,
    /// Reversed, which spreads a floating-point buffer's precision evenly.
    OneToZero,
    /// From −1 at the near plane.
    MinusOneToOneInfinite,
    /// From 0 at the near plane.
    ZeroToOneInfinite,
    /// Reversed and infinite, as in Unreal and Bevy.
    OneToZeroInfinite,
}

impl Depth {
    /// The nearest depth, the furthest, and whether that is at infinity.
    fn range(self) -> (f64, f64, bool) {
        match self {
            Self::MinusOneToOne => (-1.0, 1.0, false),
            Self::ZeroToOne => (0.0, 1.0, false),
            Self::OneToZero => (1.0, 0.0, false),
            Self::MinusOneToOneInfinite => (-1.0, 1.0, true),
            Self::ZeroToOneInfinite => (0.0, 1.0, true),
            Self::OneToZeroInfinite => (1.0, 0.0, true),
        }
    }
}

impl View {
    /// The matrix from the game's world to the eye's own space, as four columns. That space has X right, Y up and −Z
    /// forward, in the game's units. From a left-handed world the matrix is therefore a mirroring one.
    pub fn view_matrix(&self) -> [[f64; 4]; 4] {
        let [x, y, z] = DMat3::IDENTITY.to_cols_array_2d().map(|axis| self.space.direction_in(axis));
        let turn = DQuat::from_array(self.rotation).inverse();
        let to_own = DMat4::from_rotation_translation(turn, turn * -DVec3::from(self.position));
        (DMat4::from_mat3(DMat3::from_cols(x, y, z)) * to_own).to_cols_array_2d()
    }

    /// The matrix from the eye's space to clip space, with Y up, as four columns.
    pub fn projection_matrix(&self, depth: Depth) -> [[f64; 4]; 4] {
        let Self { near, far, aspect, shift: [right, up], .. } = *self;
        let slid = |shift: f64, divisor: f64| 0.0 - shift * divisor;
        let (nearest, furthest, is_infinite) = depth.range();
        let zoom = self.ortho_half_height.unwrap_or((self.fov.to_radians() / 2.0).tan()).recip();
        // What Z and W each add to the depth and to the divisor.
        let (by_z, by_w) = if self.ortho_half_height.is_some() {
            let slope = (nearest - furthest) / (far - near);
            ([slope, 0.0], [nearest + slope * near, 1.0])
        } else {
            let slope =
                if is_infinite { -furthest } else { (nearest * near - furthest * far) / (far - near) };
            ([slope, -1.0], [(nearest + slope) * near, 0.0])
        };
        [
            [zoom / aspect, 0.0, 0.0, 0.0],
            [0.0, zoom, 0.0, 0.0],
            [slid(right, by_z[1]), slid(up, by_z[1]), by_z[0], by_z[1]],
            [slid(right, by_w[1]), slid(up, by_w[1]), by_w[0], by_w[1]],
        ]
    }
}
