//! How cameras and cores find their channel.

use super::changes::CatchUp;
use super::channels::Binding;
use super::editor::RigEditor;
use super::tree::{EntityId, Stamp};
use crate::config::{CameraDef, Scope};

const OUTSIDE_A_RIG: &str = "has the scope `all_channels` outside a rig, so it falls back to channel 0; `clone_per_channel = true` gives each channel a copy";
const NEITHER_OR_BOTH: &str = "is `true_unique`, which takes exactly one of `bound_channel` and `all_channels_share`, so it is in no channel";

impl Binding {
    /// How a camera registers under the nearest stamp above it, and what its author should be warned of.
    pub(super) fn of(def: &CameraDef, stamp: Option<Stamp>, tier: u8) -> (Self, Option<&'static str>) {
        match (def.scope, stamp) {
            (Scope::Local | Scope::AllChannels, Some(stamp)) => (Self::StampAware(stamp), None),
            (Scope::Local, None) => (Self::LegacyChannel0, None),
            // Its copies stand in for it, except in tier 2, which has no rigs to hold them.
            (Scope::AllChannels, None) if def.clone_per_channel => {
                (if tier == 2 { Self::LegacyChannel0 } else { Self::None }, None)
            }
            (Scope::AllChannels, None) => (Self::LegacyChannel0, Some(OUTSIDE_A_RIG)),
            (Scope::TrueUnique, _) => match (def.bound_channel, def.all_channels_share) {
                (Some(channel), false) => (Self::Direct(channel), None),
                (None, true) => (Self::Shared, None),
                _ => (Self::None, Some(NEITHER_OR_BOTH)),
            },
        }
    }

    /// The channel whose input its camera reads.
    pub(super) fn home(self, stamp: Option<Stamp>) -> u32 {
        self.channel().or(stamp.filter(|_| self == Self::None).map(|stamp| stamp.channel)).unwrap_or(0)
    }
}

impl RigEditor<'_> {
    /// Registers a camera, in place of how it was, as its scope and the nearest stamp above it say.
    pub(super) fn register_camera(&mut self, id: EntityId) {
        let stamp = self.rigs.tree.find_stamp(id).map(|(_, stamp)| stamp);
        let (def, name) = (&self.rigs.cameras[id].def, self.rigs.tree.name(id).clone());
        let (binding, slip) = Binding::of(def, stamp, self.rigs.config.tier());
        slip.into_iter().for_each(|slip| self.warn(format!("{name} {slip}")));
        let (camera, home) = (&mut self.rigs.cameras[id], binding.home(stamp));
        self.rigs.channels.unregister(id, camera.name, std::mem::replace(&mut camera.binding, binding));
        self.rigs.channels.register(id, camera.name, binding);
        if std::mem::replace(&mut camera.home, home) != home {
            self.rigs.changes.note(camera.instance, CatchUp::Settle);
        }
    }

    /// Adds a core to a rig, or with no root to the level.
    pub(super) fn spawn_core(&mut self, root: Option<EntityId>, name: &str) {
        let core = self.rigs.tree.spawn(&self.rigs.tree.name_under(root, name), root);
        self.rigs.cores.insert(core, None);
        self.register_core(core);
    }

    pub(super) fn remove_core(&mut self, id: EntityId) {
        self.unregister_core(id);
        self.rigs.cores.remove(id);
        self.rigs.tree.remove(id);
        self.rigs.has_new_cores = true;
    }

    pub(super) fn register_core(&mut self, id: EntityId) {
        self.rigs.cores[id] = self.rigs.tree.find_stamp(id).map(|(_, stamp)| stamp);
        match self.rigs.cores[id] {
            Some(stamp) => self.rigs.channels[stamp.channel].core = Some(id),
            None => self.rigs.level_cores.push(id),
        }
        self.rigs.has_new_cores = true;
    }

    pub(super) fn unregister_core(&mut self, id: EntityId) {
        match self.rigs.cores[id].take() {
            // In a swap, the other rig's core may already have taken its place.
            Some(stamp) => drop(self.rigs.channels[stamp.channel].core.take_if(|core| *core == id)),
            None => self.rigs.level_cores.retain(|core| *core != id),
        }
    }
}
