//! A widget for any value, made from its declaration as `list_types` gives it.

use super::curve;
use crate::window::look::{entries, items, words};
use crate::window::unsaved::Written;
use eframe::egui::{self, ComboBox, DragValue, Label, Sense, Slider, SliderClamping, TextEdit, Ui};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// The points that a name takes at the start of its row.
const NAME_WIDTH: f32 = 122.0;
/// The items of a list after these are not shown.
const MAX_ITEMS: usize = 100;

/// What the widgets know of the game.
pub struct Widgets<'a> {
    /// What a prop of some kind may name. Those of the kind `value` are what a drive may follow.
    pub names: &'a dyn Fn(&str) -> Vec<String>,
    /// Where a drive is on its curve.
    pub input_of: &'a dyn Fn(&Value) -> Option<f64>,
}

/// A value, with its name and declaration.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub name: &'a str,
    pub declared: &'a Value,
    pub value: &'a Value,
    pub written: Written<'a>,
}

impl Widgets<'_> {
    /// Shows a value, and returns a new one if it was changed. Null is its default.
    pub fn row(&self, ui: &mut Ui, row: Row) -> Option<Value> {
        let row = Row { written: row.written.or(&row.declared["default"]), ..row };
        let Row { name, declared, value, written } = row;
        let shown = if value.is_null() { &declared["default"] } else { value };
        ui.push_id(name, |ui| {
            let beside =
                ui.horizontal(|ui| self.name(ui, row, shown).or(self.beside(ui, declared, shown))).inner;
            let has_more = shown.is_object() || ["list", "curve"].contains(&kind_of(declared));
            beside.or(has_more
                .then(|| ui.indent("more", |ui| self.below(ui, declared, shown, written)).inner)
                .flatten())
        })
        .inner
    }

    /// The same for each key of a table, which comes back whole.
    pub fn table(&self, ui: &mut Ui, fields: &Value, table: &Value, written: Written) -> Option<Value> {
        let rows = entries(fields).filter_map(|(name, declared)| {
            let row = Row { name, declared, value: &table[name], written: written.at(name) };
            Some((name, self.row(ui, row)?))
        });
        let (name, value) = rows.last()?;
        let mut table = table.as_object().cloned().unwrap_or_default();
        if value.is_null() {
            table.shift_remove(name)
        } else {
            table.insert(name.clone(), value)
        };
        Some(table.into())
    }

    /// A right click on it offers what its widget cannot do.
    fn name(&self, ui: &mut Ui, Row { name, declared, value, written }: Row, shown: &Value) -> Option<Value> {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let size = egui::vec2(NAME_WIDTH, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, layout, |ui| {
            ui.set_min_width(NAME_WIDTH);
            ui.add(Label::new(written.mark(name)).truncate().selectable(false).sense(Sense::CLICK))
        });
        let mut changed = None;
        label.inner.on_hover_text(declared["help"].as_str().unwrap_or(name)).context_menu(|ui| {
            if ui.add_enabled(!value.is_null(), egui::Button::new("Reset")).clicked() {
                changed = Some(Value::Null);
            }
            let can_follow = ["float", "vector"].contains(&kind_of(declared)) && declared["fixed"] != true;
            if can_follow && shown.is_object() && ui.button("Make it plain").clicked() {
                changed = Some(
                    Some(shown["curve"][0][1].clone())
                        .filter(|key| !key.is_null())
                        .unwrap_or_else(|| self.blank(declared)),
                );
            } else if can_follow
                && !shown.is_object()
                && !shown.is_null()
                && ui.button("Drive it by a curve").clicked()
            {
                changed = Some(json!({ "by": "target:speed", "curve": [[0, shown], [10, shown]] }));
            }
            if declared["per_axis"] == true && shown.is_number() && ui.button("One for each axis").clicked() {
                changed = Some(json!([shown, shown, shown]));
            }
        });
        changed
    }

    /// What fits on its own line.
    fn beside(&self, ui: &mut Ui, declared: &Value, value: &Value) -> Option<Value> {
        if declared["optional"] == true && declared["default"].is_null() {
            let mut is_given = !value.is_null();
            if ui.checkbox(&mut is_given, "").changed() {
                return Some(if is_given { self.blank(declared) } else { Value::Null });
            }
        }
        match (kind_of(declared), value) {
            ("float" | "vector", Value::Object(drive)) => {
                choose(ui, &value["by"], (self.names)("value")).map(|by| with(drive.clone().into(), "by", by))
            }
            ("float" | "integer", Value::Number(_)) => slider(ui, declared, value),
            ("float" | "vector", Value::Array(_)) => numbers(ui, value, range_of(declared)),
            ("bool", &Value::Bool(mut flag)) => ui.checkbox(&mut flag, "").changed().then(|| json!(flag)),
            ("enum", Value::String(_)) => choose(ui, value, items(&declared["choices"]).map(words).collect()),
            ("string", Value::String(text)) => text_box(ui, text),
            (kind @ ("target" | "track" | "camera"), Value::String(_)) => {
                choose(ui, value, (self.names)(kind))
            }
            ("list", _) if ui.small_button("Add").clicked() => {
                let next = items(value).last().cloned().unwrap_or_else(|| self.blank(&item_of(declared)));
                Some(items(value).cloned().chain([next]).collect())
            }
            _ => None,
        }
    }

    /// What takes lines of its own.
    fn below(&self, ui: &mut Ui, declared: &Value, value: &Value, written: Written) -> Option<Value> {
        match kind_of(declared) {
            "record" => self.table(ui, &declared["fields"], value, written),
            "list" => self.list(ui, &item_of(declared), value, written),
            "curve" => curve::edit(ui, value, false, None, range_of(declared)),
            _ => self.drive(ui, declared, value, written),
        }
    }

    fn list(&self, ui: &mut Ui, declared: &Value, list: &Value, written: Written) -> Option<Value> {
        let (mut changed, all) = (None, Vec::from_iter(items(list).cloned()));
        for (place, value) in all.iter().enumerate().take(MAX_ITEMS) {
            ui.push_id(place, |ui| {
                let beside = ui.horizontal(|ui| {
                    let is_removed = ui.small_button("Remove").clicked();
                    ui.label(written.at(place).mark((place + 1).to_string()));
                    self.beside(ui, declared, value).or(is_removed.then_some(Value::Null))
                });
                let has_more = value.is_object() || kind_of(declared) == "list";
                let below = has_more.then(|| self.below(ui, declared, value, written.at(place))).flatten();
                changed = changed.take().or(beside.inner.or(below).map(|value| (place, value)));
            });
        }
        if all.len() > MAX_ITEMS {
            ui.weak(format!("{} more are in the file", all.len() - MAX_ITEMS));
        }
        let ((place, value), mut all) = (changed?, all);
        all.splice(place..=place, Some(value).filter(|value| !value.is_null()));
        Some(all.into())
    }

    fn drive(&self, ui: &mut Ui, declared: &Value, drive: &Value, written: Written) -> Option<Value> {
        let (input, is_smooth) = ((self.input_of)(drive), drive["smooth"] == true);
        let keys = match &drive["curve"] {
            Value::Null => {
                ui.weak(input.map_or("It is its input".to_owned(), |input| {
                    format!("It is its input, now {input:.2}")
                }));
                let flat = self.blank(declared);
                ui.small_button("Add a curve").clicked().then(|| json!([[0, flat], [1, flat]]))
            }
            keys => curve::edit(ui, keys, is_smooth, input, range_of(declared)),
        };
        let fields = json!({
            "smooth": { "kind": "bool", "default": false, "help": "Whether the curve bends, or is straight between its keys." },
            "half_life": {
                "kind": "float", "default": 0, "min": 0, "unit": "s", "fixed": true,
                "help": "The time to take up half of a change in the input.",
            },
        });
        self.table(ui, &fields, drive, written).or(keys.map(|keys| with(drive.clone(), "curve", keys)))
    }

    /// A value to start from.
    fn blank(&self, declared: &Value) -> Value {
        let range = range_of(declared);
        let least = 0f64.clamp(*range.start(), *range.end());
        match kind_of(declared) {
            _ if !declared["blank"].is_null() => declared["blank"].clone(),
            "float" => json!(least),
            "integer" => json!(least as i64),
            "vector" => json!([least; 3].to_vec()),
            "bool" => json!(false),
            "enum" => declared["choices"][0].clone(),
            "list" => json!([]),
            "curve" => json!([[0, least], [1, least]]),
            "record" => {
                let needed = entries(&declared["fields"])
                    .filter(|(_, field)| field["default"].is_null() && field["optional"] != true);
                needed.map(|(name, field)| (name.as_str(), self.blank(field))).collect()
            }
            kind => json!((self.names)(kind).first().map_or("name", String::as_str)),
        }
    }
}

