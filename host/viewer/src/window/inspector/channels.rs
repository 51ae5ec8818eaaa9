//! Why each channel's camera is live.

use crate::window::look::{HIGHLIGHT, items, words};
use camkit::Host;
use eframe::egui::{self, CollapsingHeader, RichText, Ui};
use serde_json::Value;

/// The channels after these start collapsed.
const OPEN_CHANNELS: u64 = 16;

/// A click on a camera makes it the `chosen` one, or lets go of it.
pub fn show(ui: &mut Ui, channel: &Value, host: &Host, chosen: &mut Option<String>) {
    let id = &channel["channel"];
    let mut title = format!(
        "Channel {id}{}",
        channel["name"].as_str().map(|name| format!(" ({name})")).unwrap_or_default()
    );
    if let Ok(root) = host.describe_entity(&format!("ch{id}")) {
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
                    .selectable_label(chosen.as_ref() == Some(&name), label)
                    .on_hover_text("Tune this camera")
                    .clicked()
                {
                    *chosen = Some(name).filter(|name| chosen.as_ref() != Some(name));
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
