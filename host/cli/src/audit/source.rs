//! What an audit plays: a config with the autopilot at the controls, or a recording.

use crate::files::is_recording;
use crate::play::parse_amount;
use crate::shot::parse_size;
use anyhow::{Result, ensure};
use camkit::{Host, Replay};
use camkit_viewer::Autopilot;
use clap::Args;
use std::path::PathBuf;

const DEFAULT_SECONDS: f64 = 60.0;
const DEFAULT_RATE: u32 = 60;
const MAX_SECONDS: f64 = 86_400.0;
/// The seconds by which a sum of steps may fall short of their true total.
const ROUNDING: f64 = 1e-9;

#[derive(Args)]
pub struct SourceArgs {
    /// A config for the autopilot to play, or a recording
    #[arg(value_name = "CONFIG|RECORDING")]
    file: PathBuf,
    /// Stop after this much play [default: 60, or all of a recording]
    #[arg(long, value_name = "N", value_parser = parse_amount)]
    seconds: Option<f64>,
    /// The autopilot's steps a second [default: 60]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u32).range(1..=1000))]
    rate: Option<u32>,
    /// The autopilot's screen [default: 1920x1080]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Play the recording's calls against this config, in place of the recorded ones
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

/// A run, one frame at a time.
pub trait Source {
    /// Takes the next step, unless the run is over.
    fn step(&mut self, host: &mut Host) -> Result<bool>;
    /// Whether the latest step went on from a snapshot.
    fn has_loaded(&self) -> bool {
        false
    }
    /// The seconds that have been played, which a snapshot does not put back.
    fn seconds(&self, host: &Host) -> f64 {
        host.frame().time
    }
    /// From 0 to 1.
    fn share_played(&self) -> f64;
    /// What has made the run less than it was meant to be.
    fn warnings(&self) -> Vec<String>;
}

impl SourceArgs {
    pub fn name(&self) -> String {
        let against = self.config.as_ref().map(|config| format!(" against {}", config.display()));
        format!("{}{}", self.file.display(), against.unwrap_or_default())
    }

    pub fn open(&self, host: &mut Host) -> Result<Box<dyn Source>> {
        Ok(if is_recording(&self.file) { Box::new(self.replay()?) } else { Box::new(self.pilot(host)?) })
    }

    fn replay(&self) -> Result<Replayed> {
        ensure!(
            self.rate.is_none() && self.size.is_none(),
            "a recording has its own steps and screen, so leave out `--rate` and `--size`"
        );
        let replay = self.config.iter().fold(Replay::open(&self.file)?, Replay::with_config);
        Ok(Replayed {
            replay,
            seconds: self.seconds.unwrap_or(f64::INFINITY),
            played: 0.0,
            skipped: 0.0,
            is_edited: self.config.is_some(),
        })
    }

    fn pilot(&self, host: &mut Host) -> Result<Piloted> {
        let seconds = self.seconds.unwrap_or(DEFAULT_SECONDS);
        ensure!(seconds <= MAX_SECONDS, "`--seconds` is limited to {MAX_SECONDS}");
        host.load(&self.file)?;
        ensure!(
            self.config.is_none(),
            "`--config` goes with a recording, and {} is a config",
            self.file.display()
        );
        if let Some([width, height]) = self.size {
            host.set_screen(width.into(), height.into())?;
        }
        host.start()?;
        let steps = (seconds * f64::from(self.rate.unwrap_or(DEFAULT_RATE))).ceil() as u32;
        Ok(Piloted { autopilot: Autopilot::default(), seconds, steps, taken: 0, has_moved: false })
    }
}

struct Replayed {
    replay: Replay,
    seconds: f64,
    played: f64,
    /// How far snapshots have put the game's clock ahead of that.
    skipped: f64,
    /// It runs against another config, so its frames are meant to differ.
    is_edited: bool,
}

impl Source for Replayed {
    fn step(&mut self, host: &mut Host) -> Result<bool> {
        let before = self.seconds(host);
        let has_stepped = before < self.seconds - ROUNDING && self.replay.step(host)?.is_some();
        if let Some(dt) = self.replay.step_from_snapshot().filter(|_| has_stepped) {
            self.skipped = host.frame().time - (before + dt);
        }
        self.played = if has_stepped { host.frame().time - self.skipped } else { before };
        Ok(has_stepped)
    }

    fn has_loaded(&self) -> bool {
        self.replay.step_from_snapshot().is_some()
    }

    fn seconds(&self, _: &Host) -> f64 {
        self.played
    }

    fn share_played(&self) -> f64 {
        self.replay.progress().max(self.played / self.seconds).min(1.0)
    }

    fn warnings(&self) -> Vec<String> {
        let difference = self.replay.first_difference().filter(|_| !self.is_edited);
        let difference =
            difference.map(|frame| format!("from frame {frame}, the replay is not what the game showed"));
        self.replay.warnings().map(str::to_owned).chain(difference).collect()
    }
}

struct Piloted {
    autopilot: Autopilot,
    seconds: f64,
    /// How many steps pass time. One comes before them that does not.
    steps: u32,
    taken: u32,
    has_moved: bool,
}

impl Source for Piloted {
    fn step(&mut self, host: &mut Host) -> Result<bool> {
        if self.taken > self.steps {
            return Ok(false);
        } else if self.taken == 0 {
            host.step(0.0)?;
        } else {
            self.autopilot.drive(host, None);
            host.step(self.seconds / f64::from(self.steps))?;
        }
        self.taken += 1;
        let moves = |target: &serde_json::Value| (0..3).any(|axis| target["velocity"][axis] != 0.0);
        self.has_moved = self.has_moved || host.list_targets().iter().any(moves);
        Ok(true)
    }

    fn share_played(&self) -> f64 {
        f64::from(self.taken) / f64::from(self.steps + 1)
    }

    fn warnings(&self) -> Vec<String> {
        let idle = "no target moved: give a channel's target a `mover`, or audit a recording";
        self.autopilot.troubles().chain((!self.has_moved).then(|| idle.to_owned())).collect()
    }
}
