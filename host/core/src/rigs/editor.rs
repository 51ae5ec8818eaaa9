//! The one way to change what exists.

use super::state::Rigs;
use crate::base::{Event, Events};
use crate::types::Registry;
use crate::world::World;

/// The rigs, with the parts that a change to them reaches. Each other file here adds one kind of change.
pub struct RigEditor<'a> {
    pub(super) rigs: &'a mut Rigs,
    pub(super) types: &'a mut Registry,
    pub(super) world: &'a mut World,
    pub(super) events: &'a mut Events,
}

impl<'a> RigEditor<'a> {
    pub fn new(
        rigs: &'a mut Rigs,
        types: &'a mut Registry,
        world: &'a mut World,
        events: &'a mut Events,
    ) -> Self {
        Self { rigs, types, world, events }
    }

    pub(super) fn warn(&mut self, message: String) {
        self.events.push(Event::warning(message));
    }

    /// Gives a channel a target, which need not exist yet.
    pub fn retarget(&mut self, channel: u32, target: Option<&str>) {
        let target = self.world.refer_to_target(target);
        let was = std::mem::replace(&mut self.rigs.channels[channel].target, target);
        if was != target {
            self.rigs.followers.change(channel, was, target);
            self.rigs.channels.mark_stale(channel);
            self.rigs.changes.retargeted.mark(channel);
            self.rigs.steering.take();
        }
    }
}
