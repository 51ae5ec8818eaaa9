//! The calls that add, change, favour and remove cameras.

use super::command::Command;
use super::manager::Manager;
use super::params::CameraParams;
use super::values::{CameraHandle, CameraKey, NewCamera, PropValue};
use crate::base::json::{self, Table};
use crate::base::{At, Name, Result, names};
use crate::config::{LensDef, memory};
use crate::rigs::EntityId;
use crate::types::{limits, places};
use crate::world::Influence;
use glam::DVec3;
use serde_json::{Value, json};
use smallvec::SmallVec;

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

    /// Changes one prop of a camera, by its name or its handle, and keeps the camera's state. It is quick enough to call
    /// in every frame.
    pub fn set_prop<'a>(
        &mut self,
        camera: impl Into<CameraKey<'a>>,
        prop: &str,
        value: impl Into<PropValue>,
    ) -> Result<()> {
        let (id, value) = (camera.into().find(&self.rigs)?, value.into().0.at(prop).at("props")?);
        self.tune(id, &[(prop, &value)], LensDef::default())
    }

    /// Changes some keys of a camera's lens.
    pub fn set_lens<'a>(&mut self, camera: impl Into<CameraKey<'a>>, lens: LensDef) -> Result<()> {
        self.tune(camera.into().find(&self.rigs)?, &[], lens)
    }

    /// Changes the props that a JSON object names, and keeps the camera's state. A null restores the default.
    pub fn set_props(&mut self, camera: &str, props: &Value) -> Result<()> {
        self.set_props_and_lens(camera, props, &Value::Null)
    }

    /// Like [`set_props`](Self::set_props), with a JSON object of lens keys too. Either may be null.
    pub fn set_props_and_lens(&mut self, camera: &str, props: &Value, lens: &Value) -> Result<()> {
        let id = self.rigs.find_camera(camera)?;
        let props = json::read::<Option<Table>>(props).at("props")?.unwrap_or_default();
        let lens = json::read::<Option<LensDef>>(lens).at("lens")?.unwrap_or_default();
        self.tune(id, &Vec::from_iter(props.iter().map(|(name, value)| (name.as_str(), value))), lens)
    }

    fn tune(&mut self, id: EntityId, props: &[(&str, &Value)], lens: LensDef) -> Result<()> {
        let origin = self.world.origin();
        if origin == DVec3::ZERO {
            self.edit().tune(id, props, lens)?;
        } else {
            let declared = &self.types.declaration(self.rigs[id].instance).props;
            let mut moved: SmallVec<[_; 1]> =
                props.iter().map(|&(name, value)| (name, value.clone())).collect();
            moved.iter_mut().for_each(|(name, value)| places::shift_prop(declared, name, value, origin));
            let moved: SmallVec<[_; 1]> = moved.iter().map(|(name, value)| (*name, value)).collect();
            self.edit().tune(id, &moved, lens)?;
        }
        if props.iter().any(|(name, value)| limits::may_cross(name, value)) {
            self.slips.note_limits(id);
        }
        self.journal.accept(|| Command::SetProps {
            camera: self.rigs.name(id).as_ref().into(),
            props: props.iter().map(|&(name, value)| (name, value.clone())).collect(),
            lens: json!(lens),
        })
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
        places::shift_camera(self.types.catalog(), &mut moved, self.world.origin());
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
