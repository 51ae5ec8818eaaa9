//! `camkit shot`.

use crate::headless::STEP;
use crate::play::parse_amount;
use crate::{KitArgs, files, print};
use anyhow::{Context, Result, ensure};
use camkit::{Event, Host};
use camkit_viewer::{Autopilot, Scenery};
use clap::Args;
use std::path::PathBuf;

const MAX_SECONDS: f64 = 3600.0;

#[derive(Args)]
pub struct Shot {
    /// The config to draw
    config: PathBuf,
    /// Play this long first, at 60 steps a second
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = parse_amount)]
    at: f64,
    /// The picture to write
    #[arg(long, value_name = "FILE.png", value_parser = parse_picture)]
    out: PathBuf,
    /// Its size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    /// Have every player move by themselves until then
    #[arg(long)]
    autopilot: bool,
    /// Leave out the lines that show `compose`, rails, confiners, zones and tugs, and kits' debug lines
    #[arg(long)]
    no_guides: bool,
    /// Accepted for symmetry with the other commands that run a config; a shot never watches
    #[arg(long, hide = true)]
    no_watch: bool,
    #[command(flatten)]
    kits: KitArgs,
}

/// A slip of the hand must not write a picture over a config.
fn parse_picture(text: &str) -> Result<PathBuf> {
    ensure!(text.to_ascii_lowercase().ends_with(".png"), "the picture's name must end in .png");
    Ok(text.into())
}

pub fn parse_size(text: &str) -> Result<[u32; 2]> {
    let (width, height) = text.split_once('x').context("write it like 1280x720")?;
    Ok([width.parse()?, height.parse()?])
}

/// What a command that keeps no log should pass on.
pub fn warning_in(event: &Event) -> Option<&str> {
    match event {
        Event::Warning { message, .. }
        | Event::KitRejected { message, .. }
        | Event::KitFault { message, .. } => Some(message),
        _ => None,
    }
}

impl Shot {
    pub fn run(self) -> Result<()> {
        ensure!(self.at <= MAX_SECONDS, "`--at` is limited to {MAX_SECONDS} seconds");
        let mut host = Host::new(self.kits.options().watch(false));
        host.load(&self.config)?;
        host.set_screen(self.size[0].into(), self.size[1].into())?;
        host.set_debug_drawing(!self.no_guides);
        host.start()?;

        let (mut autopilot, steps) = (self.autopilot.then(Autopilot::default), (self.at / STEP).ceil());
        for step in 0..=steps as u32 {
            for event in &host.step(if step == 0 { 0.0 } else { self.at / steps })?.events {
                warning_in(event).inspect(|warning| print::warning(warning));
            }
            autopilot.iter_mut().for_each(|autopilot| autopilot.drive(&mut host, None));
        }
        let picture = camkit_viewer::screenshot(
            &host.describe_scene(),
            Scenery::of(&host),
            self.size,
            !self.no_guides,
            host.debug_lines(),
        )?;
        files::write_or_stream(&self.out, &picture)
    }
}
