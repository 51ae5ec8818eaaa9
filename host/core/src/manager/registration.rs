//! How cameras and cores find their channel.

use super::Manager;
use super::routing::Core;
use crate::camera::Jolt;
use crate::channel::Binding;
use crate::config::Scope;
use crate::tree::EntityId;

impl Manager {
    /// Registers a camera as its scope and the nearest stamp above it say.
    pub(super) fn register_camera(&mut self, id: EntityId) {
        let stamp = self.tree.find_stamp(id).map(|(_, stamp)| stamp);
        let (def, name) = (&self.cameras[id].def, self.tree.name(id).clone());
        let binding = match (def.scope, stamp) {
            (Scope::Local | Scope::AllChannels, Some(stamp)) => Binding::StampAware(stamp),
            (Scope::Local, None) => Binding::LegacyChannel0,
            // Its copies stand in for it, except in tier 2, which has no rigs to hold them.
            (Scope::AllChannels, None) if def.clone_per_channel => {
                if self.config.tier() == 2 {
                    Binding::LegacyChannel0
                } else {
                    Binding::None
                }
            }
            (Scope::AllChannels, None) => {
                self.warn(format!(
                    "{name} has the scope `all_channels` outside a rig, so it falls back to channel 0; `clone_per_channel = true` gives each channel a copy"
                ));
                Binding::LegacyChannel0
            }
            (Scope::TrueUnique, _) => match (def.bound_channel, def.all_channels_share) {
                (Some(channel), false) => Binding::Direct(channel),
                (None, true) => Binding::Shared,
                _ => {
                    self.warn(format!(
                        "{name} is `true_unique`, which takes exactly one of `bound_channel` and `all_channels_share`, so it is in no channel"
                    ));
                    Binding::None
                }
            },
        };
        self.channels.register(id, self.cameras[id].name, binding);

        let unbound_home = stamp.filter(|_| binding == Binding::None).map_or(0, |stamp| stamp.channel);
        let (camera, home) = (&mut self.cameras[id], binding.channel().unwrap_or(unbound_home));
        camera.binding = binding;
        if std::mem::replace(&mut camera.home, home) != home {
            camera.jolt(Jolt::Settle);
        }
    }

    pub(super) fn unregister_camera(&mut self, id: EntityId) {
        let binding = std::mem::replace(&mut self.cameras[id].binding, Binding::None);
        self.channels.unregister(id, self.cameras[id].name, binding);
    }

    /// Adds a core to a rig, or with no root to the level.
    pub(super) fn spawn_core(&mut self, root: Option<EntityId>, name: &str) {
        let core = self.tree.spawn(&self.tree.name_under(root, name), root);
        self.cores.insert(core, Core::default());
        self.register_core(core);
    }

    pub(super) fn remove_core(&mut self, id: EntityId) {
        self.unregister_core(id);
        self.cores.remove(id);
        self.tree.remove(id);
    }

    pub(super) fn register_core(&mut self, id: EntityId) {
        self.cores[id].stamp = self.tree.find_stamp(id).map(|(_, stamp)| stamp);
        match self.cores[id].stamp {
            Some(stamp) => self.channels[stamp.channel].core = Some(id),
            None => self.level_cores.push(id),
        }
    }

    pub(super) fn unregister_core(&mut self, id: EntityId) {
        match self.cores[id].stamp.take() {
            // In a swap, the other rig's core may already have taken its place.
            Some(stamp) => drop(self.channels[stamp.channel].core.take_if(|core| *core == id)),
            None => self.level_cores.retain(|core| *core != id),
        }
    }

    /// A channel's core. The first of the level's serves channel 0 while no rig's does.
    pub(super) fn core_of(&self, channel: u32) -> Option<EntityId> {
        self.channels[channel].core.or_else(|| self.level_cores.first().copied().filter(|_| channel == 0))
    }

    /// The channel that a core serves, unless it stands free.
    pub(super) fn channel_of(&self, core: EntityId) -> Option<u32> {
        Some(self.cores[core].stamp.map_or(0, |stamp| stamp.channel))
            .filter(|channel| self.core_of(*channel) == Some(core))
    }
}
