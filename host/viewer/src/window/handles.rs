//! Handles on the picture, by which the zones of `compose` are dragged.

use super::look::items;
use super::session::Session;
use super::tuning::Sheet;
use camkit::Change;
use eframe::egui::emath::{RectTransform, round_to_decimals};
use eframe::egui::{Color32, CursorIcon, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use serde_json::Value;

const SIZE: f32 = 9.0;
/// Each zone's props, across and upward. The dead zone's handles come last, and so lie on top.
const ZONES: [([&str; 2], Color32); 2] = [
    (["soft_width", "soft_height"], Color32::from_rgb(255, 77, 64)),
    (["dead_width", "dead_height"], Color32::WHITE),
];
const PLACE: [&str; 2] = ["screen_x", "screen_y"];

/// Shows those of the camera that the player sees, whose view lies in that `area`.
pub fn show(ui: &Ui, area: Rect, session: &mut Session) {
    let Some((view, camera)) = session.view().and_then(|view| Some((view, view.camera.clone()?))) else {
        return;
    };
    let screen = Rect::from_min_max(pos2(-1.0, 1.0), pos2(1.0, -1.0))
        .translate(view.shift.map(|part| part as f32).into());
    let described = session.host().describe_entity(&camera).unwrap_or_default();
    for stage in
        items(&described["stages"]).filter(|stage| stage["type"] == "compose" && stage["enabled"] == true)
    {
        let (props, place) = (&stage["props"], stage["index"].as_u64().unwrap_or_default() as usize);
        let handles = Handles { ui, to_picture: RectTransform::from_to(screen, area), place };
        for (key, value) in handles.drag(props).unwrap_or_default() {
            let value = Value::from(round_to_decimals(value.into(), 2));
            let Some(sheet) =
                Sheet::of(&camera, session.host()).filter(|_| props[key].as_f64() != value.as_f64())
            else {
                continue;
            };
            let stage = Some(sheet.stage_at(place));
            sheet.change(
                Change { stage, table: Some("props"), key: key.to_owned(), value, default: Value::Null },
                session,
            );
        }
    }
}

struct Handles<'a> {
    ui: &'a Ui,
    /// From the screen as `compose` has it, which runs from −1 to 1.
    to_picture: RectTransform,
    /// That of its stage.
    place: usize,
}

impl Handles<'_> {
    /// The props that are being dragged, with their new values. A stage that has any of them driven has no handles.
    fn drag(&self, props: &Value) -> Option<Vec<(&'static str, f32)>> {
        let pair = |[x, y]: [&str; 2]| Some(vec2(props[x].as_f64()? as f32, props[y].as_f64()? as f32));
        let (middle, reaches) = (pair(PLACE)?.to_pos2(), [pair(ZONES[0].0)?, pair(ZONES[1].0)?]);
        let mut dragged = Vec::new();
        for ((keys, colour), reach) in ZONES.into_iter().zip(reaches) {
            for (axis, side) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
                // One that would lie under the middle's stands just beside it.
                let least = 1.5 * SIZE / self.to_picture.scale()[axis].abs();
                let at = middle + [Vec2::X, Vec2::Y][axis] * side * reach[axis].max(least);
                let cursor = [CursorIcon::ResizeHorizontal, CursorIcon::ResizeVertical][axis];
                let to = self.handle((keys[axis], side > 0.0), at, colour, cursor);
                dragged.extend(to.map(|to| (keys[axis], ((to - middle)[axis] * side).clamp(0.0, 2.0))));
            }
        }
        if let Some(to) = self.handle((PLACE[0], true), middle, Color32::WHITE, CursorIcon::Move) {
            dragged.extend([0, 1].map(|axis| (PLACE[axis], to[axis].clamp(-1.0, 1.0))));
        }
        Some(dragged)
    }

    /// Where it is being dragged to. One that is off the picture waits at the edge.
    fn handle(&self, name: (&str, bool), at: Pos2, colour: Color32, cursor: CursorIcon) -> Option<Pos2> {
        let mark = Rect::from_center_size(
            self.to_picture.to().shrink(SIZE).clamp(self.to_picture * at),
            Vec2::splat(SIZE),
        );
        self.ui.painter().rect(mark, 2.0, colour, (1.0, Color32::BLACK), StrokeKind::Outside);
        let response = self
            .ui
            .interact(mark.expand(3.0), self.ui.scope_id().with((self.place, name)), Sense::DRAG)
            .on_hover_cursor(cursor);
        let pointer = response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)?;
        Some(self.to_picture.inverse() * pointer)
    }
}
