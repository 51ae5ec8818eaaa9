//! Which camera each core draws: a pick, else a dispatch, else its channel's winner.

use super::Manager;
use crate::base::json::{self, Table};
use crate::base::names::PICK;
use crate::base::{At, ensure};
use crate::blend::{Finish, Mix};
use crate::camera::{Origin, Shot};
use crate::config::{CameraDef, Curve};
use crate::tree::{EntityId, Mention, Stamp, channel_prefix};
use crate::{Error, Event, Result};
use camkit_api::CameraRef;
use camkit_api::driver::Role;
use serde_json::{Value, json};

/// Names a core, by the channel that it serves or as an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Viewer<'a> {
    /// The core that serves this channel.
    Channel(u32),
    /// The core of this name, like `level/monitor`.
    Core(&'a str),
}

impl Viewer<'_> {
    /// As the protocol gives it.
    pub(super) fn params(self) -> Value {
        match self {
            Self::Channel(channel) => json!({ "channel": channel }),
            Self::Core(core) => json!({ "core": core }),
        }
    }
}

impl From<u32> for Viewer<'_> {
    fn from(channel: u32) -> Self {
        Self::Channel(channel)
    }
}

impl<'a> From<&'a str> for Viewer<'a> {
    fn from(core: &'a str) -> Self {
        Self::Core(core)
    }
}

#[derive(Default)]
pub struct Core {
    /// The stamp under which it registered. A level core has none.
    pub stamp: Option<Stamp>,
    pub dispatch: Option<EntityId>,
    pub drawn: Option<EntityId>,
    pub mix: Mix,
    pub finish: Finish,
    /// The last camera that it drew, which may be gone by now.
    last: Option<Drawn>,
    /// The cameras that the running blend was announced with.
    pub announced: Option<[Mention; 2]>,
    /// How often its view has cut to another camera, and how often it has gone along with a warp.
    pub cuts: u64,
    pub warps: u64,
}

struct Drawn {
    entity: Mention,
    name: CameraRef,
    was_pick: bool,
}

impl Core {
    /// What it shows.
    pub fn shot(&self) -> Option<&Shot> {
        self.finish.shot().or(self.mix.shot())
    }

    fn cut_to(&mut self, camera: EntityId) {
        self.cuts += u64::from(self.mix.shot().is_some());
        self.mix.cut_to(Some(camera));
        self.finish = Finish::default();
    }

    /// Forgets what it drew, so that its next camera is a cut.
    pub fn go_dark(&mut self) {
        *self = Self { stamp: self.stamp, dispatch: self.dispatch, ..Self::default() };
    }
}

