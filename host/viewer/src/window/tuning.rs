//! A widget for each of a camera's props, made from its declaration, and the button that saves them.

use super::session::Session;
use eframe::egui::{self, CollapsingHeader, DragValue, Slider, SliderClamping, Ui};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Tuning {
    /// The camera to tune, in place of the one that the player sees.
    pub chosen: Option<String>,
    /// The camera that was last saved, and the file that took it.
    saved: Option<(String, String)>,
}

impl Tuning {
    /// Chooses a camera, or lets go of the one that was chosen.
    pub fn choose(&mut self, camera: String) {
        self.chosen = Some(camera).filter(|camera| self.chosen.as_ref() != Some(camera));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let drawn = session.view().and_then(|view| view.camera.as_deref());
        let mut described = self
            .chosen
            .as_deref()
            .into_iter()
            .chain(drawn)
            .flat_map(|entity| session.host.describe_entity(entity));
        let Some(camera) = described.next() else { return };
        drop(described);
        let entity = words(&camera["entity"]);
        let props = session.host.props_from_origin(&entity).unwrap_or_default();
        let declared = session
            .host
            .list_cameras()
            .into_iter()
            .find(|listed| camera["type"] == listed.name)
            .map(|listed| listed.props);

        CollapsingHeader::new(format!("Tune {entity} ({})", words(&camera["type"]))).id_salt("tuning").default_open(true).show(ui, |ui| {
            // Above the props, it is in view however many there are.
            ui.horizontal(|ui| {
                if entity.ends_with("/pick") {
                    let help = "A pick is in no file. Paste this under a camera's header to keep it.";
                    if ui.button("Copy as TOML").on_hover_text(help).clicked() {
                        ui.ctx().copy_text(as_toml(&camera, |name| declared.as_ref()?.get(name)));
                    }
                } else if ui.button("Save").on_hover_text("Write these values back to the config").clicked() {
                    let file = session.call(|host| host.save_props(&entity));
                    self.saved = file.and_then(|file| Some((entity.clone(), file.file_name()?.display().to_string())));
                }
                if let Some((_, file)) = self.saved.as_ref().filter(|(saved, _)| *saved == entity) {
                    ui.weak(format!("Saved in {file}"));
                }
            });
            let fov = json!({ "kind": "float", "min": 5.0, "max": 150.0, "unit": "°", "help": "The vertical field of view." });
            egui::Grid::new("props").show(ui, |ui| {
                for (name, declaration) in declared.iter().flatten() {
                    if let Some(value) = row(ui, name, declaration, &props[name]) {
                        session.tune(&entity, &json!({ name: value }), &Value::Null);
                        self.saved = None;
                    }
                }
                if let Some(value) = row(ui, "fov", &fov, &camera["lens"]["fov"]) {
                    session.tune(&entity, &Value::Null, &json!({ "fov": value }));
                    self.saved = None;
                }
            });
        });
    }
}

/// A JSON value as plain words.
pub fn words(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A camera's type, field of view and those props that are not at their defaults, as a config has them.
fn as_toml<'a>(camera: &Value, declaration: impl Fn(&str) -> Option<&'a Value>) -> String {
    let is_default =
        |name: &str, value: &Value| declaration(name).is_some_and(|declared| declared["default"] == *value);
    let props = camera["props"].as_object().into_iter().flatten();
    let props: Value = props
        .filter(|(name, value)| !value.is_null() && !is_default(name, value))
        .map(|(name, value)| (name.as_str(), value.clone()))
        .collect();
    let keys =
        [("type", &camera["type"]), ("props", &props), ("lens", &json!({ "fov": camera["lens"]["fov"] }))];
    keys.iter()
        .filter_map(|(key, value)| Some(format!("{key} = {}\n", toml::Value::try_from(value).ok()?)))
        .collect()
}

/// Shows one prop, and returns its new value if it was changed.
fn row(ui: &mut Ui, name: &str, declaration: &Value, value: &Value) -> Option<Value> {
    ui.label(name).on_hover_text(words(&declaration["help"]));
    let changed = ui.push_id(name, |ui| ui.horizontal(|ui| widget(ui, declaration, value)).inner).inner;
    ui.end_row();
    changed
}

fn widget(ui: &mut Ui, declaration: &Value, value: &Value) -> Option<Value> {
    let kind = declaration["kind"].as_str().unwrap_or_default();
    let (min, max) =
        (declaration["min"].as_f64().unwrap_or(f64::MIN), declaration["max"].as_f64().unwrap_or(f64::MAX));
    let blank = match kind {
        "float" | "integer" => Some(json!(0f64.max(min).min(max))),
        "vector" => Some(json!([0f64.max(min).min(max); 3].to_vec())),
        "bool" => Some(json!(false)),
        "enum" => Some(declaration["choices"][0].clone()),
        _ => None,
    };
    if let Some(blank) = blank.filter(|_| declaration["optional"] == true && declaration["default"].is_null())
    {
        let mut given = !value.is_null();
        if ui.checkbox(&mut given, "").changed() {
            return Some(if given { blank } else { Value::Null });
        }
    }

    match (kind, value) {
        ("float" | "integer", Value::Number(number)) => {
            let mut number = number.as_f64()?;
            // An open range gets a span that suits the default. Typing can go beyond it.
            let unit = declaration["unit"].as_str().unwrap_or_default();
            let span = if unit == "°" {
                180.0
            } else {
                (declaration["default"].as_f64().unwrap_or(0.0).abs() * 4.0).max(if unit == "m" {
                    5.0
                } else {
                    1.0
                })
            };
            let low = if min > f64::MIN { min } else { (-span).min(max - span) };
            let high = if max < f64::MAX { max } else { span.max(low + span) };
            let slider = Slider::new(&mut number, low..=high)
                .clamping(SliderClamping::Never)
                .max_decimals(3)
                .suffix(format!(" {unit}"));
            let changed = ui.add(if kind == "integer" { slider.integer() } else { slider }).changed();
            changed.then(|| json!(number.max(min).min(max)))
        }
        ("vector", Value::Array(_)) => {
            let mut vector: [f64; 3] = serde_json::from_value(value.clone()).ok()?;
            let drag =
                |part| ui.add(DragValue::new(part).speed(0.05).max_decimals(2).range(min..=max)).changed();
            vector.each_mut().map(drag).contains(&true).then(|| json!(vector))
        }
        ("bool", &Value::Bool(mut flag)) => ui.checkbox(&mut flag, "").changed().then(|| json!(flag)),
        ("enum", Value::String(current)) => {
            let choices = declaration["choices"].as_array()?;
            let menu = egui::ComboBox::from_id_salt("choice").selected_text(current).show_ui(ui, |ui| {
                choices
                    .iter()
                    .filter(|choice| ui.selectable_label(*choice == value, words(choice)).clicked())
                    .last()
                    .cloned()
            });
            menu.inner.flatten()
        }
        _ => {
            ui.add(
                egui::Label::new(if value.is_null() { "not set".to_owned() } else { words(value) })
                    .truncate(),
            );
            None
        }
    }
}
