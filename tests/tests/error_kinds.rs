//! Each refusal has the kind that a game would act on. `tests/c/handles.c` does the same from C.

use camkit::{ErrorKind, Host, Options};
use camkit_tests::*;

const CONFIG: &str = "
rigs.r.cameras = { eye.type = 'follow', off = { type = 'chase', enabled = false } }
world.targets.p.position = [0, 0, 0]
world.groups.all.members = ['p']
world.tracks.road.points = [[0, 0, 0], [0, 0, -40]]

[manager]
enable_instanced_channels = true
primary_rig = 'r'
active_channel_count = 1
channels = [{ target = 'p' }, { target = 'p' }, { policy = 'shared_view' }]
";

fn error_of(game: &mut Game, line: &str) -> Value {
    game.send(format!("{line}\n").as_bytes());
    game.reply()["error"].take()
}

/// Takes lists of methods and their params, by the kind of refusal that each must meet.
#[track_caller]
fn assert_kinds(game: &mut Game, table: Value) {
    let mut wrong = Vec::new();
    for (kind, calls) in table.as_object().unwrap() {
        for call in calls.as_array().unwrap() {
            let request = json!({ "jsonrpc": "2.0", "id": 1, "method": call[0], "params": call[1] });
            let error = error_of(game, &request.to_string());
            wrong.extend((error["data"]["kind"] != *kind).then(|| format!("{call} is not {kind}: {error}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_value_of_the_wrong_shape_is_invalid() {
    let calls = json!([
        ["dump", [1]],
        ["dump", { "extra": 1 }],
        ["step", {}],
        ["step", { "dt": "soon" }],
        ["set_priority", { "camera": "ch0/eye", "priority": 1.5 }],
        ["set_target", { "name": "p", "position": [1, 2] }],
        ["set_target", { "name": "p", "rotation": [0, 0, 0, 0] }],
        ["set_target", { "name": "a/b" }],
        ["set_target", { "name": "" }],
        ["set_target", { "name": "all" }],
        ["set_targets", { "targets": [{ "name": "all" }] }],
        ["warp_target", { "name": "p", "position": [0, 0, 0], "along": 1 }],
        ["set_group", { "name": "twice", "members": ["p", "p"] }],
        ["add_group_member", { "group": "all", "target": "all" }],
        ["add_impulse", { "direction": [0, 0, 0] }],
        ["set_channel_target", { "target": "world/p" }],
        ["set_props", { "camera": "ch0/eye", "props": { "offset": true } }],
        ["set_props", { "camera": "ch0/eye", "lens": { "zoom": 2 } }],
        ["set_props", { "camera": "ch0/eye", "lens": { "fov": 40, "focal_length": 50 } }],
        ["add_camera", { "name": "core" }],
        ["add_camera", { "name": "c", "scope": "wide" }],
        ["add_camera", { "name": "c", "stages": [{ "type": "noise", "props": { "preset": "wide" } }] }],
        ["add_camera", { "name": "c", "token": 1 }],
        ["add_camera", { "name": "c", "clone_per_channel": true }],
        ["add_influence", { "source": "s", "camera": "ch0/eye", "amount": 1 }],
        ["dispatch", { "channel": 0, "core": "ch0/core", "camera": "ch0/eye" }],
    ]);
    assert_kinds(&mut Game::new(CONFIG), json!({ "invalid": calls }));
}

#[test]
fn a_name_that_nothing_bears_is_not_found() {
    let calls = json!([
        ["dumb", {}],
        ["enable_channel", { "channel": 3 }],
        ["restamp", { "to": 3 }],
        ["set_input", { "channel": 3 }],
        ["add_impulse", { "channel": 3 }],
        ["explain", { "channel": 3 }],
        ["set_target", { "name": "p", "track": "x" }],
        ["set_targets", { "targets": [{ "name": "x" }] }],
        ["set_track_position", { "name": "p", "track": "x" }],
        ["warp_target", { "name": "x", "position": [0, 0, 0] }],
        ["remove_target", { "name": "x" }],
        ["add_group_member", { "group": "x", "target": "p" }],
        ["remove_group_member", { "group": "all", "target": "x" }],
        ["set_priority", { "camera": "ch0/x", "priority": 1 }],
        ["enable_camera", { "camera": "ch0/core" }],
        ["remove_camera", { "camera": "ch1/eye" }],
        ["save_props", { "camera": "ch0/x" }],
        ["set_props", { "camera": "ch0/eye", "props": { "x": 1 } }],
        ["add_camera", { "name": "c", "type": "x" }],
        ["add_camera", { "name": "c", "stages": [{ "type": "x" }] }],
        ["add_camera", { "name": "c", "parent": "x" }],
        ["add_camera", { "name": "c", "scope": "true_unique", "bound_channel": 3 }],
        ["pick_camera", { "type": "x" }],
        ["pick_camera", { "type": "dolly", "props": { "track": "x" } }],
        ["set_main_view", { "core": "level/x" }],
        ["describe_entity", { "entity": "world/x" }],
        ["describe_entity", { "entity": "x" }],
    ]);
    assert_kinds(&mut Game::new(CONFIG), json!({ "not_found": calls }));
}

#[test]
fn a_number_is_out_of_range_and_a_count_or_a_length_meets_a_limit() {
    let buttons: Vec<_> = (0..65).map(|index| format!("b{index}")).collect();
    let table = json!({
        "out_of_range": [
            ["step", { "dt": -1 }],
            ["step", { "dt": 1, "count": 0 }],
            ["enable_channel", { "channel": -1 }],
            ["set_priority", { "camera": "ch0/eye", "priority": 3e9 }],
            ["set_target", { "name": "p", "position": [1e13, 0, 0] }],
            ["set_sample_fraction", { "fraction": 2 }],
            ["add_group_member", { "group": "all", "target": "p", "weight": -1 }],
            ["add_impulse", { "strength": -1 }],
            ["set_reduced_motion", { "amount": 2 }],
            ["set_props", { "camera": "ch0/eye", "props": { "half_life": -1 } }],
            ["set_props", { "camera": "ch0/eye", "lens": { "fov": 180 } }],
            ["set_props", { "camera": "ch0/eye", "lens": { "near": 2, "far": 1 } }],
            ["set_screen", { "width": 0 }],
        ],
        "limit": [
            ["set_target", { "name": "n".repeat(1000) }],
            ["set_state", { "state": "n".repeat(64) }],
            ["add_impulse", { "tag": "n".repeat(64) }],
            ["set_input", { "buttons": buttons }],
            ["add_camera", { "name": "c", "stages": vec![json!({ "type": "noise" }); 65] }],
        ],
    });
    assert_kinds(&mut Game::new(CONFIG), table);
}

#[test]
fn a_call_that_does_not_fit_the_game_as_it_stands_says_how() {
    let mut game = Project::new(CONFIG).serve(&["--no-watch", "--lobby"]);
    assert_kinds(&mut game, json!({ "wrong_state": [["begin_load_stage", {}]] }));
    game.call("start", json!({}));
    let token = game.describe("ch0")["token"].take();
    game.call("restamp", json!({}));
    game.project.write("bad.toml", "managre = {}");
    let table = json!({
        "already_exists": [
            ["add_camera", { "name": "eye", "parent": "ch0" }],
            ["set_group", { "name": "p", "members": [] }],
        ],
        "wrong_state": [
            ["start", {}],
            ["load_stage_complete", {}],
            ["restamp", { "channel": 1 }],
            ["restamp", { "to": 2 }],
            ["dispatch", { "camera": "ch0/off" }],
            ["pick_camera", { "channel": 1, "type": "chase" }],
            ["set_main_view", { "channel": 1 }],
        ],
        "stale": [["add_camera", { "name": "c", "parent": "ch0", "token": token }]],
        "config": [["begin_load_stage", { "config": "bad.toml" }], ["begin_load_stage", { "config": "absent.toml" }]],
    });
    assert_kinds(&mut game, table);

    game.call("set_props", json!({ "camera": "ch0/eye", "props": { "half_life": 1 } }));
    game.project.edit("[0, 0, -40]", "[0, 0, -50]");
    assert_kinds(&mut game, json!({ "wrong_state": [["save_props", { "camera": "ch0/eye" }]] }));
    std::fs::remove_file(game.project.path("camkit.toml")).unwrap();
    assert_kinds(&mut game, json!({ "file": [["save_props", { "camera": "ch0/eye" }]] }));
}

#[test]
fn a_line_that_is_no_request_has_a_kind_beside_its_code() {
    let mut game = Game::new("");
    for (line, code, kind) in
        [("{", -32700, "invalid"), ("{}", -32600, "invalid"), (&"x".repeat(5 << 20), -32600, "limit")]
    {
        let error = error_of(&mut game, line);
        assert_eq!((&error["code"], &error["data"]["kind"]), (&json!(code), &json!(kind)));
    }
}

#[test]
fn the_calls_that_only_rust_has_give_kinds_too() {
    let (project, mut host) = (Project::new(CONFIG), Host::new(Options::default()));
    let kind = |outcome: camkit::Result<()>| outcome.unwrap_err().kind();
    assert_eq!(kind(host.load_str("managre = {}")), ErrorKind::Config);
    assert_eq!(kind(host.load(project.path("absent.toml"))), ErrorKind::Config);
    assert_eq!(kind(host.record(project.path("camkit.toml"))), ErrorKind::File);
    assert_eq!(kind(camkit::Replay::open(project.path("absent.jsonl")).map(drop)), ErrorKind::File);
    assert_eq!(kind(host.step(f64::NAN).map(drop)), ErrorKind::OutOfRange);
    host.step(0.0).unwrap();
    host.record(project.path("late.jsonl")).unwrap();
    assert_eq!(kind(host.record(project.path("again.jsonl"))), ErrorKind::WrongState);
}

#[test]
fn a_client_learns_the_kind_of_its_last_calls_refusal() {
    let project = Project::new(CONFIG);
    let mut game = project.play(&[]);
    let mut client = camkit::Client::connect(Some(&game.socket())).unwrap();
    let mut kind_of = |method| {
        let is_refused = matches!(client.call(method, &json!({})), Err(camkit::CallError::Refused(_)));
        assert_eq!(is_refused, client.refusal_kind().is_some());
        client.refusal_kind()
    };
    assert_eq!(kind_of("dumb"), Some(ErrorKind::NotFound));
    assert_eq!(kind_of("dump"), None);
    assert_eq!(kind_of("step"), Some(ErrorKind::WrongState));
    game.kill();
    assert_eq!(kind_of("dump"), None);
}
