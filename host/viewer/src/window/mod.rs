//! The playable window.

mod controls;
mod inspector;
mod overlay;
mod plot;
mod session;
mod spectator;
mod tuning;

use crate::Notices;
use crate::autopilot::changes_the_world;
use crate::render::Renderer;
use crate::world::Scenery;
use anyhow::{Result, anyhow, ensure};
use camkit::Host;
use controls::Controls;
use eframe::{egui, egui_glow};
use inspector::Inspector;
use session::Session;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// The most time that one frame may pass, in seconds, so that the game does not leap after a stall.
const MAX_DT: f64 = 0.1;

/// How a window's run went.
#[derive(Default)]
pub struct Played {
    /// Frames drawn.
    pub frames: u64,
    /// Seconds from the first to the last.
    pub seconds: f64,
}

/// Plays in a window until that is closed, or for so many `seconds`. It fails if no window can be opened.
pub fn play(host: &mut Host, title: &str, seconds: Option<f64>, notices: Notices) -> Result<Played> {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    ensure!(has_display || !cfg!(target_os = "linux"), "there is no display");

    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_title(title).with_inner_size([1280.0, 720.0]),
        depth_buffer: 24,
        dithering: false,
        ..Default::default()
    };
    let mut played = Played::default();
    let (session, counted) = (Session::new(host, notices), &mut played);
    let create = move |context: &eframe::CreationContext| -> Result<Box<dyn eframe::App + '_>, _> {
        let gl = context.gl.as_ref().ok_or("there is no OpenGL")?;
        context.egui_ctx.set_theme(egui::Theme::Dark);
        context.egui_ctx.all_styles_mut(|style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(205)
        });
        let renderer = Arc::new(Mutex::new(Renderer::new(gl)?));
        let (controls, inspector) = Default::default();
        Ok(Box::new(App {
            session,
            controls,
            inspector,
            renderer,
            stale_scenery: true,
            clock: None,
            seconds,
            played: counted,
        }))
    };
    eframe::run_native("camkit", options, Box::new(create))
        .map_err(|error| anyhow!("no window can be opened ({error})"))?;
    Ok(played)
}

struct App<'a> {
    session: Session<'a>,
    controls: Controls,
    inspector: Inspector,
    renderer: Arc<Mutex<Renderer>>,
    stale_scenery: bool,
    /// When the first frame and the latest began.
    clock: Option<(Instant, Instant)>,
    seconds: Option<f64>,
    played: &'a mut Played,
}

impl eframe::App for App<'_> {
    /// This runs even while the window is hidden, so reloads and the control socket go on.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let now = Instant::now();
        let (began, last) = self.clock.unwrap_or((now, now));
        self.clock = Some((began, now));
        self.played.seconds = (now - began).as_secs_f64();

        if context.input(|input| input.viewport().visible() != Some(false)) {
            self.controls.read(context, &mut self.session);
        }
        self.session.step((now - last).as_secs_f64().min(MAX_DT));
        self.inspector.record(&self.session);
        self.stale_scenery |= changes_the_world(&self.session.host.frame().events);
        if self.seconds.is_some_and(|seconds| self.played.seconds >= seconds) {
            context.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        context.request_repaint();
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.played.frames += 1;
        if let Some(gl) = frame.gl().filter(|_| std::mem::take(&mut self.stale_scenery)) {
            self.renderer
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .set_scenery(gl, Scenery::of(self.session.host));
        }
        if self.controls.shows_inspector {
            egui::Panel::right("inspector")
                .default_size(360.0)
                .show(ui, |ui| self.inspector.show(ui, &mut self.session));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let (screen, response) =
                ui.allocate_exact_size(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
            self.controls.point(&response, &self.session);
            self.session.set_screen(screen.size() * ui.pixels_per_point());

            let (renderer, moment) = (self.renderer.clone(), self.session.moment());
            let labels = moment.clone();
            let draw = egui_glow::CallbackFn::new(move |info, painter| {
                let pixels = info.viewport_in_pixels();
                let area = [pixels.left_px, pixels.from_bottom_px, pixels.width_px, pixels.height_px];
                renderer.lock().unwrap_or_else(PoisonError::into_inner).draw(painter.gl(), &moment, area);
            });
            ui.painter().add(egui::PaintCallback { rect: screen, callback: Arc::new(draw) });
            overlay::show(ui, screen, &self.session, &self.controls, &labels);
        });
    }
}
