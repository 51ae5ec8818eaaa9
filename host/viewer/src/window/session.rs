//! The game as the window plays it: who has the keys, whether time passes, and what is on screen.

use super::spectator::Spectator;
use crate::world::{Eye, Frustum, Guides, Moment};
use crate::{Autopilot, Notices, autopilot};
use camkit::{Host, InputChange, View};
use eframe::egui;
use serde_json::Value;

/// The time that a single step passes.
const SINGLE_STEP: f64 = 1.0 / 60.0;

pub struct Session<'a> {
    pub host: &'a mut Host,
    /// The channel that the keys and mouse drive.
    pub player: u32,
    pub paused: bool,
    pub shows_guides: bool,
    pub shows_lines: bool,
    /// Whether those whom nobody plays move by themselves.
    pub uses_autopilot: bool,
    /// The time that the last step passed.
    pub dt: f64,
    /// Why the last call from the window was refused.
    pub refusal: Option<String>,
    pub notices: Notices,
    spectator: Option<Spectator>,
    /// Where the standby cameras would be, while the fly camera is out.
    standby: Vec<Value>,
    autopilot: Autopilot,
    single_step: bool,
}

impl<'a> Session<'a> {
    pub fn new(host: &'a mut Host, notices: Notices) -> Self {
        Self {
            host,
            player: 0,
            paused: false,
            shows_guides: true,
            shows_lines: true,
            uses_autopilot: true,
            dt: 0.0,
            refusal: None,
            notices,
            spectator: None,
            standby: Vec::new(),
            autopilot: Autopilot::default(),
            single_step: false,
        }
    }

    /// Makes a call, and keeps any refusal to show.
    pub fn call<T>(&mut self, call: impl FnOnce(&mut Host) -> camkit::Result<T>) -> Option<T> {
        let outcome = call(self.host);
        self.refusal = outcome.as_ref().err().map(ToString::to_string);
        outcome.ok()
    }

    /// Changes a camera's props or lens.
    pub fn tune(&mut self, camera: &str, props: &Value, lens: &Value) {
        let paused = self.paused;
        self.call(|host| {
            host.set_props_and_lens(camera, props, lens)?;
            // A camera glides to a new setting, and in a pause it would never get there.
            if paused { host.settle_camera(camera) } else { Ok(()) }
        });
    }

    pub fn step(&mut self, elapsed: f64) {
        self.dt = match (self.paused, std::mem::take(&mut self.single_step)) {
            (false, _) => elapsed,
            (true, true) => SINGLE_STEP,
            (true, false) => 0.0,
        };
        if self.uses_autopilot {
            self.autopilot.drive(self.host, Some(self.player));
        }
        self.host.set_debug_drawing(self.shows_lines);
        // Only a `dt` out of range is refused, and this one is in range.
        self.host.step_real(self.dt, elapsed, None).ok();
        if let Some(spectator) = &mut self.spectator {
            spectator.step(elapsed);
            self.standby = self.host.preview_standby_cameras();
        }
        if let Some(first) =
            self.host.frame().views.iter().find_map(|view| view.channel).filter(|_| self.view().is_none())
        {
            self.choose_player(first);
        }
    }

    /// The player's view.
    pub fn view(&self) -> Option<&View> {
        self.host.frame().views.iter().find(|view| view.channel == Some(self.player))
    }

    /// Sends input to the fly camera, or else to the player's channel.
    pub fn send(&mut self, change: &InputChange) {
        match &mut self.spectator {
            Some(spectator) => spectator.send(change),
            // The channel may have just been edited away, and the next step then finds another.
            None => drop(self.host.set_input(self.player, change)),
        }
    }

    /// Whom the input goes to: a channel, or with `None` the fly camera.
    pub fn listener(&self) -> Option<u32> {
        self.spectator.is_none().then_some(self.player)
    }

    /// Releases all that a channel holds, and leaves it to the autopilot.
    fn let_go(&mut self, channel: u32) {
        self.host
            .set_input(
                channel,
                &InputChange::default().movement(0.0, 0.0).look_rate(0.0, 0.0).buttons([""; 0]),
            )
            .ok();
        self.autopilot.take_back(self.host, channel);
    }

