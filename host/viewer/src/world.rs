//! What there is to draw. It is read from the protocol's JSON, so a game in another process draws the same.

use camkit::Host;
use glam::{DQuat, DVec3};
use serde::Deserialize;
use serde_json::Value;

/// The result of `describe_world`.
#[derive(Default, Deserialize, PartialEq)]
pub struct Scenery {
    pub tracks: Vec<Track>,
    pub triggers: Vec<Trigger>,
    pub zones: Vec<Volume>,
    pub colliders: Vec<Volume>,
}

#[derive(Deserialize, PartialEq)]
pub struct Track {
    pub name: String,
    pub length: f64,
    pub closed: bool,
    pub slices: Vec<Slice>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub struct Slice {
    pub position: DVec3,
    pub right: DVec3,
    pub up: DVec3,
    pub width: f64,
}

impl Slice {
    /// The point on the surface at that share of the way from the middle to the right edge.
    pub fn across(&self, share: f64) -> DVec3 {
        self.position + self.right * (share * self.width / 2.0)
    }
}

#[derive(Deserialize, PartialEq)]
pub struct Trigger {
    pub entrance: Option<Slice>,
}

#[derive(Deserialize, PartialEq)]
pub struct Volume {
    #[serde(flatten)]
    pub shape: Shape,
    /// The targets that a zone answers to, if not all.
    pub targets: Option<Vec<String>>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Box { center: DVec3, size: DVec3 },
    Sphere { center: DVec3, radius: f64 },
}

impl Shape {
    pub fn center(self) -> DVec3 {
        let (Self::Box { center, .. } | Self::Sphere { center, .. }) = self;
        center
    }
}

impl Scenery {
    pub fn of(host: &Host) -> Self {
        serde_json::from_value(host.describe_world()).unwrap_or_default()
    }

    /// The height of the ground: 0, or just under a track that goes lower.
    pub fn ground(&self) -> f64 {
        let edges = self
            .tracks
            .iter()
            .flat_map(|track| &track.slices)
            .flat_map(|slice| [-1.0, 1.0].map(|side| slice.across(side).y));
        edges.map(|height| height - 0.3).fold(0.0, f64::min)
    }
}

/// One target, from `list_targets`.
#[derive(Clone, Deserialize)]
pub struct Body {
    entity: String,
    pub position: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub track: Option<OnTrack>,
    pub mover: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct OnTrack {
    pub name: String,
    pub along: f64,
    pub across: f64,
    pub above: f64,
}

impl Body {
    /// The single targets among a list of them and groups.
    pub fn all_in(targets: &[Value]) -> Vec<Self> {
        targets.iter().filter(|target| target["kind"] == "target").flat_map(Self::deserialize).collect()
    }

    pub fn name(&self) -> &str {
        self.entity.trim_start_matches("world/")
    }
}

/// One of a frame's views.
#[derive(Clone, Copy, Deserialize)]
pub struct Eye {
    pub position: DVec3,
    pub rotation: DQuat,
    pub fov: f64,
    pub near: f64,
    pub far: f64,
    pub viewport: [f64; 4],
    pub visible: bool,
}

impl From<&camkit::View> for Eye {
    fn from(view: &camkit::View) -> Self {
        let &camkit::View { position, rotation, fov, near, far, viewport, visible, .. } = view;
        Self {
            position: position.into(),
            rotation: DQuat::from_array(rotation),
            fov,
            near,
            far,
            viewport,
            visible,
        }
    }
}

/// A camera, seen from outside.
#[derive(Clone)]
pub struct Frustum {
    pub name: String,
    pub position: DVec3,
    pub rotation: DQuat,
    pub fov: f64,
    pub aspect: f64,
    /// It is not on standby.
    pub live: bool,
}

/// All that moves, at one moment.
#[derive(Clone, Default)]
pub struct Moment {
    pub eyes: Vec<Eye>,
    pub bodies: Vec<Body>,
    pub frusta: Vec<Frustum>,
}
