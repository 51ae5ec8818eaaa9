//! Influences: amounts added to a camera's priority in the channels that have a target.

use crate::base::{Result, check_count};
use crate::rigs::{Camera, Rank};
use crate::world::{Influence, World};
use camkit_api::{CameraRef, TargetRef};
use foldhash::HashMap;
use smallvec::SmallVec;
use std::collections::BTreeMap;

const MAX_INFLUENCES: usize = 4096;

/// The influences that calls have added, by target. Those with none apply everywhere.
#[derive(Default)]
pub struct Influences(HashMap<Option<TargetRef>, OnTarget>);

#[derive(Default)]
struct OnTarget {
    /// By the camera's name, and then in the order in which they were added.
    influences: BTreeMap<(u32, u64), Influence>,
    /// Each source's key in that.
    keys: HashMap<String, (u32, u64)>,
    added: u64,
    sums: HashMap<CameraRef, i64>,
}

impl Influences {
    /// The one from a source on a target.
    pub fn get(&self, target: Option<TargetRef>, source: &str) -> Option<&Influence> {
        let held = self.0.get(&target)?;
        held.influences.get(held.keys.get(source)?)
    }

    /// Adds one from a source that has none on that target.
    pub fn add(&mut self, target: Option<TargetRef>, influence: Influence) -> Result<()> {
        let held = self.0.entry(target).or_default();
        check_count(held.keys.len() + 1, MAX_INFLUENCES, "a target", "influences")?;
        held.added += 1;
        let key = (influence.camera.0, held.added);
        *held.sums.entry(influence.camera).or_default() += i64::from(influence.amount);
        held.keys.insert(influence.source.clone(), key);
        held.influences.insert(key, influence);
        Ok(())
    }

    pub fn remove(&mut self, target: Option<TargetRef>, source: &str) -> Option<Influence> {
        let held = self.0.get_mut(&target)?;
        let influence = held.influences.remove(&held.keys.remove(source)?)?;
        *held.sums.get_mut(&influence.camera)? -= i64::from(influence.amount);
        Some(influence)
    }

    /// Each with its target's slot, in an order in which adding them gives the same again.
    pub fn save(&self) -> Vec<(Option<u32>, Influence)> {
        let all = self.0.iter().flat_map(|(target, held)| {
            held.influences.values().map(|influence| (target.map(|target| target.0), influence.clone()))
        });
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|(target, _)| *target);
        all
    }

    /// Those that apply in a channel with this target, with those of the zones that it is in.
    pub fn ranking<'a>(&'a self, target: Option<TargetRef>, world: &'a World) -> Ranking<'a> {
        let called = [self.0.get(&None), target.and_then(|_| self.0.get(&target))];
        let mut zones = SmallVec::from_iter(world.influences_on(target));
        zones.sort_by_key(|influence: &&Influence| influence.camera.0);
        Ranking { target, called, zones }
    }
}

/// The influences in one channel.
pub struct Ranking<'a> {
    target: Option<TargetRef>,
    /// Those on no target, and those on the channel's.
    called: [Option<&'a OnTarget>; 2],
    /// By the camera's name, and then in the config's order.
    zones: SmallVec<[&'a Influence; 8]>,
}

impl Ranking<'_> {
    /// Those on a camera, each with the target that it came through.
    pub fn on(&self, camera: &Camera) -> impl Iterator<Item = (Option<TargetRef>, &Influence)> {
        let keys = (camera.name.0, 0)..=(camera.name.0, u64::MAX);
        let called = [None, self.target].into_iter().zip(self.called).flat_map(move |(target, held)| {
            let influences = held.map(|held| held.influences.range(keys.clone())).unwrap_or_default();
            influences.map(move |(_, influence)| (target, influence))
        });
        called.chain(self.zones_on(camera.name).map(|influence| (self.target, influence)))
    }

    fn zones_on(&self, camera: CameraRef) -> impl Iterator<Item = &Influence> {
        let first = self.zones.partition_point(|influence| influence.camera.0 < camera.0);
        self.zones[first..].iter().copied().take_while(move |influence| influence.camera == camera)
    }

    pub fn rank(&self, camera: &Camera) -> Rank {
        let called: i64 = self.called.iter().flatten().filter_map(|held| held.sums.get(&camera.name)).sum();
        let zoned: i64 = self.zones_on(camera.name).map(|influence| i64::from(influence.amount)).sum();
        (i64::from(camera.def.priority) + called + zoned, camera.activated)
    }
}
