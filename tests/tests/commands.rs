//! The command line, and the protocol's framing.

use camkit_tests::*;

const GAME: &str =
    "manager = { primary_rig = 'r', target = 'p' }\nrigs.r.cameras.c = {}\nworld.targets.p = {}";

#[test]
fn a_malformed_request_gets_an_error_and_the_server_goes_on() {
    let mut game = Game::new(GAME);
    let too_long = [&vec![b' '; 5 << 20][..], b"{}"].concat();
    let too_deep = vec![b'['; 10_000];
    let requests: [(&[u8], i32); 11] = [
        (b"{\"jsonrpc\": \"2.0\", \"id\": 1, \"met", -32700),
        (b"\xff\xfe\x00", -32700),
        (&too_deep, -32700),
        (b"42", -32600),
        (b"[]", -32600),
        (br#"{"id": 1, "method": "dump"}"#, -32600),
        (&too_long, -32600),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "stpe"}"#, -32601),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "step", "params": [0.1]}"#, -32602),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "step", "params": {"dt": "soon"}}"#, -32602),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "step", "params": {"dt": -1}}"#, -32000),
    ];
    for (request, code) in requests {
        game.send(&[request, b"\n"].concat());
        assert_eq!(
            game.reply()["error"]["code"],
            code,
            "{}",
            String::from_utf8_lossy(&request[..request.len().min(80)])
        );
    }
    assert_eq!(game.step(0.25)["time"], 0.25);
    assert!(game.finish());
}

#[test]
fn notifications_and_blank_lines_get_no_reply_and_a_batch_gets_a_list() {
    let mut game = Game::new(GAME);
    game.send(b"\r\n{\"jsonrpc\": \"2.0\", \"method\": \"step\", \"params\": {\"dt\": 1}}\r\n");
    game.send(b"[{\"jsonrpc\": \"2.0\", \"id\": \"a\", \"method\": \"step\", \"params\": {\"dt\": 1}}]\n");
    let reply = game.reply();
    assert_eq!((&reply[0]["id"], &reply[0]["result"]["time"]), (&json!("a"), &json!(2.0)));
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut game = Game::new(GAME);
    game.step(0.1);
    let calls = [
        ("step", json!({ "dt": 1, "cuont": 2 }), "Did you mean `count`?"),
        ("step", json!({ "dt": 1, "count": 0 }), "from 1 to 1000000"),
        ("step", json!({ "dt": 1, "count": 1_000_001 }), "from 1 to 1000000"),
        ("step", json!({}), "`dt` is missing"),
        ("dump", json!({ "all": true }), "unknown key `all`"),
        ("set_input", json!({ "mvoe": [0, 1] }), "Did you mean `move`?"),
        ("set_input", json!({ "channel": 1 }), "only channel 0"),
        ("set_target", json!({ "name": "p", "position": [1, 2] }), "a list of 3 numbers"),
        ("set_target", json!({ "name": "p", "position": [1e300, 0, 0] }), "limit"),
        ("set_target", json!({ "name": "new", "rotation": [0, 0, 0, 0] }), "all zeros"),
        ("set_target", json!({ "name": "a/b" }), "cannot hold"),
        ("set_track_position", json!({ "name": "new", "track": "hill" }), "unknown track `hill`"),
        ("warp_target", json!({ "name": "q", "position": [0, 0, 0] }), "unknown target `q`"),
        ("set_priority", json!({ "camera": "ch0/core", "priority": 1 }), "unknown camera `ch0/core`"),
        ("set_priority", json!({ "camera": "ch0/c", "priority": 1u64 << 40 }), "to 2147483647"),
        (
            "set_props",
            json!({ "camera": "ch0/c", "props": { "distance": 3 }, "lens": { "fov": 180 } }),
            "below 180",
        ),
        (
            "add_camera",
            json!({ "name": "x", "type": "chase", "props": { "track": "hill" } }),
            "unknown prop `track`",
        ),
        ("pick_camera", json!({ "type": "chace" }), "Did you mean `chase`?"),
        ("describe_entity", json!({ "entity": "ch1" }), "unknown entity `ch1`"),
    ];
    for (method, params, cause) in calls {
        let message = game.refused(method, params);
        assert!(message.contains(cause), "{method}: {message}");
    }
}

#[test]
fn check_prints_the_tier_channels_rigs_and_warnings() {
    let project = Project::new(
        &format!("{GAME}\nlevel.cameras.wide.scope = 'all_channels'").replace("world.targets.p = {}", ""),
    );
    let output = project.run(&["check", "camkit.toml"]);
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    for expected in
        ["tier 1", "channel 0: rig r", "rig r: c (default, priority 0)", "warning: level/wide", "target `p`"]
    {
        assert!(report.contains(expected), "{expected} is not in {report}");
    }
    let report: Value =
        serde_json::from_slice(&project.run(&["check", "camkit.toml", "--json"]).stdout).unwrap();
    assert_eq!((&report["tier"], report["warnings"].as_array().unwrap().len()), (&json!(1), 1));
}

#[test]
fn the_exit_status_tells_a_failure_from_wrong_usage() {
    let project = Project::new(GAME);
    let cases: [(&[&str], i32); 6] = [
        (&["serve", "camkit.toml"], 0),
        (&["play", "--headless", "--seconds", "0"], 0),
        (&["serve", "absent.toml"], 1),
        (&["play", "--headless", "--build", "absent"], 1),
        (&["check"], 2),
        (&["play", "--seconds", "NaN"], 2),
    ];
    for (args, status) in cases {
        assert_eq!(project.run(args).status.code(), Some(status), "{args:?}");
    }
}

#[test]
fn play_rides_the_sled_on_a_kit_from_a_folder() {
    let project = Project::new("").with_kit("camkit_ride");
    let config = repository().join("configs/sled.toml");
    let output =
        project.run(&["play", config.to_str().unwrap(), "--kits", "kits", "--headless", "--seconds", "1"]);
    let report = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<_> = report.lines().collect();
    // From rest at 6 m on a slope of about 0.3, it covers ½ · 15.7 · 0.3 ≈ 2.3 m in the first second.
    assert!(
        lines[0].contains("6 m along hill")
            && lines[1].contains("(ride)")
            && lines[1].contains("8 m along hill"),
        "{report}"
    );
}
