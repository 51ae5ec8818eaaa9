//! What a snapshot keeps of its config: enough to tell whether that has changed, and to load it as the edit that it is.

use super::extends;
use super::root::Config;
use super::world::{TrackDef, WorldDef};
use crate::base::{Result, json, snapshot};
use foldhash::HashSet;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::sync::Arc;

/// The tables that play can depart from. All else holds no state, and may be large.
const TABLES: [&str; 5] = ["manager", "values", "presets", "rigs", "level"];
const WORLD_TABLES: [&str; 2] = ["targets", "groups"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// Those tables, as JSON. It is empty for the config that a manager starts with.
    tables: Arc<str>,
    /// A checksum of each track, by name, and one of the zones.
    tracks: Arc<[(String, u32)]>,
    zones: u32,
}

impl Outline {
    pub(super) fn new(document: &Value, world: &WorldDef) -> Self {
        #[derive(Serialize)]
        struct Tables<'a> {
            #[serde(flatten)]
            top: IndexMap<&'a str, &'a Value>,
            world: IndexMap<&'a str, &'a Value>,
        }
        fn pick<'a>(table: &'a Value, keys: &[&'a str]) -> IndexMap<&'a str, &'a Value> {
            keys.iter().filter_map(|key| Some((*key, table.get(key)?))).collect()
        }
        let tables = Tables { top: pick(document, &TABLES), world: pick(&document["world"], &WORLD_TABLES) };
        Self {
            tables: serde_json::to_string(&tables).expect("a config is JSON").into(),
            tracks: world.tracks.iter().map(|(name, track)| (name.clone(), checksum(track))).collect(),
            zones: crc32fast::hash(document["world"]["zones"].to_string().as_bytes()),
        }
    }

    /// The config that it was made from, as far as a difference from `current` can tell. That has passed no check, so
    /// it must never be played.
    pub fn earlier_config(&self, current: &Config) -> Result<Config> {
        let tables = if self.tables.is_empty() { Ok(Map::new()) } else { serde_json::from_str(&self.tables) };
        let document = tables.map_err(snapshot::damaged)?.into();
        let mut config: Config =
            extends::resolve(&document).and_then(|whole| json::read(&whole)).map_err(snapshot::damaged)?;
        let mut unseen: HashSet<_> = current.outline.tracks.iter().collect();
        let track = |known @ (name, _): &(String, u32)| {
            let same = unseen.remove(known).then(|| current.world.tracks[name].clone());
            (name.clone(), same.unwrap_or_else(TrackDef::unknown))
        };
        config.world.tracks = self.tracks.iter().map(track).collect();
        config.world.colliders = current.world.colliders.clone();
        Ok(config)
    }
}

fn checksum(TrackDef { points, width, bank, closed, .. }: &TrackDef) -> u32 {
    let mut sum = crc32fast::Hasher::new_with_initial((*closed).into());
    points
        .as_flattened()
        .iter()
        .chain(width)
        .chain(bank)
        .for_each(|number| sum.update(&number.to_le_bytes()));
    sum.finalize()
}
