//! The config's `[[blends]]`.

use super::names::names_in;
use super::widgets::Widgets;
use crate::window::look::{entries, items};
use crate::window::session::Session;
use crate::window::unsaved::Written;
use camkit::Host;
use eframe::egui::{CollapsingHeader, Ui};
use serde_json::{Value, json};

/// The entries after these are not shown.
const MAX_SHOWN: usize = 200;

/// The declarations of a blend's keys, once they have been needed.
#[derive(Default)]
pub struct Blends(Option<Value>);

impl Blends {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let host = session.host();
        let blends = &host.document()["blends"];
        let written = Written([blends, &host.saved_document()["blends"]]);
        let names =
            |kind: &str| ["*".to_owned()].into_iter().chain(names_in(host.document(), kind)).collect();
        let widgets = Widgets { names: &names, input_of: &|_| None };

        let mut changed = None;
        CollapsingHeader::new(written.mark("Blends")).id_salt("blends").show(ui, |ui| {
            let fields = self.0.get_or_insert_with(|| declare(host));
            for (place, blend) in items(blends).enumerate().take(MAX_SHOWN) {
                let [from, to] = ["from", "to"]
                    .map(|end| blend[end].as_str().filter(|name| *name != "*").unwrap_or("any"));
                let title = written.at(place).mark(format!("From {from} to {to}"));
                CollapsingHeader::new(title).id_salt(place).default_open(true).show(ui, |ui| {
                    changed = changed
                        .take()
                        .or(widgets.table(ui, fields, blend, written.at(place)).map(|blend| (place, blend)));
                });
            }
            if ui.button("Add a blend").clicked() {
                changed = Some((items(blends).count(), json!({ "seconds": 1 })));
            }
        });
        let Some((place, blend)) = changed else { return };
        let (mut document, mut all) = (Value::clone(host.document()), Vec::from_iter(items(blends).cloned()));
        all.splice(place..all.len().min(place + 1), [blend]);
        document["blends"] = all.into();
        session.edit(|history, host| history.edit(host, document));
    }
}

/// They come from the config's schema.
fn declare(host: &Host) -> Value {
    let declare_key = |key: &Value| {
        let kind = match key["type"].as_str() {
            _ if key["enum"].is_array() => "enum",
            Some("number") => "float",
            Some("boolean") => "bool",
            _ => "camera",
        };
        json!({ "kind": kind, "choices": key["enum"], "default": key["default"], "help": key["description"], "min": 0, "unit": "s", "fixed": true })
    };
    let schema = host.config_schema();
    entries(&schema["properties"]["blends"]["items"]["properties"])
        .map(|(name, key)| (name.as_str(), declare_key(key)))
        .collect()
}
