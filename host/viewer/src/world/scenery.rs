//! What stands still.

use super::moment::Places;
use super::shape::{Shape, corners_of};
use camkit::{Host, Mesh};
use glam::{DAffine3, DQuat, DVec3};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

/// The least width of a track that is for riders, in metres.
const RIDEABLE: f64 = 0.5;

/// The result of `describe_world`.
#[derive(Default, Deserialize)]
pub struct Scenery {
    pub(crate) tracks: Vec<Track>,
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) zones: Vec<Volume>,
    pub(crate) tugs: Vec<Tug>,
    pub(crate) colliders: Vec<Volume>,
    #[serde(default)]
    pub(crate) meshes: Vec<Level>,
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
        Some(places.of(self.target.as_deref())?.translation + self.position)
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
    #[serde(default)]
    rail: bool,
    pub slices: Vec<Slice>,
}

impl Track {
    /// Whether it is a camera's: one runs on it and no target starts there, or it is too narrow to ride.
    pub fn is_rail(&self) -> bool {
        self.rail || self.slices.iter().all(|slice| slice.width < RIDEABLE)
    }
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
    /// The target that carries a collider.
    pub target: Option<String>,
}

/// A collider that has a `mesh`.
#[derive(Deserialize)]
pub struct Level {
    name: String,
    file: PathBuf,
    position: DVec3,
    rotation: DQuat,
    scale: DVec3,
    pub target: Option<String>,
    #[serde(skip)]
    pub mesh: Option<Arc<Mesh>>,
}

impl Level {
    /// From its file's coordinates to its carrier's, or to the world's.
    pub fn placing(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// The height of its lowest point, or near enough.
    fn bottom(&self) -> Option<f64> {
        let corners = corners_of(self.mesh.as_ref()?.bounds());
        corners.map(|corner| self.placing().transform_point3(corner).y).into_iter().reduce(f64::min)
    }
}

impl Scenery {
    /// That of a game in this process.
    pub fn of(host: &Host) -> Self {
        let mut scenery: Self = serde_json::from_value(host.describe_world()).unwrap_or_default();
        scenery.meshes.iter_mut().for_each(|level| level.mesh = host.mesh_of(&level.name));
        scenery
    }

    /// From another process's `describe_world`. Its levels are read again here.
    pub fn read(world: &Value) -> anyhow::Result<Self> {
        let (mut scenery, mut known) = (Self::deserialize(world)?, HashMap::new());
        for level in &mut scenery.meshes {
            let mesh = known.entry(level.file.clone()).or_insert_with(|| camkit::read_mesh(&level.file));
            level.mesh = Some(mesh.clone()?);
        }
        Ok(scenery)
    }

    /// Each target whose `walk` mover the config gives this prop, and its value.
    pub(crate) fn walk_props(&self, prop: &str) -> impl Iterator<Item = (&str, &Value)> {
        let walkers = self.movers.iter().filter(|mover| mover.kind == "walk");
        walkers.filter_map(move |mover| Some((mover.target.as_str(), mover.props.get(prop)?)))
    }

    fn plane(&self) -> Option<f64> {
        self.planes.iter().map(|plane| plane.height).reduce(f64::max)
    }

    /// The height of the ground: that of the config's plane, or else 0, or just under a track or level that goes lower.
    pub(crate) fn ground(&self) -> f64 {
        let edges = self
            .tracks
            .iter()
            .flat_map(|track| &track.slices)
            .flat_map(|slice| [-1.0, 1.0].map(|side| slice.across(side).y));
        let levels = self.meshes.iter().filter(|level| level.target.is_none()).filter_map(Level::bottom);
        self.plane().unwrap_or_else(|| edges.map(|height| height - 0.3).chain(levels).fold(0.0, f64::min))
    }
}
