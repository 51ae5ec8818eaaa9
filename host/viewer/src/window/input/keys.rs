//! Keys and mouse, and what the pads add to them.

use super::devices::Devices;
use super::pads::Pads;
use crate::window::held::Held;
use crate::window::history::History;
use crate::window::session::Session;
use camkit::{CameraType, InputChange};
use eframe::egui::{self, CursorGrab, Key, Modifiers, PointerButton, Vec2, ViewportCommand};
use glam::DVec2;
use std::collections::BTreeMap;

/// What the help shows.
pub const HELP: [(&str, &str); 21] = [
    ("W A S D", "Move; on a sled, push, steer and brake"),
    ("Drag, or arrow keys", "Look around"),
    ("Wheel", "Zoom"),
    ("Shift", "Sprint, or fly faster"),
    ("Space", "Jump, if the walker has gravity"),
    ("Click, then right button", "With a shooter camera: capture the mouse, and aim. Esc lets go."),
    ("1 to 9", "Play as that player"),
    ("C", "Pick the next camera type"),
    ("F", "Fly free and see the cameras; E and Q rise and sink"),
    ("T", "In flight, put the player where you look"),
    ("P, N, B", "Pause; one frame on; one frame back"),
    ("Comma, full stop, End", "Scrub back; scrub on; return to the present"),
    ("Minus, equals", "Slower; faster"),
    ("R", "Start everything again"),
    ("O", "Autopilot on or off, or take players back from a tool"),
    ("G", "Guides: compose's zones, rails, confiners, zones and tugs"),
    ("L", "Kits' debug lines and points"),
    ("I", "The inspector"),
    ("Ctrl with Z, Y, S", "Undo; redo; save"),
    ("Gamepad", "Sticks move and look. The inspector lists its buttons."),
    ("H", "This help"),
];

/// The seconds that one press scrubs by.
const SCRUB: f64 = 0.25;
const REPEATING_KEYS: [Key; 6] = [Key::N, Key::B, Key::Comma, Key::Period, Key::Z, Key::Y];
/// Degrees that the view turns for each point that the mouse moves.
const MOUSE_SENSITIVITY: f32 = 0.15;
/// Degrees a second that an arrow key turns it.
const KEY_LOOK_RATE: f64 = 120.0;
/// Points of scrolling in a notch of the wheel.
const NOTCH: f32 = 40.0;
const PLAYER_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// How often each raw move of a captured mouse arrives. An X server sends it once for the grab, and once more for
/// winit's subscription on the root window.
fn raw_motion_copies() -> f32 {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_x11 = cfg!(target_os = "linux") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
    if is_x11 { 2.0 } else { 1.0 }
}

pub struct Controls {
    pub shows_help: bool,
    pub shows_inspector: bool,
    pub captured: bool,
    pub pads: Pads,
    /// Or why there are none.
    pub devices: Result<Devices, String>,
    /// The mouse's movement and scrolling over the views, since the last step.
    dragged: Vec2,
    scrolled: f32,
    /// S went down to save. It moves nobody until it is pressed anew, even if Ctrl comes up first.
    is_saving: bool,
}

impl Controls {
    pub fn new() -> Self {
        let (shows_help, shows_inspector, captured, pads, dragged, scrolled, is_saving) = Default::default();
        Self {
            shows_help,
            shows_inspector,
            captured,
            pads,
            devices: Devices::open(),
            dragged,
            scrolled,
            is_saving,
        }
    }

    /// Whether the player's camera is one that is aimed with a captured mouse.
    pub fn wants_capture(session: &Session) -> bool {
        let is_shooter =
            session.view().and_then(|view| view.camera_type.as_deref()) == Some(CameraType::Shooter.name());
        is_shooter && !session.is_flying() && !session.paused && !session.game.timeline.is_recording()
    }

    /// Notes what the mouse does over the views.
    pub fn point(&mut self, views: &egui::Response, session: &Session) {
        let (motion, scroll, leaves) = views.ctx.input(|input| {
            let motion =
                input.pointer.motion().map_or(input.pointer.delta(), |raw| raw / raw_motion_copies());
            (motion, input.smooth_scroll_delta().y, input.key_pressed(Key::Escape) || !input.focused)
        });
        self.dragged += if self.captured { motion } else { views.drag_delta() };
        self.scrolled += if self.captured || views.hovered() { scroll } else { 0.0 };

        let captures = (self.captured || views.clicked()) && !leaves && Self::wants_capture(session);
        if std::mem::replace(&mut self.captured, captures) != captures {
            // macOS can only lock the pointer, and X11 can only confine it.
            let grab = if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
            views.ctx.send_viewport_cmd(ViewportCommand::CursorGrab(if captures {
                grab
            } else {
                CursorGrab::None
            }));
        }
        if captures {
            views.ctx.set_cursor_icon(egui::CursorIcon::None);
        }
    }

