//! `camkit play`.

use crate::RunArgs;
use crate::build::{build_for_play, rebuild_on_save};
use crate::files::is_recording;
use crate::headless::{self, STEP};
use crate::loading;
use crate::project::STARTER;
use crate::remote::{Camera, SocketArgs};
use anyhow::{Result, ensure};
use camkit::{Host, Options};
use camkit_viewer::{Autopilot, Notices, Playback, Played};
use clap::{Args, Subcommand};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long it plays when it was meant to have a window and cannot.
const SHORT_RUN: f64 = 5.0;

#[derive(Args)]
pub struct Play {
    #[command(subcommand)]
    remote: Option<Remote>,
    /// The config to run, or a recording to watch [default: a built-in config]
    #[arg(value_name = "CONFIG|RECORDING")]
    file: Option<PathBuf>,
    /// Show the recording's play under this config, beside the recorded one. Give two to compare those
    #[arg(long = "config", value_name = "FILE", requires = "file")]
    configs: Vec<PathBuf>,
    /// Open no window, and print where each view is once a second
    #[arg(long)]
    headless: bool,
    /// With no window, have every player move by themselves
    #[arg(long)]
    autopilot: bool,
    /// Stop after this much play
    #[arg(long, value_name = "N", value_parser = parse_amount)]
    seconds: Option<f64>,
    /// Build the kit in this folder and load it, now and at each save
    #[arg(long, value_name = "KIT_DIR")]
    build: Vec<PathBuf>,
    /// Save the calls and config edits to this file, for `camkit replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    socket: SocketArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Subcommand)]
enum Remote {
    /// List the running game's camera types, or pick one
    Camera(Camera),
}

pub fn parse_amount(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or_else(|| "give a number, 0 or more".to_owned())
}

impl Play {
    pub fn run(self) -> Result<()> {
        if let Some(Remote::Camera(camera)) = self.remote {
            return camera.run(&self.socket);
        }
        let libraries = build_for_play(&self.build)?;
        let notices = Notices::default();
        let options = libraries.iter().fold(self.run.options(), Options::kits);
        let options = options.on_progress(loading::reporter(notices.clone()));
        if let Some(recording) = self.file.as_deref().filter(|file| is_recording(file)) {
            return self.watch(recording, &options, notices);
        }
        let mut host = Host::new(options);
        match &self.file {
            Some(config) => host.load(config),
            None => host.load_str(STARTER),
        }?;
        ensure!(self.configs.is_empty(), "`--config` goes with a recording, and that is a config");
        host.start()?;
        self.rebuild_on_save(host.poll_interval(), &notices)?;
        let socket = host.listen(self.socket.path.as_deref())?.to_owned();
        // This comes last, so that a game which cannot start leaves an earlier recording alone.
        self.record.iter().try_for_each(|file| host.record(file))?;
        tracing::info!("Listening on {}", camkit::one_line(socket.display()));
        if self.headless {
            return headless::play(&mut host, self.seconds, self.autopilot.then(Autopilot::default));
        }

        let title =
            self.file.as_ref().map_or("camkit".to_owned(), |config| format!("camkit: {}", config.display()));
        match camkit_viewer::play(&mut host, &title, self.seconds, notices) {
            Ok(Played { frames, seconds }) => {
                tracing::info!(
                    "Drew {frames} frames in {seconds:.1} s: {:.0} a second",
                    frames as f64 / seconds.max(STEP)
                );
                Ok(())
            }
            Err(cause) => {
                let seconds = self.seconds.unwrap_or(SHORT_RUN);
                tracing::warn!("Playing headless for {seconds} s, because {cause}");
                headless::play(&mut host, Some(seconds), Some(Autopilot::default()))
            }
        }
    }

    fn rebuild_on_save(&self, poll: Option<Duration>, notices: &Notices) -> Result<()> {
        let mut folders = self.build.iter().filter(|_| !self.run.no_watch);
        folders.try_for_each(|folder| rebuild_on_save(folder, poll, notices.clone()))
    }

    fn watch(&self, recording: &Path, options: &Options, notices: Notices) -> Result<()> {
        ensure!(
            !self.headless && !self.autopilot && self.record.is_none(),
            "a recording plays as it was made, in a window; `camkit replay` plays one with none"
        );
        ensure!(self.configs.len() <= 2, "`--config` can be given twice at most");
        let recorded = (self.configs.len() < 2).then_some(None);
        let configs = recorded.into_iter().chain(self.configs.iter().map(|config| Some(config.as_path())));
        let mut sides =
            Vec::from_iter(configs.map(|config| Playback { host: Host::new(options.clone()), config }));
        if let Some(side) = sides.last_mut() {
            let socket = side.host.listen(self.socket.path.as_deref())?;
            tracing::info!("Listening on {}", camkit::one_line(socket.display()));
        }
        self.rebuild_on_save(None, &notices)?;
        camkit_viewer::watch(recording, &mut sides, self.seconds, notices).map(drop)
    }
}