    pub fn choose_player(&mut self, channel: u32) {
        if self.host.frame().views.iter().any(|view| view.channel == Some(channel)) {
            self.let_go(self.player);
            self.player = channel;
        }
    }

    pub fn single_step(&mut self) {
        (self.paused, self.single_step) = (true, true);
    }

    pub fn restart(&mut self) {
        let explained = self.host.explain(self.player).unwrap_or_default();
        if let Some(target) = explained["target"].as_str() {
            autopilot::restart(self.host, target);
        }
    }

    /// Turns the autopilot on or off. If it is on and a tool has taken channels from it, it takes those back instead.
    pub fn toggle_autopilot(&mut self) {
        let channels = autopilot::seats(self.host).map(|(channel, _)| channel);
        let others: Vec<_> = channels.filter(|channel| *channel != self.player).collect();
        self.uses_autopilot = !self.uses_autopilot
            || others.iter().any(|channel| self.autopilot.has_yielded(self.host, *channel));
        others.into_iter().for_each(|channel| self.let_go(channel));
    }

    pub fn is_flying(&self) -> bool {
        self.spectator.is_some()
    }

    pub fn toggle_fly(&mut self) {
        self.let_go(self.player);
        self.spectator =
            if self.is_flying() { None } else { Spectator::behind(self.view().map(Eye::from)).ok() };
    }

    /// The type that is picked on the player's channel.
    pub fn pick(&self) -> Option<&str> {
        let view = self.view()?;
        view.camera_type
            .as_deref()
            .filter(|_| view.camera.as_ref().is_some_and(|camera| camera.ends_with("/pick")))
    }

    pub fn set_pick(&mut self, camera_type: Option<&str>) {
        let player = self.player;
        self.call(|host| match camera_type {
            Some(name) => host.pick_camera(player, name, &Value::Null),
            None => host.release_pick(player),
        });
    }

    /// Picks the next type in the list, and after the last releases the pick.
    pub fn cycle_pick(&mut self) {
        let types = self.host.list_cameras();
        let next = types
            .iter()
            .position(|listed| Some(listed.name.as_str()) == self.pick())
            .map_or(0, |index| index + 1);
        self.set_pick(types.get(next).map(|listed| listed.name.as_str()));
    }

    pub fn set_screen(&mut self, pixels: egui::Vec2) {
        // A window with no area keeps its last size.
        self.host.set_screen(pixels.x.into(), pixels.y.into()).ok();
    }

    pub fn moment(&self) -> Moment {
        let moment = Moment::of(&self.host.describe_scene(), self.shows_guides).unwrap_or_default();
        let moment = Moment { lines: self.host.debug_lines(), ..moment };
        let Some(spectator) = &self.spectator else { return moment };
        let dump = self.host.dump();
        let entities = dump["entities"].as_array().map_or(&[][..], Vec::as_slice);
        let enabled = entities.iter().filter(|entity| entity["enabled"] == true);
        let confiners = enabled.flat_map(|camera| Guides::of(camera).confiners).collect();
        let guides = Guides { confiners, ..Guides::default() };
        let eyes = spectator.eyes().into_iter().map(|eye| Eye { guides: guides.clone(), ..eye }).collect();
        Moment { eyes, frusta: self.frusta(entities), ..moment }
    }

    /// Every enabled camera, and every view that is between two.
    fn frusta(&self, entities: &[Value]) -> Vec<Frustum> {
        let cameras =
            entities.iter().filter(|entity| entity["live"] == true).chain(&self.standby).filter_map(
                |camera| {
                    Some(Frustum {
                        name: camera["entity"].as_str()?.to_owned(),
                        position: serde_json::from_value(camera["position"].clone()).ok()?,
                        rotation: serde_json::from_value(camera["rotation"].clone()).ok()?,
                        zoom: serde_json::from_value(camera["lens"].clone()).ok()?,
                        aspect: camera["aspect"].as_f64()?,
                        live: camera["live"] == true,
                    })
                },
            );
        let blends = self.host.frame().views.iter().filter(|view| view.blending).map(|view| {
            let Eye { position, rotation, zoom, .. } = view.into();
            Frustum { name: view.core.to_string(), position, rotation, zoom, aspect: view.aspect, live: true }
        });
        cameras.chain(blends).collect()
    }
}
