//! `[world.tugs]`.

use crate::base::{At, Result, check_share, ensure, names};
use crate::config::schema::{is, name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TugDef {
    /// Where it is: in the world, or from its `target`.
    #[serde(default)]
    pub position: [f64; 3],
    /// A target or group that carries it.
    #[schemars(transform = is(name()))]
    pub target: Option<String>,
    /// It does not pull from further than this.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub radius: f64,
    /// It pulls in full within this.
    #[serde(default)]
    #[schemars(range(min = 0))]
    pub inner_radius: f64,
    /// The share of the way to it that a camera leans.
    #[serde(default = "halfway")]
    #[schemars(range(min = 0, max = 1))]
    pub strength: f64,
    /// What `tug` stages know it by.
    #[serde(default)]
    #[schemars(inner(length(max = 63), pattern(r"^[^\x00]*$")))]
    pub tags: Vec<String>,
}

fn halfway() -> f64 {
    0.5
}

impl TugDef {
    pub(super) fn check(&self) -> Result<()> {
        let Self { radius, inner_radius, .. } = *self;
        names::check_optional(self.target.as_deref()).at("target")?;
        ensure!(radius > 0.0, "it must be above 0").at("radius")?;
        ensure!((0.0..=radius).contains(&inner_radius), "it must be from 0 to the `radius`, {radius}")
            .at("inner_radius")?;
        check_share(self.strength).at("strength")?;
        self.tags
            .iter()
            .enumerate()
            .try_for_each(|(index, tag)| names::label(tag).map(drop).at(index))
            .at("tags")
    }
}
