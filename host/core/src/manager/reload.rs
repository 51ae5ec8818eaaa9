//! Applies a new config and new kits, as the difference from what is running. Nothing here can fail.

use super::Manager;
use crate::Event;
use crate::camera::Jolt;
use crate::config::Config;
use crate::tree::EntityId;
use crate::types::Owner;
use camkit_api::Kit;
use camkit_api::driver::Role;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Changes that apply together. The config that runs afterward must fit the kits that run afterward.
#[derive(Default)]
pub struct Reload {
    /// A new config.
    pub config: Option<Arc<Config>>,
    /// New kits and new builds, which have passed [`check_kit`](crate::check_kit).
    pub kits: Vec<Kit>,
    /// The names of kits that have gone.
    pub removed_kits: Vec<String>,
}

impl Manager {
    pub(super) fn reload(&mut self, Reload { config, kits, removed_kits }: Reload) {
        for kit in removed_kits {
            self.registry.remove_kit(&kit);
            self.channels.mark_all_stale();
            self.events.push(Event::KitRemoved { kit });
        }
        let mut owners = Vec::new();
        for build in kits {
            let kit = build.manifest.name.clone();
            owners.push(Owner::Kit(kit.clone()));
            self.events.push(if self.registry.install(build) {
                Event::KitReloaded { kit }
            } else {
                Event::KitLoaded { kit }
            });
        }

        // The config comes first, so that new code starts with the props that were written for it.
        let dispatches = self.channel_dispatches();
        let mut rigs = config.map(|config| self.edit(config)).unwrap_or_default();
        rigs.extend(self.adopt_code(&owners, Jolt::Glide));
        self.restamp_rigs(rigs);
        for channel in self.channels.ids() {
            self.sync_channel(channel);
        }
        self.restore_dispatches(dispatches);
        self.report_registry_warnings();
        self.settle();
    }

    pub(super) fn restamp_rigs(&mut self, channels: BTreeSet<u32>) {
        for channel in channels {
            if let Some(rig) = &self.channels[channel].rig {
                self.stamp(&[(rig.root, channel)]);
            }
        }
    }

    /// Does all but spawn. Returns the channels whose rigs were edited in place.
    fn edit(&mut self, new: Arc<Config>) -> BTreeSet<u32> {
        let old = std::mem::replace(&mut self.config, new.clone());
        let warnings = new.warnings(self.registry.catalog(), crate::builtin::find_slip);
        self.events.extend(warnings.difference(&self.config_warnings).cloned().map(Event::warning));
        self.config_warnings = warnings;

        self.world.apply(&old.world, &new.world, &mut self.registry, &mut self.events);
        self.edit_channels(&old, &new);
        self.edit_level_cores(&new);
        let created = self.sync_cameras(None, &old.level.cameras, &new.level.cameras);
        let edited = self.channels.ids().filter(|channel| self.edit_rig(*channel, &old, &new)).collect();
        if (old.tier() == 2) != (new.tier() == 2) {
            for original in self.cloned.clone() {
                self.unregister_camera(original);
                self.register_camera(original);
            }
        }
        created.into_iter().for_each(|camera| self.copy_into_rigs(camera));
        self.release_disabled();
        edited
    }

    fn edit_channels(&mut self, old: &Config, new: &Config) {
        // Listed channels take their targets below tier 3 too, so that they have them when it comes.
        self.channels.grow_to(new.manager.channels.len() as u32);
        self.channels.mark_all_stale();
        self.steering = None;
        if old.manager.active_channel_count != new.manager.active_channel_count {
            self.channels.forget_count();
        }
        let arbiter = new.manager.arbiter.as_ref();
        self.registry.assign_use(
            &mut self.arbitration.arbiter,
            Role::Arbiter,
            arbiter,
            &mut self.world.binder(),
        );

        for id in self.channels.ids() {
            // A tier change alone is no edit to a channel's own keys.
            let [was, now] = [old, new].map(|config| config.manager.channels.get(id as usize));
            if was.zip(now).is_some_and(|(was, now)| was.enabled_by_default != now.enabled_by_default) {
                self.channels.set_playing(id, None, new);
            }
            if new.reduced_motion_of(id) != old.reduced_motion_of(id) {
                self.channels[id].reduced_motion = None;
            }
            if new.target_of(id) != old.target_of(id) {
                self.retarget(id, new.target_of(id));
            }
            let arbiter = new.channel(id).and_then(|def| def.arbiter.as_ref());
            self.registry.assign_use(
                &mut self.channels[id].arbiter,
                Role::Arbiter,
                arbiter,
                &mut self.world.binder(),
            );
        }
    }

    fn edit_level_cores(&mut self, new: &Config) {
        for core in self.level_cores.clone() {
            if !new.level.cores.contains_key(self.tree.short_name(core)) {
                self.remove_core(core);
            }
        }
        for name in new.level.cores.keys() {
            let existing = self.tree.lookup_under(None, name);
            if !existing.is_some_and(|id| self.cores.contains_key(id)) {
                existing.into_iter().for_each(|camera| self.despawn_camera(camera));
                self.spawn_core(None, name);
            }
        }
        self.level_cores.sort_by_key(|core| new.level.cores.get_index_of(self.tree.short_name(*core)));
    }

    /// Despawns a rig that its channel should no longer have, or edits it in place and returns true.
    fn edit_rig(&mut self, channel: u32, old: &Config, new: &Config) -> bool {
        let Some(rig) = &self.channels[channel].rig else { return false };
        // A rig that a re-stamp moved here stays, unless the edit gave this channel another.
        let reassigned = new.rig_of(channel) != old.rig_of(channel) && new.rig_of(channel) != Some(&rig.name);
        let defs = old.rigs.get(&rig.name).zip(new.rigs.get(&rig.name));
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

    /// Each channel's dispatch, with the core that holds it.
    fn channel_dispatches(&self) -> Vec<(u32, EntityId, EntityId)> {
        let dispatch = |channel| {
            self.core_of(channel).and_then(|core| Some((channel, core, self.cores[core].dispatch?)))
        };
        self.channels.ids().filter_map(dispatch).collect()
    }

    /// Moves each dispatch to any core that has taken over its channel.
    fn restore_dispatches(&mut self, dispatches: Vec<(u32, EntityId, EntityId)>) {
        for (channel, old, camera) in dispatches {
            let Some(core) = self.core_of(channel).filter(|core| *core != old) else { continue };
            let kept = self.cores.get_mut(old).map_or(Some(camera), |old| old.dispatch.take());
            if kept.is_some_and(|id| self.cameras.get(id).is_some_and(|camera| camera.def.enabled)) {
                self.cores[core].dispatch = kept;
            }
        }
    }
}
