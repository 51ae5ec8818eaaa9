//! The blows that the game has lately reported.

use crate::base::{At, Result, Space, check_numbers, ensure, names};
use camkit_api::abi;
use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How many are remembered, and for how many seconds.
const MOST: usize = 256;
const MEMORY: f64 = 30.0;

/// A blow, such as a blast or a landing. Each camera's `impulse` stage decides how it feels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Impulse {
    /// Where it spreads from. Without this it is felt everywhere at once.
    position: Option<[f64; 3]>,
    /// The way that it first pushes. Without this it is downward.
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<[f64; 3]>,
    /// Multiplies the shake.
    strength: f64,
    /// Its kind, for stages that answer to some kinds alone.
    tag: String,
    /// The one channel that feels it. Without this they all do.
    pub(crate) channel: Option<u32>,
}

impl Default for Impulse {
    /// A downward blow of strength 1 that is felt everywhere.
    fn default() -> Self {
        Self { position: None, direction: None, strength: 1.0, tag: String::new(), channel: None }
    }
}

impl Impulse {
    /// Has it spread from a point, so that further cameras feel it later and less.
    pub fn at(self, position: impl Into<[f64; 3]>) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    /// The way that it first pushes a camera, in world axes.
    pub fn direction(self, direction: impl Into<[f64; 3]>) -> Self {
        Self { direction: Some(direction.into()), ..self }
    }

    /// Multiplies the shake.
    pub fn strength(self, strength: f64) -> Self {
        Self { strength, ..self }
    }

    /// Says what kind it is, for stages that answer to some kinds alone.
    pub fn tag(self, tag: &str) -> Self {
        Self { tag: tag.to_owned(), ..self }
    }

    /// Has just one channel's cameras feel it.
    pub fn channel(self, channel: u32) -> Self {
        Self { channel: Some(channel), ..self }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Impulses(Vec<abi::Impulse>);

impl Impulses {
    pub fn recent(&self) -> &[abi::Impulse] {
        &self.0
    }

    pub fn add(&mut self, impulse: &Impulse, time: f64, space: &Space, origin: DVec3) -> Result<()> {
        let &Impulse { position, direction, strength, channel, .. } = impulse;
        check_numbers(&position.unwrap_or_default()).at("position")?;
        let way = direction.map_or(DVec3::NEG_Y, |way| space.direction_in(way).normalize_or_zero());
        check_numbers(&direction.unwrap_or_default())
            .and(ensure!(way != DVec3::ZERO, "it cannot be all zeros"))
            .at("direction")?;
        check_numbers(&[strength])
            .and(ensure!(strength >= 0.0, OutOfRange, "it cannot be negative"))
            .at("strength")?;
        let tag = names::label(&impulse.tag).at("tag")?;

        if self.0.len() == MOST {
            self.0.remove(0);
        }
        self.0.push(abi::Impulse {
            time,
            position: origin + space.offset_in(position.unwrap_or_default()),
            push: way * strength,
            tag,
            channel: channel.unwrap_or(abi::NONE),
            flags: position.map_or(0, |_| abi::IMPULSE_HAS_POSITION),
        });
        Ok(())
    }

    #[inline]
    pub fn forget_old(&mut self, now: f64) {
        if self.0.first().is_some_and(|oldest| now - oldest.time > MEMORY) {
            self.0.retain(|impulse| now - impulse.time <= MEMORY);
        }
    }

    pub fn is_within_limit(&self) -> bool {
        self.0.len() <= MOST
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
