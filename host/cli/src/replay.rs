//! `camkit replay`.

use crate::KitArgs;
use crate::build::build_for_play;
use crate::platform::take_stdout;
use crate::print;
use anyhow::{Result, ensure};
use camkit::{Event, Host, Options, one_line};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

const PROGRESS_STEPS: f64 = 1000.0;

#[derive(Args)]
pub struct Replay {
    /// A file from `play --record`, `serve --record` or a game
    #[arg(value_name = "FILE")]
    recording: PathBuf,
    /// Play the calls against this config, in place of the recorded ones
    #[arg(long)]
    config: Option<PathBuf>,
    #[command(flatten)]
    kits: KitArgs,
    /// Build the kit in this folder, and use it in place of the recorded one
    #[arg(long, value_name = "KIT_DIR")]
    build: Vec<PathBuf>,
    /// Print no frames, only the verdict
    #[arg(long, short)]
    quiet: bool,
    /// Exit with status 1 if any frame differs by more than rounding, or if there is none
    #[arg(long)]
    check: bool,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let mut replay = camkit::Replay::open(&self.recording)?;
        if let Some(config) = &self.config {
            replay = replay.with_config(config);
        }
        let libraries = build_for_play(&self.build)?;
        let mut host = Host::new(libraries.iter().fold(self.kits.options(), Options::kits));

        let bar = self.progress_bar()?;
        let warn = |warning: &str| bar.suspend(|| print::warning(one_line(warning)));
        let mut out = BufWriter::new(take_stdout()?);
        let (mut frames, mut warned, mut differs_at) = (0_u64, 0, None);
        loop {
            let frame = replay.step(&mut host);
            warned += replay.warnings().skip(warned).map(warn).count();
            let Some(frame) = frame? else { break };
            for event in &frame.events {
                if let Event::KitFault { kit, message, .. } = event {
                    warn(&format!("a fault in `{kit}` at {:.3} s: {message}", frame.time));
                }
            }
            frames += 1;
            differs_at = differs_at.or(replay.first_difference().map(|first| (first, frame.time)));
            bar.set_position((replay.progress() * PROGRESS_STEPS) as u64);
            if !self.quiet {
                writeln!(out, "{}", one_line(serde_json::to_string(frame)?))?;
            }
        }
        out.flush()?;
        bar.finish_and_clear();

        let mut verdict = format!("Replayed {} ({:.1} s)", count(frames, "frame"), host.frame().time);
        if replay.refused_calls() > 0 {
            verdict += &format!(", with {} refused", count(replay.refused_calls(), "call"));
        }
        match differs_at {
            None if replay.is_exact() => {
                crate::print::aside(format_args!("{verdict}: the same as recorded."))
            }
            None => crate::print::aside(format_args!("{verdict}: as recorded, to within rounding.")),
            Some((frame, time)) => crate::print::aside(format_args!(
                "{verdict}: the first that differs is frame {frame}, at {time:.3} s."
            )),
        }
        if self.check {
            ensure!(frames > 0, "{} holds no frames to check", self.recording.display());
            ensure!(differs_at.is_none(), "the replay differs from the recording");
        }
        Ok(())
    }

    /// It shows on a terminal, unless the frames do.
    fn progress_bar(&self) -> Result<ProgressBar> {
        if !self.quiet && io::stdout().is_terminal() {
            return Ok(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template("Replaying {wide_bar} {percent}%")?;
        Ok(ProgressBar::new(PROGRESS_STEPS as u64).with_style(style))
    }
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
