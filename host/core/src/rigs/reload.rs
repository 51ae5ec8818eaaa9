//! Applies a new config, as the difference from the running one. Nothing here can fail.

use super::camera::Origin;
use super::editor::RigEditor;
use super::tree::EntityId;
use crate::base::json;
use crate::config::{CameraCounts, CameraDef, Cameras, Config, extends};
use camkit_api::driver::Role;
use std::collections::BTreeSet;
use std::sync::Arc;

impl RigEditor<'_> {
    /// Does all but spawn. Returns the channels whose rigs were edited in place.
    pub fn apply(&mut self, new: Arc<Config>) -> BTreeSet<u32> {
        let old = std::mem::replace(&mut self.rigs.config, new.clone());
        self.rigs.has_new_cores = true;
        self.edit_channels(&old, &new);
        self.edit_level_cores(&new);
        let created = self.sync_cameras(None, &old.level.cameras, &new.level.cameras);
        let edited = self.rigs.channels.ids().filter(|channel| self.edit_rig(*channel, &old, &new)).collect();
        if (old.tier() == 2) != (new.tier() == 2) {
            self.rigs.copies.originals().into_iter().for_each(|original| self.register_camera(original));
        }
        created.into_iter().for_each(|camera| self.copy_into_rigs(camera));
        if old.presets != new.presets {
            self.edit_heirs(&old, &new);
        }
        edited
    }

    fn edit_channels(&mut self, old: &Config, new: &Config) {
        // Listed channels take their targets below tier 3 too, so that they have them when it comes.
        self.rigs.channels.grow_to(new.manager.channels.len() as u32);
        self.rigs.channels.mark_all_stale();
        self.rigs.steering.take();
        if old.manager.active_channel_count != new.manager.active_channel_count {
            self.rigs.channels.forget_count();
        }
        let arbiter = new.manager.arbiter.as_ref();
        self.types.assign_arbiters(&mut self.rigs.arbiters, arbiter, &mut self.world.binder());
        self.rigs.has_arbiters = new.has_arbiters();

        for id in self.rigs.channels.ids() {
            // A tier change alone is no edit to a channel's own keys.
            let [was, now] = [old, new].map(|config| config.manager.channels.get(id as usize));
            if was.zip(now).is_some_and(|(was, now)| was.enabled_by_default != now.enabled_by_default) {
                self.rigs.channels.set_playing(id, None, new);
            }
            if new.reduced_motion_of(id) != old.reduced_motion_of(id) {
                self.rigs.channels[id].reduced_motion = None;
            }
            if new.target_of(id) != old.target_of(id) {
                self.retarget(id, new.target_of(id));
            }
            let arbiter = new.channel(id).and_then(|def| def.arbiter.as_ref());
            self.types.assign_arbiters(
                &mut self.rigs.channels[id].arbiters,
                arbiter,
                &mut self.world.binder(),
            );
            if new.up_of(id) != old.up_of(id) {
                self.rigs.set_up(id, None);
            }
            if new.aboard_of(id) != old.aboard_of(id) {
                self.rigs.set_aboard(id, self.world.refer_to_target(new.aboard_of(id)));
            }
        }
    }

    /// Passes an edit to the presets on to the cameras that calls have made from them.
    fn edit_heirs(&mut self, old: &Config, new: &Config) {
        for (id, keys) in self.rigs.heirs.clone() {
            let read =
                |config: &Config| json::read::<CameraDef>(&extends::resolve_camera(&config.presets, &keys)?);
            let fits = |def: CameraDef| {
                let in_rig = self.rigs.tree.find_stamp(id).is_some();
                new.check_camera(&def, in_rig).and(new.fit_camera(&def, self.types.catalog())).map(|()| def)
            };
            let live = CameraDef::clone(&self.rigs.cameras[id].def);
            match (read(old).unwrap_or_else(|_| live.clone()), read(new).and_then(fits)) {
                (was, Ok(now)) if was == now => {}
                (was, Ok(now)) => {
                    let def = CameraDef {
                        clone_per_channel: live.clone_per_channel,
                        ..live.edited(&was, &now, live.type_name == now.type_name)
                    };
                    self.rigs.added = self.rigs.added - CameraCounts::of_camera(&live).without_props()
                        + CameraCounts::of_camera(&def).without_props();
                    let def = Arc::new(def);
                    self.redefine(id, |_| def.clone());
                }
                (_, Err(error)) => self.warn(format!(
                    "{} stays as it was, since its preset no longer suits it: {error}",
                    self.rigs.name(id)
                )),
            }
        }
    }

    fn edit_level_cores(&mut self, new: &Config) {
        let is_kept = |core: &_| new.level.cores.contains_key(self.rigs.tree.short_name(*core));
        let (kept, gone): (Vec<_>, _) =
            std::mem::take(&mut self.rigs.level_cores).into_iter().partition(is_kept);
        gone.into_iter().for_each(|core| self.remove_core(core));
        self.rigs.level_cores = kept;
        for name in new.level.cores.keys() {
            let existing = self.rigs.tree.lookup_under(None, name);
            if !existing.is_some_and(|id| self.rigs.cores.contains_key(id)) {
                existing.into_iter().for_each(|camera| self.remove_camera(camera));
                self.spawn_core(None, name);
            }
        }
        self.rigs
            .level_cores
            .sort_by_cached_key(|core| new.level.cores.get_index_of(self.rigs.tree.short_name(*core)));
    }

    /// Despawns a rig that its channel should no longer have, or edits it in place and returns true.
    fn edit_rig(&mut self, channel: u32, old: &Config, new: &Config) -> bool {
        let Some(rig) = &self.rigs.channels[channel].rig else { return false };
        // A rig that a re-stamp moved here stays, unless the edit gave this channel another.
        let reassigned =
            new.rig_of(channel) != old.rig_of(channel) && new.rig_of(channel) != Some(&*rig.name);
        let defs = old.rigs.get(&*rig.name).zip(new.rigs.get(&*rig.name));
        match (rig.root, defs.filter(|_| !reassigned && self.wants_rig(channel))) {
            (_, None) => self.despawn_rig(channel),
            (_, Some((was, now))) if was == now => {}
            (root, Some((was, now))) => {
                self.sync_rig_core(root, now.core);
                self.sync_cameras(Some(root), &was.cameras, &now.cameras);
                if was.core {
                    self.check_for_core(channel);
                }
                return true;
            }
        }
        false
    }

    /// Applies the difference between two lists of a rig's cameras, or with no root the level's. Returns those
    /// that it created.
    pub(super) fn sync_cameras(
        &mut self,
        root: Option<EntityId>,
        old: &Cameras,
        new: &Cameras,
    ) -> Vec<EntityId> {
        let changed: Vec<_> = new.iter().filter(|(name, def)| old.get(*name) != Some(def)).collect();
        for name in old.keys().filter(|name| !new.contains_key(*name)) {
            if let Some(id) = self
                .rigs
                .tree
                .lookup_under(root, name)
                .filter(|id| self.origin_of(*id) == Some(Origin::Config))
            {
                self.remove_camera(id);
            }
        }

        let mut created = Vec::new();
        for &(name, def) in &changed {
            let existing = self.rigs.tree.lookup_under(root, name);
            let was = old.get(name).filter(|was| was.clone_per_channel == def.clone_per_channel);
            match existing.zip(was).filter(|(id, _)| self.origin_of(*id) == Some(Origin::Config)) {
                Some((id, was)) => {
                    let kind = self.types.catalog().recall(Role::Camera, &def.type_name);
                    let same_type = kind == self.types.type_of(self.rigs.cameras[id].instance);
                    self.redefine(id, |live| {
                        if live == was { def.clone() } else { live.edited(was, def, same_type).into() }
                    });
                    self.rigs.tree.set_parent(id, root);
                }
                None => {
                    existing.into_iter().for_each(|displaced| self.remove_camera(displaced));
                    created.push(self.create_camera(
                        &self.rigs.tree.name_under(root, name),
                        root,
                        def.clone(),
                        Origin::Config,
                    ));
                }
            }
        }

        // A parent may come later in the file than its child, so these wait until all exist.
        for (name, def) in changed {
            let family = self
                .rigs
                .tree
                .lookup_under(root, name)
                .zip(def.parent.as_ref().and_then(|parent| self.rigs.tree.lookup_under(root, parent)));
            if let Some((child, parent)) =
                family.filter(|&(child, parent)| self.rigs.tree.lineage(parent).all(|above| above != child))
            {
                self.rigs.tree.set_parent(child, Some(parent));
            }
        }
        created.iter().for_each(|id| self.activate(*id));
        created
    }
}
