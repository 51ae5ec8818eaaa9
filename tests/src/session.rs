//! A game in which every call that changes anything can be made, and those calls.

use crate::Project;
use serde_json::{Value, json};

/// The game's config.
pub const CONFIG: &str = r#"
include = ["track.toml"]
values.boost = 0
blends = [{ seconds = 0.2 }]
level.cores.spare = {}
level.cameras.tower = { type = "fixed", props = { position = [0, 20, 20] }, scope = "true_unique", all_channels_share = true }
world.targets.p1 = { position = [0, 0, 0], mover = { type = "walk" } }
world.targets.p2 = { position = [3, 0, 0] }

[manager]
enable_instanced_channels = true
primary_rig = "r"
active_channel_count = 1
channels = [{ target = "p1" }, { target = "p2" }, { target = "p2" }]

[rigs.r.cameras]
orbit = { outputs.glow.by = "boost", stages = [{ type = "noise" }, { type = "impulse" }] }
eye = { type = "follow", priority = 5, props = { offset = [0, 2, 5], half_life = 0.3 }, stages = [{ type = "impulse" }] }
"#;

/// A project with this config, and the `track.toml` that it may include.
pub fn project(config: &str) -> Project {
    let project = Project::new(config);
    project.write("track.toml", "world.tracks.hill.points = [[0, 0, 0], [0, -5, -60], [20, -12, -120]]");
    project
}

/// Methods and their params, in an order in which each is accepted. They begin in the lobby, and load a `next.toml`.
pub fn every_change() -> Vec<(String, Value)> {
    let calls = json!([
        ["set_space", { "preset": "unity" }],
        ["start", {}],
        ["set_input", { "move": [0.3, 1], "look": [20, 5], "look_rate": [7, 0], "zoom": 1, "buttons": ["run"] }],
        ["set_active_channel_count", { "count": 2 }],
        ["enable_channel", { "channel": 2 }],
        ["set_screen", { "width": 800, "height": 601 }],
        ["set_target", { "name": "p2", "position": [4.1, 0, -7], "rotation": [0, 1, 0, 3], "track": "hill" }],
        ["set_track_position", { "name": "p2", "track": "hill", "along": 12.5, "across": 1 }],
        ["warp_target", { "name": "p2", "track": "hill", "along": 70 }],
        ["warp_target", { "name": "p2", "position": [-30, 0, 0.1] }],
        ["add_target_sample", { "name": "p2", "position": [-31, 0, 0.1] }],
        ["set_sample_fraction", { "fraction": 0.4 }],
        ["rebase_origin", { "to": [100.1, 0, -3] }],
        ["set_group", { "name": "both", "members": ["p1"] }],
        ["set_channel_target", { "channel": 2, "target": "both" }],
        ["add_group_member", { "group": "both", "target": "p2", "weight": 3, "radius": 2 }],
        ["remove_group_member", { "group": "both", "target": "p1" }],
        ["set_state", { "state": "swimming" }],
        ["set_value", { "name": "boost", "value": 0.5, "channel": 1 }],
        ["set_up", { "channel": 1, "up": [0.1, 1, 0] }],
        ["set_aboard", { "channel": 0, "target": "p2" }],
        ["set_props", { "camera": "ch0/orbit", "stage": "noise", "enabled": false, "props": { "amplitude": 2 } }],
        ["add_impulse", { "position": [-100, 0, 0], "strength": 2 }],
        ["set_reduced_motion", { "amount": 0.5 }],
        ["set_props", { "camera": "ch0/eye", "props": { "offset": [1, 9, 5] }, "lens": { "fov": 41, "roll": 3 } }],
        ["settle_camera", { "camera": "ch0/eye" }],
        ["save_props", { "camera": "ch0/eye" }],
        ["set_priority", { "camera": "ch0/orbit", "priority": 9 }],
        ["disable_camera", { "camera": "ch0/orbit" }],
        ["enable_camera", { "camera": "ch0/orbit" }],
        ["add_camera", { "name": "late", "parent": "ch0", "type": "chase", "priority": 20 }],
        ["remove_camera", { "camera": "ch0/late" }],
        ["add_influence", { "source": "s", "target": "p1", "camera": "tower", "amount": 50 }],
        ["remove_influence", { "source": "s", "target": "p1" }],
        ["dispatch", { "core": "level/spare", "camera": "ch1/eye" }],
        ["set_main_view", { "core": "level/spare" }],
        ["release_dispatch", { "core": "level/spare" }],
        ["pick_camera", { "type": "side", "props": { "azimuth": 30 } }],
        ["pick_camera", { "type": null }],
        ["restamp", { "channel": 0, "to": 1 }],
        ["disable_channel", { "channel": 2 }],
        ["remove_target", { "name": "p2" }],
        ["begin_load_stage", {}],
        ["load_stage_complete", {}],
        ["begin_load_stage", { "config": "next.toml" }],
        ["load_stage_complete", { "config": "camkit.toml" }],
        ["reload", {}],
        ["set_targets", { "targets": [{ "name": "p1", "position": [2, 0, 1] }] }],
    ]);
    serde_json::from_value(calls).unwrap()
}
