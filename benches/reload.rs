//! How soon an edit shows in a game at 60 Hz, and what its step costs: `cargo bench -p camkit-benches --bench reload`.
//!
//! With the keys of `[kits]` as its argument, such as `isolate = true`, it just reloads a kit, for a profiler.

use camkit::{Event, Host, Options};
use camkit_benches::{DT, Project, Table, built, built_ride_wasm, median, percentile};
use hot_lib_reloader::LibReloader;
use std::f64::consts::TAU;
use std::fs;
use std::mem::ManuallyDrop;
use std::thread::sleep;
use std::time::{Duration, Instant};

const KIT: &str = "camkit_ride";
/// Two builds of that kit, and the field of view that each gives.
const BUILDS: [(&str, f64); 2] = [(KIT, 52.0), ("bench_ride_wide", 70.0)];
const EDITS: u32 = 500;
const PEER_EDITS: u32 = 21;

/// Four sleds on a track of 100 points. Each has a rig of three cameras, whose live one comes from the kit.
fn config(lens: &str) -> String {
    let point = |index| {
        let (sin, cos) = (TAU * f64::from(index) / 100.0).sin_cos();
        [300.0 * cos, 20.0 * sin, -300.0 * sin].map(f64::round)
    };
    let player = |id| {
        format!(
            "[[manager.channels]]\ntarget = 'p{id}'
            [world.targets.p{id}]\ntrack = {{ name = 'lap', along = {id} }}\nmover.type = 'sled'\n"
        )
    };
    format!(
        "blends = [{{ seconds = 0.5 }}]
        [manager]\nenable_instanced_channels = true\nprimary_rig = 'r'
        [rigs.r.cameras]
        ride = {{ type = 'ride', priority = 1, lens = {{ {lens} }}, stages = [{{ type = 'noise' }}] }}
        chase = {{ type = 'chase', props.distance = 5, stages = [{{ type = 'collide' }}] }}
        above = {{ type = 'follow', props.offset = [0, 20, 5] }}
        [world.tracks.lap]\nclosed = true\npoints = {:?}\n{}",
        (0..100).map(point).collect::<Vec<_>>(),
        (0..4).map(player).collect::<String>()
    )
}

/// The milliseconds of each edit.
#[derive(Default)]
struct Times {
    /// From just before the file changed, to the end of the first frame that showed it.
    waits: Vec<f64>,
    /// Of that frame alone.
    frames: Vec<f64>,
    /// Of the frames before it.
    plain_frames: Vec<f64>,
}

/// Runs frames at 60 Hz and idles between them. The edits fall evenly over that idle time, and turn the file to
/// version 1 and 0 by turns. `frame` runs one, and says whether it shows that version.
fn time_edits(edits: u32, edit: impl Fn(usize), mut frame: impl FnMut(usize) -> bool) -> Times {
    let (period, mut times) = (Duration::from_secs_f64(DT), Times::default());
    let milliseconds = |since: Instant| since.elapsed().as_secs_f64() * 1e3;
    // Watchers start on threads of their own.
    sleep(Duration::from_millis(200));
    for index in 0..edits {
        let (version, mut due) = ((index as usize + 1) % 2, Instant::now());
        sleep(period * index / edits);
        let edited = Instant::now();
        edit(version);
        loop {
            due += period;
            sleep(due.saturating_duration_since(Instant::now()));
            let began = Instant::now();
            if frame(version) {
                times.frames.push(milliseconds(began));
                times.waits.push(milliseconds(edited));
                break;
            }
            times.plain_frames.push(milliseconds(began));
            assert!(edited.elapsed() < Duration::from_secs(30), "an edit never showed");
        }
    }
    times
}

/// Puts a build in place as Cargo does: it removes the old file, and links the finished one to its name.
fn lander(project: &Project) -> impl Fn(usize) {
    let builds = BUILDS.map(|(build, _)| {
        let copy = project.config_path().with_file_name(build);
        fs::copy(built(build), &copy).unwrap();
        copy
    });
    move |version| {
        fs::remove_file(project.kit_path(KIT)).unwrap();
        fs::hard_link(&builds[version], project.kit_path(KIT)).unwrap();
    }
}

