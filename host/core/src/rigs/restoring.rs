//! Puts a snapshot's entities and channels back. An entity whose name is there already keeps its id, and so its handles.

use super::camera::{Camera, Origin};
use super::cameras::added_by_call;
use super::channels::{Binding, Channels, Rig};
use super::editor::RigEditor;
use super::numbering::Numbering;
use super::saved::{Kind, SavedCamera, SavedChannel, SavedEntity, SavedOrigin};
use super::saved_checks::{CheckedRigs, Keys};
use super::state::Rigs;
use super::tree::{EntityId, Stamp};
use crate::config::{Arbiters, Config};
use crate::types::{InstanceId, SavedInstance};
use camkit_api::{CameraRef, TargetRef};
use slotmap::SecondaryMap;
use std::sync::Arc;

impl RigEditor<'_> {
    /// Makes them as they were, under the config that they had. See [`World::restore`](crate::world::World::restore)
    /// for `has_new_indices`.
    pub fn restore(
        &mut self,
        CheckedRigs { saved, keys }: CheckedRigs,
        config: Arc<Config>,
        has_new_indices: bool,
    ) -> Numbering {
        let mut old = std::mem::take(self.rigs);
        *self.rigs = Rigs {
            tree: std::mem::take(&mut old.tree),
            config: config.clone(),
            phase: saved.phase,
            activations: saved.activations,
            has_arbiters: config.has_arbiters(),
            has_new_cores: true,
            ..Rigs::default()
        };
        let numbering = self.restore_tree(&saved.entities, &old);
        self.rigs.changes.has_new_code = saved.has_new_code;
        self.rigs.arbiters = self.restore_arbiters(
            old.arbiters.take(),
            config.manager.arbiter.as_ref(),
            saved.arbiters,
            has_new_indices,
        );

        let channels = &mut self.rigs.channels;
        channels.grow_to(saved.channels.len() as u32);
        (channels.joined, channels.count) = (saved.joined.into_iter().collect(), saved.count);
        (0..).zip(&saved.channels).for_each(|(id, channel)| channels.set_active(id, channel.is_active));
        saved
            .originals
            .iter()
            .for_each(|number| self.rigs.copies.add_original(numbering.ids[*number as usize]));
        for ((entity, keys), &id) in saved.entities.into_iter().zip(keys).zip(&numbering.ids) {
            match (entity.kind, keys) {
                (Kind::Camera(camera), Some(keys)) => self.restore_camera(
                    id,
                    *camera,
                    keys,
                    old.cameras.remove(id),
                    &numbering,
                    has_new_indices,
                ),
                (Kind::Root { channel, rig, .. }, _) => {
                    self.rigs.channels[channel].rig = Some(Rig { root: id, name: rig })
                }
                _ => {
                    self.rigs.cores.insert(id, None);
                    self.register_core(id);
                }
            }
        }
        old.cameras
            .values()
            .flat_map(|camera| camera.instances())
            .for_each(|instance| self.types.remove(instance));

        self.rigs.channels.stale.clear();
        self.rigs.channels.shared.reorder(entries(&saved.shared, &numbering, &self.rigs.cameras));
        for (id, channel) in (0..).zip(saved.channels) {
            self.restore_channel(id, channel, &mut old.channels, &numbering, has_new_indices);
        }
        for id in old.channels.ids() {
            old.channels[id].arbiters.iter().flatten().for_each(|arbiter| self.types.remove(*arbiter));
        }
        numbering
    }

    fn restore_tree(&mut self, entities: &[SavedEntity], old: &Rigs) -> Numbering {
        let tree = &mut self.rigs.tree;
        // A root's name is like no other's, and a level's camera and core may each have had the other's.
        let kept = Vec::from_iter(entities.iter().map(|SavedEntity { name, kind, .. }| {
            tree.lookup(name).filter(|id| old.camera(*id).is_some() == matches!(kind, Kind::Camera(_)))
        }));
        let wanted = SecondaryMap::from_iter(kept.iter().flatten().map(|id| (*id, ())));
        tree.strip(|id| wanted.contains_key(id));
        let mut ids = Vec::with_capacity(entities.len());
        for (SavedEntity { name, parent, kind }, kept) in entities.iter().zip(kept) {
            let id = kept.unwrap_or_else(|| tree.spawn(name, None));
            tree.set_parent(id, parent.map(|parent| ids[parent as usize]));
            if let &Kind::Root { channel, token, .. } = kind {
                tree.stamp(&[(id, Stamp { channel, token })]);
            }
            ids.push(id);
        }
        Numbering::new(ids)
    }

    fn restore_camera(
        &mut self,
        id: EntityId,
        saved: SavedCamera,
        Keys { def, heir }: Keys,
        live: Option<Box<Camera>>,
        numbering: &Numbering,
        has_new_indices: bool,
    ) {
        let Self { rigs, types, world, .. } = self;
        let (name, stamp) = (
            world.refer_to_camera(rigs.tree.short_name(id)),
            rigs.tree.find_stamp(id).map(|(_, stamp)| stamp),
        );
        let binding = Binding::of(&def, stamp, rigs.config.tier()).0;
        let (origin, binding, home) = match saved.origin {
            SavedOrigin::Config => (Origin::Config, binding, binding.home(stamp)),
            SavedOrigin::Call => (Origin::Call, binding, binding.home(stamp)),
            SavedOrigin::CopyOf(original) => {
                (Origin::CopyOf(numbering.ids[original as usize]), binding, binding.home(stamp))
            }
            SavedOrigin::Pick(channel) => (Origin::Pick, Binding::None, channel),
        };
        let mut camera = live.unwrap_or_else(|| Camera::new(name, def.clone(), origin, types, world).into());
        if std::mem::replace(&mut camera.def, def) != camera.def || has_new_indices {
            camera.refresh(types, world);
        }
        (camera.name, camera.origin, camera.binding, camera.home) = (name, origin, binding, home);
        camera.activated = saved.activated;
        for (instance, state) in camera.instances().zip(saved.instances) {
            types.restore_saved(instance, state, has_new_indices, &mut world.binder());
        }

        saved.change.into_iter().for_each(|how| rigs.changes.note(camera.instance, how));
        if let Origin::CopyOf(original) = origin {
            rigs.copies.add(original, id);
        }
        rigs.channels.register(id, name, binding);
        rigs.added = rigs.added + added_by_call(&camera);
        rigs.heirs.extend(heir.map(|keys| (id, keys)));
        rigs.cameras.insert(id, camera);
    }

    fn restore_channel(
        &mut self,
        id: u32,
        saved: SavedChannel,
        old: &mut Channels,
        numbering: &Numbering,
        has_new_indices: bool,
    ) {
        let (config, live) =
            (self.rigs.config.clone(), old.ids().contains(&id).then(|| old[id].arbiters.take()));
        let listed = config.channel(id).and_then(|def| def.arbiter.as_ref());
        let arbiters = self.restore_arbiters(live.flatten(), listed, saved.arbiters, has_new_indices);
        let Rigs { channels, cameras, followers, changes, .. } = self.rigs;
        let channel = &mut channels[id];
        (channel.arbiters, channel.inert, channel.highest_token) =
            (arbiters, saved.is_inert, saved.highest_token);
        (channel.target, channel.aboard) = (saved.target.map(TargetRef), saved.aboard.map(TargetRef));
        (channel.up, channel.reduced_motion) = (saved.up.map(|up| up.0.into()), saved.reduced_motion);
        channel.table.reorder(entries(&saved.table, numbering, cameras));
        followers.change(id, None, channel.target);
        channels.stale.extend(saved.is_stale.then_some(id));
        changes.retargeted.extend(saved.is_retargeted.then_some(id));
        changes.reframed.extend(saved.is_reframed.then_some(id));
    }

    fn restore_arbiters(
        &mut self,
        mut live: Option<Box<[InstanceId]>>,
        listed: Option<&Arbiters>,
        saved: Vec<SavedInstance>,
        has_new_indices: bool,
    ) -> Option<Box<[InstanceId]>> {
        self.types.assign_arbiters(&mut live, listed, &mut self.world.binder());
        for (arbiter, state) in live.iter().flatten().zip(saved) {
            self.types.restore_saved(*arbiter, state, has_new_indices, &mut self.world.binder());
        }
        live
    }
}

/// The cameras with those numbers, as a priority table lists them.
fn entries<'a>(
    numbers: &'a [u32],
    numbering: &'a Numbering,
    cameras: &'a SecondaryMap<EntityId, Box<Camera>>,
) -> impl Iterator<Item = (EntityId, CameraRef)> + Clone {
    let ids = numbers.iter().filter_map(|number| numbering.ids.get(*number as usize));
    ids.filter_map(|id| Some((*id, cameras.get(*id)?.name)))
}
