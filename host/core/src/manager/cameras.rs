//! Cameras being added, changed and removed, by call or by the config.

use super::Manager;
use crate::base::json::{self, Table};
use crate::base::{At, check_count, ensure};
use crate::camera::{Camera, Jolt, Origin};
use crate::config::{CameraCounts, CameraDef, Cameras, Config, LensDef, MAX_PARENTS};
use crate::tree::EntityId;
use crate::{Error, Result, names};
use camkit_api::driver::Role;
use serde_json::{Value, json};

/// Refuses a config that would pass a limit on cameras, together with those that calls have added.
pub fn check_room(manager: &Manager, config: &Config) -> Result<()> {
    (config.counts + manager.added_cameras).check(config.channel_count())
}

/// What a camera takes beyond the config's census.
fn added_by_call(def: &CameraDef, origin: Origin) -> CameraCounts {
    if origin == Origin::Call {
        CameraCounts::of_camera(def).without_props()
    } else {
        CameraCounts::default()
    }
}

impl Manager {
    /// Sets a camera's priority. The highest wins at the next step.
    pub fn set_priority(&mut self, camera: &str, priority: i32) -> Result<()> {
        for id in self.with_copies(self.find_camera(camera)?) {
            self.cameras[id].def.priority = priority;
            self.channels.reconsider(self.cameras[id].name, self.cameras[id].binding);
        }
        self.journal.note("set_priority", || json!({ "camera": camera, "priority": priority }));
        Ok(())
    }

    /// Lets a camera take part again. It now wins a tie.
    pub fn enable_camera(&mut self, camera: &str) -> Result<()> {
        self.change_camera(self.find_camera(camera)?, |def| def.enabled = true);
        self.journal.note("enable_camera", || json!({ "camera": camera }));
        Ok(())
    }

    /// Takes a camera out of arbitration, and ends any dispatch of it.
    pub fn disable_camera(&mut self, camera: &str) -> Result<()> {
        self.change_camera(self.find_camera(camera)?, |def| def.enabled = false);
        self.release_disabled();
        self.journal.note("disable_camera", || json!({ "camera": camera }));
        Ok(())
    }

    /// Removes a camera. A blend that it was in goes on from its last pose.
    pub fn remove_camera(&mut self, camera: &str) -> Result<()> {
        self.despawn_camera(self.find_camera(camera)?);
        self.journal.note("remove_camera", || json!({ "camera": camera }));
        Ok(())
    }

    /// Changes the props that a JSON object names, and keeps the camera's state. A null restores the default.
    pub fn set_props(&mut self, camera: &str, props: &Value) -> Result<()> {
        self.set_props_and_lens(camera, props, &Value::Null)
    }

    /// Like [`set_props`](Self::set_props), with a JSON object of lens keys too. Either may be null.
    pub fn set_props_and_lens(&mut self, camera: &str, props: &Value, lens: &Value) -> Result<()> {
        let id = self.find_camera(camera)?;
        let props = json::read::<Option<Table>>(props).at("props")?.unwrap_or_default();
        let lens = json::read::<Option<LensDef>>(lens).at("lens")?.unwrap_or_default();
        let change = |def: &mut CameraDef| {
            std::sync::Arc::make_mut(&mut def.props).extend(props.clone());
            def.lens = lens.or(def.lens);
        };
        let mut changed = self.cameras[id].def.clone();
        change(&mut changed);
        self.config.fit_camera(&changed, self.registry.catalog())?;
        CameraCounts::of_camera(&changed).check(self.config.channel_count())?;
        self.change_camera(id, change);
        self.journal.note("set_props", || json!({ "camera": camera, "props": props, "lens": lens }));
        Ok(())
    }

    /// Has a camera drop its lag at the next step, so that a change shows even if no time passes.
    pub fn settle_camera(&mut self, camera: &str) -> Result<()> {
        for id in self.with_copies(self.find_camera(camera)?) {
            self.cameras[id].jolt(Jolt::Settle);
        }
        self.journal.note("settle_camera", || json!({ "camera": camera }));
        Ok(())
    }

