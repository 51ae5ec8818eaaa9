//! Cameras being added, changed and removed. A change to one that has `clone_per_channel` reaches the rigs' copies.

use super::camera::{Camera, Origin};
use super::changes::CatchUp;
use super::editor::RigEditor;
use super::tree::{EntityId, channel_prefix};
use crate::base::names::PICK;
use crate::base::{At, Result, check_count, ensure, json, names};
use crate::config::{CameraCounts, CameraDef, MAX_PARENTS, extends, memory};
use crate::types::Owner;
use serde_json::Value;
use std::collections::BTreeSet;
use std::sync::Arc;

/// What a camera takes beyond what the config counts.
pub(super) fn added_by_call(camera: &Camera) -> CameraCounts {
    match camera.origin {
        Origin::Call => CameraCounts::of_camera(&camera.def).without_props(),
        _ => CameraCounts::default(),
    }
}

impl RigEditor<'_> {
    /// Checks a camera that a call adds, and adds it.
    pub fn add_camera(
        &mut self,
        name: &str,
        parent: Option<&str>,
        keys: &Value,
        token: Option<u64>,
    ) -> Result<EntityId> {
        let (tree, config) = (&self.rigs.tree, &self.rigs.config);
        names::check(name).at("name")?;
        let parent = parent.map(|parent| tree.find(parent)).transpose().at("parent")?;
        let is_pick = parent.and_then(|id| self.origin_of(id)) == Some(Origin::Pick);
        ensure!(!is_pick, "a pick cannot hold cameras").at("parent")?;
        let above = parent.into_iter().flat_map(|parent| tree.lineage(parent));
        let parents = above.filter(|id| self.rigs.cameras.contains_key(*id)).count();
        check_count(parents, MAX_PARENTS, "a camera", "cameras above it").at("parent")?;
        token.map_or(Ok(()), |token| tree.check_token(parent, token)).at("token")?;

        let root = parent.and_then(|parent| tree.find_stamp(parent)).map(|(root, _)| root);
        let def: CameraDef = json::read(&extends::resolve_camera(&config.presets, keys)?)?;
        ensure!(def.parent.is_none(), "give the parent as an entity, beside the keys").at("parent")?;
        config.check_camera(&def, root.is_some())?;
        config.fit_camera(&def, self.types.catalog())?;
        let entity = tree.name_under(root, name);
        ensure!(tree.lookup(&entity).is_none(), AlreadyExists, "{entity} already exists").at("name")?;
        self.rigs.check_room(config, CameraCounts::of_camera(&def))?;
        self.world.make_room(memory::for_cameras(CameraCounts::of_camera(&def), config.channel_count()))?;

        let extends = def.extends.is_some();
        let id = self.create_camera(&entity, parent, def.into(), Origin::Call);
        self.rigs.heirs.extend(extends.then(|| (id, keys.clone())));
        self.activate(id);
        self.copy_into_rigs(id);
        Ok(id)
    }

    /// Adds a checked camera that stands in no channel, for one channel to look through.
    pub fn add_pick(&mut self, channel: u32, def: CameraDef) -> EntityId {
        let id = self.create_camera(
            &format!("{}/{PICK}", channel_prefix(channel)),
            None,
            def.into(),
            Origin::Pick,
        );
        self.rigs.cameras[id].home = channel;
        id
    }

    pub(super) fn create_camera(
        &mut self,
        entity: &str,
        parent: Option<EntityId>,
        def: Arc<CameraDef>,
        origin: Origin,
    ) -> EntityId {
        let id = self.rigs.tree.spawn(entity, parent);
        let name = self.world.refer_to_camera(self.rigs.tree.short_name(id));
        let camera = Camera::new(name, def, origin, self.types, self.world);
        self.rigs.added = self.rigs.added + added_by_call(&camera);
        self.rigs.cameras.insert(id, Box::new(camera));
        id
    }

    pub(super) fn activate(&mut self, id: EntityId) {
        self.win_ties(id);
        self.register_camera(id);
    }

    fn win_ties(&mut self, id: EntityId) {
        self.rigs.activations += 1;
        self.rigs.cameras[id].activated = self.rigs.activations;
    }

    /// Removes a camera, unless it has gone already.
    pub fn remove_camera(&mut self, id: EntityId) {
        let copies = self.rigs.copies.remove_original(id);
        for id in [id].into_iter().chain(copies) {
            let Some(camera) = self.rigs.cameras.remove(id) else { continue };
            self.rigs.channels.unregister(id, camera.name, camera.binding);
            self.rigs.added = self.rigs.added - added_by_call(&camera);
            self.rigs.changes.note(camera.instance, CatchUp::Read);
            camera.instances().for_each(|instance| self.types.remove(instance));
            self.rigs.tree.remove(id);
            self.rigs.heirs.remove(id);
            if let Origin::CopyOf(original) = camera.origin {
                self.rigs.copies.remove(original, id);
            }
        }
    }

    pub fn set_priority(&mut self, id: EntityId, priority: i32) {
        self.with_copies(id, |editor, id| {
            let def = &mut editor.rigs.cameras[id].def;
            if def.priority != priority {
                Arc::make_mut(def).priority = priority;
                editor.reconsider(id);
            }
        });
    }

    pub fn set_enabled(&mut self, id: EntityId, enabled: bool) {
        self.redefine(id, |def| {
            if def.enabled == enabled {
                def.clone()
            } else {
                Arc::new(CameraDef { enabled, ..CameraDef::clone(def) })
            }
        });
    }

    pub fn settle_camera(&mut self, id: EntityId) {
        self.with_copies(id, |editor, id| {
            editor.rigs.changes.note(editor.rigs.cameras[id].instance, CatchUp::Settle)
        });
    }

    /// Gives a camera and its copies other settings, which must fit.
    pub(super) fn redefine(&mut self, id: EntityId, change: impl Fn(&Arc<CameraDef>) -> Arc<CameraDef>) {
        self.with_copies(id, |editor, id| {
            let def = &mut editor.rigs.cameras[id].def;
            let was = std::mem::replace(def, change(def));
            let (is_woken, is_rescoped) = (def.enabled && !was.enabled, def.scoping() != was.scoping());
            if Arc::ptr_eq(def, &was) {
                return editor.rigs.changes.note(editor.rigs.cameras[id].instance, CatchUp::Repeat);
            }
            if def.lens != was.lens {
                editor.rigs.cameras[id].note_new_lens(editor.types);
            }
            editor.refresh(id, CatchUp::Glide);
            editor.reconsider(id);
            if is_woken {
                editor.win_ties(id);
            }
            if is_rescoped {
                editor.register_camera(id);
            }
        });
    }

    /// Starts every instance on its owner's new code. Returns the channels whose rigs use any of it.
    pub fn adopt_code(&mut self, owners: &[Owner], how: CatchUp) -> BTreeSet<u32> {
        self.types.wake_all(&mut self.world.binder());
        let is_theirs = |instance| owners.contains(self.types.catalog().owner(self.types.type_of(instance)));
        // A built-in or a missing type may have given way to one of theirs.
        let has_given_way = |instance| {
            let (catalog, kind) = (self.types.catalog(), self.types.type_of(instance));
            catalog.has_given_way(kind) || catalog.is_missing(kind)
        };
        let users: Vec<_> = self
            .rigs
            .cameras()
            .filter(|(_, camera)| {
                camera.instances().any(|instance| is_theirs(instance) || has_given_way(instance))
            })
            .map(|(id, _)| id)
            .collect();
        users.iter().for_each(|id| self.refresh(*id, how));
        self.rigs.note_new_code();
        users.into_iter().filter_map(|id| Some(self.rigs.tree.find_stamp(id)?.1.channel)).collect()
    }

    fn refresh(&mut self, id: EntityId, how: CatchUp) {
        self.rigs.changes.note(self.rigs.cameras[id].instance, how);
        self.rigs.cameras[id].refresh(self.types, self.world);
    }

    pub(super) fn reconsider(&mut self, id: EntityId) {
        let Camera { name, binding, .. } = *self.rigs.cameras[id];
        self.rigs.channels.for_each_bound(binding, |channels, channel| channels.reconsider(channel, name));
    }

    /// Changes a camera, and then the copies that rigs have of it.
    pub(super) fn with_copies(&mut self, id: EntityId, mut change: impl FnMut(&mut Self, EntityId)) {
        change(self, id);
        for index in 0.. {
            let Some(&copy) = self.rigs.copies.of(id).and_then(|copies| copies.get_index(index)) else {
                break;
            };
            change(self, copy);
        }
    }

    /// Gives each rig its copy of a new level camera, if that has `clone_per_channel`.
    pub(super) fn copy_into_rigs(&mut self, original: EntityId) {
        if self.rigs.cameras[original].def.clone_per_channel {
            self.rigs.copies.add_original(original);
            for channel in self.rigs.channels.ids() {
                if let Some(root) = self.rigs.channels[channel].rig.as_ref().map(|rig| rig.root) {
                    self.copy_camera(original, root);
                }
            }
        }
    }

    pub(super) fn copy_camera(&mut self, original: EntityId, root: EntityId) {
        let entity = self.rigs.tree.name_under(Some(root), self.rigs.tree.short_name(original));
        if self.rigs.tree.lookup(&entity).is_none() {
            let def = self.rigs.cameras[original].def.clone();
            let copy = self.create_camera(&entity, Some(root), def, Origin::CopyOf(original));
            self.rigs.copies.add(original, copy);
            self.activate(copy);
        }
    }

    pub(super) fn origin_of(&self, id: EntityId) -> Option<Origin> {
        self.rigs.camera(id).map(|camera| camera.origin)
    }
}
