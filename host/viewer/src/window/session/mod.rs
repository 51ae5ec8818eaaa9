//! The game as the window plays it: who has the controls, and whether time passes.

use super::game::Game;
use super::held::Held;
use super::history::History;
use super::spectator::Spectator;
use super::time::settle_views;
use crate::{Autopilot, Notices, autopilot};
use camkit::{Host, InputChange, Transform, View};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The time that a single step passes.
const SINGLE_STEP: f64 = 1.0 / 60.0;
/// The paces that time can go at.
pub const SPEEDS: [f64; 5] = [0.05, 0.1, 0.25, 0.5, 1.0];

pub struct Session<'a> {
    pub game: Game<'a>,
    /// Another that keeps the same time, to compare with.
    pub beside: Option<Game<'a>>,
    /// The channel that the keys and mouse drive.
    pub player: u32,
    pub paused: bool,
    pub speed: f64,
    pub shows_guides: bool,
    pub shows_lines: bool,
    /// Whether those whom nobody plays move by themselves.
    pub uses_autopilot: bool,
    /// Why the last call from the window was refused.
    pub refusal: Option<String>,
    pub notices: Notices,
    pub history: History,
    pub spectator: Option<Spectator>,
    /// Whether the config is one from files, and not a recording's own.
    pub can_edit: bool,
    /// A snapshot from before the first step.
    start: Option<camkit::Result<Vec<u8>>>,
    /// What each channel that a person plays was last sent. Only changes are, so a tool's input on the same one stands.
    sent: BTreeMap<u32, Held>,
    autopilot: Autopilot,
    single_step: bool,
}

impl<'a> Session<'a> {
    pub fn new(game: Game<'a>, notices: Notices) -> Self {
        Self {
            start: (!game.timeline.is_recording()).then(|| game.host.save_state()),
            game,
            beside: None,
            player: 0,
            paused: false,
            speed: 1.0,
            shows_guides: true,
            shows_lines: true,
            uses_autopilot: true,
            refusal: None,
            notices,
            history: History::default(),
            spectator: None,
            can_edit: true,
            sent: BTreeMap::new(),
            autopilot: Autopilot::default(),
            single_step: false,
        }
    }

    pub fn host(&self) -> &Host {
        self.game.host
    }

