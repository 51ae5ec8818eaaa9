//! A curve as a graph, whose keys can be dragged.

use crate::window::look::{HIGHLIGHT, items};
use camkit::api::Curve;
use eframe::egui::emath::{RectTransform, round_to_decimals};
use eframe::egui::{
    self, Align2, CollapsingHeader, Color32, DragValue, FontId, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2,
};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

const HEIGHT: f32 = 110.0;
/// A curve with more keys than this is drawn, and edited in its file.
const MAX_HANDLES: usize = 100;
/// For a number, or for x, y and z.
const COLOURS: [Color32; 3] =
    [Color32::from_rgb(255, 130, 120), Color32::from_rgb(130, 220, 130), Color32::from_rgb(120, 180, 255)];
const HELP: &str = "Drag a key to move it, and right-click it to remove it. Double-click to add one.";

/// Each is an input, and a result of one part or more.
struct Keys(Vec<(f64, Vec<f64>)>);

impl Keys {
    fn read(keys: &Value) -> Self {
        let parts = |result: &Value| {
            result.as_f64().into_iter().chain(items(result).filter_map(Value::as_f64)).collect()
        };
        Self(items(keys).filter_map(|key| Some((key[0].as_f64()?, parts(&key[1])))).collect())
    }

    fn write(&self) -> Value {
        let key = |(input, parts): &(f64, Vec<f64>)| {
            if let [only] = parts[..] { json!([input, only]) } else { json!([input, parts]) }
        };
        self.0.iter().map(key).collect()
    }

    /// One for each part. A single number stands for all.
    fn curves(&self) -> Vec<Curve> {
        let curve = |part: usize| {
            self.0.iter().map(|(input, parts)| [*input, parts[part.min(parts.len() - 1)]]).collect()
        };
        (0..self.0.iter().map(|(_, parts)| parts.len()).max().unwrap_or(0))
            .map(curve)
            .filter_map(Curve::new)
            .collect()
    }

    /// What the graph takes in, with some room to drag into. Its top is the greatest result.
    fn frame(&self) -> Rect {
        let points = self
            .0
            .iter()
            .flat_map(|(input, parts)| parts.iter().map(|part| pos2(*input as f32, *part as f32)));
        let tight = Rect::from_points(&Vec::from_iter(points));
        let size = |extent: f32, middle: f32| if extent > 0.0 { extent } else { middle.abs().max(1.0) };
        let wide = tight.expand2(vec2(
            size(tight.width(), tight.center().x) * 0.08,
            size(tight.height(), tight.center().y) * 0.3,
        ));
        Rect::from_min_max(wide.left_bottom(), wide.right_top())
    }

    /// Inputs must rise, so a key stays between its neighbours.
    fn move_input(&mut self, place: usize, input: f64) {
        let is_in_order = self.0[..place].last().is_none_or(|key| key.0 < input)
            && self.0.get(place + 1).is_none_or(|key| input < key.0);
        if is_in_order {
            self.0[place].0 = input;
        }
    }
}

/// Shows a list of `[input, result]` keys with the live input marked, and returns a new list if it was changed.
pub fn edit(
    ui: &mut Ui,
    given: &Value,
    is_smooth: bool,
    input: Option<f64>,
    results: RangeInclusive<f64>,
) -> Option<Value> {
    let mut keys = Some(Keys::read(given)).filter(|keys| !keys.0.is_empty())?;
    let (area, backdrop) =
        ui.allocate_exact_size(vec2(ui.available_width().min(330.0), HEIGHT), Sense::CLICK);
    // The graph holds still while a key is dragged, or it would run away from the pointer.
    let held = ui.data(|data| data.get_temp(backdrop.id)).filter(|_| ui.ctx().dragged_id().is_some());
    let frame = held.unwrap_or_else(|| keys.frame());
    ui.data_mut(|data| data.insert_temp(backdrop.id, frame));
    let graph = Graph { to_screen: RectTransform::from_to(frame, area), curves: keys.curves(), is_smooth };
    graph.paint(ui, &keys, input);

    let before = keys.0.clone();
    if keys.0.len() <= MAX_HANDLES {
        graph.drag_keys(ui, &mut keys, &results);
        if let Some(pointer) = backdrop.interact_pointer_pos().filter(|_| backdrop.double_clicked()) {
            let [input, _] = graph.read(pointer);
            if let Err(place) = keys.0.binary_search_by(|key| key.0.total_cmp(&input)) {
                keys.0
                    .insert(place, (input, graph.at(input).map(|part| round_to_decimals(part, 3)).collect()));
            }
        }
        backdrop.on_hover_text(HELP);
        CollapsingHeader::new("Keys").show(ui, |ui| type_keys(ui, &mut keys, &results));
    }
    (keys.0 != before).then(|| keys.write())
}

