//! Stamps, and how a rig's entities answer them.

use super::channels::Binding;
use super::editor::RigEditor;
use super::tree::{EntityId, Stamp};
use crate::base::{ErrorKind, Event, Result, ensure};
use std::collections::BTreeSet;

impl RigEditor<'_> {
    /// Stamps a channel's rig for `to`, and says whether it has arrived in a channel that had none.
    pub fn restamp(&mut self, channel: u32, to: u32) -> Result<bool> {
        let rig = self.rigs.channels[channel].rig.as_ref();
        let root = rig
            .ok_or_else(|| ErrorKind::WrongState.because(format!("channel {channel} has no rig to stamp")))?
            .root;
        ensure!(
            self.rigs.config.spawns_rig(to),
            WrongState,
            "channel {to} is a `shared_view`, and takes no rig"
        )?;
        if to == channel {
            self.stamp(&[(root, channel)]);
            return Ok(false);
        }

        let moved = self.rigs.channels[channel].rig.take();
        self.rigs.channels[channel].rig = std::mem::replace(&mut self.rigs.channels[to].rig, moved);
        if let Some(other) = &self.rigs.channels[channel].rig {
            self.stamp(&[(root, to), (other.root, channel)]);
        } else {
            self.stamp(&[(root, to)]);
            self.rigs.channels.set_playing(channel, Some(false), &self.rigs.config);
            self.rigs.channels.set_playing(to, Some(true), &self.rigs.config);
            self.refresh_activity(channel);
            self.events.push(Event::ChannelDespawned { channel });
            self.announce_rig(to);
        }
        Ok(self.rigs.channels[channel].rig.is_none())
    }

    /// Stamps each of these channels' rigs again.
    pub fn restamp_rigs(&mut self, channels: BTreeSet<u32>) {
        for channel in channels {
            if let Some(rig) = &self.rigs.channels[channel].rig {
                self.stamp(&[(rig.root, channel)]);
            }
        }
    }

    /// Stamps each root for its channel, and tells its entities.
    pub(super) fn stamp(&mut self, roots: &[(EntityId, u32)]) {
        let next = |&(root, channel): &(EntityId, u32)| {
            let own = self.rigs.tree.find_stamp(root).map_or(0, |(_, stamp)| stamp.token);
            (root, Stamp { channel, token: own.max(self.rigs.channels[channel].highest_token) + 1 })
        };
        let stamps: Vec<_> = roots.iter().map(next).collect();
        self.rigs.tree.stamp(&stamps);
        self.rigs.has_new_cores = true;
        for (root, Stamp { channel, token }) in stamps {
            self.rigs.channels[channel].highest_token = token;
            self.events.push(Event::Stamped { entity: self.rigs.tree.name(root).clone(), channel, token });
            for entity in self.rigs.tree.subtree(root) {
                self.on_stamped(entity);
            }
        }
    }

    /// OnStamped. A camera that its author bound some other way keeps that binding.
    fn on_stamped(&mut self, entity: EntityId) {
        if self.rigs.cores.contains_key(entity) {
            self.unregister_core(entity);
            self.register_core(entity);
        } else if self
            .rigs
            .cameras
            .get(entity)
            .is_some_and(|camera| matches!(camera.binding, Binding::StampAware(_) | Binding::None))
        {
            self.register_camera(entity);
        }
    }
}
