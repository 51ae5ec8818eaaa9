//! The panel that shows why each camera is live.

use super::overlay::HIGHLIGHT;
use super::plot::SpeedPlot;
use super::session::Session;
use super::tuning::{Tuning, words};
use eframe::egui::{self, CollapsingHeader, RichText, Ui};
use serde_json::{Value, json};
use std::collections::VecDeque;

const MAX_EVENTS: usize = 200;
/// The channels after these start collapsed.
const OPEN_CHANNELS: u64 = 16;

#[derive(Default)]
pub struct Inspector {
    plot: SpeedPlot,
    /// The newest first.
    events: VecDeque<String>,
    tuning: Tuning,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

impl Inspector {
    /// Keeps up with a step, whether or not the panel is open.
    pub fn record(&mut self, session: &Session) {
        let frame = session.host.frame();
        if let Some(view) = session.view().filter(|_| session.dt > 0.0) {
            self.plot.record(view, frame.time, session.dt);
        }
        for event in &frame.events[frame.events.len().saturating_sub(MAX_EVENTS)..] {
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

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let dump = session.host.dump();
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.heading(format!("Tier {}", dump["tier"]));
            ui.label(format!("{}, {:.1} s", words(&dump["phase"]), session.host.frame().time));
        });
        show_toolbar(ui, session);
        self.plot.show(ui);

        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.tuning.show(ui, session);
            for channel in items(&dump["channels"]) {
                self.show_channel(ui, channel, session);
            }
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

    fn show_channel(&mut self, ui: &mut Ui, channel: &Value, session: &Session) {
        let id = &channel["channel"];
        let mut title = format!(
            "Channel {id}{}",
            channel["name"].as_str().map(|name| format!(" ({name})")).unwrap_or_default()
        );
        if let Ok(root) = session.host.describe_entity(&format!("ch{id}")) {
            title += &format!(": {}, token {}", words(&root["rig"]), root["token"]);
        }
        let open = channel["active"] == true && id.as_u64() < Some(OPEN_CHANNELS);
        CollapsingHeader::new(title).id_salt(id.as_u64()).default_open(open).show(ui, |ui| {
            for candidate in items(&channel["candidates"]) {
                let name = words(&candidate["camera"]);
                let mut standing = format!("priority {}", candidate["priority"]);
                for influence in items(&candidate["influences"]) {
                    standing += &format!(
                        ", {:+} from {}",
                        influence["amount"].as_i64().unwrap_or(0),
                        words(&influence["source"])
                    );
                }
                standing += if candidate["enabled"] == false { ", disabled" } else { "" };
                standing += if candidate["benched"] == true { ", benched" } else { "" };
                let label = if candidate["camera"] == channel["camera"] {
                    RichText::new(&name).color(HIGHLIGHT)
                } else {
                    RichText::new(&name)
                };
                ui.horizontal_wrapped(|ui| {
                    if ui
                        .selectable_label(self.tuning.chosen.as_ref() == Some(&name), label)
                        .on_hover_text("Tune this camera")
                        .clicked()
                    {
                        self.tuning.choose(name);
                    }
                    ui.label(standing);
                });
            }
            ui.weak(words(&channel["reason"]));
            if let Some(weight) = channel["blend"]["weight"].as_f64() {
                let [from, to] = ["from", "to"].map(|end| words(&channel["blend"][end]));
                ui.add(egui::ProgressBar::new(weight as f32).text(format!("{from} to {to}")));
            }
        });
    }
}

fn show_toolbar(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        ui.toggle_value(&mut session.paused, "Pause");
        if ui.button("Step").clicked() {
            session.single_step();
        }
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
                for listed in session.host.list_cameras() {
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
