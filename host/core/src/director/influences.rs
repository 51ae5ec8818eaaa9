//! Influences: amounts added to a camera's priority in the channels that have a target.

use crate::base::{Result, check_count};
use crate::rigs::{Camera, Rank};
use crate::world::{Influence, World};
use camkit_api::TargetRef;
use foldhash::HashMap;
use smallvec::SmallVec;

const MAX_INFLUENCES: usize = 4096;

/// The influences that calls have added, by target. Those with none apply everywhere.
#[derive(Default)]
pub struct Influences(HashMap<Option<TargetRef>, Vec<Influence>>);

impl Influences {
    /// Adds one from a source that has none on that target.
    pub fn add(&mut self, target: Option<TargetRef>, influence: Influence) -> Result<()> {
        let held = self.0.entry(target).or_default();
        check_count(held.len() + 1, MAX_INFLUENCES, "a target", "influences")?;
        held.push(influence);
        Ok(())
    }

    pub fn remove(&mut self, target: Option<TargetRef>, source: &str) -> Option<Influence> {
        self.0.get_mut(&target)?.extract_if(.., |influence| influence.source == source).next()
    }

    /// Those that apply in a channel with this target, with those of the zones that it is in.
    pub fn ranking<'a>(&'a self, target: Option<TargetRef>, world: &'a World) -> Ranking<'a> {
        let keys = [None].into_iter().chain(target.map(Some));
        let called = keys
            .flat_map(|key| self.0.get(&key).into_iter().flatten().map(move |influence| (key, influence)));
        let zones = world.zones().influences_on(target, world.targets()).map(|influence| (target, influence));
        Ranking(called.chain(zones).collect())
    }
}

/// The influences in one channel, each with the target that it came through.
pub struct Ranking<'a>(SmallVec<[(Option<TargetRef>, &'a Influence); 8]>);

impl Ranking<'_> {
    pub fn on(&self, camera: &Camera) -> impl Iterator<Item = (Option<TargetRef>, &Influence)> {
        self.0.iter().copied().filter(|(_, influence)| influence.camera == camera.name)
    }

    pub fn rank(&self, camera: &Camera) -> Rank {
        let influenced: i64 = self.on(camera).map(|(_, influence)| i64::from(influence.amount)).sum();
        (i64::from(camera.def.priority) + influenced, camera.activated)
    }
}