    /// Adds a camera under an entity, or with no parent to the level, and returns its entity name.
    ///
    /// `keys` is a JSON object of a camera's config keys. A `token` must be that of the live stamp above the
    /// parent, which keeps a request made for an earlier rig out of the present one.
    pub fn add_camera(
        &mut self,
        name: &str,
        parent: Option<&str>,
        keys: &Value,
        token: Option<u64>,
    ) -> Result<String> {
        names::check(name).at("name")?;
        let parent = parent.map(|parent| self.tree.find(parent)).transpose().at("parent")?;
        let is_pick = |id| self.cameras.get(id).is_some_and(|camera: &Camera| camera.origin == Origin::Pick);
        ensure!(!parent.is_some_and(is_pick), "a pick cannot hold cameras").at("parent")?;
        let above = parent.into_iter().flat_map(|parent| self.tree.lineage(parent));
        let parents = above.filter(|id| self.cameras.contains_key(*id)).count();
        check_count(parents, MAX_PARENTS, "a camera", "cameras above it").at("parent")?;
        token.map_or(Ok(()), |token| self.tree.check_token(parent, token)).at("token")?;

        let root = parent.and_then(|parent| self.tree.find_stamp(parent)).map(|(root, _)| root);
        let def: CameraDef = json::read(keys)?;
        ensure!(def.parent.is_none(), "give the parent as an entity, beside the keys").at("parent")?;
        self.config.check_camera(&def, root.is_some())?;
        self.config.fit_camera(&def, self.registry.catalog())?;
        let entity = self.tree.name_under(root, name);
        ensure!(self.tree.lookup(&entity).is_none(), "{entity} already exists").at("name")?;
        (self.config.counts + self.added_cameras + CameraCounts::of_camera(&def))
            .check(self.config.channel_count())?;

        let id = self.create_camera(&entity, parent, def, Origin::Call);
        self.activate(id);
        self.copy_into_rigs(id);
        self.journal.note("add_camera", || {
            let mut params = keys.clone();
            (params["name"], params["token"]) = (json!(name), json!(token));
            params["parent"] = json!(parent.map(|parent| self.tree.name(parent)));
            params
        });
        Ok(entity)
    }

    pub(super) fn find_camera(&self, name: &str) -> Result<EntityId> {
        let found = self.tree.lookup(name).filter(|id| self.cameras.contains_key(*id));
        found.ok_or_else(|| Error::unknown("camera", name, self.cameras.keys().map(|id| self.tree.name(id))))
    }

    pub(super) fn create_camera(
        &mut self,
        entity: &str,
        parent: Option<EntityId>,
        def: CameraDef,
        origin: Origin,
    ) -> EntityId {
        let id = self.tree.spawn(entity, parent);
        self.added_cameras = self.added_cameras + added_by_call(&def, origin);
        self.cameras.insert(
            id,
            Camera::new(self.tree.short_name(id), def, origin, &mut self.registry, &mut self.world),
        );
        id
    }

    pub(super) fn activate(&mut self, id: EntityId) {
        self.cameras[id].activated = self.arbitration.next_activation();
        self.register_camera(id);
    }

    pub(super) fn despawn_camera(&mut self, id: EntityId) {
        for id in self.with_copies(id) {
            self.unregister_camera(id);
            self.cloned.retain(|original| *original != id);
            if let Some(camera) = self.cameras.remove(id) {
                self.added_cameras = self.added_cameras - added_by_call(&camera.def, camera.origin);
                camera.instances().for_each(|instance| self.registry.remove(instance));
            }
            self.tree.remove(id);
        }
    }

    /// Changes the settings of a camera and its copies. They must still fit afterward.
    fn change_camera(&mut self, id: EntityId, change: impl Fn(&mut CameraDef)) {
        for id in self.with_copies(id) {
            let camera = &mut self.cameras[id];
            let (was_enabled, scoping) = (camera.def.enabled, camera.def.scoping());
            change(&mut camera.def);
            camera.refresh(&mut self.registry, &mut self.world);
            self.channels.reconsider(camera.name, camera.binding);
            let rescoped = camera.def.scoping() != scoping;
            if camera.def.enabled && !was_enabled {
                camera.activated = self.arbitration.next_activation();
            }
            if rescoped {
                self.unregister_camera(id);
                self.register_camera(id);
            }
        }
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
            if let Some(id) =
                self.tree.lookup_under(root, name).filter(|id| self.origin_of(*id) == Some(Origin::Config))
            {
                self.despawn_camera(id);
            }
        }

        let mut created = Vec::new();
        for &(name, def) in &changed {
            let existing = self.tree.lookup_under(root, name);
            let was = old.get(name).filter(|was| was.clone_per_channel == def.clone_per_channel);
            match existing.zip(was).filter(|(id, _)| self.origin_of(*id) == Some(Origin::Config)) {
                Some((id, was)) => {
                    let kind = self.registry.catalog().recall(Role::Camera, &def.type_name);
                    let same_type = kind == self.registry.type_of(self.cameras[id].instance);
                    self.change_camera(id, |live| *live = live.edited(was, def, same_type));
                    self.tree.set_parent(id, root);
                }
                None => {
                    existing.into_iter().for_each(|displaced| self.despawn_camera(displaced));
                    created.push(self.create_camera(
                        &self.tree.name_under(root, name),
                        root,
                        CameraDef::clone(def),
                        Origin::Config,
                    ));
                }
            }
        }

        // A parent may come later in the file than its child, so these wait until all exist.
        for (name, def) in changed {
            let family = self
                .tree
                .lookup_under(root, name)
                .zip(def.parent.as_ref().and_then(|parent| self.tree.lookup_under(root, parent)));
            if let Some((child, parent)) =
                family.filter(|&(child, parent)| self.tree.lineage(parent).all(|above| above != child))
            {
                self.tree.set_parent(child, Some(parent));
            }
        }
        created.iter().for_each(|id| self.activate(*id));
        created
    }

    pub(super) fn origin_of(&self, id: EntityId) -> Option<Origin> {
        self.cameras.get(id).map(|camera| camera.origin)
    }
}
