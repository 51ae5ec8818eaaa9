//! A config as plain data. `docs/config.md` describes each key.

#![allow(missing_docs, reason = "the fields are the config's keys")]

mod camera;
mod census;
mod check;
mod fit;
mod kits;
mod lens;
mod scenery;
pub(crate) mod schema;
mod warnings;
mod world;

pub use crate::blend::{Curve, Shape};
pub use camera::{CameraDef, Scope};
pub use census::Census;
pub use kits::{Isolate, KitsDef};
pub use lens::LensDef;
pub use world::{MemberDef, TargetDef, TrackDef, TriggerDef, TugDef, Volume, WorldDef, ZoneDef};

use crate::json::{self, Table};
use crate::{Result, names};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

/// The most channels that a config may have.
pub const MAX_CHANNELS: usize = 65_536;
/// How many `parent` links may lie above a camera.
pub(crate) const MAX_PARENTS: usize = 64;
/// The most blends, level cores, or things of any one kind in the world.
const MAX_ENTRIES: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub format: Option<u32>,
    pub include: Vec<String>,
    pub kits: KitsDef,
    pub manager: ManagerDef,
    pub rigs: IndexMap<String, RigDef>,
    pub level: LevelDef,
    pub blends: Vec<BlendDef>,
    pub world: WorldDef,
    /// No key: it is worked out from the others.
    #[serde(skip)]
    pub census: Census,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ManagerDef {
    pub enable_instanced_channels: bool,
    pub primary_rig: Option<String>,
    pub active_channel_count: Option<u32>,
    pub target: Option<String>,
    pub arbiter: Option<Use>,
    pub layout: Layout,
    pub reduced_motion: f64,
    pub channels: Vec<ChannelDef>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    Split,
    Main,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChannelDef {
    pub name: Option<String>,
    pub target: Option<String>,
    pub rig: Option<String>,
    #[serde(default = "yes")]
    pub enabled_by_default: bool,
    #[serde(default)]
    pub policy: Policy,
    pub reduced_motion: Option<f64>,
    pub arbiter: Option<Use>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    #[default]
    PerChannelInstance,
    SharedView,
}

/// A stage, mover or arbiter, and its props.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Use {
    #[serde(rename = "type")]
    pub type_name: String,
    #[serde(default)]
    pub props: Table,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RigDef {
    #[serde(default = "yes")]
    pub core: bool,
    #[serde(default)]
    pub cameras: Cameras,
}

/// The cameras of a rig or of the level, in the file's order.
pub type Cameras = IndexMap<String, CameraDef>;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelDef {
    pub cores: IndexMap<String, CoreDef>,
    pub cameras: Cameras,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoreDef {}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BlendDef {
    pub from: String,
    pub to: String,
    pub seconds: f64,
    pub curve: Curve,
    pub shape: Shape,
    pub inherit: bool,
}

/// Matches any camera in a blend.
const ANY: &str = "*";

impl Default for BlendDef {
    fn default() -> Self {
        let (from, to) = (ANY.to_owned(), ANY.to_owned());
        Self { from, to, seconds: 1.0, curve: Curve::default(), shape: Shape::default(), inherit: false }
    }
}

fn yes() -> bool {
    true
}

impl Config {
    /// Reads a config whose includes are merged, and checks all that needs no knowledge of types.
    pub fn read(document: &Value) -> Result<Self> {
        let mut config: Self = json::read(document)?;
        config.census = Census::of(&config);
        config.check()?;
        config.world.tracks.values_mut().for_each(TrackDef::sample);
        Ok(config)
    }

    pub fn tier(&self) -> u8 {
        match &self.manager {
            ManagerDef { enable_instanced_channels: true, .. } => 3,
            ManagerDef { primary_rig: Some(_), .. } => 1,
            _ => 2,
        }
    }

    /// The channels that are in force: none of those listed, below tier 3.
    pub fn channels(&self) -> &[ChannelDef] {
        if self.tier() == 3 { &self.manager.channels } else { &[] }
    }

    pub fn channel(&self, id: u32) -> Option<&ChannelDef> {
        self.channels().get(id as usize)
    }

    /// How many channels a call may name. Channel 0 always exists.
    pub fn channel_count(&self) -> u32 {
        self.channels().len().max(1) as u32
    }

    /// Whether a channel is meant to have a rig of its own while it plays.
    pub fn spawns_rig(&self, id: u32) -> bool {
        match self.channel(id) {
            Some(channel) => channel.policy == Policy::PerChannelInstance,
            None => id == 0 && self.tier() == 1,
        }
    }

    /// A channel's own rig, or else the primary one.
    pub fn rig_of(&self, id: u32) -> Option<&str> {
        let own = self.channel(id).and_then(|channel| channel.rig.as_deref());
        own.or(self.manager.primary_rig.as_deref()).filter(|_| self.spawns_rig(id))
    }

    /// A channel's target. Below tier 3, channel 0's is the manager's, and the others have no use for theirs.
    pub fn target_of(&self, id: u32) -> Option<&str> {
        let listed = self.manager.channels.get(id as usize).filter(|_| id > 0 || self.tier() == 3);
        let own = listed.and_then(|channel| channel.target.as_deref());
        own.or(self.manager.target.as_deref().filter(|_| id == 0))
    }

    /// A channel's own reduced motion, or else the manager's.
    pub fn reduced_motion_of(&self, id: u32) -> f64 {
        self.channel(id).and_then(|channel| channel.reduced_motion).unwrap_or(self.manager.reduced_motion)
    }

    /// The most exact entry for a switch. Of two alike, the later wins, so a file overrides its includes.
    pub fn blend(&self, from: &str, to: &str) -> Option<&BlendDef> {
        let entry = |(from, to)| self.blends.iter().rfind(|blend| blend.from == from && blend.to == to);
        [(from, to), (ANY, to), (from, ANY), (ANY, ANY)].into_iter().find_map(entry)
    }

    /// Every camera of every rig, and then the level's.
    pub fn cameras(&self) -> impl Iterator<Item = (&String, &CameraDef)> {
        self.rigs.values().flat_map(|rig| &rig.cameras).chain(&self.level.cameras)
    }
}

fn check_optional_name(name: &Option<String>) -> Result<()> {
    name.as_deref().map_or(Ok(()), names::check)
}
