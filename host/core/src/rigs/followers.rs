//! Which channels have each target.

use camkit_api::TargetRef;
use std::collections::BTreeSet;

/// Pairs of a target's slot and a channel.
#[derive(Default)]
pub struct Followers(BTreeSet<(u32, u32)>);

impl Followers {
    pub fn of(&self, TargetRef(slot): TargetRef) -> impl Iterator<Item = u32> {
        self.0.range((slot, 0)..=(slot, u32::MAX)).map(|(_, channel)| *channel)
    }

    pub fn change(&mut self, channel: u32, was: Option<TargetRef>, now: Option<TargetRef>) {
        if let Some(TargetRef(slot)) = was {
            self.0.remove(&(slot, channel));
        }
        self.0.extend(now.map(|TargetRef(slot)| (slot, channel)));
    }
}
