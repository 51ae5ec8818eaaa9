//! The calls that say what a view draws in place of its winner, and where on the screen.

use super::command::Command;
use super::manager::Manager;
use super::params::viewer_params;
use super::values::PropValue;
use crate::base::json::{self, Table};
use crate::base::{At, ErrorKind, Result, check_numbers, ensure};
use crate::config::CameraDef;
use crate::director::Viewer;
use crate::rigs::EntityId;
use crate::types::places;
use camkit_api::driver::Role;
use serde_json::{Value, json};
use std::ops::RangeBounds;

impl Manager {
    /// Has a core draw any camera, while arbitration goes on underneath. It blends as the table says.
    pub fn dispatch<'a>(&mut self, to: impl Into<Viewer<'a>>, camera: &str) -> Result<()> {
        let to = to.into();
        let (core, id) = (self.find_core(to)?, self.rigs.find_camera(camera)?);
        ensure!(self.rigs[id].def.enabled, WrongState, "{camera} is disabled")?;
        let is_ready = self.types.is_ready(self.rigs[id].instance);
        ensure!(is_ready, WrongState, "{camera} is on the bench: its type is not available")?;
        self.director.overrides.dispatch(core, id);
        self.journal.accept(|| {
            viewer_params(to, |channel, core| Command::Dispatch { channel, core, camera: camera.into() })
        })
    }

    /// Ends a core's dispatch, if it has one.
    pub fn release_dispatch<'a>(&mut self, from: impl Into<Viewer<'a>>) -> Result<()> {
        let from = from.into();
        self.core_of(from)?.into_iter().for_each(|core| self.director.overrides.release(core));
        self.journal
            .accept(|| viewer_params(from, |channel, core| Command::ReleaseDispatch { channel, core }))
    }

    /// Cuts a channel to a new camera of any type, for a look. `props` is a JSON object, or null.
    pub fn pick_camera(&mut self, channel: u32, camera_type: impl AsRef<str>, props: &Value) -> Result<()> {
        self.find_core(Viewer::Channel(channel))?;
        let name = camera_type.as_ref();
        let mut keys = json!({ "type": name, "props": props });
        places::shift_camera(self.types.catalog(), &mut keys, name, false, &self.places_in());
        let table = json::read::<Option<Table>>(&keys["props"]).at("props")?;
        let def = CameraDef {
            type_name: name.to_owned(),
            props: table.unwrap_or_default().into(),
            ..CameraDef::default()
        };
        self.rigs.config().fit_camera(&def, self.types.catalog())?;
        let kind = self.types.catalog().find(Role::Camera, name)?;
        // A pick whose props have benched its type can be given others.
        let last = self.director.overrides.any_pick_of(channel).and_then(|id| self.rigs.camera(id));
        let retries = last.is_some_and(|last| {
            self.types.type_of(last.instance) == kind && self.types.may_be_mended(last.instance)
        });
        ensure!(
            self.types.is_available(kind) || retries,
            WrongState,
            "`{name}` is on the bench: its kit was removed or has faulted"
        )?;

        self.end_picks(channel..=channel);
        let pick = self.edit().add_pick(channel, def);
        self.slips.note_limits(pick);
        self.director.overrides.set_pick(channel, pick);
        self.journal.accept(|| Command::PickCamera {
            r#type: Some(name.into()),
            channel: channel.into(),
            props: props.clone(),
        })
    }

    /// Like [`pick_camera`](Self::pick_camera), with no JSON.
    pub fn pick_camera_with(
        &mut self,
        channel: u32,
        camera_type: impl AsRef<str>,
        props: &[(&str, PropValue)],
    ) -> Result<()> {
        self.pick_camera(channel, camera_type, &PropValue::table(props).0.at("props")?)
    }

    /// Cuts a channel back from its pick, if it has one.
    pub fn release_pick(&mut self, channel: u32) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        self.end_picks(channel..=channel);
        self.journal.accept(|| Command::PickCamera {
            r#type: None,
            channel: channel.into(),
            props: Value::Null,
        })
    }

    /// Makes a channel's view, or a free core's, the main one.
    pub fn set_main_view<'a>(&mut self, viewer: impl Into<Viewer<'a>>) -> Result<()> {
        let viewer = viewer.into();
        self.events.extend(self.director.set_main_view(viewer, self.find_core(viewer)?, &self.rigs));
        self.journal.accept(|| viewer_params(viewer, |channel, core| Command::SetMainView { channel, core }))
    }

    /// Sets the screen's size in pixels, from which each view's aspect follows.
    #[inline]
    pub fn set_screen(&mut self, width: f64, height: f64) -> Result<()> {
        check_numbers(&[width, height])?;
        ensure!(
            width >= 1.0 && height >= 1.0,
            OutOfRange,
            "a screen's width and height must each be 1 or more"
        )?;
        self.director.set_screen([width, height]);
        self.journal.accept(|| Command::SetScreen { width: Some(width), height: Some(height) })
    }

    pub(super) fn end_picks(&mut self, channels: impl RangeBounds<u32>) {
        let picks = self.director.overrides.take_picks(channels, |_| true);
        picks.into_iter().for_each(|pick| self.edit().remove_camera(pick));
    }

    /// A channel may have none.
    fn core_of(&self, viewer: Viewer) -> Result<Option<EntityId>> {
        match viewer {
            Viewer::Channel(channel) => {
                self.rigs.config().check_channel(channel).map(|()| self.rigs.core_of(channel))
            }
            Viewer::Core(name) => self.rigs.find_core(name).map(Some),
        }
    }

    fn find_core(&self, viewer: Viewer) -> Result<EntityId> {
        let channel = if let Viewer::Channel(channel) = viewer { channel } else { 0 };
        let refuse =
            || ErrorKind::WrongState.because(format!("channel {channel} has no core, so it has no view"));
        self.core_of(viewer)?.ok_or_else(refuse)
    }
}
