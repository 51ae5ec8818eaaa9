//! Keys and mouse.

use super::session::Session;
use camkit::{CameraType, InputChange};
use eframe::egui::{self, CursorGrab, Key, PointerButton, Vec2, ViewportCommand};

/// What the help shows.
pub const HELP: [(&str, &str); 16] = [
    ("W A S D", "Move; on a sled, push, steer and brake"),
    ("Drag, or arrow keys", "Look around"),
    ("Wheel", "Zoom"),
    ("Shift", "Sprint, or fly faster"),
    ("Space", "Jump, if the walker has gravity"),
    ("Click, then right button", "With a shooter camera: capture the mouse, and aim. Esc lets go."),
    ("1 to 9", "Play as that player"),
    ("C", "Pick the next camera type"),
    ("F", "Fly free and see the cameras; E and Q rise and sink"),
    ("P, N", "Pause; take one step"),
    ("R", "Back to the start"),
    ("O", "Autopilot on or off, or take players back from a tool"),
    ("G", "Guides: compose's zones, confiners, zones and tugs"),
    ("L", "Kits' debug lines and points"),
    ("I", "The inspector"),
    ("H", "This help"),
];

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

#[derive(Default)]
pub struct Controls {
    pub shows_help: bool,
    pub shows_inspector: bool,
    pub captured: bool,
    /// The mouse's movement and scrolling over the views, since the last step.
    dragged: Vec2,
    scrolled: f32,
    /// What was last held, and for whom. Only changes are sent, so a tool's input on the same channel stands.
    held: Option<(Option<u32>, InputChange)>,
}

impl Controls {
    /// Whether the player's camera is one that is aimed with a captured mouse.
    pub fn wants_capture(session: &Session) -> bool {
        let is_shooter =
            session.view().and_then(|view| view.camera_type.as_deref()) == Some(CameraType::Shooter.name());
        is_shooter && !session.is_flying() && !session.paused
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

    /// Acts on the keys, and sends the player's input.
    pub fn read(&mut self, context: &egui::Context, session: &mut Session) {
        let typing = context.text_edit_focused();
        let (pressed, held) = context.input(|input| {
            let presses = input.events.iter().filter_map(|event| match event {
                egui::Event::Key { key, pressed: true, repeat, .. }
                    if !typing && (!repeat || *key == Key::N) =>
                {
                    Some(*key)
                }
                _ => None,
            });
            let down = |key| !typing && input.key_down(key);
            let axis = |less, more| f64::from(down(more)) - f64::from(down(less));
            let buttons = [
                ("sprint", input.modifiers.shift),
                ("boost", input.modifiers.shift),
                ("aim", self.captured && input.pointer.button_down(PointerButton::Secondary)),
                ("jump", down(Key::Space)),
                ("up", down(Key::E)),
                ("down", down(Key::Q)),
            ];
            let held = InputChange::default()
                .movement(axis(Key::A, Key::D), axis(Key::S, Key::W))
                .look_rate(
                    axis(Key::ArrowLeft, Key::ArrowRight) * KEY_LOOK_RATE,
                    axis(Key::ArrowDown, Key::ArrowUp) * KEY_LOOK_RATE,
                )
                .buttons(buttons.into_iter().filter(|(_, held)| *held).map(|(name, _)| name));
            (presses.collect::<Vec<_>>(), held)
        });
        pressed.into_iter().for_each(|key| self.press(key, session));

        let now = Some((session.listener(), held.clone()));
        if std::mem::replace(&mut self.held, now.clone()) != now {
            session.send(&held);
        }
        // Looking around in a pause would otherwise land all at once when it ends.
        let (look, scrolled) =
            (std::mem::take(&mut self.dragged) * MOUSE_SENSITIVITY, std::mem::take(&mut self.scrolled));
        if !session.paused || session.is_flying() {
            session.send(
                &InputChange::default().look(look.x.into(), (-look.y).into()).zoom((scrolled / NOTCH).into()),
            );
        }
    }

    fn press(&mut self, key: Key, session: &mut Session) {
        match key {
            Key::H | Key::F1 => self.shows_help ^= true,
            Key::Escape => (self.shows_help, session.refusal) = (false, None),
            Key::I => self.shows_inspector ^= true,
            Key::G => session.shows_guides ^= true,
            Key::L => session.shows_lines ^= true,
            Key::C => session.cycle_pick(),
            Key::F => session.toggle_fly(),
            Key::P => session.paused ^= true,
            Key::N => session.single_step(),
            Key::R => session.restart(),
            Key::O => session.toggle_autopilot(),
            _ => (0..)
                .zip(PLAYER_KEYS)
                .filter(|(_, number)| *number == key)
                .for_each(|(channel, _)| session.choose_player(channel)),
        }
    }
}
