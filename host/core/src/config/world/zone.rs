//! `[world.zones]`.

use super::volume::{BoxDef, CapsuleDef, SphereDef, Volume, check_one_of};
use crate::base::{At, Result, names};
use crate::config::schema::{is, name};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = [{ "required": ["box"] }, { "required": ["sphere"] }, { "required": ["capsule"] }]))]
pub struct ZoneDef {
    /// Its shape, if a box.
    #[serde(rename = "box")]
    cuboid: Option<BoxDef>,
    /// Its shape, if a sphere.
    sphere: Option<SphereDef>,
    /// Its shape, if a capsule.
    capsule: Option<CapsuleDef>,
    /// The name of the camera that it favours.
    #[schemars(transform = is(name()))]
    pub camera: String,
    /// What it adds to that camera's priority.
    pub amount: i32,
    /// The targets that it answers to. The default is all.
    #[schemars(extend("items" = name()))]
    pub targets: Option<Vec<String>>,
}

impl ZoneDef {
    /// One that has been checked has it.
    pub fn volume(&self) -> Option<Volume> {
        Volume::of(self.cuboid, self.sphere, self.capsule).ok()?
    }

    pub(super) fn check(&self) -> Result<()> {
        let shapes = [self.cuboid.is_some(), self.sphere.is_some(), self.capsule.is_some()];
        check_one_of(&shapes, "`box`, `sphere` and `capsule`")?;
        Volume::of(self.cuboid, self.sphere, self.capsule)?;
        names::check(&self.camera).at("camera")?;
        self.targets.iter().flatten().try_for_each(|target| names::check(target)).at("targets")
    }
}
