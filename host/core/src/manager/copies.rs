//! `clone_per_channel`: a level camera of which every rig has a copy. A change to it reaches them all.

use super::Manager;
use crate::camera::Origin;
use crate::tree::EntityId;

impl Manager {
    /// A camera, and the copies that rigs have of it.
    pub(super) fn with_copies(&self, id: EntityId) -> Vec<EntityId> {
        let mut family = vec![id];
        if self.cloned.contains(&id) {
            family
                .extend(self.cameras.keys().filter(|copy| self.origin_of(*copy) == Some(Origin::CopyOf(id))));
        }
        family
    }

    /// Gives a new rig its copy of each level camera that has `clone_per_channel`.
    pub(super) fn copy_level_cameras(&mut self, root: EntityId) {
        for original in self.cloned.clone() {
            self.copy_camera(original, root);
        }
    }

    /// Gives each rig its copy of a new level camera, if that has `clone_per_channel`.
    pub(super) fn copy_into_rigs(&mut self, original: EntityId) {
        if self.cameras[original].def.clone_per_channel {
            self.cloned.push(original);
            for channel in self.channels.ids() {
                if let Some(root) = self.channels[channel].rig.as_ref().map(|rig| rig.root) {
                    self.copy_camera(original, root);
                }
            }
        }
    }

    fn copy_camera(&mut self, original: EntityId, root: EntityId) {
        let entity = self.tree.name_under(Some(root), self.tree.short_name(original));
        if self.tree.lookup(&entity).is_none() {
            let copy = self.create_camera(
                &entity,
                Some(root),
                self.cameras[original].def.clone(),
                Origin::CopyOf(original),
            );
            self.activate(copy);
        }
    }
}
