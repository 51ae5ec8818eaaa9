//! Influences: amounts added to a camera's priority in the channels that have a target.

use crate::Result;
use crate::base::check_count;
use camkit_api::{CameraRef, TargetRef};
use std::collections::HashMap;

const MAX_INFLUENCES: usize = 4096;

pub struct Influence {
    pub source: String,
    pub camera: CameraRef,
    pub amount: i32,
}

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

    /// Those that apply in a channel with this target, each with the target that it was given.
    pub fn on(&self, target: Option<TargetRef>) -> impl Iterator<Item = (Option<TargetRef>, &Influence)> {
        let keys = [None].into_iter().chain(target.map(Some));
        keys.flat_map(|key| self.0.get(&key).into_iter().flatten().map(move |influence| (key, influence)))
    }
}