    /// Acts on the keys and buttons that have been pressed, and sends each player's input.
    pub fn read(&mut self, context: &egui::Context, session: &mut Session, elapsed: f64) {
        self.devices.iter_mut().for_each(|devices| devices.poll(&mut self.pads));
        let mut presses = Vec::from_iter(self.pads.presses.drain(..).map(|key| (key, Modifiers::NONE)));
        let mut keyboard = Held::default();
        if !context.text_edit_focused() {
            context.input(|input| {
                presses.extend(input.events.iter().filter_map(press_in));
                keyboard = self.held_in(input);
            });
        }
        presses.into_iter().for_each(|(key, modifiers)| self.press(key, modifiers, session));

        let mut held = BTreeMap::from([(session.player, keyboard)]);
        for (channel, pad, zoom) in self.pads.read() {
            held.entry(channel).or_default().add(pad);
            if zoom != 0.0 {
                session.send(channel, &InputChange::default().zoom(zoom * elapsed));
            }
        }
        session.hold(held);
        let (look, zoom) = (
            std::mem::take(&mut self.dragged) * MOUSE_SENSITIVITY,
            std::mem::take(&mut self.scrolled) / NOTCH,
        );
        if look != Vec2::ZERO || zoom != 0.0 {
            session.send(
                session.player,
                &InputChange::default().look(look.x.into(), (-look.y).into()).zoom(zoom.into()),
            );
        }
    }

    fn held_in(&mut self, input: &egui::InputState) -> Held {
        let saves =
            |event: &_| matches!(event, egui::Event::Key { key: Key::S, modifiers, .. } if modifiers.command);
        self.is_saving = input.key_down(Key::S) && (self.is_saving || input.events.iter().any(saves));
        let down =
            |key| !input.modifiers.command && input.key_down(key) && !(key == Key::S && self.is_saving);
        let axis = |less, more| f64::from(down(more)) - f64::from(down(less));
        let hurries = input.modifiers.shift && !input.modifiers.command;
        let buttons = [
            ("sprint", hurries),
            ("boost", hurries),
            ("aim", self.captured && input.pointer.button_down(PointerButton::Secondary)),
            ("jump", down(Key::Space)),
            ("up", down(Key::E)),
            ("down", down(Key::Q)),
        ];
        Held {
            movement: DVec2::new(axis(Key::A, Key::D), axis(Key::S, Key::W)),
            look_rate: DVec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowDown, Key::ArrowUp))
                * KEY_LOOK_RATE,
            buttons: buttons.into_iter().filter(|(_, is_down)| *is_down).map(|(name, _)| name).collect(),
        }
    }

    fn press(&mut self, key: Key, modifiers: Modifiers, session: &mut Session) {
        let now = session.game.timeline.goal();
        match key {
            Key::Z if modifiers.command && !modifiers.shift => session.edit(History::undo),
            Key::Z | Key::Y if modifiers.command => session.edit(History::redo),
            Key::S if modifiers.command => session.save(),
            _ if modifiers.command => {}
            Key::H | Key::F1 => self.shows_help ^= true,
            Key::Escape => (self.shows_help, session.refusal) = (false, None),
            Key::I => self.shows_inspector ^= true,
            Key::G => session.shows_guides ^= true,
            Key::L => session.shows_lines ^= true,
            Key::C => session.cycle_pick(),
            Key::F => session.toggle_fly(),
            Key::T => session.place_player(),
            Key::P => session.toggle_pause(),
            Key::N | Key::B => session.single_step(key == Key::N),
            Key::Comma => session.scrub_to(now - SCRUB),
            Key::Period => session.scrub_to(now + SCRUB),
            Key::End => session.game.timeline.set_goal(f64::INFINITY),
            Key::Minus | Key::Equals | Key::Plus => session.change_speed(key != Key::Minus),
            Key::R => session.restart(),
            Key::O => session.toggle_autopilot(),
            _ => (0..)
                .zip(PLAYER_KEYS)
                .filter(|(_, number)| *number == key)
                .for_each(|(channel, _)| session.choose_player(channel)),
        }
    }
}

fn press_in(event: &egui::Event) -> Option<(Key, Modifiers)> {
    let &egui::Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
    (!repeat || REPEATING_KEYS.contains(&key)).then_some((key, modifiers))
}