fn type_keys(ui: &mut Ui, keys: &mut Keys, results: &RangeInclusive<f64>) {
    for place in 0..keys.0.len() {
        ui.horizontal(|ui| {
            let mut input = keys.0[place].0;
            ui.add(DragValue::new(&mut input).speed(0.02).max_decimals(3).prefix("at "));
            keys.move_input(place, input);
            for part in &mut keys.0[place].1 {
                ui.add(DragValue::new(part).speed(0.05).max_decimals(3).range(results.clone()));
            }
        });
    }
}

struct Graph {
    to_screen: RectTransform,
    curves: Vec<Curve>,
    is_smooth: bool,
}

impl Graph {
    fn at(&self, input: f64) -> impl Iterator<Item = f64> {
        self.curves
            .iter()
            .map(move |curve| if self.is_smooth { curve.smooth_at(input) } else { curve.at(input) })
    }

    fn place(&self, input: f64, result: f64) -> Pos2 {
        self.to_screen * pos2(input as f32, result as f32)
    }

    /// The input and result at a place, with no more digits than a point can tell.
    fn read(&self, pointer: Pos2) -> [f64; 2] {
        let (at, scale) = (self.to_screen.inverse() * pointer, self.to_screen.scale());
        [0, 1].map(|axis| {
            round_to_decimals(at[axis].into(), scale[axis].abs().log10().ceil().clamp(0.0, 6.0) as usize)
        })
    }

    fn paint(&self, ui: &Ui, keys: &Keys, input: Option<f64>) {
        let (area, inputs) = (*self.to_screen.to(), self.to_screen.from().x_range());
        let painter = ui.painter_at(area);
        let note = |corner: Align2, text: String, colour| {
            painter.text(
                corner.pos_in_rect(&area.shrink(3.0)),
                corner,
                text,
                FontId::proportional(11.0),
                colour,
            )
        };
        painter.rect_filled(area, 3.0, ui.visuals().extreme_bg_color);
        let samples = (0..=100u8).map(|percent| f64::from(egui::lerp(inputs, f32::from(percent) / 100.0)));
        for (part, colour) in COLOURS.into_iter().enumerate().take(self.curves.len()) {
            let line = samples.clone().filter_map(|input| Some(self.place(input, self.at(input).nth(part)?)));
            painter.line(line.collect(), (1.5, colour));
        }
        for (corner, key) in [(Align2::LEFT_BOTTOM, keys.0.first()), (Align2::RIGHT_BOTTOM, keys.0.last())] {
            key.into_iter().for_each(|(input, _)| _ = note(corner, input.to_string(), Color32::GRAY));
        }
        if let Some(input) = input {
            // One that is beyond the keys shows at the edge, where the result is the same.
            let across = self.place(input, 0.0).x.clamp(area.left() + 1.0, area.right() - 1.0);
            painter.vline(across, area.y_range(), (1.0, HIGHLIGHT));
            let results = Vec::from_iter(self.at(input).map(|result| format!("{result:.2}")));
            note(Align2::LEFT_TOP, format!("{input:.2} gives {}", results.join(", ")), HIGHLIGHT);
        }
    }

    fn drag_keys(&self, ui: &Ui, keys: &mut Keys, results: &RangeInclusive<f64>) {
        let mut removed = None;
        for place in 0..keys.0.len() {
            for (part, colour) in COLOURS.into_iter().enumerate().take(keys.0[place].1.len()) {
                let at = self.place(keys.0[place].0, keys.0[place].1[part]);
                let reach = Rect::from_center_size(at, Vec2::splat(14.0));
                let handle =
                    ui.interact(reach, ui.scope_id().with((place, part)), Sense::CLICK | Sense::DRAG);
                ui.painter_at(*self.to_screen.to()).circle_filled(
                    at,
                    if handle.hovered() { 5.0 } else { 3.5 },
                    colour,
                );
                if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
                    let [input, result] = self.read(pointer);
                    keys.move_input(place, input);
                    keys.0[place].1[part] = result.clamp(*results.start(), *results.end());
                }
                removed = removed.or(handle.secondary_clicked().then_some(place));
            }
        }
        if let Some(place) = removed.filter(|_| keys.0.len() > 1) {
            keys.0.remove(place);
        }
    }
}
