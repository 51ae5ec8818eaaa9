//! What each player's gamepad comes to, whatever reports it.

#![cfg_attr(not(feature = "gamepad"), allow(dead_code))]

use crate::window::held::Held;
use eframe::egui::Key;
use glam::DVec2;
use std::collections::BTreeMap;

/// How the sticks feel.
#[derive(Clone, Copy)]
pub struct Sticks {
    /// A stick does nothing within this share of its reach, and all that it can from `full` on.
    pub dead_zone: f64,
    pub full: f64,
    /// The power to which the look stick is raised. Above 1, small moves are finer.
    pub response: f64,
    /// Degrees a second, at full tilt.
    pub look_rate: f64,
    pub inverts_look: bool,
}

impl Default for Sticks {
    fn default() -> Self {
        Self { dead_zone: 0.15, full: 0.95, response: 2.0, look_rate: 180.0, inverts_look: false }
    }
}

impl Sticks {
    /// The zones are round, so a stick keeps its direction and does not catch on an axis.
    fn shape(&self, stick: DVec2, power: f64) -> DVec2 {
        let tilt = ((stick.length() - self.dead_zone) / (self.full - self.dead_zone)).clamp(0.0, 1.0);
        stick.normalize_or_zero() * tilt.powf(power)
    }
}

/// What a pad's button does.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// Holds these of the game's buttons.
    Holds(&'static [&'static str]),
    /// Zooms, at so many notches a second.
    Zooms(f64),
    /// Does what this key of the window does.
    Presses(Key),
}

#[derive(Default)]
pub struct Pad {
    /// The left stick and the right.
    pub sticks: [DVec2; 2],
    /// By the number of each button that is down.
    pub down: BTreeMap<u16, Effect>,
    /// The channel that it plays. It has none until it is used.
    channel: Option<u32>,
}

#[derive(Default)]
pub struct Pads {
    pub feel: Sticks,
    /// By the device's own number.
    pub plugged: BTreeMap<usize, Pad>,
    pub presses: Vec<Key>,
}

impl Pads {
    /// Each channel that a pad plays, with what that holds and its rate of zoom. One that has just been picked up takes
    /// the lowest channel that no other has, and keeps it for as long as it is plugged in.
    pub fn read(&mut self) -> Vec<(u32, Held, f64)> {
        let mut taken = Vec::from_iter(self.plugged.values().filter_map(|pad| pad.channel));
        let read = |pad: &mut Pad| {
            let (held, zoom) = pad.read(&self.feel);
            if pad.channel.is_none() && !(held.is_idle() && pad.down.is_empty()) {
                pad.channel = (0..).find(|channel| !taken.contains(channel));
                taken.extend(pad.channel);
            }
            Some((pad.channel?, held, zoom))
        };
        self.plugged.values_mut().filter_map(read).collect()
    }
}

impl Pad {
    fn read(&self, feel: &Sticks) -> (Held, f64) {
        let upward = if feel.inverts_look { -1.0 } else { 1.0 };
        let look_rate = feel.shape(self.sticks[1], feel.response) * DVec2::new(1.0, upward) * feel.look_rate;
        let (mut held, mut zoom) =
            (Held { movement: feel.shape(self.sticks[0], 1.0), look_rate, ..Held::default() }, 0.0);
        for effect in self.down.values() {
            match effect {
                Effect::Holds(buttons) => held.buttons.extend(*buttons),
                Effect::Zooms(rate) => zoom += rate,
                Effect::Presses(_) => {}
            }
        }
        (held, zoom)
    }
}