fn kind_of(declared: &Value) -> &str {
    declared["kind"].as_str().unwrap_or_default()
}

fn range_of(declared: &Value) -> RangeInclusive<f64> {
    declared["min"].as_f64().unwrap_or(f64::MIN)..=declared["max"].as_f64().unwrap_or(f64::MAX)
}

/// A list's range and unit are those of its items.
fn item_of(list: &Value) -> Value {
    ["min", "max", "unit"]
        .into_iter()
        .fold(list["item"].clone(), |item, key| with(item, key, list[key].clone()))
}

fn with(mut table: Value, key: &str, value: Value) -> Value {
    table[key] = value;
    table
}

fn slider(ui: &mut Ui, declared: &Value, value: &Value) -> Option<Value> {
    let (mut number, (min, max)) = (value.as_f64()?, range_of(declared).into_inner());
    // An open or vast range gets a span that suits the default. Typing can go beyond it.
    let unit = declared["unit"].as_str().unwrap_or_default();
    let usual = declared["blank"].as_f64().or(declared["default"].as_f64()).unwrap_or_default().abs() * 4.0;
    let span = if unit == "°" { 180.0 } else { usual.max(if unit == "m" { 5.0 } else { 1.0 }) };
    let low = if min > -10.0 * span { min } else { (-span).min(max - span) };
    let high = if max < low + 20.0 * span { max } else { span.max(low + span) };
    let slider = Slider::new(&mut number, low..=high)
        .clamping(SliderClamping::Never)
        .max_decimals(3)
        .suffix(format!(" {unit}"));
    let is_whole = kind_of(declared) == "integer";
    let is_changed = ui.add(if is_whole { slider.integer() } else { slider }).changed();
    is_changed
        .then(|| number.clamp(min, max))
        .map(|number| if is_whole { json!(number as i64) } else { json!(number) })
}

