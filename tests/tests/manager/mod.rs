//! What the tests of the cam manager share.

#![allow(dead_code, reason = "each test file uses a part")]

use camkit_tests::{Game, Project, Value, json};
use std::fs;

/// Two players on the same rig. Its cameras are rigid: `near` is 5 m behind the target, and `far` is 20 m.
pub const DUO: &str = r#"
[manager]
enable_instanced_channels = true
primary_rig = "main"
channels = [{ target = "p1" }, { target = "p2" }]

[rigs.main.cameras]
near = { type = "follow", priority = 10, props = { offset = [0, 0, 5], half_life = 0 } }
far = { type = "follow", priority = 5, props = { offset = [0, 0, 20], half_life = 0 } }

[world.targets]
p1 = { position = [0, 0, 0] }
p2 = { position = [100, 0, 0] }
"#;

/// A shared camera at (0, 50, 0), which loses to both of [`DUO`]'s.
pub const FINALE: &str = r#"
[level.cameras.finale]
type = "fixed"
props = { position = [0, 50, 0], look_at = [0, 50, -1] }
scope = "true_unique"
all_channels_share = true
"#;

/// Every switch takes a second, at an even pace.
pub const LINEAR: &str = "\n[[blends]]\nseconds = 1\ncurve = \"linear\"\n";

/// A level core.
pub const MONITOR: &str = "\n[level.cores.monitor]\n";

/// [`DUO`], with these channels in place of its own.
pub fn with_channels(channels: &str) -> String {
    DUO.replace(r#"[{ target = "p1" }, { target = "p2" }]"#, channels)
}

/// Serves these pieces of config, past the frame that holds the startup's events.
pub fn playing(pieces: &[&str]) -> Game {
    past_startup(Project::new(&pieces.concat()))
}

/// The same, with the sampler kit.
pub fn playing_with_kit(pieces: &[&str]) -> Game {
    past_startup(Project::new(&pieces.concat()).with_kit("sampler"))
}

fn past_startup(project: Project) -> Game {
    let mut game = project.serve(&["--no-watch"]);
    game.step(0.0);
    game
}

pub trait Steer {
    /// Makes a call, and returns a frame in which no time has passed.
    fn after(&mut self, method: &str, params: Value) -> Value;
    /// [`after`](Self::after) `set_priority`.
    fn rank(&mut self, camera: &str, priority: i32) -> Value;
    /// Reloads the sampler kit from a file with other bytes and the same code.
    fn rebuild_kit(&mut self) -> Value;
    /// The cameras in a channel's table, best first.
    fn table(&mut self, channel: u32) -> Value;
}

impl Steer for Game {
    #[track_caller]
    fn after(&mut self, method: &str, params: Value) -> Value {
        self.call(method, params);
        self.step(0.0)
    }

    #[track_caller]
    fn rank(&mut self, camera: &str, priority: i32) -> Value {
        self.after("set_priority", json!({ "camera": camera, "priority": priority }))
    }

    #[track_caller]
    fn rebuild_kit(&mut self) -> Value {
        let path = self.project.kit_path("sampler");
        self.project.write(&path, [fs::read(&path).unwrap(), vec![0]].concat());
        let frame = self.reload();
        assert_eq!(told(&frame, "kit_"), ["kit_reloaded sampler"]);
        frame
    }

    fn table(&mut self, channel: u32) -> Value {
        each(&self.call("explain", json!({ "channel": channel }))["candidates"], "camera")
    }
}

/// One field of each item in a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// One field of each view.
pub fn views(frame: &Value, field: &str) -> Value {
    each(&frame["views"], field)
}

/// The events whose names hold `part`, each as its name and then its fields, like `stamped ch0 0 2`.
pub fn told(frame: &Value, part: &str) -> Vec<String> {
    let word = |field: &Value| field.as_str().map_or_else(|| field.to_string(), str::to_owned);
    let events = frame["events"].as_array().unwrap().iter();
    events
        .filter(|event| event["event"].as_str().unwrap().contains(part))
        .map(|event| event.as_object().unwrap().values().map(word).collect::<Vec<_>>().join(" "))
        .collect()
}

/// What [`told`] gives when nothing happened.
pub const NOTHING: [&str; 0] = [];
