//! What a snapshot keeps of its config: enough to tell whether that has changed, and to load it as the edit that it is.

use super::world::{TrackDef, WorldDef};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;

/// The tables that play can depart from. All else holds no state, and may be large.
const TABLES: [&str; 5] = ["manager", "values", "presets", "rigs", "level"];
const WORLD_TABLES: [&str; 2] = ["targets", "groups"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// Those tables, as JSON. It is empty for the config that a manager starts with.
    pub(super) tables: Arc<str>,
    /// A checksum of each track, by name, and one of the zones.
    pub(super) tracks: Arc<[(String, u32)]>,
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
