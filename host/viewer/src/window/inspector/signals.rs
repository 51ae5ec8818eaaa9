//! What a game would tell its cameras: values and states. These are calls, so they are never saved.

use super::names::visit_tables;
use crate::window::look::{entries, items};
use crate::window::session::Session;
use eframe::egui::{CollapsingHeader, Key, Slider, SliderClamping, TextEdit, Ui};
use serde_json::Value;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The seconds that a clock's slider spans, if no curve says.
const CLOCK_SPAN: f64 = 30.0;

#[derive(Default)]
pub struct Signals {
    /// The states that have been typed, and the one that is being.
    typed: BTreeSet<String>,
    typing: String,
}

impl Signals {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let document = session.host().document().clone();
        if entries(&document["values"]).next().is_some() {
            CollapsingHeader::new("Values")
                .default_open(true)
                .show(ui, |ui| show_values(ui, &document, session));
        }
        let mut states = self.typed.clone();
        visit_tables(&document["manager"], &mut |table| {
            states.extend(table["state"].as_str().map(str::to_owned))
        });
        CollapsingHeader::new("States")
            .default_open(!states.is_empty())
            .show(ui, |ui| self.show_states(ui, states, session));
    }

    fn show_states(&mut self, ui: &mut Ui, states: BTreeSet<String>, session: &mut Session) {
        let (player, mut chosen) = (session.player, None);
        let now = session.host().explain(player).unwrap_or_default()["state"].take();
        ui.horizontal_wrapped(|ui| {
            for state in
                [String::new()].into_iter().chain(states.into_iter().filter(|state| !state.is_empty()))
            {
                if ui.selectable_label(now == state, if state.is_empty() { "none" } else { &state }).clicked()
                {
                    chosen = Some(state);
                }
            }
            let typing =
                ui.add(TextEdit::singleline(&mut self.typing).hint_text("another").desired_width(80.0));
            if typing.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                chosen = Some(std::mem::take(&mut self.typing));
            }
        });
        self.typed
            .extend(chosen.filter(|state| session.call(|host| host.set_state(player, state)).is_some()));
    }
}

fn show_values(ui: &mut Ui, document: &Value, session: &mut Session) {
    let clocks = session.host().clocks();
    for (name, _) in entries(&document["values"]) {
        let mut value = session.host().value(name, session.player).unwrap_or_default();
        let slider = Slider::new(&mut value, span_of(name, document, clocks.contains(name)));
        if ui.add(slider.clamping(SliderClamping::Never).max_decimals(3).text(name)).changed() {
            session.call(|host| host.set_value(name, value, None));
            session.settle();
        }
    }
}

/// From the first key of any curve that follows a value to the last, with the place where it starts.
fn span_of(name: &str, document: &Value, is_clock: bool) -> RangeInclusive<f64> {
    let start = document["values"][name].as_f64().unwrap_or_default();
    let mut inputs = Vec::new();
    for table in ["presets", "rigs", "level"] {
        visit_tables(&document[table], &mut |drive| {
            inputs.extend(
                items(&drive["curve"]).filter(|_| drive["by"] == name).filter_map(|key| key[0].as_f64()),
            );
        });
    }
    if inputs.len() < 2 {
        inputs.extend([0.0, if is_clock { CLOCK_SPAN } else { 1.0 }, 2.0 * start]);
    }
    inputs.iter().copied().fold(start, f64::min)..=inputs.iter().copied().fold(start, f64::max)
}
