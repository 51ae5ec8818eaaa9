//! One camera's props, lens, stages and outputs.

use super::names::names_in;
use super::widgets::{Row, Widgets, choose};
use crate::window::look::{entries, items, words};
use crate::window::session::Session;
use crate::window::tuning::Sheet;
use camkit::{Change, Host};
use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{CollapsingHeader, Ui};
use serde_json::{Value, json};

/// Shows the camera that has been `chosen`, or else the one that the player sees.
pub fn show(ui: &mut Ui, session: &mut Session, chosen: Option<&str>) {
    let host = session.host();
    let drawn = session.view().and_then(|view| view.camera.as_deref());
    let Some(sheet) = chosen.into_iter().chain(drawn).find_map(|entity| Sheet::of(entity, host)) else {
        return;
    };
    let widgets = Widgets {
        names: &|kind| names_in(host.document(), kind),
        input_of: &|drive| host.input_of(&sheet.entity, drive),
    };
    let mut form = Form::new(&sheet, &widgets, host);
    let title = format!("{} ({})", sheet.entity, words(&form.described["type"]));
    CollapsingHeader::new(sheet.written().mark(title))
        .id_salt("camera")
        .default_open(true)
        .show(ui, |ui| form.show(ui));
    if let Some(change) = form.change {
        sheet.change(change, session);
    }
}

struct Form<'a> {
    sheet: &'a Sheet,
    widgets: &'a Widgets<'a>,
    described: Value,
    types: Vec<Value>,
    change: Option<Change>,
}

impl<'a> Form<'a> {
    fn new(sheet: &'a Sheet, widgets: &'a Widgets, host: &Host) -> Self {
        let described = host.describe_entity(&sheet.entity).unwrap_or_default();
        Self { sheet, widgets, described, types: host.list_types(), change: None }
    }

    fn declaration(&self, role: &str, name: &Value) -> Value {
        self.types
            .iter()
            .find(|listed| listed["role"] == role && listed["name"] == *name)
            .cloned()
            .unwrap_or_default()
    }

    fn show(&mut self, ui: &mut Ui) {
        let (sheet, declared) = (self.sheet, self.declaration("camera", &self.described["type"]));
        if !sheet.is_in_config() {
            let help = "A call made this camera, so it is in no file. Paste this under a camera's header to keep it.";
            if ui.button("Copy as TOML").on_hover_text(help).clicked() {
                ui.ctx().copy_text(as_toml(&sheet.live, &declared["props"]));
            }
        }
        self.rows(ui, None, Some("props"), &declared["props"]);
        if sheet.is_in_config() {
            let priority =
                json!({ "kind": "integer", "default": 0, "blank": 25, "help": "The highest wins." });
            let enabled = json!({ "kind": "bool", "default": true, "help": "Whether it can win." });
            self.rows(ui, None, None, &json!({ "priority": priority, "enabled": enabled }));
        }
        let lens = lens_keys(&sheet.live["lens"], &declared["lens"]);
        self.section(ui, "lens", &lens);
        for stage in items(&self.described["stages"].clone()) {
            self.stage(ui, stage);
        }
        if sheet.is_in_config() {
            self.add_stage(ui);
        }
        let output = json!({ "kind": "float", "help": "A number for the game." });
        let outputs = Value::from_iter(
            entries(&sheet.live["outputs"]).map(|(name, _)| (name.as_str(), output.clone())),
        );
        if sheet.is_in_config() && entries(&outputs).next().is_some() {
            self.section(ui, "outputs", &outputs);
        }
    }

    fn section(&mut self, ui: &mut Ui, table: &'static str, declared: &Value) {
        let title = self.sheet.written().at(table).mark(table);
        CollapsingHeader::new(title)
            .id_salt(table)
            .default_open(true)
            .show(ui, |ui| self.rows(ui, None, Some(table), declared));
    }

    /// A row for each declared key of one table, of the camera or of the stage at a place.
    fn rows(&mut self, ui: &mut Ui, stage: Option<usize>, table: Option<&'static str>, declared: &Value) {
        for (name, declared) in entries(declared) {
            let written = self.sheet.written().part(|keys| &table_in(keys, stage, table)[name]);
            let row = Row { name, declared, value: &table_in(&self.sheet.live, stage, table)[name], written };
            if let Some(value) = self.widgets.row(ui, row) {
                let (stage, default) =
                    (stage.map(|place| self.sheet.stage_at(place)), declared["default"].clone());
                self.change = Some(Change { stage, table, key: name.clone(), value, default });
            }
        }
    }

