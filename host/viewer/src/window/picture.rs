//! One game's views, in their part of the window.

use super::game::Game;
use super::session::Session;
use crate::render::Renderer;
use crate::world::{Moment, Scenery};
use anyhow::Result;
use eframe::egui::{self, Rect, Vec2};
use eframe::{egui_glow, glow};
use serde_json::Value;
use std::sync::{Arc, Mutex, PoisonError};

pub struct Picture {
    renderer: Arc<Mutex<Renderer>>,
    /// The config whose scenery it has. No edit in the window touches that.
    drawn: Arc<Value>,
}

impl Picture {
    pub fn new(gl: &glow::Context) -> Result<Self> {
        Ok(Self { renderer: Arc::new(Mutex::new(Renderer::new(gl)?)), drawn: Arc::default() })
    }

    /// Draws a game as large as it fits in some `room`, with the shape of its own screen. It returns where, and what.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        gl: &glow::Context,
        room: Rect,
        game: &Game,
        session: &Session,
    ) -> (Rect, Moment) {
        let Game { host, .. } = game;
        if !Arc::ptr_eq(&self.drawn, host.saved_document()) {
            self.drawn = host.saved_document().clone();
            let outcome = self
                .renderer
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .set_scenery(gl, Scenery::of(host));
            session.notices.set("The level cannot be drawn", outcome.err().map(|error| error.to_string()));
        }
        let scene = host.describe_scene();
        let screen = Vec2::from([0, 1].map(|axis| scene["screen"][axis].as_f64().unwrap_or(1.0) as f32));
        let area = Rect::from_center_size(room.center(), screen * (room.size() / screen).min_elem());

        let moment = Moment {
            lines: host.debug_lines(),
            ..Moment::of(&scene, session.shows_guides).unwrap_or_default()
        };
        let moment = match &session.spectator {
            Some(spectator) => spectator.watch(host, moment),
            None => moment,
        };
        let (renderer, drawn) = (self.renderer.clone(), moment.clone());
        let draw = egui_glow::CallbackFn::new(move |info, painter| {
            let pixels = info.viewport_in_pixels();
            let area = [pixels.left_px, pixels.from_bottom_px, pixels.width_px, pixels.height_px];
            renderer.lock().unwrap_or_else(PoisonError::into_inner).draw(painter.gl(), &drawn, area);
        });
        ui.painter().add(egui::PaintCallback { rect: area, callback: Arc::new(draw) });
        (area, moment)
    }
}

/// Where a view lies in the picture of its game.
pub fn area_of(view: &camkit::View, picture: Rect) -> Rect {
    let [x, y, width, height] = view.viewport.map(|share| share as f32);
    Rect::from_min_size(picture.lerp_inside(egui::vec2(x, y)), picture.size() * egui::vec2(width, height))
}
