//! All that exists, and the questions that later layers ask of it.

use super::camera::Camera;
use super::changes::CameraChanges;
use super::channels::Channels;
use super::copies::Copies;
use super::followers::Followers;
use super::table::Rank;
use super::tree::{EntityId, Stamp, Tree};
use crate::base::{Error, Name, Result};
use crate::config::{CameraCounts, Config, Up};
use crate::types::{InstanceId, Registry};
use camkit_api::{CameraRef, TargetRef};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;
use std::cell::OnceCell;
use std::ops::Index;
use std::sync::Arc;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Before startup.
    #[default]
    Lobby,
    Playing,
    /// Between stages.
    Loading,
}

#[derive(Default)]
pub struct Rigs {
    pub(super) config: Arc<Config>,
    pub(super) phase: Phase,
    pub(super) tree: Tree,
    pub(super) channels: Channels,
    pub(super) cameras: SecondaryMap<EntityId, Box<Camera>>,
    /// Each with the stamp under which it registered. A level core has none.
    pub(super) cores: SecondaryMap<EntityId, Option<Stamp>>,
    /// In the config's order.
    pub(super) level_cores: Vec<EntityId>,
    pub(super) copies: Copies,
    /// The cameras that came from `add_camera`.
    pub(super) added: CameraCounts,
    pub(super) activations: u64,
    /// `manager.arbiter`.
    pub(super) arbiters: Option<Box<[InstanceId]>>,
    /// Whether any channel has an arbiter.
    pub(super) has_arbiters: bool,
    /// The keys of each camera from `add_camera` that extends a preset.
    pub(super) heirs: SecondaryMap<EntityId, serde_json::Value>,
    /// The lowest channel that has each target. It is worked out again after any change.
    pub(super) steering: OnceCell<HashMap<TargetRef, u32>>,
    pub(super) followers: Followers,
    pub(super) changes: CameraChanges,
    /// Cores have come, gone or been renamed, or the config or the code is new.
    pub(super) has_new_cores: bool,
}

impl Index<EntityId> for Rigs {
    type Output = Camera;

    /// A camera that is known to exist.
    fn index(&self, id: EntityId) -> &Camera {
        &self.cameras[id]
    }
}

impl Rigs {
    /// Channel 0, and nothing in it.
    pub fn new() -> Self {
        let mut rigs = Self { has_new_cores: true, ..Self::default() };
        rigs.channels.grow_to(1);
        rigs
    }

