//! The speed of the player's view over the last few seconds. A pop shows as a spike.

use crate::window::look::HIGHLIGHT;
use camkit::View;
use camkit::api::angle;
use eframe::egui::{self, Align2, Color32, FontId, vec2};
use glam::{DQuat, DVec3};
use std::collections::VecDeque;

const SECONDS: f64 = 6.0;
/// More seconds than this are no step.
const LEAP: f64 = 0.24;
const TURN_COLOUR: Color32 = Color32::from_rgb(110, 190, 255);

#[derive(Default)]
pub struct SpeedPlot {
    /// The view in the last frame: its channel, position and rotation.
    last: Option<(Option<u32>, DVec3, DQuat)>,
    time: f64,
    /// The time, and metres and degrees a second.
    samples: VecDeque<(f64, [f64; 2])>,
}

impl SpeedPlot {
    /// Takes a sample. After a leap in time, it starts again.
    pub fn record(&mut self, view: &View, time: f64) {
        let dt = time - std::mem::replace(&mut self.time, time);
        let (position, rotation) = (DVec3::from(view.position), DQuat::from_array(view.rotation));
        match self.last.replace((view.channel, position, rotation)) {
            Some((channel, was_at, was_facing)) if channel == view.channel && (0.0..LEAP).contains(&dt) => {
                let turned = angle::between(was_facing, rotation);
                self.samples
                    .extend((dt > 0.0).then(|| (time, [position.distance(was_at) / dt, turned / dt])));
            }
            _ => self.samples.clear(),
        }
        while self.samples.pop_front_if(|(then, _)| time - *then > SECONDS).is_some() {}
    }

    pub fn show(&self, ui: &mut egui::Ui) {
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), egui::Sense::hover());
        let (painter, graph) = (ui.painter_at(area), area.with_min_y(area.min.y + 20.0).shrink(2.0));
        painter.rect_filled(area, 3.0, ui.visuals().extreme_bg_color);
        let Some(&(now, latest)) = self.samples.back() else { return };

        // Each line has its own scale, and a floor to that so that stillness does not look like noise.
        for (line, colour, unit, floor, corner) in
            [(1, TURN_COLOUR, "°/s", 45.0, Align2::RIGHT_TOP), (0, HIGHLIGHT, "m/s", 5.0, Align2::LEFT_TOP)]
        {
            let peak = self.samples.iter().map(|(_, speeds)| speeds[line]).fold(0.0, f64::max);
            let point = |(time, speeds): &(f64, [f64; 2])| {
                graph.lerp_inside(vec2(
                    (1.0 - (now - time) / SECONDS) as f32,
                    (1.0 - speeds[line] / peak.max(floor)) as f32,
                ))
            };
            painter.line(self.samples.iter().map(point).collect(), (1.2, colour));
            let legend = format!("{:.1} {unit}, peak {peak:.1}", latest[line]);
            painter.text(
                corner.pos_in_rect(&area.shrink(4.0)),
                corner,
                legend,
                FontId::proportional(12.0),
                colour,
            );
        }
    }
}