fn numbers(ui: &mut Ui, value: &Value, range: RangeInclusive<f64>) -> Option<Value> {
    let mut parts = Vec::from_iter(items(value).filter_map(Value::as_f64));
    let drag = |part| ui.add(DragValue::new(part).speed(0.05).max_decimals(3).range(range.clone())).changed();
    (parts.iter_mut().map(drag).filter(|is_changed| *is_changed).count() > 0).then(|| json!(parts))
}

pub fn choose(ui: &mut Ui, value: &Value, choices: Vec<String>) -> Option<Value> {
    let menu = ComboBox::from_id_salt("choice").selected_text(words(value)).height(400.0).show_ui(ui, |ui| {
        choices.into_iter().filter(|choice| ui.selectable_label(value == choice, choice).clicked()).last()
    });
    menu.inner.flatten().map(Value::from)
}

/// What is typed counts once the box is left.
fn text_box(ui: &mut Ui, text: &str) -> Option<Value> {
    let id = ui.scope_id().with("typed");
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| text.to_owned());
    let response = ui.add(TextEdit::singleline(&mut typed).desired_width(140.0));
    // Asking takes the lock that `data_mut` holds.
    let has_focus = response.has_focus();
    ui.data_mut(
        |data| {
            if has_focus { _ = data.insert_temp(id, typed.clone()) } else { data.remove::<String>(id) }
        },
    );
    (response.lost_focus() && typed != text).then(|| json!(typed))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The labels that bear the mark, when a prop that the files give as `saved` has been edited.
    fn marked(declared: Value, saved: Value, edited: Value) -> Vec<String> {
        let widgets = Widgets { names: &|_| Vec::new(), input_of: &|_| None };
        let row =
            Row { name: "prop", declared: &declared, value: &edited, written: Written([&edited, &saved]) };
        let mut output = egui::Context::default().run_ui(<_>::default(), |ui| _ = widgets.row(ui, row));
        output.textures_delta.clear();
        let texts = output.shapes.iter().filter_map(|drawn| match &drawn.shape {
            egui::Shape::Text(text) => text.galley.text().strip_suffix(" *"),
            _ => None,
        });
        texts.map(str::to_owned).collect()
    }

    #[test]
    fn only_what_has_changed_within_a_record_a_list_or_a_drive_is_marked() {
        let float = json!({ "kind": "float", "default": 1.0 });
        let ring = json!({ "kind": "record", "fields": { "height": float, "radius": float } });
        let rings = json!({ "kind": "list", "item": ring, "default": [{ "height": 2 }, {}] });
        let edited = json!([{ "height": 2.0 }, { "height": 1.0, "radius": 3.0 }]);
        assert_eq!(marked(rings.clone(), edited.clone(), edited.clone()), [""; 0]);
        assert_eq!(marked(rings, Value::Null, edited), ["prop", "2", "radius"]);

        let [saved, edited] = [0.1, 0.2].map(|half_life| json!({ "by": "heat", "half_life": half_life }));
        assert_eq!(marked(float, saved, edited), ["prop", "half_life"]);
    }
}
