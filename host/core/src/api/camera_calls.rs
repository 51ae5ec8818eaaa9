//! The calls that add, favour and remove cameras.

use super::command::Command;
use super::manager::Manager;
use super::params::CameraParams;
use super::values::{CameraHandle, CameraKey, NewCamera};
use crate::base::{At, Name, Result, names};
use crate::config::{CameraDef, extends, memory};
use crate::types::places;
use crate::world::Influence;
use serde_json::Value;

impl Manager {
    /// A handle for a camera. It follows the camera when its rig moves to another channel.
    pub fn camera_handle(&self, camera: &str) -> Result<CameraHandle> {
        self.rigs.find_camera(camera).map(CameraHandle)
    }

    /// What a handle's camera is called now, for the calls that take a name.
    pub fn camera_name(&self, camera: CameraHandle) -> Result<Name> {
        CameraKey::from(camera).find(&self.rigs).map(|id| self.rigs.name(id).clone())
    }

    /// Sets a camera's priority. The highest wins at the next step.
    pub fn set_priority(&mut self, camera: &str, priority: i32) -> Result<()> {
        self.rigs.find_camera(camera).map(|id| self.edit().set_priority(id, priority))?;
        self.journal.accept(|| Command::SetPriority { camera: camera.into(), priority })
    }

    /// Lets a camera take part again. It now wins a tie.
    pub fn enable_camera(&mut self, camera: &str) -> Result<()> {
        self.rigs.find_camera(camera).map(|id| self.edit().set_enabled(id, true))?;
        self.journal.accept(|| Command::EnableCamera { camera: camera.into() })
    }

    /// Takes a camera out of arbitration, and ends any dispatch of it.
    pub fn disable_camera(&mut self, camera: &str) -> Result<()> {
        self.rigs.find_camera(camera).map(|id| self.edit().set_enabled(id, false))?;
        self.director.overrides.release_lapsed(&self.rigs);
        self.journal.accept(|| Command::DisableCamera { camera: camera.into() })
    }

    /// Removes a camera. A blend that it was in goes on from its last pose.
    pub fn remove_camera(&mut self, camera: &str) -> Result<()> {
        self.rigs.find_camera(camera).map(|id| self.edit().remove_camera(id))?;
        self.journal.accept(|| Command::RemoveCamera { camera: camera.into() })
    }

    /// Has a camera drop its lag at the next step, so that a change shows even if no time passes.
    pub fn settle_camera(&mut self, camera: &str) -> Result<()> {
        self.rigs.find_camera(camera).map(|id| self.edit().settle_camera(id))?;
        self.journal.accept(|| Command::SettleCamera { camera: camera.into() })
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
        let mut moved = keys.clone();
        let whole = extends::resolve_camera(&self.rigs.config().presets, keys)?;
        let unnamed = whole["type"].as_str().map_or_else(|| CameraDef::default().type_name, str::to_owned);
        places::shift_camera(
            self.types.catalog(),
            &mut moved,
            &unnamed,
            !whole["aboard"].is_null(),
            &self.places_in(),
        );
        let id = self.edit().add_camera(name, parent, &moved, token)?;
        self.slips.note_limits(id);
        self.journal.note(|| {
            let mut keys = keys.as_object().cloned().unwrap_or_default();
            keys.remove("parent");
            Command::AddCamera(CameraParams {
                name: name.into(),
                parent: parent.map(Into::into),
                token,
                keys,
            })
        });
        Ok(self.rigs.name(id).to_string())
    }

    /// Like [`add_camera`](Self::add_camera), with no JSON.
    pub fn add_new_camera(
        &mut self,
        name: &str,
        parent: Option<&str>,
        camera: NewCamera,
        token: Option<u64>,
    ) -> Result<CameraHandle> {
        self.add_camera(name, parent, &camera.into_keys()?, token)
            .and_then(|entity| self.camera_handle(&entity))
    }

    /// Adds `amount` to the priority of every camera called `camera`, in each channel that has `target`, or
    /// with no target in all. It replaces any influence from the same source on the same target.
    pub fn add_influence(
        &mut self,
        source: &str,
        target: Option<&str>,
        camera: &str,
        amount: i32,
    ) -> Result<()> {
        names::check_optional(target).at("target")?;
        names::check(camera).at("camera")?;
        self.world.make_room(memory::for_names([source, camera].into_iter().chain(target)))?;
        let on = self.world.refer_to_target(target);
        let name = self.world.refer_to_camera(camera);
        let held = self.director.arbitration.influence(on, source);
        if held.is_none_or(|held| (held.camera, held.amount) != (name, amount)) {
            let influence = Influence { source: source.to_owned(), camera: name, amount };
            self.director.arbitration.add_influence(on, influence, &mut self.rigs)?;
        }
        self.journal.accept(|| Command::AddInfluence {
            source: source.into(),
            target: target.map(Into::into),
            camera: camera.into(),
            amount,
        })
    }

    /// Removes the influence from that source on that target, if there is one.
    pub fn remove_influence(&mut self, source: &str, target: Option<&str>) {
        if let Some(on) = target.map_or(Some(None), |name| self.world.targets().lookup(name).map(Some)) {
            self.director.arbitration.remove_influence(on, source, &mut self.rigs);
        }
        self.journal
            .note(|| Command::RemoveInfluence { source: source.into(), target: target.map(Into::into) });
    }
}
