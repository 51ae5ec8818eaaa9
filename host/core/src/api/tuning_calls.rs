//! The calls that change a running camera's props, lens and stages, and the values that those follow.

use super::command::Command;
use super::manager::Manager;
use super::params::StageParam;
use super::values::{CameraKey, PropValue, StageKey};
use crate::base::json::{self, Table};
use crate::base::{At, Error, Result, check_numbers, ensure};
use crate::config::LensDef;
use crate::rigs::{EntityId, Tweak};
use crate::types::{limits, places};
use camkit_api::driver::Role;
use serde_json::Value;
use smallvec::SmallVec;

impl Manager {
    /// Sets one of the config's `[values]`, for a channel or with none for all. It holds from the start of the next step.
    #[inline]
    pub fn set_value(&mut self, name: &str, value: f64, channel: Option<u32>) -> Result<()> {
        let config = self.rigs.config();
        let index = self
            .world
            .values
            .find(name)
            .map_or_else(|| config.check_value(name).map(|()| 0), Ok)
            .at("name")?;
        check_numbers(&[value]).at("value")?;
        channel.map_or(Ok(()), |channel| config.check_channel(channel))?;
        self.world.values.set(index, channel, value);
        self.rigs.ask_arbiters_again(channel);
        self.journal.accept(|| Command::SetValue { name: name.into(), value, channel })
    }

    /// One of the config's `[values]`, as a channel's cameras see it.
    pub fn value(&self, name: &str, channel: u32) -> Option<f64> {
        self.world.values.find(name).map(|index| self.world.values.get(index, channel))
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
        self.tune(id, Tweak { props: &[(prop, &value)], ..Tweak::default() })
    }

    /// The same, for one of a camera's stages.
    pub fn set_stage_prop<'a>(
        &mut self,
        camera: impl Into<CameraKey<'a>>,
        stage: impl Into<StageKey<'a>>,
        prop: &str,
        value: impl Into<PropValue>,
    ) -> Result<()> {
        let (id, value) = (camera.into().find(&self.rigs)?, value.into().0.at(prop).at("props")?);
        let stage = Some(self.find_stage(id, stage.into())?);
        self.tune(id, Tweak { stage, props: &[(prop, &value)], ..Tweak::default() })
    }

    /// Switches one of a camera's stages on or off. One that comes back starts settled.
    pub fn set_stage_enabled<'a>(
        &mut self,
        camera: impl Into<CameraKey<'a>>,
        stage: impl Into<StageKey<'a>>,
        enabled: bool,
    ) -> Result<()> {
        let id = camera.into().find(&self.rigs)?;
        let stage = Some(self.find_stage(id, stage.into())?);
        self.tune(id, Tweak { stage, enabled: Some(enabled), ..Tweak::default() })
    }

    /// Changes some keys of a camera's lens.
    pub fn set_lens<'a>(&mut self, camera: impl Into<CameraKey<'a>>, lens: LensDef) -> Result<()> {
        let (id, keys) =
            (camera.into().find(&self.rigs)?, SmallVec::<[_; 10]>::from_iter(lens.keys().at("lens")?));
        let lens = SmallVec::<[_; 10]>::from_iter(keys.iter().map(|(name, value)| (*name, value)));
        self.tune(id, Tweak { lens: &lens, ..Tweak::default() })
    }

    /// Changes the props that a JSON object names, and keeps the camera's state. A null restores the default.
    pub fn set_props(&mut self, camera: &str, props: &Value) -> Result<()> {
        self.set_props_and_lens(camera, props, &Value::Null)
    }

    /// Like [`set_props`](Self::set_props), with a JSON object of lens keys too. Either may be null.
    pub fn set_props_and_lens(&mut self, camera: &str, props: &Value, lens: &Value) -> Result<()> {
        self.set_any(camera, None, props, None, lens)
    }

    /// Like [`set_props`](Self::set_props), for one of the camera's stages.
    pub fn set_stage_props<'a>(
        &mut self,
        camera: &str,
        stage: impl Into<StageKey<'a>>,
        props: &Value,
    ) -> Result<()> {
        self.set_any(camera, Some(stage.into()), props, None, &Value::Null)
    }

    pub(super) fn set_any(
        &mut self,
        camera: &str,
        stage: Option<StageKey>,
        props: &Value,
        enabled: Option<bool>,
        lens: &Value,
    ) -> Result<()> {
        let id = self.rigs.find_camera(camera)?;
        let stage = stage.map(|stage| self.find_stage(id, stage)).transpose()?;
        ensure!(stage.is_some() || enabled.is_none(), "it is for a `stage`; a camera has `enable_camera`")
            .at("enabled")?;
        let props = json::read::<Option<Table>>(props).at("props")?.unwrap_or_default();
        let lens = json::read::<Option<Table>>(lens).at("lens")?.unwrap_or_default();
        let [props, lens] = [&props, &lens]
            .map(|table| Vec::from_iter(table.iter().map(|(name, value)| (name.as_str(), value))));
        self.tune(id, Tweak { stage, props: &props, enabled, lens: &lens })
    }

    /// A stage's place among its camera's.
    fn find_stage(&self, id: EntityId, stage: StageKey) -> Result<usize> {
        let (entity, stages) = (self.rigs.name(id), &self.rigs[id].stages);
        match stage {
            StageKey::Index(place) => ensure!(
                place < stages.len(),
                NotFound,
                "{entity} has no stage {place}: it has {}, counted from 0",
                stages.len()
            )
            .map(|()| place),
            StageKey::Type(name) => {
                let kind = self.types.catalog().find(Role::Stage, name).ok();
                let mut places =
                    (0..stages.len()).filter(|place| Some(self.types.type_of(stages[*place])) == kind);
                match (places.next(), places.next()) {
                    (Some(place), None) => Ok(place),
                    (Some(one), Some(other)) => Err(Error::new(format!(
                        "stages {one} and {other} of {entity} are both `{name}`, so give a position"
                    ))),
                    (None, _) => Err(Error::unknown(
                        "stage",
                        name,
                        stages.iter().map(|stage| self.types.label(*stage)),
                    )),
                }
            }
        }
        .at("stage")
    }

    fn tune(&mut self, id: EntityId, tweak: Tweak) -> Result<()> {
        let mapping = self.places_of(&self.rigs[id]);
        if mapping.changes_nothing() {
            self.edit().tune(id, tweak)?;
        } else {
            let declared = &self.types.declaration(tweak.instance_in(&self.rigs[id])).props;
            let mut moved: SmallVec<[_; 1]> =
                tweak.props.iter().map(|&(name, value)| (name, value.clone())).collect();
            moved.iter_mut().for_each(|(name, value)| places::shift_prop(declared, name, value, &mapping));
            let moved: SmallVec<[_; 1]> = moved.iter().map(|(name, value)| (*name, value)).collect();
            self.edit().tune(id, Tweak { props: &moved, ..tweak })?;
        }
        if tweak.props.iter().any(|(name, value)| limits::may_cross(name, value)) {
            self.slips.note_limits(id);
        }
        self.journal.accept(|| {
            let [props, lens] = [tweak.props, tweak.lens]
                .map(|keys| keys.iter().map(|&(name, value)| (name, value.clone())).collect());
            let (camera, stage) = (self.rigs.name(id).as_ref().into(), tweak.stage.map(StageParam::Index));
            Command::SetProps { camera, stage, props, enabled: tweak.enabled, lens }
        })
    }
}
