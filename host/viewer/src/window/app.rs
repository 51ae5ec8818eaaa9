//! One frame of the window: the controls, a step, and all that is drawn.

use super::closing::Closing;
use super::input::Controls;
use super::inspector::Inspector;
use super::picture::{Picture, area_of};
use super::session::Session;
use super::{bar, handles, overlay};
use anyhow::Result;
use eframe::egui::{self, Rect, Sense};
use eframe::glow;
use std::time::Instant;

/// The most time that one frame may pass, in seconds, so that the game does not leap after a stall.
const MAX_DT: f64 = 0.1;
/// The points between two games' pictures.
const GAP: f32 = 4.0;

/// How a window's run went.
#[derive(Default)]
pub struct Played {
    /// Frames drawn.
    pub frames: u64,
    /// Seconds from the first to the last.
    pub seconds: f64,
}

pub struct App<'a, 'b> {
    session: Session<'a>,
    controls: Controls,
    inspector: Inspector,
    /// One for each game.
    pictures: Vec<Picture>,
    closing: Closing,
    /// When the first frame and the latest began.
    clock: Option<(Instant, Instant)>,
    seconds: Option<f64>,
    played: &'b mut Played,
}

impl<'a, 'b> App<'a, 'b> {
    pub fn new(
        session: Session<'a>,
        gl: &glow::Context,
        seconds: Option<f64>,
        played: &'b mut Played,
    ) -> Result<Self> {
        let pictures = session.games().map(|_| Picture::new(gl)).collect::<Result<_>>()?;
        let (inspector, closing, clock) = Default::default();
        Ok(Self { session, controls: Controls::new(), inspector, pictures, closing, clock, seconds, played })
    }

    fn show_pictures(&mut self, ui: &egui::Ui, gl: &glow::Context, room: Rect) {
        let (left, right) = room.split_left_right_at_fraction(0.5);
        let halves = [left.with_max_x(left.max.x - GAP / 2.0), right.with_min_x(right.min.x + GAP / 2.0)];
        let (rooms, mut area) = (if self.pictures.len() == 1 { &[room][..] } else { &halves }, room);
        for ((game, picture), room) in self.session.games().zip(&mut self.pictures).zip(rooms) {
            let moment;
            (area, moment) = picture.show(ui, gl, *room, game, &self.session);
            overlay::label(ui, area, game, &moment, &self.session, &self.controls);
        }
        let has_handles =
            self.controls.shows_inspector && self.session.shows_guides && !self.session.is_flying();
        if let Some(view) = self.session.view().filter(|view| has_handles && view.visible) {
            handles::show(ui, area_of(view, area), &mut self.session);
        }
    }
}

impl eframe::App for App<'_, '_> {
    /// This runs even while the window is hidden, so reloads and the control socket go on.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let now = Instant::now();
        let (began, last) = self.clock.unwrap_or((now, now));
        let elapsed = (now - last).as_secs_f64().min(MAX_DT);
        self.clock = Some((began, now));
        self.played.seconds = (now - began).as_secs_f64();

        if context.input(|input| input.viewport().visible() != Some(false)) {
            self.controls.read(context, &mut self.session, elapsed);
        }
        self.session.step(elapsed);
        self.inspector.record(&self.session);
        if self.seconds.is_some_and(|seconds| self.played.seconds >= seconds) {
            self.closing.close(context);
        }
        self.closing.hold_back(context, &self.session);
        context.request_repaint();
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.played.frames += 1;
        // The game's screen is the whole window, whatever covers it. The inspector only makes its picture smaller.
        let screen = ui.ctx().content_rect().size() * ui.pixels_per_point();
        self.session.game.timeline.set_screen(self.session.game.host, [screen.x.into(), screen.y.into()]);
        if self.controls.shows_inspector {
            egui::Panel::right("inspector")
                .default_size(380.0)
                .show(ui, |ui| self.inspector.show(ui, &mut self.session, &mut self.controls));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let (mut room, response) =
                ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
            self.controls.point(&response, &self.session);
            frame.gl().into_iter().for_each(|gl| self.show_pictures(ui, gl, room));

            let Session { paused, speed, game, .. } = &self.session;
            if self.controls.shows_inspector || *paused || *speed != 1.0 || !game.timeline.is_live() {
                bar::show(ui.ctx(), room, &mut self.session);
                room.max.y -= bar::HEIGHT;
            }
            overlay::show(ui, room, &self.session, &self.controls);
        });
        self.closing.ask(ui.ctx(), &mut self.session);
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            self.session.history.close();
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        [0.05, 0.05, 0.06, 1.0]
    }
}
