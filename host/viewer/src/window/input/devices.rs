//! The system's gamepads, through gilrs.

use super::pads::{Effect, Pads};
use eframe::egui::Key;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

/// Notches a second.
const ZOOM_RATE: f64 = 6.0;

pub struct Devices(Gilrs);

impl Devices {
    pub fn open() -> Result<Self, String> {
        // Its own dead zone would come on top of the window's.
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        builder.build().map(Self).map_err(|error| format!("Gamepads cannot be read: {error}"))
    }

    pub fn poll(&mut self, pads: &mut Pads) {
        while let Some(event) = self.0.next_event().filter_ev(&axis_dpad_to_button, &mut self.0) {
            take(pads, event.id.into(), event.event);
        }
    }
}

/// A pad that was there from the start is never announced on some systems, so any event makes it known.
fn take(pads: &mut Pads, device: usize, event: EventType) {
    let pad = pads.plugged.entry(device).or_default();
    match event {
        EventType::Disconnected => drop(pads.plugged.remove(&device)),
        EventType::AxisChanged(axis, tilt, _) => {
            let axes = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];
            if let Some(place) = axes.iter().position(|known| *known == axis).filter(|_| tilt.is_finite()) {
                pad.sticks[place / 2][place % 2] = tilt.into();
            }
        }
        EventType::ButtonPressed(button, _) => {
            pad.down.extend(effect_of(button).map(|effect| (button as u16, effect)));
            if let Some(Effect::Presses(key)) = effect_of(button) {
                pads.presses.push(key);
            }
        }
        EventType::ButtonReleased(button, _) => drop(pad.down.remove(&(button as u16))),
        _ => {}
    }
}

fn effect_of(button: Button) -> Option<Effect> {
    Some(match button {
        Button::South => Effect::Holds(&["jump"]),
        Button::LeftThumb | Button::RightTrigger2 => Effect::Holds(&["sprint", "boost"]),
        Button::LeftTrigger2 => Effect::Holds(&["aim"]),
        Button::RightTrigger => Effect::Holds(&["up"]),
        Button::LeftTrigger => Effect::Holds(&["down"]),
        Button::DPadUp => Effect::Zooms(ZOOM_RATE),
        Button::DPadDown => Effect::Zooms(-ZOOM_RATE),
        Button::DPadLeft => Effect::Presses(Key::Comma),
        Button::DPadRight => Effect::Presses(Key::Period),
        Button::Start => Effect::Presses(Key::P),
        Button::Select => Effect::Presses(Key::R),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DVec2;

    fn tilt(pads: &mut Pads, device: usize, axis: Axis, tilt: f32) {
        take(pads, device, EventType::AxisChanged(axis, tilt, Button::South.to_nec().unwrap()));
    }

    fn press(pads: &mut Pads, device: usize, button: Button, is_down: bool) {
        let event = if is_down { EventType::ButtonPressed } else { EventType::ButtonReleased };
        take(pads, device, event(button, button.to_nec().unwrap()));
    }

    fn channels(pads: &mut Pads) -> Vec<u32> {
        pads.read().into_iter().map(|(channel, ..)| channel).collect()
    }

    #[test]
    fn a_stick_rises_from_its_dead_zone_and_keeps_its_direction() {
        let mut pads = Pads::default();
        tilt(&mut pads, 0, Axis::LeftStickX, 0.1);
        tilt(&mut pads, 0, Axis::LeftStickY, 0.1);
        assert!(pads.read().is_empty(), "a stick that drifts is not in use");

        // At 0.55 it is halfway from 0.15 to 0.95, and the look stick's half is squared.
        for (axis, share) in [(Axis::LeftStickX, 0.33), (Axis::LeftStickY, 0.44), (Axis::RightStickY, -0.55)]
        {
            tilt(&mut pads, 0, axis, share);
        }
        let (_, held, _) = pads.read().remove(0);
        assert!(held.movement.abs_diff_eq(DVec2::new(0.3, 0.4), 1e-6), "{held:?}");
        assert!(held.look_rate.abs_diff_eq(DVec2::new(0.0, -45.0), 1e-4), "{held:?}");

        pads.feel.inverts_look = true;
        tilt(&mut pads, 0, Axis::LeftStickX, 1.0);
        tilt(&mut pads, 0, Axis::LeftStickY, 1.0);
        let (_, held, _) = pads.read().remove(0);
        assert!((held.movement.length() - 1.0).abs() < 1e-9 && held.look_rate.y > 0.0, "{held:?}");
    }

    #[test]
    fn buttons_hold_the_games_own_and_press_the_windows_keys() {
        let mut pads = Pads::default();
        for button in [Button::South, Button::LeftThumb, Button::RightTrigger2, Button::DPadUp, Button::Start]
        {
            press(&mut pads, 3, button, true);
        }
        press(&mut pads, 3, Button::South, false);
        press(&mut pads, 3, Button::LeftThumb, false);
        let (_, held, zoom) = pads.read().remove(0);
        assert_eq!((Vec::from_iter(held.buttons), zoom), (vec!["boost", "sprint"], ZOOM_RATE));
        assert_eq!(pads.presses, [Key::P]);
    }

    #[test]
    fn pads_take_channels_as_they_are_used_and_keep_them_when_another_goes() {
        let mut pads = Pads::default();
        (0..3).for_each(|device| take(&mut pads, device, EventType::Connected));
        assert_eq!(channels(&mut pads), [0; 0]);
        press(&mut pads, 2, Button::South, true);
        assert_eq!(channels(&mut pads), [0]);
        tilt(&mut pads, 0, Axis::LeftStickY, 1.0);
        assert_eq!(channels(&mut pads), [1, 0]);

        take(&mut pads, 2, EventType::Disconnected);
        assert_eq!(channels(&mut pads), [1]);
        take(&mut pads, 2, EventType::Connected);
        tilt(&mut pads, 2, Axis::RightStickX, 1.0);
        let (channel, held, _) = pads.read().remove(1);
        assert!(channel == 0 && held.buttons.is_empty(), "what it held when it went is let go");
    }
}
