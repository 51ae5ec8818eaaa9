//! `[world.colliders]`.

use super::mesh::Mesh;
use super::volume::{BoxDef, CapsuleDef, SphereDef, Volume, check_one_of, turn};
use crate::base::{At, Result, check_count, ensure, json, names};
use crate::config::limits::MAX_LAYERS;
use crate::config::schema::{is, name, or};
use crate::config::up::{as_rotation, read_rotation};
use glam::{DQuat, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use std::sync::Arc;

/// The least that a mesh may be scaled by.
const MIN_SCALE: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend(
    "oneOf" = (["box", "sphere", "capsule", "plane", "mesh"].map(|shape| json!({ "required": [shape] }))),
    "dependencies" = {
        "position": ["mesh"], "rotation": ["mesh"], "scale": ["mesh"], "plane": { "properties": { "target": false } },
    },
))]
pub struct ColliderDef {
    /// Its shape, if a box.
    #[serde(rename = "box")]
    cuboid: Option<BoxDef>,
    /// Its shape, if a sphere.
    sphere: Option<SphereDef>,
    /// Its shape, if a capsule.
    capsule: Option<CapsuleDef>,
    /// Its shape, if level ground that has no end.
    plane: Option<PlaneDef>,
    /// Its shape, if the triangles of a `.glb` or `.gltf` file. The path is relative to the file that holds it.
    #[schemars(length(min = 1))]
    pub mesh: Option<String>,
    /// Where the mesh's origin is.
    position: Option<[f64; 3]>,
    /// How the mesh is turned: a quaternion, or `{ yaw, pitch, roll }` in degrees.
    #[serde(default, deserialize_with = "read_rotation")]
    #[schemars(transform = as_rotation)]
    rotation: Option<[f64; 4]>,
    /// How many times larger the mesh is made: one number, or one for each of its axes. One below 0 mirrors it.
    #[serde(default, deserialize_with = "read_scale")]
    #[schemars(extend("items" = factor()), transform = or(factor()))]
    scale: Option<[f64; 3]>,
    /// A target that it moves and turns with. Its place is then in that target's own axes.
    #[schemars(transform = is(name()))]
    pub target: Option<String>,
    /// The layers that it is in. A cast that names layers passes through it, unless one is among these.
    #[serde(default)]
    #[schemars(length(max = MAX_LAYERS), inner(length(min = 1, max = 63), pattern(r"^[^\x00]*$")))]
    pub layers: Vec<String>,
    /// No key: what the file `mesh` holds. Whoever reads files puts it here, and until then nothing is in the way.
    #[serde(skip)]
    pub triangles: Option<Arc<Mesh>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PlaneDef {
    /// The Y of its surface. All below is solid.
    #[serde(default)]
    height: f64,
}

fn factor() -> Value {
    json!({ "type": "number", "not": { "exclusiveMinimum": -MIN_SCALE, "exclusiveMaximum": MIN_SCALE } })
}

fn read_scale<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[f64; 3]>, D::Error> {
    json::read_with(from, |given| match given {
        Value::Number(_) => Ok(Some([json::read(given)?; 3])),
        _ => json::read(given),
    })
}

impl ColliderDef {
    /// Its shape, unless it is a plane or a mesh.
    pub fn volume(&self) -> Option<Volume> {
        Volume::of(self.cuboid, self.sphere, self.capsule).ok()?
    }

    pub fn plane_height(&self) -> Option<f64> {
        self.plane.map(|plane| plane.height)
    }

    /// A mesh's scale, rotation and position, which apply in that order.
    pub fn placing(&self) -> (DVec3, DQuat, DVec3) {
        let (scale, position) = (self.scale.unwrap_or([1.0; 3]), self.position.unwrap_or_default());
        (scale.into(), turn(self.rotation).unwrap_or_default(), position.into())
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self { cuboid, sphere, capsule, plane, mesh, .. } = self;
        let shapes = [cuboid.is_some(), sphere.is_some(), capsule.is_some(), plane.is_some(), mesh.is_some()];
        check_one_of(&shapes, "`box`, `sphere`, `capsule`, `plane` and `mesh`")?;
        Volume::of(*cuboid, *sphere, *capsule)?;
        self.check_mesh()?;
        if let Some(target) = &self.target {
            ensure!(plane.is_none(), "a plane cannot move; use a wide box")
                .and(names::check(target))
                .at("target")?;
        }
        check_count(self.layers.len(), MAX_LAYERS, "a collider", "layers").at("layers")?;
        for (place, layer) in self.layers.iter().enumerate() {
            ensure!(!layer.is_empty(), "a name cannot be empty")
                .and(names::label(layer))
                .at(place)
                .at("layers")?;
        }
        Ok(())
    }

    fn check_mesh(&self) -> Result<()> {
        let Self { mesh, position, rotation, scale, .. } = self;
        ensure!(mesh.as_deref() != Some(""), "name a `.glb` or `.gltf` file").at("mesh")?;
        for (key, is_given) in
            [("position", position.is_some()), ("rotation", rotation.is_some()), ("scale", scale.is_some())]
        {
            ensure!(
                mesh.is_some() || !is_given,
                "it is for a `mesh`; any other shape is placed in its own table"
            )
            .at(key)?;
        }
        turn(*rotation)?;
        let is_solid = scale.iter().flatten().all(|factor| factor.abs() >= MIN_SCALE);
        ensure!(is_solid, "a scale cannot be within {MIN_SCALE} of 0").at("scale")
    }
}