impl Manager {
    /// Has a core draw any camera, while arbitration goes on underneath. It blends as the table says.
    pub fn dispatch<'a>(&mut self, to: impl Into<Viewer<'a>>, camera: &str) -> Result<()> {
        let to = to.into();
        let (core, id) = (self.find_core(to)?, self.find_camera(camera)?);
        ensure!(self.cameras[id].def.enabled, "{camera} is disabled")?;
        ensure!(
            self.registry.is_ready(self.cameras[id].instance),
            "{camera} is on the bench: its type is not available"
        )?;
        self.cores[core].dispatch = Some(id);
        self.journal.note("dispatch", || {
            let mut params = to.params();
            params["camera"] = json!(camera);
            params
        });
        Ok(())
    }

    /// Ends a core's dispatch, if it has one.
    pub fn release_dispatch<'a>(&mut self, from: impl Into<Viewer<'a>>) -> Result<()> {
        let from = from.into();
        let core = match from {
            Viewer::Channel(channel) => self.check_channel(channel).map(|()| self.core_of(channel))?,
            named => Some(self.find_core(named)?),
        };
        core.into_iter().for_each(|core| self.cores[core].dispatch = None);
        self.journal.note("release_dispatch", || from.params());
        Ok(())
    }

    /// Cuts a channel to a new camera of any type, for a look. `props` is a JSON object, or null.
    pub fn pick_camera(&mut self, channel: u32, camera_type: impl AsRef<str>, props: &Value) -> Result<()> {
        self.find_core(Viewer::Channel(channel))?;
        let props = json::read::<Option<Table>>(props).at("props")?.unwrap_or_default();
        let def = CameraDef {
            type_name: camera_type.as_ref().to_owned(),
            props: props.into(),
            ..CameraDef::default()
        };
        self.config.fit_camera(&def, self.registry.catalog())?;
        let kind = self.registry.catalog().find(Role::Camera, &def.type_name)?;
        ensure!(
            self.registry.is_available(kind),
            "`{}` is on the bench: its kit was removed or has faulted",
            def.type_name
        )?;

        self.journal
            .note("pick_camera", || json!({ "channel": channel, "type": def.type_name, "props": def.props }));
        self.drop_pick(channel);
        let pick =
            self.create_camera(&format!("{}/{PICK}", channel_prefix(channel)), None, def, Origin::Pick);
        self.cameras[pick].home = channel;
        self.channels[channel].pick = Some(pick);
        Ok(())
    }

    /// Cuts a channel back from its pick, if it has one.
    pub fn release_pick(&mut self, channel: u32) -> Result<()> {
        self.check_channel(channel)?;
        self.drop_pick(channel);
        self.journal.note("pick_camera", || json!({ "channel": channel, "type": null }));
        Ok(())
    }

    pub(super) fn find_core(&self, viewer: Viewer) -> Result<EntityId> {
        match viewer {
            Viewer::Channel(channel) => {
                self.check_channel(channel)?;
                self.core_of(channel)
                    .ok_or_else(|| Error::new(format!("channel {channel} has no core, so it has no view")))
            }
            Viewer::Core(name) => {
                let found = self.tree.lookup(name).filter(|id| self.cores.contains_key(*id));
                found.ok_or_else(|| {
                    Error::unknown("core", name, self.cores.keys().map(|id| self.tree.name(id)))
                })
            }
        }
    }

    pub(super) fn drop_pick(&mut self, channel: u32) {
        if let Some(pick) = self.channels[channel].pick.take().filter(|pick| self.cameras.contains_key(*pick))
        {
            self.despawn_camera(pick);
        }
    }

    /// Ends every dispatch of a camera that has been disabled.
    pub(super) fn release_disabled(&mut self) {
        for core in self.cores.values_mut() {
            core.dispatch.take_if(|id| self.cameras.get(*id).is_some_and(|camera| !camera.def.enabled));
        }
    }

    /// Ends every pick and dispatch.
    pub(super) fn release_all(&mut self) {
        self.cores.values_mut().for_each(|core| core.dispatch = None);
        self.channels.ids().for_each(|channel| self.drop_pick(channel));
    }

    /// A pick or a dispatch counts while its camera is there and can run.
    fn usable(&self, camera: Option<EntityId>) -> Option<EntityId> {
        camera.filter(|id| self.cameras.get(*id).is_some_and(|camera| camera.is_eligible(&self.registry)))
    }

    pub(super) fn pick_of(&self, channel: Option<u32>) -> Option<EntityId> {
        self.usable(self.channels[channel?].pick)
    }

    pub(super) fn dispatch_of(&self, core: EntityId) -> Option<EntityId> {
        self.usable(self.cores[core].dispatch)
    }

    /// Switches a core to the camera that it should draw, and lets time pass for its blends.
    pub(super) fn route(&mut self, id: EntityId, channel: Option<u32>, dt: f64) {
        let wanted = self.pick_of(channel).or(self.dispatch_of(id)).or_else(|| self.winner_of(channel?));
        if wanted != self.cores[id].drawn {
            self.switch(id, channel, wanted);
        }
        let core = &mut self.cores[id];
        core.mix.advance(dt);
        if let Some(ends) = core.announced.take_if(|_| !core.mix.is_blending()) {
            let [from, to] = ends.map(|end| self.tree.recall(&end).clone());
            self.events.push(Event::BlendFinished { channel, core: self.tree.name(id).clone(), from, to });
        }
    }

    fn switch(&mut self, id: EntityId, channel: Option<u32>, to: Option<EntityId>) {
        let core = &mut self.cores[id];
        (core.drawn, core.announced) = (to, None);
        let Some(to) = to else { return core.mix.cut_to(None) };

        let camera = &self.cameras[to];
        let (entity, is_pick) = (self.tree.mention(to), camera.origin == Origin::Pick);
        let last = core.last.replace(Drawn { entity: entity.clone(), name: camera.name, was_pick: is_pick });
        let view = core.mix.shot().map(|shot| shot.stable);
        let from = last.filter(|last| view.is_some() && !last.was_pick && !is_pick);
        let style = from
            .as_ref()
            .and_then(|from| self.config.blend(self.world.camera_name(from.name), self.tree.short_name(to)));
        let inherit = style.is_some_and(|style| style.inherit);
        // A camera that is live only for an arbiter may still inherit. One that is in a view would jump there.
        if let Some(view) = view.filter(|_| !camera.is_live() || (inherit && !self.is_shown(to))) {
            self.cameras[to].hand_over(view, inherit);
        }

        let core = &mut self.cores[id];
        let Some(from) = from else { return core.cut_to(to) };
        if !core.mix.retrace_to(to) {
            let Some(style) = style.filter(|style| style.seconds > 0.0 && style.curve != Curve::Cut) else {
                return core.cut_to(to);
            };
            core.mix.blend_to(to, style);
        }
        let [from, to] =
            core.announced.insert([from.entity, entity]).each_ref().map(|end| self.tree.recall(end).clone());
        self.events.push(Event::BlendStarted { channel, core: self.tree.name(id).clone(), from, to });
    }

    /// Whether any view draws a camera, or blends with it.
    fn is_shown(&self, camera: EntityId) -> bool {
        self.cores.values().any(|core| core.mix.cameras().any(|shown| shown == camera))
    }
}
