//! Reload upon reload under a running game, which must not wear out.
//!
//! `cargo test --release --test sturdy full_soak -- --ignored --nocapture` runs the full form, and prints its figures.

use camkit_tests::*;
use std::fs;

/// Rounds that pass before anything is measured, in which each kind of trouble comes once.
const WARM_UP: u32 = 16;

const CONFIG: &str = r#"
kits = { unload = true, isolate = ISOLATE, deadline = 60 }
blends = [{ seconds = 0.2 }]
level.cameras.tower = { type = "fixed", priority = -1, scope = "all_channels", clone_per_channel = true }
world.tracks.hill = { points = [[0, 0, 0], [0, -5, -100], [BEND, -9, -200], [90, 0, 0]], closed = true }
world.colliders.wall.box = { center = [0, 2, 9], size = [20, 4, 1] }
world.colliders.level.mesh = "level.glb"
world.targets.rider = { track = { name = "hill", along = 6 }, mover = { type = "sled" } }
world.targets.walker.mover.type = "walk"

[manager]
enable_instanced_channels = true
channels = [
    { target = "rider", rig = "sled" }, { target = "walker", rig = "foot" },
    { target = "rider", rig = "sled" }, { target = "walker", rig = "foot" }, { rig = "sandboxed" },
]

[rigs.sandboxed.cameras]
count = { type = "counter", stages = [{ type = "lift" }] }

[rigs.sled.cameras]
ride = { type = "ride", priority = 1, props = { behind = BEHIND } }

[rigs.foot.cameras]
NAME = { type = "TYPE", stages = [{ type = "collide" }, { type = "noise" }] }
"#;

/// The config after so many edits. No two are alike.
fn config(edit: u32, isolate: bool) -> String {
    CONFIG
        .replace("ISOLATE", &isolate.to_string())
        .replace("BEHIND", &behind(edit).to_string())
        .replace("BEND", &(60 + edit / 7 % 9).to_string())
        .replace("NAME", &format!("eye{}", edit / 3))
        .replace("TYPE", ["chase", "default", "lock_on", "side"][edit as usize / 2 % 4])
}

fn behind(edit: u32) -> f64 {
    4.5 + f64::from(edit) / 65536.0
}

/// The level after so many exports. No two are alike.
fn level(export: u32) -> Vec<u8> {
    let mut level = Gltf::default();
    let cube = level.cube();
    for pillar in 0..20 + export % 7 {
        level
            .node(json!({ "mesh": cube, "translation": [3 * pillar, 0, f64::from(export) / 1024.0 - 90.0] }));
    }
    level.glb()
}

/// What a process holds that must not pile up.
#[derive(Debug, PartialEq)]
struct Holdings {
    descriptors: usize,
    watches: usize,
    threads: usize,
    children: usize,
    temporary_files: usize,
}

struct Soak {
    game: Game,
    /// Whether the native kit has a process of its own.
    isolate: bool,
    edits: u32,
    builds: u32,
    /// The bytes of two builds of the ride kit, with the `fov` that each gives.
    kits: [(Vec<u8>, f64); 2],
    incompatible_kit: Vec<u8>,
    sandboxed_kit: Vec<u8>,
    /// The latest snapshot.
    state: Value,
}

impl Soak {
    fn start(isolate: bool) -> Self {
        let project = Project::new(&config(0, isolate)).with_kit("camkit_ride");
        let sandboxed_kit = wasm_kit("sampler");
        project.write("kits/sampler.wasm", &sandboxed_kit);
        project.write("level.glb", level(0));
        let mut command = project.command_with_tmp(&["serve", "camkit.toml"]);
        let mut game = Game::spawn(project, &mut command);
        game.call("set_input", json!({ "channel": 1, "move": [0.3, 1], "look_rate": [40, 0] }));
        let read = |kit| fs::read(library(kit)).unwrap();
        let kits = [(read("camkit_ride"), 52.0), (read("ride_wide"), 70.0)];
        let state = game.call("save_state", json!({}));
        Self {
            game,
            isolate,
            edits: 0,
            builds: 0,
            kits,
            incompatible_kit: read("changed_layout"),
            sandboxed_kit,
            state,
        }
    }

    /// Plays until the watcher brings this event, checks each frame on the way, and returns the last.
    fn play_until(&mut self, event: &str) -> Value {
        let mut frame = Value::Null;
        wait_until(&format!("there is a {event} event, after {} edits", self.edits), || {
            frame = self.game.step(1.0 / 60.0);
            assert_finite(&frame);
            assert_eq!(events(&frame, "kit_fault"), [&Value::Null; 0]);
            names(&frame).contains(&event)
        });
        frame
    }

    fn edit(&mut self) {
        self.edits += 1;
        self.game.project.write("camkit.toml", config(self.edits, self.isolate));
        self.play_until("config_reloaded");
        assert_eq!(self.game.describe("ch0/ride")["props"]["behind"], behind(self.edits));
    }

    /// Installs a native kit whose bytes have never been seen.
    fn rebuild_native(&mut self) {
        let (mut bytes, fov) = self.kits[self.builds as usize % 2].clone();
        bytes.extend(self.builds.to_le_bytes());
        self.game.project.write(self.game.project.kit_path("camkit_ride"), bytes);
        assert_eq!(self.play_until("kit_reloaded")["views"][0]["fov"], fov);
    }

    /// The same in the sandbox, by a custom section. Its camera counts the steps that it has had, in every build.
    fn rebuild_sandboxed(&mut self) {
        let count = |frame: &Value| position(frame, frame["views"].as_array().unwrap().len() - 1).x;
        let before = count(&self.game.step(1.0 / 60.0));
        let bytes = [&self.sandboxed_kit[..], &[0, 6, 1, b'n'], &self.builds.to_le_bytes()].concat();
        self.game.project.write("kits/sampler.wasm", bytes);
        assert!(count(&self.play_until("kit_reloaded")) > before);
    }

