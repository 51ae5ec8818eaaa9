//! Startup and a full reload at 10,000 channels, beside 1,000: `cargo bench -p camkit-benches --bench scale`.
//!
//! Each run has a process of its own, so that none finds memory that another has left. With a config's shape and a
//! channel count as arguments, it is just one such run. Memory is as Linux reports it.

use camkit::{Event, Host, Options};
use camkit_benches::{DT, Project, Table, crowd_config, median};
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 7;
const FIGURES: [&str; 4] = ["startup, ms", "startup, MB", "reload, ms", "reload, MB"];

/// The most megabytes that this process has had resident.
fn peak_memory() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// The [`FIGURES`]. Each time runs from reading the file to the first frame of it.
fn run(shape: &str, channels: usize) -> [f64; 4] {
    let (project, idle) = (Project::new(&crowd_config(shape, channels, 50), &[]), peak_memory());
    let figures = |began: Instant| [began.elapsed().as_secs_f64() * 1e3, peak_memory() - idle];

    let began = Instant::now();
    let mut host = Host::new(Options::default().watch(false));
    host.load(project.config_path()).unwrap();
    host.start().unwrap();
    let frame = host.step(DT).unwrap();
    let [startup_time, startup_memory] = figures(began);
    assert_eq!(frame.views.iter().filter(|view| view.fov == 50.0).count(), channels);

    project.save(&crowd_config(shape, channels, 60));
    let began = Instant::now();
    host.reload();
    let frame = host.step(DT).unwrap();
    let [reload_time, reload_memory] = figures(began);
    assert_eq!(frame.views.iter().filter(|view| view.fov == 60.0).count(), channels);
    assert!(frame.events.contains(&Event::ConfigReloaded));
    [startup_time, startup_memory, reload_time, reload_memory]
}

fn run_apart(shape: &str, channels: usize) -> [f64; 4] {
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child.args([shape, &channels.to_string()]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    camkit::serde_json::from_slice(&output.stdout).unwrap()
}

fn main() {
    if let [shape, channels] = &std::env::args().skip(1).collect::<Vec<_>>()[..]
        && let Ok(channels) = channels.parse()
    {
        // This brings in the code, which would otherwise count as time and memory that does not grow.
        run(shape, 2);
        return println!("{:?}", run(shape, channels));
    }
    let table = Table::new(["Work", "10,000 channels", "1,000 channels", "Ratio", "Target"]);
    for (name, shape) in
        [("one rig for all", "shared"), ("a rig each", "own"), ("a rig and a group each", "busy")]
    {
        let runs: Vec<_> = (0..RUNS).map(|_| [10_000, 1000].map(|count| run_apart(shape, count))).collect();
        for (index, figure) in FIGURES.into_iter().enumerate() {
            let [large, small] = [0, 1].map(|size| median(runs.iter().map(|run| run[size][index])));
            table.compare(format!("{name}: {figure}"), large, small, 12.0);
        }
    }
}
