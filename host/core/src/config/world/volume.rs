//! The shapes that zones and colliders share.

use crate::base::{At, Result, check_place, ensure};
use crate::config::up::{as_rotation, read_rotation};
use glam::{DQuat, DVec3};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BoxDef {
    /// Its middle.
    center: [f64; 3],
    /// Its sides.
    #[schemars(extend("items" = { "type": "number", "exclusiveMinimum": 0 }))]
    size: [f64; 3],
    /// How it is turned about its middle: a quaternion, or `{ yaw, pitch, roll }` in degrees.
    #[serde(default, deserialize_with = "read_rotation")]
    #[schemars(transform = as_rotation)]
    rotation: Option<[f64; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SphereDef {
    /// Its middle.
    center: [f64; 3],
    /// Metres.
    #[schemars(extend("exclusiveMinimum" = 0))]
    radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CapsuleDef {
    /// Its middle.
    center: [f64; 3],
    /// Metres.
    #[schemars(extend("exclusiveMinimum" = 0))]
    radius: f64,
    /// From tip to tip, along its own Y. One that is no taller than it is wide is a sphere.
    #[schemars(extend("exclusiveMinimum" = 0))]
    height: f64,
    /// How it is turned about its middle: a quaternion, or `{ yaw, pitch, roll }` in degrees.
    #[serde(default, deserialize_with = "read_rotation")]
    #[schemars(transform = as_rotation)]
    rotation: Option<[f64; 4]>,
}

/// The shape of a zone or collider, in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    pub center: DVec3,
    pub rotation: DQuat,
    pub form: Form,
}

/// A shape about its own middle, in its own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Box {
        size: DVec3,
    },
    Sphere {
        radius: f64,
    },
    /// All within `radius` of the line that runs `reach` up and down from its middle.
    Capsule {
        radius: f64,
        reach: f64,
    },
}

impl Volume {
    /// The first of these that is given.
    pub(super) fn of(
        cuboid: Option<BoxDef>,
        sphere: Option<SphereDef>,
        capsule: Option<CapsuleDef>,
    ) -> Result<Option<Self>> {
        let above_zero = |length: f64| ensure!(length > 0.0, "it must be above 0");
        let (center, rotation, form) = if let Some(BoxDef { center, size, rotation }) = cuboid {
            ensure!(size.iter().all(|side| *side > 0.0), "each side must be above 0").at("size").at("box")?;
            (center, turn(rotation).at("box")?, Form::Box { size: size.into() })
        } else if let Some(SphereDef { center, radius }) = sphere {
            above_zero(radius).at("radius").at("sphere")?;
            (center, DQuat::IDENTITY, Form::Sphere { radius })
        } else if let Some(CapsuleDef { center, radius, height, rotation }) = capsule {
            above_zero(radius).at("radius").and(above_zero(height).at("height")).at("capsule")?;
            let reach = (height / 2.0 - radius).max(0.0);
            (center, turn(rotation).at("capsule")?, Form::Capsule { radius, reach })
        } else {
            return Ok(None);
        };
        Ok(Some(Self { center: center.into(), rotation, form }))
    }

    #[inline]
    pub fn contains(&self, point: DVec3) -> bool {
        let inner = || self.rotation.inverse() * (point - self.center);
        match self.form {
            Form::Box { size } => inner().abs().cmple(size / 2.0).all(),
            Form::Sphere { radius } => point.distance_squared(self.center) <= radius * radius,
            Form::Capsule { radius, reach } => {
                inner().distance(DVec3::Y * inner().y.clamp(-reach, reach)) <= radius
            }
        }
    }
}

impl Form {
    /// How far it reaches along each of its axes.
    pub fn half_size(self) -> DVec3 {
        match self {
            Self::Box { size } => size / 2.0,
            Self::Sphere { radius } => DVec3::splat(radius),
            Self::Capsule { radius, reach } => DVec3::Y * reach + radius,
        }
    }
}

/// The key `rotation`, checked and of length 1.
pub(super) fn turn(rotation: Option<[f64; 4]>) -> Result<DQuat> {
    check_place(None, rotation)?;
    Ok(rotation.map_or(DQuat::IDENTITY, |rotation| DQuat::from_array(rotation).normalize()))
}

/// Refuses all but exactly one of some keys.
pub(super) fn check_one_of(are_given: &[bool], keys: &str) -> Result<()> {
    ensure!(are_given.iter().filter(|is_given| **is_given).count() == 1, "give one of {keys}")
}
