//! `camkit play`.

use crate::RunArgs;
use crate::cargo::build_kit;
use anyhow::Result;
use camkit::{Frame, Host};
use clap::Args;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const DEFAULT_CONFIG: &str = include_str!("default.toml");
const STEPS_PER_SECOND: u32 = 60;

#[derive(Args)]
pub struct Play {
    /// The config to run [default: a built-in one]
    config: Option<PathBuf>,
    /// Open no window, and print where each view is once a second
    #[arg(long)]
    headless: bool,
    /// Stop after this much play
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// Build the kit in this folder with Cargo, and load it
    #[arg(long, value_name = "KIT_DIR")]
    build: Vec<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or_else(|| "give a number, 0 or more".to_owned())
}

impl Play {
    pub fn run(self) -> Result<()> {
        let libraries = self.build.iter().map(|folder| build_kit(folder)).collect::<Result<Vec<_>>>()?;
        let mut host = self.run.host(&libraries);
        match &self.config {
            Some(config) => host.load(config),
            None => host.load_str(DEFAULT_CONFIG),
        }?;
        host.start()?;
        if !self.headless {
            tracing::info!("This camkit has no window, so it plays headless");
        }

        let mut out = io::stdout().lock();
        let last_step =
            self.seconds.map_or(u64::MAX, |seconds| (seconds * f64::from(STEPS_PER_SECOND)).round() as u64);
        let (interval, mut due) = (Duration::from_secs(1) / STEPS_PER_SECOND, Instant::now());
        for step in 0..=last_step {
            let frame = host.step(if step == 0 { 0.0 } else { 1.0 / f64::from(STEPS_PER_SECOND) })?;
            if step % u64::from(STEPS_PER_SECOND) == 0 || step == last_step {
                let frame = frame.clone();
                report(&host, &frame, &mut out)?;
            }
            // After a stall it carries on from now, and does not race to catch up.
            due = (due + interval).max(Instant::now());
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }
}

/// Prints a line for each view: its camera, where that is, and how its target is doing.
fn report(host: &Host, frame: &Frame, out: &mut impl Write) -> Result<()> {
    for view in &frame.views {
        let [x, y, z] = view.position;
        let (camera, kind) =
            (view.camera.as_deref().unwrap_or("no camera"), view.camera_type.as_deref().unwrap_or("holding"));
        write!(out, "{:5.1} s  {camera} ({kind})  at {x:.1}, {y:.1}, {z:.1}", frame.time)?;

        let name =
            host.describe_entity(camera).ok().and_then(|camera| camera["target"].as_str().map(str::to_owned));
        if let Some((name, target)) =
            name.and_then(|name| Some((name.clone(), host.describe_entity(&format!("world/{name}")).ok()?)))
        {
            let speed = (0..3).filter_map(|axis| target["velocity"][axis].as_f64()).fold(0.0, f64::hypot);
            write!(out, "  {name}: {speed:.1} m/s")?;
            if let Some((along, track)) =
                target["track"]["along"].as_f64().zip(target["track"]["name"].as_str())
            {
                write!(out, ", {along:.0} m along {track}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