    /// From left to right.
    pub fn games(&self) -> impl Iterator<Item = &Game<'a>> {
        self.beside.iter().chain([&self.game])
    }

    /// The player's view.
    pub fn view(&self) -> Option<&View> {
        self.host().frame().views.iter().find(|view| view.channel == Some(self.player))
    }

    /// Keeps any refusal to show.
    fn note<T>(&mut self, outcome: camkit::Result<T>) -> Option<T> {
        self.refusal = outcome.as_ref().err().map(ToString::to_string);
        outcome.ok()
    }

    /// Makes a call, unless a recording makes them all.
    pub fn call<T>(&mut self, call: impl FnOnce(&mut Host) -> camkit::Result<T>) -> Option<T> {
        if self.game.timeline.is_recording() {
            self.refusal =
                Some("a recording plays as it was made, and only its config can change".to_owned());
            return None;
        }
        let outcome = call(self.game.host);
        self.note(outcome)
    }

    /// Changes the config, or its history.
    pub fn edit(&mut self, edit: impl FnOnce(&mut History, &mut Host) -> camkit::Result<()>) {
        if !self.can_edit {
            return self.refusal =
                Some("this is the recording's own config; name one to edit with `--config`".to_owned());
        }
        let outcome = edit(&mut self.history, self.game.host);
        self.note(outcome);
        self.settle();
    }

    /// In a pause, a camera would never get to a new setting.
    pub fn settle(&mut self) {
        if self.paused && self.game.timeline.is_live() {
            settle_views(self.game.host);
        }
    }

    pub fn has_unsaved_edits(&self) -> bool {
        !Arc::ptr_eq(self.host().document(), self.host().saved_document())
    }

    pub fn save(&mut self) {
        let outcome = self.game.host.save_edits();
        for file in self.note(outcome).into_iter().flatten() {
            tracing::info!("Saved {}", camkit::one_line(file.display()));
        }
    }

    /// Lets `elapsed` real seconds pass.
    pub fn step(&mut self, elapsed: f64) {
        let dt = match (self.paused, std::mem::take(&mut self.single_step)) {
            (false, _) => elapsed * self.speed,
            (true, true) => SINGLE_STEP,
            (true, false) => 0.0,
        };
        self.game.host.set_debug_drawing(self.shows_lines);
        self.game.timeline.speeds.follow(self.player);
        let outcome =
            if self.game.timeline.is_live() { self.play_on(dt, elapsed) } else { self.play_again(dt) };
        if outcome.is_err() {
            self.paused = true;
            self.note(outcome);
        }
        if let Some(spectator) = &mut self.spectator {
            spectator.step(elapsed, self.game.host);
        }
        let first = self.host().frame().views.iter().find_map(|view| view.channel);
        first.filter(|_| self.view().is_none()).into_iter().for_each(|first| self.choose_player(first));
    }

    fn play_on(&mut self, dt: f64, real_dt: f64) -> camkit::Result<()> {
        let Game { host, timeline, .. } = &mut self.game;
        if self.uses_autopilot && dt > 0.0 {
            self.autopilot.drive(host, Some(self.player));
        }
        timeline.step(host, dt, real_dt)
    }

    fn play_again(&mut self, dt: f64) -> camkit::Result<()> {
        let Game { host, timeline, .. } = &mut self.game;
        host.attend();
        if !timeline.yield_to_calls(host)? {
            timeline.set_goal(timeline.goal() + dt);
            timeline.catch_up(host)?;
        }
        if let Some(beside) = &mut self.beside {
            beside.host.attend();
            beside.host.set_debug_drawing(self.shows_lines);
            beside.timeline.set_goal(timeline.goal());
            beside.timeline.catch_up(beside.host)?;
        }
        self.paused |= timeline.is_recording() && timeline.goal() >= *timeline.span().end();
        if timeline.is_live() {
            self.resume();
        }
        Ok(())
    }

    /// After a jump in time, each channel holds what it did then. People's are sent again, and the rest are the autopilot's.
    fn resume(&mut self) {
        for channel in std::mem::take(&mut self.sent).into_keys() {
            self.game.host.set_input(channel, &Held::default().as_change()).ok();
        }
        self.autopilot = Autopilot::resuming(self.game.host);
    }

    /// Pauses at a time.
    pub fn scrub_to(&mut self, time: f64) {
        self.paused = true;
        self.game.timeline.set_goal(time);
    }

    pub fn toggle_pause(&mut self) {
        let timeline = &mut self.game.timeline;
        if self.paused && timeline.is_recording() && timeline.goal() >= *timeline.span().end() {
            timeline.set_goal(0.0);
        }
        self.paused ^= true;
    }

    /// Pauses at the next frame, or at the one before.
    pub fn single_step(&mut self, is_forward: bool) {
        (self.paused, self.single_step) = (true, is_forward && self.game.timeline.is_live());
        self.game.timeline.nudge(is_forward);
    }

    pub fn change_speed(&mut self, is_faster: bool) {
        let slower = SPEEDS.into_iter().rfind(|speed| *speed < self.speed);
        let faster = SPEEDS.into_iter().find(|speed| *speed > self.speed);
        self.speed = if is_faster { faster } else { slower }.unwrap_or(self.speed);
    }

    /// Puts the whole game back to its start, under the config that it has now.
    pub fn restart(&mut self) {
        let Some(start) = self.start.clone() else { return self.game.timeline.set_goal(0.0) };
        if self.call(|host| host.load_state(&start?)).is_some() {
            self.game.timeline.restore_screen(self.game.host);
            self.resume();
        }
    }

    /// Takes what each channel's person holds. The player's goes to the fly camera, while that is out.
    pub fn hold(&mut self, mut held: BTreeMap<u32, Held>) {
        if let Some((spectator, own)) = self.spectator.as_mut().zip(held.get_mut(&self.player)) {
            spectator.send(&std::mem::take(own).as_change());
        }
        if !self.takes_input(held.values().any(|held| !held.is_idle())) {
            return;
        }
        let gone = Vec::from_iter(self.sent.keys().copied().filter(|channel| !held.contains_key(channel)));
        gone.into_iter().for_each(|channel| self.let_go(channel));
        for (channel, held) in held.iter().filter(|(channel, held)| self.sent.get(channel) != Some(held)) {
            // A pad may have no channel, or its channel may have just been edited away.
            self.game.host.set_input(*channel, &held.as_change()).ok();
        }
        self.sent = held;
    }

    /// Sends a look or a zoom. In a pause it would otherwise land all at once when that ends.
    pub fn send(&mut self, channel: u32, change: &InputChange) {
        let is_heard = !self.paused && self.takes_input(true);
        match self.spectator.as_mut().filter(|_| channel == self.player) {
            Some(spectator) => spectator.send(change),
            None if is_heard => drop(self.game.host.set_input(channel, change)),
            None => {}
        }
    }

    /// While the past plays, only someone who does something takes over from it.
    fn takes_input(&self, is_active: bool) -> bool {
        let timeline = &self.game.timeline;
        timeline.is_live() || (is_active && !self.paused && !timeline.is_recording())
    }

    /// Releases all that a channel holds, and leaves it to the autopilot.
    fn let_go(&mut self, channel: u32) {
        self.game.host.set_input(channel, &Held::default().as_change()).ok();
        self.autopilot.take_back(self.game.host, channel);
    }

    pub fn choose_player(&mut self, channel: u32) {
        if self.host().frame().views.iter().any(|view| view.channel == Some(channel)) {
            self.player = channel;
        }
    }

    /// Turns the autopilot on or off. If it is on and a tool has taken channels from it, it takes those back instead.
    pub fn toggle_autopilot(&mut self) {
        let channels = autopilot::seats(self.host()).map(|(channel, _)| channel);
        let others = Vec::from_iter(
            channels.filter(|channel| !self.sent.contains_key(channel) && self.takes_input(false)),
        );
        self.uses_autopilot = !self.uses_autopilot
            || others.iter().any(|channel| self.autopilot.has_yielded(self.host(), *channel));
        others.into_iter().for_each(|channel| self.let_go(channel));
    }

    pub fn is_flying(&self) -> bool {
        self.spectator.is_some()
    }

    pub fn toggle_fly(&mut self) {
        let view = self.view().map(|view| (&self.host().view_in_config(view)).into());
        self.spectator = if self.is_flying() { None } else { Spectator::behind(view).ok() };
    }

    /// Warps the player to the collider in the middle of the fly camera's view, and goes back to them.
    pub fn place_player(&mut self) {
        let Some(place) = self.spectator.as_ref().and_then(|spectator| spectator.aim(self.host())) else {
            return self.refusal =
                Some("fly with F, and look at the floor where the player should stand".to_owned());
        };
        let target = self.host().explain(self.player).unwrap_or_default()["target"].take();
        let place = Transform::at(place - glam::DVec3::from(self.host().origin()));
        if self.call(|host| host.warp_target(target.as_str().unwrap_or_default(), place)).is_some() {
            self.spectator = None;
        }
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
        let types = self.host().list_cameras();
        let next = types
            .iter()
            .position(|listed| Some(listed.name.as_str()) == self.pick())
            .map_or(0, |index| index + 1);
        self.set_pick(types.get(next).map(|listed| listed.name.as_str()));
    }
}

#[cfg(test)]
mod tests;
