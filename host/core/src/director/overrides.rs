//! Picks and dispatches: cameras that a view draws in place of its channel's winner.

use crate::rigs::{EntityId, Rigs};
use crate::types::Registry;
use std::collections::BTreeMap;
use std::ops::RangeBounds;

#[derive(Default)]
pub struct Overrides {
    /// By channel.
    pub(super) picks: BTreeMap<u32, EntityId>,
    /// By core.
    pub(super) dispatches: BTreeMap<EntityId, EntityId>,
    pub(super) has_changed: bool,
}

impl Overrides {
    pub fn pick_of(&self, channel: u32, rigs: &Rigs, types: &Registry) -> Option<EntityId> {
        usable(self.picks.get(&channel), rigs, types)
    }

    /// A channel's pick, even if that is on the bench.
    pub fn any_pick_of(&self, channel: u32) -> Option<EntityId> {
        self.picks.get(&channel).copied()
    }

    pub fn dispatch_of(&self, core: EntityId, rigs: &Rigs, types: &Registry) -> Option<EntityId> {
        usable(self.dispatches.get(&core), rigs, types)
    }

    /// The cores that have a pick or a dispatch, which may not be usable.
    pub(super) fn cores(&self, rigs: &Rigs) -> impl Iterator<Item = EntityId> {
        self.picks.keys().filter_map(|channel| rigs.core_of(*channel)).chain(self.dispatches.keys().copied())
    }

    pub fn set_pick(&mut self, channel: u32, camera: EntityId) {
        self.has_changed |= self.picks.insert(channel, camera) != Some(camera);
    }

    /// Ends the picks of the channels in a range that `ends` wants, and returns their cameras for the caller to remove.
    pub fn take_picks(&mut self, among: impl RangeBounds<u32>, ends: impl Fn(u32) -> bool) -> Vec<EntityId> {
        self.picks.extract_if(among, |channel, _| ends(*channel)).map(|(_, pick)| pick).collect()
    }

    pub fn dispatch(&mut self, core: EntityId, camera: EntityId) {
        self.has_changed |= self.dispatches.insert(core, camera) != Some(camera);
    }

    pub fn release(&mut self, core: EntityId) {
        self.has_changed |= self.dispatches.remove(&core).is_some();
    }

    pub fn release_all(&mut self) {
        self.has_changed |= !std::mem::take(&mut self.dispatches).is_empty();
    }

    /// Ends each dispatch whose camera has been disabled, or whose core has gone.
    pub fn release_lapsed(&mut self, rigs: &Rigs) {
        let has_lapsed = |core: &_, camera: &mut _| !(rigs.is_core(*core) && is_enabled(*camera, rigs));
        self.has_changed |= self.dispatches.extract_if(.., has_lapsed).count() > 0;
    }

    /// Each dispatch of a core that serves a channel: the channel, the core and the camera.
    pub fn by_channel(&self, rigs: &Rigs) -> Vec<(u32, EntityId, EntityId)> {
        let dispatches = self.dispatches.iter();
        dispatches.filter_map(|(core, camera)| Some((rigs.channel_of(*core)?, *core, *camera))).collect()
    }

    /// Moves each of those to any core that has since taken over its channel.
    pub fn restore(&mut self, by_channel: Vec<(u32, EntityId, EntityId)>, rigs: &Rigs) {
        for (channel, old, camera) in by_channel {
            if let Some(core) = rigs.core_of(channel).filter(|core| *core != old) {
                self.release(old);
                if is_enabled(camera, rigs) {
                    self.dispatch(core, camera);
                }
            }
        }
    }
}

fn is_enabled(camera: EntityId, rigs: &Rigs) -> bool {
    rigs.camera(camera).is_some_and(|camera| camera.def.enabled)
}

/// A pick or a dispatch counts while its camera is there and can run.
fn usable(camera: Option<&EntityId>, rigs: &Rigs, types: &Registry) -> Option<EntityId> {
    camera.copied().filter(|id| rigs.camera(*id).is_some_and(|camera| camera.is_eligible(types)))
}
