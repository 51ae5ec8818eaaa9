//! The gamepads' settings, which last until the window closes.

use crate::window::input::{Controls, Sticks};
use eframe::egui::{CollapsingHeader, Slider, Ui};

const BUTTONS: &str = "The left stick moves, and the right one looks. South jumps, the right trigger sprints and the left one \
    aims. The bumpers sink and rise in flight. The d-pad zooms and scrubs. Start pauses, and Select restarts.";

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    CollapsingHeader::new("Gamepads").show(ui, |ui| {
        if let Err(cause) = &controls.devices {
            ui.weak(cause);
            return;
        }
        let players =
            Vec::from_iter(controls.pads.read().into_iter().map(|(channel, ..)| (channel + 1).to_string()));
        ui.label(match &players[..] {
            [] => "None is in use. Move a stick to join.".to_owned(),
            _ => format!("Players with a pad: {}", players.join(", ")),
        });
        let Sticks { dead_zone, full, response, look_rate, inverts_look } = &mut controls.pads.feel;
        ui.add(Slider::new(dead_zone, 0.0..=0.5).text("dead zone"));
        ui.add(Slider::new(full, 0.6..=1.0).text("full tilt"));
        ui.add(Slider::new(response, 1.0..=4.0).text("look response"))
            .on_hover_text("Above 1, small moves are finer");
        ui.add(Slider::new(look_rate, 30.0..=720.0).suffix(" °/s").text("look rate"));
        ui.checkbox(inverts_look, "Invert up and down");
        ui.weak(BUTTONS);
    });
}
