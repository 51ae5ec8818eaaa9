//! `[world.tugs]`.

use crate::base::{At, Result, check_share, ensure, names};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TugDef {
    #[serde(default)]
    pub position: [f64; 3],
    pub target: Option<String>,
    pub radius: f64,
    #[serde(default)]
    pub inner_radius: f64,
    #[serde(default = "halfway")]
    pub strength: f64,
    #[serde(default)]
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