    fn export_level(&mut self) {
        self.game.project.write("level.glb", level(self.builds));
        self.play_until("config_reloaded");
    }

    /// Goes back to the last snapshot, which had another config and other builds, and takes the next.
    fn roll_back(&mut self) {
        self.game.call("load_state", self.state.take());
        assert_finite(&self.game.step(1.0 / 60.0));
        self.state = self.game.call("save_state", json!({}));
    }

    /// Writes a bad file. It calls `reload`, since the watcher is slow to believe in one.
    fn spoil(&mut self, file: &str, bytes: impl AsRef<[u8]>, event: &str) {
        self.game.project.write(file, bytes);
        self.game.call("reload", json!({}));
        self.play_until(event);
    }

    /// Some trouble or other, and then a reload of each kit.
    fn round(&mut self) {
        let (round, kit) = (self.builds, "kits/libcamkit_ride.so");
        self.builds += 1;
        match round % WARM_UP {
            0 | 5 => drop(self.game.call("disable_channel", json!({ "channel": 1 + round % 3 }))),
            2 | 7 => drop(self.game.call("enable_channel", json!({ "channel": 1 + (round - 2) % 3 }))),
            1 | 6 => {
                let configs =
                    [format!("[rigs.{round}"), config(round, self.isolate).replace("behind", "bhind")];
                self.spoil("camkit.toml", &configs[round as usize % 2], "reload_failed");
                self.edit();
            }
            3 => self.spoil(kit, Vec::from(&self.kits[0].0[..5000 + round as usize % 5000]), "kit_rejected"),
            8 => self.spoil(kit, self.incompatible_kit.clone(), "kit_rejected"),
            9 => {
                self.spoil(
                    "kits/sampler.wasm",
                    Vec::from(&self.sandboxed_kit[..5000 + round as usize % 5000]),
                    "kit_rejected",
                );
            }
            10 => {
                self.spoil("level.glb", &level(round)[..200], "reload_failed");
                self.export_level();
            }
            11 => self.export_level(),
            4 | 12 => self.roll_back(),
            13 => {
                self.game.call("begin_load_stage", json!({}));
                self.play_until("channel_despawned");
                self.game.call("load_stage_complete", json!({}));
            }
            _ => self.edit(),
        }
        self.rebuild_native();
        self.rebuild_sandboxed();
    }

    fn proc_file(&self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.game.process())).unwrap_or_default()
    }

    fn mapped_kits(&self) -> usize {
        self.proc_file("maps")
            .lines()
            .filter(|map| map.contains("r-xp") && map.contains("camkit_ride"))
            .count()
    }

    fn holdings(&mut self) -> Holdings {
        // This waits out any scan that the watcher has under way.
        self.game.reload();
        wait_until("only the running build and the one before are held", || {
            self.mapped_kits() + children(self.game.process()).len() == 2
        });
        // A build's folder and lock file go only after it is unmapped.
        wait_until("only their files are left", || self.game.project.list("tmp").len() == 4);
        let list = |folder| self.game.project.list(format!("/proc/{}/{folder}", self.game.process()));
        let (descriptors, threads) = (list("fd"), list("task"));
        let watches = |fd| self.proc_file(&format!("fdinfo/{fd}")).matches("inotify wd:").count();
        let children_of =
            |thread| self.proc_file(&format!("task/{thread}/children")).split_whitespace().count();
        Holdings {
            descriptors: descriptors.len(),
            watches: descriptors.iter().map(watches).sum(),
            threads: threads.len(),
            children: threads.iter().map(children_of).sum(),
            temporary_files: self.game.project.list("tmp").len(),
        }
    }

    /// Its own memory. Pages of files come and go as the system needs room, which would hide a leak.
    fn resident_bytes(&self) -> i64 {
        let status = self.proc_file("status");
        let kibibytes = status.split_whitespace().skip_while(|word| *word != "RssAnon:").nth(1).unwrap();
        kibibytes.parse::<i64>().unwrap() * 1024
    }
}

fn soak(rounds: u32, isolate: bool, max_growth_bytes: i64) {
    let mut soak = Soak::start(isolate);
    (0..WARM_UP).for_each(|_| soak.round());
    let (before, resident) = (soak.holdings(), soak.resident_bytes());
    // Each of the two mapped builds has a folder for its copy, and a lock file.
    assert_eq!((before.children, before.temporary_files), (if isolate { 2 } else { 0 }, 4));
    for round in 1..=rounds {
        soak.round();
        if round % (rounds / 10) == 0 {
            eprintln!("{round} rounds: grown by {} bytes", soak.resident_bytes() - resident);
        }
    }
    let (after, growth) = (soak.holdings(), soak.resident_bytes() - resident);
    eprintln!("{rounds} reloads of each kit, and {} of the config: {after:?}", soak.edits);
    assert_eq!(after, before);
    assert!(growth < max_growth_bytes, "it grew by {growth} bytes, from {resident}");
    assert!(soak.game.finish());
}

#[test]
fn a_short_soak_leaves_nothing_piled_up() {
    soak(2 * WARM_UP, false, 2_000_000);
}

#[test]
fn a_short_soak_with_an_isolated_kit_leaves_nothing_piled_up() {
    soak(2 * WARM_UP, true, 2_000_000);
}

#[test]
#[ignore = "takes many minutes"]
fn a_full_soak_leaves_nothing_piled_up() {
    soak(50_000, false, 10_000_000);
}
