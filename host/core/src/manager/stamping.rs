//! Stamps, and how a rig's entities answer them.

use super::Manager;
use crate::base::ensure;
use crate::channel::Binding;
use crate::tree::{EntityId, Stamp};
use crate::{Error, Event, Result};
use serde_json::json;

impl Manager {
    /// Stamps a channel's rig again. Onto its own channel, only the token changes. Onto another, the rig moves
    /// there, and swaps with any rig that is in the way.
    pub fn restamp(&mut self, channel: u32, to: u32) -> Result<()> {
        self.check_channel(channel)?;
        self.check_channel(to)?;
        let rig = self.channels[channel].rig.as_ref();
        let root = rig.ok_or_else(|| Error::new(format!("channel {channel} has no rig to stamp")))?.root;
        ensure!(self.config.spawns_rig(to), "channel {to} is a `shared_view`, and takes no rig")?;
        self.journal.note("restamp", || json!({ "channel": channel, "to": to }));
        if to == channel {
            self.stamp(&[(root, channel)]);
            return Ok(());
        }

        let moved = self.channels[channel].rig.take();
        self.channels[channel].rig = std::mem::replace(&mut self.channels[to].rig, moved);
        if let Some(other) = &self.channels[channel].rig {
            self.stamp(&[(root, to), (other.root, channel)]);
        } else {
            self.stamp(&[(root, to)]);
            self.channels.set_playing(channel, Some(false), &self.config);
            self.channels.set_playing(to, Some(true), &self.config);
            self.refresh_activity(channel);
            self.events.push(Event::ChannelDespawned { channel });
            self.announce_rig(to);
        }
        self.settle();
        Ok(())
    }

    /// Stamps each root for its channel, and tells its entities.
    pub(super) fn stamp(&mut self, roots: &[(EntityId, u32)]) {
        let next = |&(root, channel): &(EntityId, u32)| {
            let own = self.tree.find_stamp(root).map_or(0, |(_, stamp)| stamp.token);
            (root, Stamp { channel, token: own.max(self.channels[channel].highest_token) + 1 })
        };
        let stamps: Vec<_> = roots.iter().map(next).collect();
        self.tree.stamp(&stamps);
        for (root, Stamp { channel, token }) in stamps {
            self.channels[channel].highest_token = token;
            self.events.push(Event::Stamped { entity: self.tree.name(root).clone(), channel, token });
            for entity in self.tree.subtree(root) {
                self.on_stamped(entity);
            }
        }
    }

    /// OnStamped. A camera that its author bound some other way keeps that binding.
    fn on_stamped(&mut self, entity: EntityId) {
        if self.cores.contains_key(entity) {
            self.unregister_core(entity);
            self.register_core(entity);
        } else if self
            .cameras
            .get(entity)
            .is_some_and(|camera| matches!(camera.binding, Binding::StampAware(_) | Binding::None))
        {
            self.unregister_camera(entity);
            self.register_camera(entity);
        }
    }
}
