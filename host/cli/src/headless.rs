//! Real-time play with no window. Nothing here touches GL.

use crate::print;
use anyhow::Result;
use camkit::{Frame, Host};
use camkit_viewer::Autopilot;
use std::fmt::Write;
use std::time::{Duration, Instant};

/// The seconds in a step, where there is no window to set the pace.
pub const STEP: f64 = 1.0 / 60.0;

/// Plays for so many `seconds`, or for ever, and prints where each view is once a second.
pub fn play(host: &mut Host, seconds: Option<f64>, mut autopilot: Option<Autopilot>) -> Result<()> {
    let [last_step, report_every] =
        [seconds.unwrap_or(f64::INFINITY), 1.0].map(|seconds| (seconds / STEP).round() as u64);
    let mut due = Instant::now();
    for step in 0..=last_step {
        host.step(if step == 0 { 0.0 } else { STEP })?;
        if step % report_every == 0 || step == last_step {
            report(host, host.frame())?;
        }
        autopilot.iter_mut().for_each(|autopilot| autopilot.drive(host, None));
        // After a stall it carries on from now, and does not race to catch up.
        due = (due + Duration::from_secs_f64(STEP)).max(Instant::now());
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(())
}

/// Prints a line for each view: its camera, where that is, and how its target is doing.
fn report(host: &Host, frame: &Frame) -> Result<()> {
    for view in &frame.views {
        let [x, y, z] = view.position;
        let (camera, kind) =
            (view.camera.as_deref().unwrap_or("no camera"), view.camera_type.as_deref().unwrap_or("holding"));
        let mut out = format!("{:5.1} s  {camera} ({kind})  at {x:.1}, {y:.1}, {z:.1}", frame.time);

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
        print::line(out)?;
    }
    Ok(())
}