    fn stage(&mut self, ui: &mut Ui, described: &Value) {
        let Some(place) = described["index"].as_u64().map(|place| place as usize) else { return };
        let (declared, mut is_enabled) =
            (self.declaration("stage", &described["type"]), described["enabled"] == true);
        let title = self.sheet.written().at("stages").at(place).mark(words(&described["type"]));
        let header =
            CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with(("stage", place)), true)
                .show_header(ui, |ui| {
                    ui.checkbox(&mut is_enabled, title)
                        .on_hover_text(words(&declared["description"]))
                        .changed()
                });
        let (_, switch, _) = header
            .body(|ui| ui.push_id(place, |ui| self.rows(ui, Some(place), Some("props"), &declared["props"])));
        if switch.inner {
            let (stage, value) =
                (Some(self.sheet.stage_at(place)), if is_enabled { Value::Null } else { false.into() });
            self.change =
                Some(Change { stage, table: None, key: "enabled".to_owned(), value, default: true.into() });
        }
    }

    fn add_stage(&mut self, ui: &mut Ui) {
        let lacks =
            |listed: &&Value| items(&self.described["stages"]).all(|stage| stage["type"] != listed["name"]);
        let stages = self.types.iter().filter(|listed| listed["role"] == "stage").filter(lacks);
        if let Some(kind) =
            choose(ui, &json!("Add a stage"), stages.map(|listed| words(&listed["name"])).collect())
        {
            self.change = Some(Change {
                stage: Some((kind.clone(), 0)),
                key: "type".to_owned(),
                value: kind,
                ..Change::default()
            });
        }
    }
}

fn table_in<'a>(camera: &'a Value, stage: Option<usize>, table: Option<&str>) -> &'a Value {
    let holder = stage.map_or(camera, |place| &camera["stages"][place]);
    table.map_or(holder, |table| &holder[table])
}

/// Declares the keys that bear on a lens which has these, and is otherwise its type's `own`.
fn lens_keys(given: &Value, own: &Value) -> Value {
    let key = |name, [min, max]: [f64; 2], unit, help| {
        (
            name,
            json!({ "kind": "float", "default": own[name], "min": min, "max": max, "unit": unit, "help": help }),
        )
    };
    let optional = |(name, mut declared): (_, Value), blank: f64| {
        (declared["optional"], declared["blank"], declared["default"]) =
            (true.into(), blank.into(), Value::Null);
        (name, declared)
    };
    let half_height = key(
        "ortho_half_height",
        [0.01, 1e6],
        "m",
        "The metres that it shows above its centre, with no perspective.",
    );
    let is_always_flat = own["ortho_half_height"].as_f64() > Some(0.0);
    let mut keys = Vec::new();
    if !is_always_flat && (given["ortho_half_height"].is_null() || given["ortho_half_height"] == 0.0) {
        keys.push(match given["focal_length"] {
            Value::Null => key("fov", [1.0, 170.0], "°", "The vertical field of view."),
            _ => optional(key("focal_length", [1.0, 2000.0], "mm", "It stands for the field of view."), 50.0),
        });
    }
    keys.push(if is_always_flat { half_height } else { optional(half_height, 5.0) });
    keys.extend([
        key("roll", [-180.0, 180.0], "°", "How far the view is tilted to the right."),
        key("near", [0.001, 1e6], "", "The metres to the near clipping plane."),
        key("far", [0.01, 1e9], "m", "How far it sees."),
        optional(key("focus_distance", [0.01, 1e6], "m", "How far ahead the sharp plane is, if not at the subject."), 5.0),
        optional(key("f_stop", [0.1, 64.0], "", "The aperture, for the game's depth of field."), 4.0),
        ("shift", json!({ "kind": "vector", "default": own["shift"], "help": "The half screens by which the frame slides." })),
    ]);
    keys.into_iter().collect()
}

/// A camera's type, lens and those props that are not at their defaults, as a config has them.
fn as_toml(camera: &Value, declared: &Value) -> String {
    let props = entries(&camera["props"])
        .filter(|(name, value)| !value.is_null() && declared[name]["default"] != **value);
    let props = Value::from_iter(props.map(|(name, value)| (name.as_str(), value.clone())));
    [("type", &camera["type"]), ("props", &props), ("lens", &camera["lens"])]
        .iter()
        .filter_map(|(key, value)| Some(format!("{key} = {}\n", toml::Value::try_from(value).ok()?)))
        .collect()
}
