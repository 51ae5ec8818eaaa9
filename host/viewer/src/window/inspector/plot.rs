//! The speed of the player's view over the last few seconds. A pop shows as a spike.

use crate::window::look::HIGHLIGHT;
use crate::window::time::Timeline;
use eframe::egui::{self, Align2, Color32, FontId, vec2};

const SECONDS: f64 = 6.0;
const TURN_COLOUR: Color32 = Color32::from_rgb(110, 190, 255);

pub fn show(ui: &mut egui::Ui, timeline: &Timeline) {
    let samples = Vec::from_iter(timeline.speeds.within(timeline.now() - SECONDS..=timeline.now()));
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), egui::Sense::hover());
    let (painter, graph) = (ui.painter_at(area), area.with_min_y(area.min.y + 20.0).shrink(2.0));
    painter.rect_filled(area, 3.0, ui.visuals().extreme_bg_color);
    let Some(&(now, latest)) = samples.last() else { return };

    // Each line has its own scale, and a floor to that so that stillness does not look like noise.
    for (line, colour, unit, floor, corner) in
        [(1, TURN_COLOUR, "°/s", 45.0, Align2::RIGHT_TOP), (0, HIGHLIGHT, "m/s", 5.0, Align2::LEFT_TOP)]
    {
        let peak = samples.iter().map(|(_, speeds)| speeds[line]).fold(0.0, f64::max);
        let point = |(time, speeds): &(f64, [f64; 2])| {
            graph.lerp_inside(vec2(
                (1.0 - (now - time) / SECONDS) as f32,
                (1.0 - speeds[line] / peak.max(floor)) as f32,
            ))
        };
        painter.line(samples.iter().map(point).collect(), (1.2, colour));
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
