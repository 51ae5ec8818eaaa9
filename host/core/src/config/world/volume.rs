//! `[world.zones]` and `[world.colliders]`, and the shapes that they share.

use crate::base::{At, Error, Result, check_count, ensure, names};
use crate::config::limits::MAX_LAYERS;
use crate::config::schema::{is, name};
use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = [{ "required": ["box"] }, { "required": ["sphere"] }]))]
pub struct ZoneDef {
    /// Its shape, if a box.
    #[serde(rename = "box")]
    cuboid: Option<BoxDef>,
    /// Its shape, if a sphere.
    sphere: Option<SphereDef>,
    /// The name of the camera that it favours.
    #[schemars(transform = is(name()))]
    pub camera: String,
    /// What it adds to that camera's priority.
    pub amount: i32,
    /// The targets that it answers to. The default is all.
    #[schemars(extend("items" = name()))]
    pub targets: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = [{ "required": ["box"] }, { "required": ["sphere"] }, { "required": ["plane"] }]))]
pub struct ColliderDef {
    /// Its shape, if a box.
    #[serde(rename = "box")]
    cuboid: Option<BoxDef>,
    /// Its shape, if a sphere.
    sphere: Option<SphereDef>,
    /// Its shape, if level ground that has no end.
    plane: Option<PlaneDef>,
    /// The layers that it is in. A cast that names layers passes through it, unless one is among these.
    #[serde(default)]
    #[schemars(length(max = MAX_LAYERS), inner(length(min = 1, max = 63), pattern(r"^[^\x00]*$")))]
    pub layers: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PlaneDef {
    /// The Y of its surface. All below is solid.
    #[serde(default)]
    height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BoxDef {
    /// Its middle.
    center: [f64; 3],
    /// Its sides.
    #[schemars(extend("items" = { "type": "number", "exclusiveMinimum": 0 }))]
    size: [f64; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SphereDef {
    /// Its middle.
    center: [f64; 3],
    /// Metres.
    #[schemars(extend("exclusiveMinimum" = 0))]
    radius: f64,
}

/// The shape of a zone or collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Volume {
    Box { center: DVec3, size: DVec3 },
    Sphere { center: DVec3, radius: f64 },
}

impl Volume {
    fn of(cuboid: Option<BoxDef>, sphere: Option<SphereDef>) -> Result<Self> {
        match (cuboid, sphere) {
            (Some(BoxDef { center, size }), None) => {
                ensure!(size.iter().all(|side| *side > 0.0), "each side must be above 0")
                    .at("size")
                    .at("box")?;
                Ok(Self::Box { center: center.into(), size: size.into() })
            }
            (None, Some(SphereDef { center, radius })) => {
                ensure!(radius > 0.0, "it must be above 0").at("radius").at("sphere")?;
                Ok(Self::Sphere { center: center.into(), radius })
            }
            _ => Err(Error::new("give either a `box` or a `sphere`")),
        }
    }

    pub fn contains(&self, point: DVec3) -> bool {
        match *self {
            Self::Box { center, size } => (point - center).abs().cmple(size / 2.0).all(),
            Self::Sphere { center, radius } => point.distance_squared(center) <= radius * radius,
        }
    }
}

impl ZoneDef {
    pub fn volume(&self) -> Result<Volume> {
        Volume::of(self.cuboid, self.sphere)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.volume()?;
        names::check(&self.camera).at("camera")?;
        self.targets.iter().flatten().try_for_each(|target| names::check(target)).at("targets")
    }
}

impl ColliderDef {
    /// Its shape, unless it is a plane.
    pub fn volume(&self) -> Option<Volume> {
        Volume::of(self.cuboid, self.sphere).ok()
    }

    pub fn plane_height(&self) -> Option<f64> {
        self.plane.map(|plane| plane.height)
    }

    pub(super) fn check(&self) -> Result<()> {
        let shapes = [self.cuboid.is_some(), self.sphere.is_some(), self.plane.is_some()];
        ensure!(
            shapes.iter().filter(|is_given| **is_given).count() == 1,
            "give one of `box`, `sphere` and `plane`"
        )?;
        check_count(self.layers.len(), MAX_LAYERS, "a collider", "layers").at("layers")?;
        for (place, layer) in self.layers.iter().enumerate() {
            ensure!(!layer.is_empty(), "a name cannot be empty")
                .and(names::label(layer))
                .at(place)
                .at("layers")?;
        }
        self.plane.map_or_else(|| Volume::of(self.cuboid, self.sphere).map(drop), |_| Ok(()))
    }
}
