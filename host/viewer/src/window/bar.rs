//! The timeline, under the picture.

use super::session::{SPEEDS, Session};
use eframe::egui::{self, Button, ComboBox, Rect, Slider, vec2};

pub const HEIGHT: f32 = 34.0;

/// It lies over the foot of an area, so the picture keeps its size when it comes and goes.
pub fn show(context: &egui::Context, area: Rect, session: &mut Session) {
    egui::Area::new(egui::Id::unique("time")).fixed_pos(area.left_bottom() - vec2(0.0, HEIGHT)).show(
        context,
        |ui| {
            egui::Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(8.0).show(ui, |ui| {
                ui.set_width((area.width() - 16.0).max(0.0));
                ui.horizontal(|ui| show_controls(ui, session));
            });
        },
    );
}

fn show_controls(ui: &mut egui::Ui, session: &mut Session) {
    if ui.add(Button::new(if session.paused { "Play" } else { "Pause" }).min_size(vec2(48.0, 0.0))).clicked()
    {
        session.toggle_pause();
    }
    for (text, help, is_forward) in [("<", "One frame back", false), (">", "One frame on", true)] {
        if ui.button(text).on_hover_text(help).clicked() {
            session.single_step(is_forward);
        }
    }
    ComboBox::from_id_salt("speed").width(60.0).selected_text(format!("{}×", session.speed)).show_ui(
        ui,
        |ui| {
            for speed in SPEEDS.into_iter().rev() {
                ui.selectable_value(&mut session.speed, speed, format!("{speed}×"));
            }
        },
    );

    let timeline = &session.game.timeline;
    let (span, mut time) = (timeline.span(), timeline.goal());
    let place = match (timeline.is_recording(), timeline.is_live()) {
        (true, _) => format!("{:.2} of {:.1} s", timeline.now(), span.end()),
        (_, true) => "Live".to_owned(),
        _ => format!("{:.2} s ago", span.end() - timeline.now()),
    };
    ui.spacing_mut().slider_width = (ui.available_width() - 110.0).max(20.0);
    if ui.add(Slider::new(&mut time, span).show_value(false).smart_aim(false).trailing_fill(true)).changed() {
        session.scrub_to(time);
    }
    ui.label(place);
}
