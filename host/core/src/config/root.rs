//! The whole config, and what follows from its tables together.

use super::blend::{ANY, BlendDef};
use super::camera::{CameraDef, yes};
use super::counts::CameraCounts;
use super::kits::KitsDef;
use super::limits::{FORMAT, MAX_CAMERAS, MAX_ENTRIES, MAX_INCLUDES, MAX_VALUES};
use super::manager::{ChannelDef, ManagerDef, Policy};
use super::memory::MemoryNeeds;
use super::outline::Outline;
use super::schema::{is, word};
use super::up::Up;
use super::watch::WatchDef;
use super::world::WorldDef;
use crate::base::Key;
use crate::base::json::Table;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "camkit config")]
pub struct Config {
    /// The version of the config format.
    #[schemars(extend("const" = FORMAT))]
    pub format: Option<u32>,
    /// Files to merge in, relative to this one.
    #[schemars(length(max = MAX_INCLUDES), inner(length(min = 1)))]
    pub include: Vec<String>,
    /// How kits are loaded.
    pub kits: KitsDef,
    /// How changes to files are noticed.
    pub watch: WatchDef,
    /// The tier and the channels.
    pub manager: ManagerDef,
    /// Numbers that the game sets and cameras follow, by name, and where each starts.
    #[schemars(extend("propertyNames" = word(), "maxProperties" = MAX_VALUES))]
    pub values: IndexMap<String, f64>,
    /// Keys for cameras to extend, by name.
    #[schemars(extend("propertyNames" = word(), "additionalProperties" = { "$ref": "#/definitions/preset" }))]
    pub presets: Table,
    /// Sets of cameras that are spawned for channels, by name.
    #[schemars(extend("propertyNames" = word()))]
    pub rigs: IndexMap<String, RigDef>,
    /// What stands outside any rig.
    pub level: LevelDef,
    /// How one camera gives way to another. With no match, a switch is a cut.
    #[schemars(length(max = MAX_ENTRIES))]
    pub blends: Vec<BlendDef>,
    /// What the cameras look at.
    pub world: WorldDef,
    /// No key: it is worked out from the others.
    #[serde(skip)]
    pub counts: CameraCounts,
    /// No key either.
    #[serde(skip)]
    pub(crate) memory: MemoryNeeds,
    /// No key: what a snapshot keeps of it.
    #[serde(skip)]
    pub(crate) outline: Outline,
    /// No key: the places of the blends, by `from` and then by `to`.
    #[serde(skip)]
    pub(super) blend_order: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RigDef {
    /// Another rig, whose cameras it starts from.
    #[schemars(transform = is(word()))]
    pub extends: Option<String>,
    /// Whether the rig has a core, and so a view.
    #[serde(default = "yes")]
    pub core: bool,
    /// Its cameras, by name.
    #[serde(default)]
    #[schemars(extend("allOf" = [
        { "additionalProperties": { "properties": { "clone_per_channel": { "const": false } } } },
    ]))]
    pub cameras: Cameras,
}

/// The cameras of a rig or of the level, in the file's order. Live cameras share them until a call changes one.
pub type Cameras = IndexMap<String, Arc<CameraDef>>;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LevelDef {
    /// Cores in the level, by name.
    #[schemars(extend("maxProperties" = MAX_ENTRIES))]
    pub cores: IndexMap<String, CoreDef>,
    /// Cameras in the level, by name.
    #[schemars(extend("maxProperties" = MAX_CAMERAS))]
    pub cameras: Cameras,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("properties" = {}))]
pub struct CoreDef {}

impl Config {
    #[inline]
    pub fn tier(&self) -> u8 {
        match &self.manager {
            ManagerDef { enable_instanced_channels: true, .. } => 3,
            ManagerDef { primary_rig: Some(_), .. } => 1,
            _ => 2,
        }
    }

    /// The channels that are in force: none of those listed, below tier 3.
    #[inline]
    pub fn channels(&self) -> &[ChannelDef] {
        if self.tier() == 3 { &self.manager.channels } else { &[] }
    }

    pub fn channel(&self, id: u32) -> Option<&ChannelDef> {
        self.channels().get(id as usize)
    }

    /// How many channels a call may name. Channel 0 always exists.
    #[inline]
    pub fn channel_count(&self) -> u32 {
        self.channels().len().max(1) as u32
    }

    pub fn has_arbiters(&self) -> bool {
        self.manager.arbiter.is_some() || self.channels().iter().any(|channel| channel.arbiter.is_some())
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

    /// A channel's own up, or else the manager's.
    pub fn up_of(&self, id: u32) -> Option<Up> {
        self.channel(id).and_then(|channel| channel.up).or(self.manager.up)
    }

    /// The target in whose frame a channel's cameras work.
    pub fn aboard_of(&self, id: u32) -> Option<&str> {
        self.channel(id)?.aboard.as_deref()
    }

    /// The most exact entry for a switch. Of two alike, the later wins, so a file overrides its includes.
    pub fn blend(&self, from: &str, to: &str) -> Option<&BlendDef> {
        let entry = |ends| {
            let after = self.blend_order.partition_point(|place| self.blends[*place].ends() <= ends);
            Some(&self.blends[*self.blend_order[..after].last()?]).filter(|blend| blend.ends() == ends)
        };
        [(from, to), (ANY, to), (from, ANY), (ANY, ANY)].into_iter().find_map(entry)
    }

    pub(super) fn index_blends(&mut self) {
        self.blend_order = (0..self.blends.len()).collect();
        self.blend_order.sort_by_key(|place| self.blends[*place].ends());
    }

    /// The camera that some keys lead to.
    pub fn camera_at(&self, path: &[Key]) -> Option<&Arc<CameraDef>> {
        match path {
            [_, Key::Name(rig), _, Key::Name(name)] => self.rigs.get(rig)?.cameras.get(name),
            [_, _, Key::Name(name)] => self.level.cameras.get(name),
            _ => None,
        }
    }

    /// Every camera of every rig, and then the level's.
    pub fn cameras(&self) -> impl Iterator<Item = (&String, &Arc<CameraDef>)> {
        self.rigs.values().flat_map(|rig| &rig.cameras).chain(&self.level.cameras)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::json::read;
    use serde_json::json;

    #[test]
    fn the_most_exact_blend_wins_and_of_two_alike_the_later() {
        let blends = json!([
            { "from": "a", "to": "b", "seconds": 1 },
            { "from": "a", "to": "b", "seconds": 2 },
            { "to": "c", "seconds": 3 },
            { "from": "a", "seconds": 4 },
        ]);
        let config = Config::read(&json!({ "blends": blends })).unwrap();
        let seconds = |from, to| config.blend(from, to).map(|blend| blend.seconds);
        assert_eq!(["b", "c", "d"].map(|to| seconds("a", to)), [Some(2.0), Some(3.0), Some(4.0)]);
        assert_eq!(seconds("b", "a"), None);
    }

    #[test]
    fn listed_channels_have_rigs_only_in_tier_3() {
        let channels = json!([{ "rig": "own" }, {}, { "policy": "shared_view" }]);
        let mut config: Config =
            read(&json!({ "manager": { "primary_rig": "primary", "channels": channels } })).unwrap();
        assert_eq!([0, 1, 2].map(|id| config.rig_of(id)), [Some("primary"), None, None]);
        config.manager.enable_instanced_channels = true;
        assert_eq!([0, 1, 2].map(|id| config.rig_of(id)), [Some("own"), Some("primary"), None]);
    }
}
