//! Rigs coming and going: startup, joins, drops and stage loads.

use super::Manager;
use crate::base::ensure;
use crate::base::names::CORE;
use crate::channel::Rig;
use crate::config::RigDef;
use crate::tree::{EntityId, channel_prefix};
use crate::{Event, Result};
use serde_json::json;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Before startup.
    Lobby,
    Playing,
    /// Between stages.
    Loading,
}

impl Manager {
    /// Leaves the lobby: spawns the rigs, and then announces startup.
    pub fn start(&mut self) -> Result<()> {
        ensure!(self.phase == Phase::Lobby, "the game has already started")?;
        self.begin_play();
        self.journal.note("start", || json!({}));
        Ok(())
    }

    /// Locks arbitration and despawns every rig. Picks and dispatches end.
    pub fn begin_load_stage(&mut self) -> Result<()> {
        ensure!(self.phase != Phase::Lobby, "the game has not started")?;
        ensure!(self.phase != Phase::Loading, "a stage is already loading")?;
        self.phase = Phase::Loading;
        self.release_all();
        self.world.impulses.clear();
        self.sync_channels();
        self.journal.note("begin_load_stage", || json!({}));
        Ok(())
    }

    /// Spawns the rigs afresh, and then announces startup.
    pub fn load_stage_complete(&mut self) -> Result<()> {
        ensure!(self.phase == Phase::Loading, "no stage is loading")?;
        self.begin_play();
        self.journal.note("load_stage_complete", || json!({}));
        Ok(())
    }

    /// Whether the game has started, and is not between stages.
    pub fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    /// Whether a stage load has begun and not completed.
    pub fn is_loading_stage(&self) -> bool {
        self.phase == Phase::Loading
    }

    /// Sets how many of the listed channels play. It applies at once, or at startup.
    pub fn set_active_channel_count(&mut self, count: u32) {
        self.channels.set_count(count, &self.config);
        self.sync_channels();
        self.journal.note("set_active_channel_count", || json!({ "count": count }));
    }

    /// Joins a player, even one past the active count.
    pub fn enable_channel(&mut self, channel: u32) -> Result<()> {
        self.set_playing(channel, true)
    }

    /// Drops a player. The channel keeps its target.
    pub fn disable_channel(&mut self, channel: u32) -> Result<()> {
        self.set_playing(channel, false)
    }

    fn set_playing(&mut self, channel: u32, playing: bool) -> Result<()> {
        self.check_channel(channel)?;
        if self.channels.is_playing(channel, &self.config) != playing {
            self.channels.set_playing(channel, Some(playing), &self.config);
            self.sync_channel(channel);
            self.settle();
        }
        self.journal.note(
            if playing { "enable_channel" } else { "disable_channel" },
            || json!({ "channel": channel }),
        );
        Ok(())
    }

    fn begin_play(&mut self) {
        self.phase = Phase::Playing;
        self.sync_channels();
        self.events.push(Event::Startup);
    }

    fn sync_channels(&mut self) {
        for channel in self.channels.ids() {
            self.sync_channel(channel);
        }
        self.settle();
    }

    pub(super) fn wants_rig(&self, channel: u32) -> bool {
        self.phase == Phase::Playing
            && self.config.spawns_rig(channel)
            && self.channels.is_playing(channel, &self.config)
    }

    /// Spawns or despawns a channel's rig, if it is not as it should be.
    pub(super) fn sync_channel(&mut self, channel: u32) {
        let (config, wanted) = (self.config.clone(), self.wants_rig(channel));
        let was_inert = std::mem::take(&mut self.channels[channel].inert);
        match (self.channels[channel].rig.is_some(), config.rig_of(channel)) {
            (true, _) if !wanted => self.despawn_rig(channel),
            (false, Some(rig)) if wanted => self.spawn_rig(channel, rig, &config.rigs[rig]),
            (false, None) if wanted => {
                self.channels[channel].inert = true;
                if !was_inert {
                    self.warn(format!("channel {channel} has no rig and stays inert: give it a `rig`, or set `manager.primary_rig`"));
                }
            }
            _ => {}
        }
        self.refresh_activity(channel);
    }

    /// A channel takes part while it has a rig, or while the level serves it.
    pub(super) fn refresh_activity(&mut self, channel: u32) {
        let served = channel == 0 && (self.config.tier() == 2 || !self.level_cores.is_empty());
        self.channels.set_active(channel, served || self.channels[channel].rig.is_some());
    }

    fn spawn_rig(&mut self, channel: u32, name: &str, def: &RigDef) {
        // The stamp comes first, so that each entity finds it as it activates.
        let root = self.tree.spawn(&channel_prefix(channel), None);
        self.stamp(&[(root, channel)]);
        self.channels[channel].rig = Some(Rig { root, name: name.to_owned() });

        self.sync_rig_core(root, def.core);
        self.copy_level_cameras(root);
        self.sync_cameras(Some(root), &Default::default(), &def.cameras);
        self.announce_rig(channel);
    }

    /// Finishes a rig's arrival, once its entities are active.
    pub(super) fn announce_rig(&mut self, channel: u32) {
        self.channels.set_active(channel, true);
        self.check_for_core(channel);
        let core = self.core_of(channel).map(|core| self.tree.name(core).clone());
        self.events.push(Event::ChannelSpawned { channel, core });
        self.arbitrate_by_priority(channel);
    }

    pub(super) fn check_for_core(&mut self, channel: u32) {
        if self.core_of(channel).is_none() {
            self.warn(format!("channel {channel}'s rig has no core, so the channel has no view"));
        }
    }

    /// Gives a rig its core, or takes that away.
    pub(super) fn sync_rig_core(&mut self, root: EntityId, wanted: bool) {
        match self.tree.lookup_under(Some(root), CORE) {
            None if wanted => self.spawn_core(Some(root), CORE),
            Some(core) if !wanted => self.remove_core(core),
            _ => {}
        }
    }

    pub(super) fn despawn_rig(&mut self, channel: u32) {
        let Some(Rig { root, .. }) = self.channels[channel].rig.take() else { return };
        for entity in self.tree.subtree(root).into_iter().rev() {
            if self.cameras.contains_key(entity) {
                self.despawn_camera(entity);
            } else if self.cores.contains_key(entity) {
                self.remove_core(entity);
            } else {
                self.tree.remove(entity);
            }
        }
        self.refresh_activity(channel);
        self.events.push(Event::ChannelDespawned { channel });
    }
}
