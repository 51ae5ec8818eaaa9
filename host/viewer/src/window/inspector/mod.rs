//! The panel in which cameras are tuned, and which shows why each is live.

mod blends;
mod camera;
mod channels;
mod curve;
mod gamepads;
mod names;
mod plot;
mod signals;
mod widgets;

use super::history::History;
use super::input::Controls;
use super::look::{HIGHLIGHT, items, words};
use super::session::Session;
use blends::Blends;
use camkit::Event;
use eframe::egui::{self, Button, CollapsingHeader, RichText, Ui};
use serde_json::json;
use signals::Signals;
use std::collections::VecDeque;

const MAX_EVENTS: usize = 200;

#[derive(Default)]
pub struct Inspector {
    /// The newest first.
    events: VecDeque<String>,
    /// The time of the frame that they were last taken from.
    time: f64,
    /// The camera to tune, in place of the one that the player sees.
    chosen: Option<String>,
    blends: Blends,
    signals: Signals,
}

impl Inspector {
    /// Keeps up with a step, whether or not the panel is open.
    pub fn record(&mut self, session: &Session) {
        let frame = session.host().frame();
        // While the past stands still, its frame does too.
        if std::mem::replace(&mut self.time, frame.time) == frame.time && !session.game.timeline.is_live() {
            return;
        }
        // A slider stamps its rig again in each frame that it moves.
        let is_news = |event: &&Event| !(session.history.is_open() && matches!(event, Event::Stamped { .. }));
        for event in frame.events[frame.events.len().saturating_sub(MAX_EVENTS)..].iter().filter(is_news) {
            let event = json!(event);
            let fields = event.as_object().into_iter().flatten().filter(|(key, _)| *key != "event");
            let fields: Vec<_> = fields
                .map(|(key, value)| format!("{key} {}", words(value).lines().next().unwrap_or_default()))
                .collect();
            self.events.push_front(format!(
                "{:.1}  {}  {}",
                frame.time,
                words(&event["event"]),
                fields.join(", ")
            ));
        }
        self.events.truncate(MAX_EVENTS);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, controls: &mut Controls) {
        let dump = session.host().dump();
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.heading(format!("Tier {}", dump["tier"]));
            let is_paused = session.paused && dump["phase"] == "playing";
            let phase = if is_paused { "paused".into() } else { words(&dump["phase"]) };
            ui.label(format!("{phase}, {:.1} s", session.host().frame().time));
        });
        show_edit_buttons(ui, session);
        show_toolbar(ui, session);
        plot::show(ui, &session.game.timeline);

        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.signals.show(ui, session);
            camera::show(ui, session, self.chosen.as_deref());
            self.blends.show(ui, session);
            for channel in items(&dump["channels"]) {
                channels::show(ui, channel, session.host(), &mut self.chosen);
            }
            gamepads::show(ui, controls);
            CollapsingHeader::new("Kits").default_open(true).show(ui, |ui| {
                for kit in items(&dump["kits"]) {
                    let [name, version, status] = ["name", "version", "status"].map(|key| words(&kit[key]));
                    ui.label(format!("{name} {version}: {status}, reloads: {}", kit["reloads"]))
                        .on_hover_text(words(&kit["description"]));
                }
                if items(&dump["kits"]).next().is_none() {
                    ui.weak("None are loaded");
                }
            });
            CollapsingHeader::new("Events").default_open(true).show(ui, |ui| {
                for line in &self.events {
                    ui.add(egui::Label::new(RichText::new(line).size(11.0)).truncate());
                }
            });
        });
    }
}

fn show_edit_buttons(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        let is_unsaved = session.has_unsaved_edits();
        if ui
            .add_enabled(is_unsaved, Button::new("Save"))
            .on_hover_text("Write what you have changed to the config")
            .clicked()
        {
            session.save();
        }
        if ui.add_enabled(session.history.can_undo(), Button::new("Undo")).clicked() {
            session.edit(History::undo);
        }
        if ui.add_enabled(session.history.can_redo(), Button::new("Redo")).clicked() {
            session.edit(History::redo);
        }
        if is_unsaved {
            ui.colored_label(HIGHLIGHT, "* Not saved");
        } else {
            ui.weak("Right-click a name for more");
        }
    });
}

fn show_toolbar(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        if ui.selectable_label(session.is_flying(), "Fly").clicked() {
            session.toggle_fly();
        }
        let picked = session.pick().map(str::to_owned);
        ui.label("Pick");
        egui::ComboBox::from_id_salt("pick")
            .selected_text(picked.as_deref().unwrap_or("none"))
            .height(400.0)
            .show_ui(ui, |ui| {
                if ui.selectable_label(picked.is_none(), "none").clicked() {
                    session.set_pick(None);
                }
                for listed in session.host().list_cameras() {
                    if ui
                        .selectable_label(picked.as_ref() == Some(&listed.name), &listed.name)
                        .on_hover_text(&listed.description)
                        .clicked()
                    {
                        session.set_pick(Some(&listed.name));
                    }
                }
            });
    });
}
