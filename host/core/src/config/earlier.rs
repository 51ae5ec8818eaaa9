//! The config that a snapshot was saved under.

use super::extends;
use super::outline::Outline;
use super::root::Config;
use super::world::TrackDef;
use crate::base::{Result, json, snapshot};
use foldhash::HashSet;
use serde_json::Map;

impl Config {
    /// The config that an outline was made from, as far as a difference from this one can tell. That has passed no check, so
    /// it must never be played.
    pub(crate) fn earlier(&self, outline: &Outline) -> Result<Self> {
        let tables =
            if outline.tables.is_empty() { Ok(Map::new()) } else { serde_json::from_str(&outline.tables) };
        let document = tables.map_err(snapshot::damaged)?.into();
        let mut config: Self =
            extends::resolve(&document).and_then(|whole| json::read(&whole)).map_err(snapshot::damaged)?;
        let mut unseen: HashSet<_> = self.outline.tracks.iter().collect();
        let track = |known @ (name, _): &(String, u32)| {
            let same = unseen.remove(known).then(|| self.world.tracks[name].clone());
            (name.clone(), same.unwrap_or_else(TrackDef::unknown))
        };
        config.world.tracks = outline.tracks.iter().map(track).collect();
        config.world.colliders = self.world.colliders.clone();
        Ok(config)
    }
}