fn play(project: &Project) -> Host {
    let mut host = project.play(Options::default());
    host.step(DT).unwrap();
    host
}

fn shows(host: &mut Host, fov: f64) -> bool {
    host.step(DT).unwrap().views.iter().all(|view| view.fov == fov)
}

fn config_edits() -> Times {
    let fovs = [50.0, 60.0];
    let configs = fovs.map(|fov| config(&format!("fov = {fov}")));
    let project = Project::new(&configs[0], &[KIT]);
    let mut host = play(&project);
    time_edits(EDITS, |version| project.save(&configs[version]), |version| shows(&mut host, fovs[version]))
}

fn kit_edits(settings: &str) -> Times {
    let project = Project::new(&format!("kits = {{ {settings} }}\n{}", config("")), &[KIT]);
    let mut host = play(&project);
    time_edits(EDITS, lander(&project), |version| shows(&mut host, BUILDS[version].1))
}

/// The two builds differ by a custom section.
fn sandboxed_edits() -> Times {
    let (project, wasm) = (Project::new(&config(""), &[]), built_ride_wasm());
    let land = |version: usize| {
        let draft = project.config_path().with_file_name("draft");
        fs::write(&draft, [&wasm[..], &[0, 2, 1, b'a' + version as u8]].concat()).unwrap();
        fs::rename(draft, project.kit_folder().join("ride.wasm")).unwrap();
    };
    land(0);
    let mut host = play(&project);
    let is_reload = |event: &Event| matches!(event, Event::KitReloaded { .. });
    time_edits(EDITS, land, |_| host.step(DT).unwrap().events.iter().any(is_reload))
}

/// The same libraries under hot-lib-reloader, whose frame ends as soon as it has loaded one.
fn peer_edits(debounce: Option<Duration>) -> Times {
    // Its watcher never stops, and can abort the process if the folder goes. So that is left for `cargo clean`.
    let project = ManuallyDrop::new(Project::within(env!("CARGO_TARGET_TMPDIR").as_ref(), "", &[KIT]));
    let mut reloader = LibReloader::new(project.kit_folder(), KIT, debounce, None).unwrap();
    time_edits(PEER_EDITS, lander(&project), |_| reloader.update().unwrap())
}

fn main() {
    // A game has a log.
    tracing_subscriber::fmt().with_writer(std::io::sink).init();
    if let Some(settings) = std::env::args().nth(1).filter(|argument| argument != "--bench") {
        let frames = kit_edits(&settings).frames;
        return println!("{:.3?} ms", [50, 99].map(|rank| percentile(frames.clone(), rank)));
    }
    let config = config_edits();
    let [kit, unloading, isolated] = ["", "unload = true", "isolate = true"].map(kit_edits);
    let sandboxed = sandboxed_edits();
    let peers = [("its default", None), ("a 50 ms debounce", Some(Duration::from_millis(50)))]
        .map(|(name, debounce)| (name, median(peer_edits(debounce).waits)));

    let table =
        Table::new(["From a kit's landing to its first frame", "camkit, ms", "Peer, ms", "Ratio", "Target"]);
    for (name, peer) in peers {
        table.compare(format!("hot-lib-reloader, with {name}"), median(kit.waits.clone()), peer, 1.0);
    }
    let table = Table::new(["Work", "Median, ms", "99th percentile, ms", "Target"]);
    for (work, times, target) in [
        ("from a kit's landing to its first frame", kit.waits, "median under 20"),
        ("the same, in the sandbox", sandboxed.waits, "median under 60"),
        ("from saving the config to its first frame", config.waits, "median under 15"),
        ("the step that applies a kit", kit.frames, "99th percentile under 0.3"),
        ("the same, with `kits.unload`", unloading.frames, "99th percentile under 0.3"),
        ("the same, with `kits.isolate`", isolated.frames, "99th percentile under 1"),
        ("the same, in the sandbox", sandboxed.frames, ""),
        ("the step that applies a config", config.frames, "99th percentile under 0.5"),
        ("a step that applies nothing", [kit.plain_frames, config.plain_frames].concat(), ""),
    ] {
        let [median, worst] = [50, 99].map(|rank| percentile(times.clone(), rank));
        table.row([&work, &format!("{median:.2}"), &format!("{worst:.2}"), &target]);
    }
}
