//! What the autopilot looks up in the scenery, by name.

use crate::world::Scenery;
use camkit::Host;
use glam::DVec3;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Atlas {
    /// The length of each track that is no loop.
    pub track_ends: HashMap<String, f64>,
    /// The walkers for whom forward is the world's.
    pub world_walkers: HashSet<String>,
    zone_centers: Vec<DVec3>,
    /// The zones that answer to every target, and those that list each.
    zones_for_all: Vec<usize>,
    zones_by_target: HashMap<String, Vec<usize>>,
}

impl Atlas {
    pub fn of(host: &Host) -> Self {
        let (scenery, mut atlas) = (Scenery::of(host), Self::default());
        let walkers = scenery.walk_props("relative_to").filter(|(_, axes)| *axes == "world");
        atlas.world_walkers.extend(walkers.map(|(name, _)| name.to_owned()));
        let open_tracks = scenery.tracks.into_iter().filter(|track| !track.closed);
        atlas.track_ends.extend(open_tracks.map(|track| (track.name, track.length)));
        for (index, zone) in scenery.zones.into_iter().enumerate() {
            atlas.zone_centers.push(zone.shape.center());
            atlas.zones_for_all.extend(zone.targets.is_none().then_some(index));
            for name in zone.targets.into_iter().flatten() {
                atlas.zones_by_target.entry(name).or_default().push(index);
            }
        }
        atlas
    }

    /// The zone that a target visits in a round. Everyone is at the last place at the same time, which is where a
    /// finale would be. Then they all go back to their start.
    pub fn zone_to_visit(&self, target: &str, round: usize) -> Option<DVec3> {
        let round = round % (self.zone_centers.len() + 1);
        let lists = [&self.zones_for_all].into_iter().chain(self.zones_by_target.get(target));
        let mut zones = Vec::from_iter(lists.flat_map(|zones| zones.iter().take(round)));
        zones.sort_unstable();
        zones.dedup();
        zones.into_iter().take(round).next_back().map(|zone| self.zone_centers[*zone])
    }
}
