//! Rigs coming and going: startup, joins, drops and stage loads.

use super::channels::Rig;
use super::editor::RigEditor;
use super::state::Phase;
use super::tree::{EntityId, channel_prefix};
use crate::base::Event;
use crate::base::names::CORE;
use crate::config::RigDef;
use std::collections::BTreeSet;

impl RigEditor<'_> {
    /// Like the two after it, it takes effect as channels are next [synced](Self::sync_channel).
    pub fn set_phase(&mut self, phase: Phase) {
        self.rigs.phase = phase;
    }

    /// Returns the channels that it may concern.
    pub fn set_channel_count(&mut self, count: u32) -> BTreeSet<u32> {
        self.rigs.channels.set_count(count, &self.rigs.config)
    }

    pub fn set_playing(&mut self, channel: u32, playing: bool) {
        self.rigs.channels.set_playing(channel, Some(playing), &self.rigs.config);
    }

    pub(super) fn wants_rig(&self, channel: u32) -> bool {
        self.rigs.phase == Phase::Playing
            && self.rigs.config.spawns_rig(channel)
            && self.rigs.channels.is_playing(channel, &self.rigs.config)
    }

    /// Spawns or despawns a channel's rig, if it is not as it should be. Says whether it spawned one.
    pub fn sync_channel(&mut self, channel: u32) -> bool {
        let (config, wanted) = (self.rigs.config.clone(), self.wants_rig(channel));
        let was_inert = std::mem::take(&mut self.rigs.channels[channel].inert);
        let had_rig = self.rigs.channels[channel].rig.is_some();
        match (had_rig, config.rig_of(channel)) {
            (true, _) if !wanted => self.despawn_rig(channel),
            (false, Some(rig)) if wanted => self.spawn_rig(channel, rig, &config.rigs[rig]),
            (false, None) if wanted => {
                self.rigs.channels[channel].inert = true;
                if !was_inert {
                    self.warn(format!("channel {channel} has no rig and stays inert: give it a `rig`, or set `manager.primary_rig`"));
                }
            }
            _ => {}
        }
        self.refresh_activity(channel);
        !had_rig && self.rigs.channels[channel].rig.is_some()
    }

    /// A channel takes part while it has a rig, or while the level serves it.
    pub(super) fn refresh_activity(&mut self, channel: u32) {
        let served = channel == 0 && (self.rigs.config.tier() == 2 || !self.rigs.level_cores.is_empty());
        self.rigs.channels.set_active(channel, served || self.rigs.channels[channel].rig.is_some());
    }

    fn spawn_rig(&mut self, channel: u32, name: &str, def: &RigDef) {
        // The stamp comes first, so that each entity finds it as it activates.
        let root = self.rigs.tree.spawn(&channel_prefix(channel), None);
        self.stamp(&[(root, channel)]);
        self.rigs.channels[channel].rig = Some(Rig { root, name: name.into() });

        self.sync_rig_core(root, def.core);
        for original in self.rigs.copies.originals() {
            self.copy_camera(original, root);
        }
        self.sync_cameras(Some(root), &Default::default(), &def.cameras);
        self.announce_rig(channel);
    }

    /// Finishes a rig's arrival, once its entities are active.
    pub(super) fn announce_rig(&mut self, channel: u32) {
        self.rigs.channels.set_active(channel, true);
        self.check_for_core(channel);
        let core = self.rigs.core_of(channel).map(|core| self.rigs.tree.name(core).clone());
        self.events.push(Event::ChannelSpawned { channel, core });
    }

    pub(super) fn check_for_core(&mut self, channel: u32) {
        if self.rigs.core_of(channel).is_none() {
            self.warn(format!("channel {channel}'s rig has no core, so the channel has no view"));
        }
    }

    /// Gives a rig its core, or takes that away.
    pub(super) fn sync_rig_core(&mut self, root: EntityId, wanted: bool) {
        match self.rigs.tree.lookup_under(Some(root), CORE) {
            None if wanted => self.spawn_core(Some(root), CORE),
            Some(core) if !wanted => self.remove_core(core),
            _ => {}
        }
    }

    pub(super) fn despawn_rig(&mut self, channel: u32) {
        let Some(Rig { root, .. }) = self.rigs.channels[channel].rig.take() else { return };
        for entity in self.rigs.tree.subtree(root).into_iter().rev() {
            if self.rigs.cameras.contains_key(entity) {
                self.remove_camera(entity);
            } else if self.rigs.cores.contains_key(entity) {
                self.remove_core(entity);
            } else {
                self.rigs.tree.remove(entity);
            }
        }
        self.refresh_activity(channel);
        self.events.push(Event::ChannelDespawned { channel });
    }
}
