//! A play of each example in `configs/`.

use crate::files;
use camkit_tests::*;
use std::fs;
use std::path::Path;

/// No sum of these is a blend's or a shot's length, so rounding cannot move an end to another step.
const DT: f64 = 0.0167;

/// Whom a channel steers, and through which points.
struct Walker {
    channel: usize,
    target: String,
    route: Vec<DVec3>,
    follows_view: bool,
}

/// What a recording of this example must get to.
pub fn events_of(example: &str) -> Vec<&'static str> {
    match example {
        "boss" | "cutscene" | "reveal" | "solo" => vec!["blend_finished"],
        "coop" => vec!["blend_finished", "all_channels_activated_shared_cam", "shared_cam_released"],
        "duel" | "map" => vec!["stamped"],
        "sled" => vec!["trigger_entered", "trigger_exited"],
        "versus" => vec!["channel_despawned"],
        _ => vec!["setting_new_cam"],
    }
}

/// The way through the zones of an example that has no routes.
fn route_in(example: &str, target: &str) -> Value {
    match (example, target) {
        ("coop", "p1") => json!([[-6, 0, -14], [-3, 0, -35], [-3, 0, -5]]),
        ("coop", _) => {
            json!([[3, 0, -20], [1, 0, -34], [4, 0, -36], [-2, 0, -37], [-4, 0, -34], [0, 0, -33]])
        }
        ("manor", _) => json!([[0, 0, -18], [2, 0, -12], [0, 0, -9], [0, 0, 3]]),
        ("solo", _) => json!([[0, 0, -14], [0, 0, -10], [0, 0, -22], [-6, 0, -24], [0, 0, -13], [0, 0, 4]]),
        ("versus", _) => json!([[-8, 0, -9], [-4, 0, -22], [5, 0, -22], [7, 0, -4]]),
        _ => json!([]),
    }
}

pub fn play(file: &Path) -> Game {
    let (example, text) = (file.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(file).unwrap());
    let project = Project::new(&text);
    for rig in fs::read_dir(file.with_file_name("rigs")).unwrap().map(Result::unwrap) {
        project.write(Path::new("rigs").join(rig.file_name()), fs::read(rig.path()).unwrap());
    }
    let mut game = files::record(project);
    game.call("start", json!({}));
    let mut walkers = walkers(&mut game, example, &toml::from_str(&text).unwrap());

    // The players act once a turn. Jumps and corridors need short turns.
    let (turns, steps) = match example {
        "platformer" | "cavern" => (150, 5),
        "duel" | "map" | "planet" | "racer" | "reveal" => (30, 25),
        "rooms" => (100, 12),
        "coop" | "versus" => (45, 22),
        "sled" => (70, 30),
        _ => (60, 20),
    };
    let mut frame = game.step(0.0);
    for turn in 0..turns {
        walkers.iter_mut().for_each(|walker| walker.steer(&mut game, &frame));
        for (method, params) in calls_in(example, turn) {
            game.call(method, params);
        }
        frame = game.steps(DT, steps);
    }
    game
}

/// What else happens in a turn.
fn calls_in(example: &str, turn: u32) -> Vec<(&'static str, Value)> {
    let call = match (example, turn % 30) {
        ("reveal", _) => ("set_value", json!({ "name": "scene", "value": f64::from(turn) / 2.0 })),
        ("duel", 15) => ("set_value", json!({ "name": "danger", "value": 1 })),
        ("map" | "planet", 0) => ("set_input", json!({ "move": [0.2, 0.8] })),
        ("sled" | "racer", _) => {
            ("set_input", json!({ "move": [(f64::from(turn).sin() * 10.0).round() / 10.0, 1] }))
        }
        ("versus", 10) => ("enable_channel", json!({ "channel": 2 })),
        ("versus", 29) => ("disable_channel", json!({ "channel": 1 })),
        ("boss", 12 | 25) => ("add_impulse", json!({ "position": [0, 0, -3], "tag": "boss" })),
        ("platformer", 28) => ("add_impulse", json!({})),
        ("rooms" | "platformer" | "cavern", _) => return Vec::new(),
        (_, 4) => ("set_input", json!({ "look_rate": [25, -6], "zoom": 1 })),
        (_, 8) => ("set_input", json!({ "look_rate": [0, 0], "look": [-20, 5] })),
        _ => return Vec::new(),
    };
    vec![call]
}

fn walkers(game: &mut Game, example: &str, config: &Value) -> Vec<Walker> {
    let walker = |(channel, explained): (usize, &Value)| {
        let target = explained["target"].as_str()?.to_owned();
        let def = &config["world"]["targets"][&target];
        let route = def.get("route").cloned().unwrap_or_else(|| route_in(example, &target));
        let follows_view = def["mover"]["props"]["relative_to"] != "world";
        Some(Walker { channel, target, route: serde_json::from_value(route).unwrap(), follows_view })
    };
    let dump = game.call("dump", json!({}));
    dump["channels"].as_array().unwrap().iter().enumerate().filter_map(walker).collect()
}

impl Walker {
    /// Pushes the stick toward the next point, and jumps if that is above. After the last it starts over.
    fn steer(&mut self, game: &mut Game, frame: &Value) {
        let Some(&next) = self.route.first() else { return };
        let feet = vector(&game.describe(&format!("world/{}", self.target))["position"]);
        if (next - feet).with_y(0.0).length() < 0.8 {
            self.route.rotate_left(1);
        }
        let gap = self.route[0] - feet;
        let own_view =
            frame["views"].as_array().unwrap().iter().position(|view| view["channel"] == self.channel);
        let ahead = if self.follows_view { forward(frame, own_view.unwrap_or(0)) } else { DVec3::NEG_Z };
        let [way, ahead] = [gap, ahead].map(|vector| vector.with_y(0.0).normalize_or_zero());
        let stick = [ahead.cross(DVec3::Y), ahead].map(|axis| (way.dot(axis) * 100.0).round() / 100.0);
        let buttons = Vec::from_iter((gap.y > 0.5).then_some("jump"));
        game.call("set_input", json!({ "channel": self.channel, "move": stick, "buttons": buttons }));
    }
}
