//! What a game draws.

use crate::Event;
use crate::names::Name;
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
    /// Metres to the near plane.
    pub near: f64,
    /// Metres to the far plane.
    pub far: f64,
    /// Width over height, in pixels.
    pub aspect: f64,
    /// Whether it is between cameras.
    pub blending: bool,
    /// `[x, y, width, height]`, as fractions of the screen from its top left.
    pub viewport: [f64; 4],
    /// Whether to draw it.
    pub visible: bool,
}