    /// The config that they were made from.
    #[inline]
    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn shared_config(&self) -> Arc<Config> {
        self.config.clone()
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn name(&self, id: EntityId) -> &Name {
        self.tree.name(id)
    }

    #[inline]
    pub fn channels(&self) -> &Channels {
        &self.channels
    }

    pub fn camera(&self, id: EntityId) -> Option<&Camera> {
        self.cameras.get(id).map(Box::as_ref)
    }

    pub fn cameras(&self) -> impl Iterator<Item = (EntityId, &Camera)> {
        self.cameras.iter().map(|(id, camera)| (id, &**camera))
    }

    /// The cameras that stand in a channel.
    pub fn table(&self, channel: u32) -> impl Iterator<Item = (EntityId, &Camera)> + Clone {
        self.channels[channel].table.cameras().map(|id| (id, &self[id]))
    }

    pub fn find_camera(&self, name: &str) -> Result<EntityId> {
        self.find("camera", name, &self.cameras)
    }

    fn find<T>(&self, what: &str, name: &str, among: &SecondaryMap<EntityId, T>) -> Result<EntityId> {
        let look_up = |name: &str| self.tree.lookup(name).filter(|id| among.contains_key(*id));
        let known = among.keys().map(|id| self.name(id));
        look_up(name).ok_or_else(|| Error::not_in_table(what, name, known, |name| look_up(name).is_some()))
    }

    /// A camera's own target, or else its channel's.
    pub fn target_of(&self, camera: &Camera) -> Option<TargetRef> {
        camera.own_target.or(self.channels[camera.home].target)
    }

    pub fn find_core(&self, name: &str) -> Result<EntityId> {
        self.find("core", name, &self.cores)
    }

    pub fn is_core(&self, id: EntityId) -> bool {
        self.cores.contains_key(id)
    }

    pub fn stamp_of(&self, core: EntityId) -> Option<Stamp> {
        *self.cores.get(core)?
    }

    pub fn level_cores(&self) -> &[EntityId] {
        &self.level_cores
    }

    /// A channel's core. The first of the level's serves channel 0 while no rig's does.
    pub fn core_of(&self, channel: u32) -> Option<EntityId> {
        self.channels[channel].core.or_else(|| self.level_cores.first().copied().filter(|_| channel == 0))
    }

    /// The channel that a core serves, unless it stands free.
    pub fn channel_of(&self, core: EntityId) -> Option<u32> {
        Some(self.stamp_of(core).map_or(0, |stamp| stamp.channel))
            .filter(|id| self.core_of(*id) == Some(core))
    }

    /// The channel whose player steers a target.
    pub fn steering(&self, target: TargetRef) -> Option<u32> {
        let channels = (0..self.config.channel_count()).rev();
        let steering = self
            .steering
            .get_or_init(|| channels.filter_map(|id| Some((self.channels[id].target?, id))).collect());
        steering.get(&target).copied()
    }

    /// The channels that have a target.
    pub fn followers(&self, target: TargetRef) -> impl Iterator<Item = u32> {
        self.followers.of(target)
    }

    /// The arbiters that serve a channel in place of the standard rules: its own, or else the manager's.
    #[inline]
    pub fn arbiters_of<'a>(
        &'a self,
        channel: u32,
        types: &'a Registry,
    ) -> impl Iterator<Item = InstanceId> + 'a {
        let listed = self.channels[channel].arbiters.as_deref().or(self.arbiters.as_deref());
        listed.unwrap_or_default().iter().copied().filter(|arbiter| types.is_ready(*arbiter))
    }

    /// The one of those that has the last word.
    #[inline]
    pub fn arbiter_of(&self, channel: u32, types: &Registry) -> Option<InstanceId> {
        self.arbiters_of(channel, types).next()
    }

    /// Whether any of them has any of these `TYPE_` flags.
    pub fn arbiter_has(&self, channel: u32, flags: u32, types: &Registry) -> bool {
        self.arbiters_of(channel, types).any(|arbiter| types.declaration(arbiter).flags & flags != 0)
    }

    pub fn has_overall_arbiter(&self) -> bool {
        self.arbiters.is_some()
    }

    /// Whether a channel is one of those that the manager's arbiters judge together.
    pub fn shares_arbiters(&self, channel: u32) -> bool {
        self.channels[channel].arbiters.is_none()
    }

    /// A channel's up. With none it is +Y.
    #[inline]
    pub fn up_of(&self, channel: u32) -> Option<Up> {
        self.channels[channel].up.as_deref().copied().or_else(|| self.config.up_of(channel))
    }

    /// With none, the config decides again.
    pub fn set_up(&mut self, channel: u32, up: Option<Up>) {
        match (&mut self.channels[channel].up, up) {
            (Some(held), Some(up)) => **held = up,
            (held, up) => *held = up.map(Box::new),
        }
        self.changes.reframed.mark(channel);
    }

    pub fn set_aboard(&mut self, channel: u32, target: Option<TargetRef>) {
        self.channels[channel].aboard = target;
        self.changes.reframed.mark(channel);
    }

    /// A camera that a mix names: one of its own rig, or else of the level.
    pub fn part_of(&self, mix: EntityId, name: &str) -> Option<(EntityId, &Camera)> {
        let root = self.tree.find_stamp(mix).map(|(root, _)| root);
        [root, None]
            .into_iter()
            .filter_map(|root| self.tree.lookup_under(root, name))
            .find_map(|id| Some((id, self.camera(id)?)))
    }

    /// A free core has the manager's.
    pub fn reduced_motion_of(&self, channel: Option<u32>) -> f64 {
        channel.map_or(self.config.manager.reduced_motion, |id| {
            self.channels[id].reduced_motion.unwrap_or_else(|| self.config.reduced_motion_of(id))
        })
    }

    pub fn set_reduced_motion(&mut self, channel: u32, amount: f64) {
        self.channels[channel].reduced_motion = Some(amount);
    }

    /// How many cameras, stages and bytes of props there are with every channel playing.
    pub fn totals(&self) -> [u64; 3] {
        (self.config.counts + self.added).totals(self.config.channel_count())
    }

    /// Refuses a config that, with the cameras that calls have added and with `more`, would pass a limit.
    pub fn check_room(&self, config: &Config, more: CameraCounts) -> Result<()> {
        (config.counts + self.added + more).check(config.channel_count())
    }

    /// The camera in a channel that ranks highest. One that cannot win has no rank.
    pub fn best(&mut self, channel: u32, rank: impl Fn(&Camera) -> Option<Rank>) -> Option<EntityId> {
        let channel = &mut self.channels[channel];
        channel.shortlist.best(&channel.table, |id| rank(&self.cameras[id]))
    }
}

/// What has changed.
impl Rigs {
    pub fn mark_stale(&mut self, channel: u32) {
        self.channels.mark_stale(channel);
    }

    pub fn mark_all_stale(&mut self) {
        self.channels.mark_all_stale();
    }

    /// Has a channel's arbiters judge again, or with none every channel's.
    #[inline]
    pub fn ask_arbiters_again(&mut self, channel: Option<u32>) {
        if self.has_arbiters {
            channel.map_or(self.channels.ids(), |id| id..id + 1).for_each(|id| self.channels.mark_stale(id));
        }
    }

    /// Says that cameras of one name rank anew in the channels that have a target, or with none in all.
    pub fn reconsider(&mut self, name: CameraRef, target: Option<TargetRef>) {
        let Some(target) = target else {
            return self.channels.ids().for_each(|id| self.channels.reconsider(id, name));
        };
        self.followers.of(target).for_each(|id| self.channels.reconsider(id, name));
    }

    /// Says that code has come or gone, which may concern any camera, channel or view.
    pub fn note_new_code(&mut self) {
        (self.changes.has_new_code, self.has_new_cores) = (true, true);
        self.mark_all_stale();
    }

    /// Hands over each channel in which something has changed that could change the winner.
    #[inline]
    pub fn take_stale_channels(&mut self, visit: impl FnMut(u32)) {
        self.channels.stale.take(visit);
    }

    /// Whether the views must be listed anew.
    #[inline]
    pub fn take_new_cores(&mut self) -> bool {
        std::mem::take(&mut self.has_new_cores)
    }

    #[inline]
    pub fn camera_changes(&self) -> &CameraChanges {
        &self.changes
    }

    pub fn forget_camera_changes(&mut self) {
        self.changes.clear();
    }
}
