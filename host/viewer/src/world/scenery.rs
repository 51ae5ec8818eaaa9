//! What stands still.

use super::Places;
use camkit::Host;
use glam::DVec3;
use serde::Deserialize;
use serde_json::Value;

/// The result of `describe_world`.
#[derive(Default, Deserialize)]
pub struct Scenery {
    pub tracks: Vec<Track>,
    pub triggers: Vec<Trigger>,
    pub zones: Vec<Volume>,
    pub tugs: Vec<Tug>,
    pub colliders: Vec<Volume>,
    planes: Vec<Plane>,
    movers: Vec<Mover>,
}

#[derive(Deserialize)]
struct Plane {
    height: f64,
}

#[derive(Deserialize)]
pub struct Tug {
    position: DVec3,
    target: Option<String>,
    pub radius: f64,
    pub inner_radius: f64,
}

impl Tug {
    /// Where it is now, unless it rides on a target that is gone.
    pub fn center(&self, places: &Places) -> Option<DVec3> {
        let base = self.target.as_ref().map_or(Some(&DVec3::ZERO), |name| places.get(name))?;
        Some(base + self.position)
    }
}

#[derive(Deserialize)]
struct Mover {
    target: String,
    #[serde(rename = "type")]
    kind: String,
    props: Value,
}

#[derive(Deserialize)]
pub struct Track {
    pub name: String,
    pub length: f64,
    pub closed: bool,
    pub slices: Vec<Slice>,
}

#[derive(Clone, Copy, Deserialize)]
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

#[derive(Deserialize)]
pub struct Trigger {
    pub entrance: Option<Slice>,
}

#[derive(Deserialize)]
pub struct Volume {
    #[serde(flatten)]
    pub shape: Shape,
    /// The targets that a zone answers to, if not all.
    pub targets: Option<Vec<String>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Box(Cuboid),
    Sphere(Sphere),
}

#[derive(Clone, Copy, Deserialize)]
pub struct Cuboid {
    #[serde(default)]
    pub center: DVec3,
    pub size: DVec3,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Sphere {
    #[serde(default)]
    pub center: DVec3,
    pub radius: f64,
}

impl Shape {
    pub fn center(self) -> DVec3 {
        let (Self::Box(Cuboid { center, .. }) | Self::Sphere(Sphere { center, .. })) = self;
        center
    }

    /// The height of its top, straight above or below a point.
    fn top_at(self, point: DVec3) -> Option<f64> {
        let out = (point - self.center()).with_y(0.0);
        let rise = match self {
            Self::Box(Cuboid { size, .. }) => out.abs().cmple(size / 2.0).all().then_some(size.y / 2.0),
            Self::Sphere(Sphere { radius, .. }) => {
                (out.length() <= radius).then(|| (radius * radius - out.length_squared()).sqrt())
            }
        };
        Some(self.center().y + rise?)
    }
}

impl Scenery {
    pub fn of(host: &Host) -> Self {
        serde_json::from_value(host.describe_world()).unwrap_or_default()
    }

    /// Each target whose `walk` mover the config gives this prop, and its value.
    pub fn walk_props(&self, prop: &str) -> impl Iterator<Item = (&str, &Value)> {
        let walkers = self.movers.iter().filter(|mover| mover.kind == "walk");
        walkers.filter_map(move |mover| Some((mover.target.as_str(), mover.props.get(prop)?)))
    }

    /// Where a walker's shadow falls.
    pub fn floor_under(&self, feet: DVec3) -> DVec3 {
        let tops = self.colliders.iter().filter_map(|collider| collider.shape.top_at(feet));
        feet.with_y(
            tops.filter(|top| *top < feet.y + 0.1).fold(feet.y.min(self.plane().unwrap_or(0.0)), f64::max),
        )
    }

    fn plane(&self) -> Option<f64> {
        self.planes.iter().map(|plane| plane.height).reduce(f64::max)
    }

    /// The height of the ground: that of the config's plane, or else 0, or just under a track that goes lower.
    pub fn ground(&self) -> f64 {
        let edges = self
            .tracks
            .iter()
            .flat_map(|track| &track.slices)
            .flat_map(|slice| [-1.0, 1.0].map(|side| slice.across(side).y));
        self.plane().unwrap_or_else(|| edges.map(|height| height - 0.3).fold(0.0, f64::min))
    }
}
