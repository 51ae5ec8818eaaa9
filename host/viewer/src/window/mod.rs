//! The playable window.

mod app;
mod bar;
mod closing;
mod game;
mod handles;
mod held;
mod history;
mod input;
mod inspector;
mod look;
mod overlay;
mod picture;
mod session;
mod spectator;
mod time;
mod tuning;
mod unsaved;

pub use app::Played;

use crate::Notices;
use anyhow::{Context, Result, anyhow, ensure};
use app::App;
use camkit::{Host, Replay};
use eframe::egui;
use game::Game;
use session::Session;
use std::path::Path;
use time::Timeline;

/// Plays in a window until that is closed, or for so many `seconds`. It fails if no window can be opened.
pub fn play(host: &mut Host, title: &str, seconds: Option<f64>, notices: Notices) -> Result<Played> {
    let game = Game { timeline: Timeline::live(host), host, title: title.to_owned() };
    open(Session::new(game, notices), title, seconds)
}

/// One side of a recording's window.
pub struct Playback<'a> {
    /// A new host.
    pub host: Host,
    /// What takes the place of the recorded configs.
    pub config: Option<&'a Path>,
}

/// Like [`play`], for a recording. Of two sides, the last is the one that the inspector edits.
pub fn watch(
    recording: &Path,
    sides: &mut [Playback],
    seconds: Option<f64>,
    notices: Notices,
) -> Result<Played> {
    let can_edit = sides.last().is_some_and(|side| side.config.is_some());
    let mut games = Vec::new();
    for Playback { host, config } in sides {
        let replay = config.iter().fold(Replay::open(recording)?, Replay::with_config).watching();
        let title = config.map_or("As recorded".to_owned(), |config| config.display().to_string());
        games.push(Game { timeline: Timeline::recorded(replay, host)?, host, title });
    }
    let mut session = Session::new(games.pop().context("there is no side to show")?, notices);
    (session.beside, session.can_edit) = (games.pop(), can_edit);
    open(session, &format!("camkit: {}", recording.display()), seconds)
}

fn open(session: Session, title: &str, seconds: Option<f64>) -> Result<Played> {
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
    let counted = &mut played;
    let create = move |context: &eframe::CreationContext| -> Result<Box<dyn eframe::App + '_>, _> {
        let gl = context.gl.as_ref().ok_or("there is no OpenGL")?;
        context.egui_ctx.set_theme(egui::Theme::Dark);
        context.egui_ctx.all_styles_mut(|style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(205)
        });
        Ok(Box::new(App::new(session, gl, seconds, counted)?))
    };
    eframe::run_native("camkit", options, Box::new(create))
        .map_err(|error| anyhow!("no window can be opened ({error})"))?;
    Ok(played)
}
