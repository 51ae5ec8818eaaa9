//! What a game draws.

use crate::base::{Columns, Event, Name};
use crate::evaluate::Shot;
use glam::{DMat4, DQuat, DVec3};
use serde::Serialize;

/// The outcome of a step.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// Seconds played.
    pub time: f64,
    /// 1, 2 or 3.
    pub tier: u8,
    /// The core whose view is the main one.
    pub main_view: Option<Name>,
    /// A view for each channel that has a core, and then one for each free core in use.
    pub views: Vec<View>,
    /// All that happened since the last frame, in order.
    pub events: Vec<Event>,
}

/// One core's picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The channel that it serves, unless the core is free.
    pub channel: Option<u32>,
    /// The core.
    pub core: Name,
    /// The camera that won the channel.
    pub winner: Option<Name>,
    /// The camera that is drawn: a pick, else a dispatch, else the winner.
    pub camera: Option<Name>,
    /// That camera's type.
    #[serde(rename = "type")]
    pub camera_type: Option<Name>,
    /// The eye.
    pub position: [f64; 3],
    /// A quaternion `[x, y, z, w]`. The view faces its own −Z.
    pub rotation: [f64; 4],
    /// The eye before noise stages, for gameplay.
    pub stable_position: [f64; 3],
    /// The rotation before noise stages, for gameplay.
    pub stable_rotation: [f64; 4],
    /// The vertical field of view, in degrees.
    pub fov: f64,
    /// Set for an orthographic view, in place of `fov`: the metres shown above and below its centre.
    pub ortho_half_height: Option<f64>,
    /// Metres to the near plane.
    pub near: f64,
    /// Metres to the far plane.
    pub far: f64,
    /// Metres to the plane that is sharp: the lens's own, or else the subject's, if there is one.
    pub focus_distance: Option<f64>,
    /// The aperture, for depth of field, if the lens gives one.
    pub f_stop: Option<f64>,
    /// Half screens by which the frame is slid right and up. It is in the [projection](Self::projection_matrix).
    pub shift: [f64; 2],
    /// Width over height, in pixels.
    pub aspect: f64,
    /// Whether it is between cameras.
    pub blending: bool,
    /// `[x, y, width, height]`, as fractions of the screen from its top left.
    pub viewport: [f64; 4],
    /// Whether to draw it.
    pub visible: bool,
    /// The numbers that its cameras and their stages have set for the game, blended.
    pub outputs: Columns,
}

/// The depths that a graphics API gives to the near and far planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// As in OpenGL.
    MinusOneToOne,
    /// As in Vulkan, Direct3D, Metal and WebGPU.
    ZeroToOne,
}

impl View {
    /// Takes its pose, lens and outputs from a shot. `origin` is the game's.
    #[inline(always)]
    pub(crate) fn show(&mut self, shot: &Shot, origin: DVec3) {
        let (stable, drawn) = (&shot.stable, shot.drawn());
        (self.position, self.rotation) = ((drawn.position - origin).into(), drawn.rolled().into());
        (self.stable_position, self.stable_rotation) =
            ((stable.position - origin).into(), stable.rolled().into());
        (self.fov, self.near, self.far) = (drawn.lens.fov, drawn.lens.near, drawn.lens.far);
        self.ortho_half_height = Some(drawn.lens.ortho_half_height).filter(|height| *height > 0.0);
        (self.focus_distance, self.shift) = (stable.focus_distance(), drawn.lens.shift);
        self.f_stop = Some(drawn.lens.f_stop).filter(|stop| *stop > 0.0);
        self.outputs.copy_from(&shot.columns);
    }

    pub(crate) fn move_by(&mut self, by: DVec3) {
        for eye in [&mut self.position, &mut self.stable_position] {
            *eye = (DVec3::from(*eye) + by).into();
        }
    }

    /// The matrix from the world to the eye's own space, as four columns.
    pub fn view_matrix(&self) -> [[f64; 4]; 4] {
        let turn = DQuat::from_array(self.rotation).inverse();
        DMat4::from_rotation_translation(turn, turn * -DVec3::from(self.position)).to_cols_array_2d()
    }

    /// The matrix from the eye's space to clip space, with Y up, as four columns.
    pub fn projection_matrix(&self, depth: Depth) -> [[f64; 4]; 4] {
        let Self { near, far, aspect, shift: [right, up], .. } = *self;
        let slid = |shift: f64, divisor: f64| 0.0 - shift * divisor;
        let nearest = if depth == Depth::ZeroToOne { 0.0 } else { -1.0 };
        let zoom = self.ortho_half_height.unwrap_or((self.fov.to_radians() / 2.0).tan()).recip();
        // What Z and W each add to the depth and to the divisor.
        let (by_z, by_w) = if self.ortho_half_height.is_some() {
            let slope = (nearest - 1.0) / (far - near);
            ([slope, 0.0], [nearest + slope * near, 1.0])
        } else {
            let slope = (nearest * near - far) / (far - near);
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
