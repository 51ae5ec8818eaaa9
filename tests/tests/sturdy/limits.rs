//! Each stated limit: what reaches it works, and what passes it is refused by name.

use camkit_tests::*;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::net::UnixStream;
use std::path::Path;

const MIB: usize = 1 << 20;

/// Checks that the game refuses its config as it now is, in a message of a size to read.
#[track_caller]
fn assert_refused(game: &mut Game, limit: &str) {
    let reply = game.call("reload", json!({}));
    let message = reply["config_error"].as_str().expect("a refusal");
    assert!(message.len() < 2000, "the message has {} bytes", message.len());
    assert!(message.contains(limit), "{message}");
}

/// Checks that a game takes the config for `most`, and refuses that for one more.
#[track_caller]
fn assert_limit(most: usize, config: impl Fn(usize) -> String, limit: &str) {
    let mut game = Game::new(&config(most));
    game.step(0.0);
    game.project.write("camkit.toml", config(most + 1));
    assert_refused(&mut game, limit);
}

/// A file of that size which takes no room, so that nothing but a refusal is quick.
fn make_hollow(path: &Path, bytes: usize) {
    File::create(path).unwrap().set_len(bytes as u64).unwrap();
}

/// So many channels, of which none plays yet, on a rig of so many cameras.
fn crowd(channels: usize, cameras: usize) -> String {
    let cameras: String = (0..cameras).map(|index| format!("c{index} = {{}}\n")).collect();
    format!(
        "[manager]\nenable_instanced_channels = true\nprimary_rig = 'r'\nactive_channel_count = 0\n\
         channels = [{}]\n[rigs.r.cameras]\n{cameras}",
        "{},".repeat(channels)
    )
}

#[test]
fn a_config_file_is_limited_in_size() {
    assert_limit(32 * MIB, |bytes| "#".repeat(bytes), "a config file is limited to 32 MiB");
}

#[test]
fn includes_are_limited_in_size_all_together() {
    let mut game = Game::new("");
    game.step(0.0);
    game.project.write("big.toml", "#".repeat(MIB));
    game.project.write("camkit.toml", format!("include = [{}]", "'big.toml',".repeat(10_000)));
    assert_refused(&mut game, "limited to 64 MiB in all");
}

#[test]
fn includes_are_limited_in_depth() {
    let project = Project::new("include = ['1.toml']");
    for depth in 1..32 {
        project.write(format!("{depth}.toml"), format!("include = ['{}.toml']", depth + 1));
    }
    project.write("32.toml", "level.cores.deep = {}");
    let mut game = project.serve(&["--no-watch"]);
    assert_eq!(game.describe("level/deep")["kind"], "core");
    game.project.write("32.toml", "include = ['33.toml']");
    game.project.write("33.toml", "");
    assert_refused(&mut game, "includes are limited to 32 deep");
}

#[test]
fn channels_are_limited() {
    assert_limit(65_536, |channels| crowd(channels, 1), "limited to 65536 channels");
}

#[test]
fn a_tracks_points_are_limited() {
    let track = |points| {
        let points: String = (0..points).map(|z| format!("[0,0,{z}],")).collect();
        format!("world.tracks.long.points = [{points}]")
    };
    assert_limit(100_000, track, "limited to 100000 points");
}

const CAMERAS: &str = "limited to 1000000 cameras";

#[test]
fn cameras_are_counted_for_every_channel_with_the_levels_and_their_clones() {
    assert_limit(100, |cameras| crowd(10_000, cameras), CAMERAS);
    let with_level = |count, keys: &str| {
        let level: String = (0..count).map(|index| format!("l{index} = {{ {keys} }}\n")).collect();
        format!("{}[level.cameras]\n{level}", crowd(999, 1000))
    };
    assert_limit(1000, |count| with_level(count, ""), CAMERAS);
    assert_limit(1, |count| with_level(count, "scope = 'all_channels', clone_per_channel = true"), CAMERAS);
}

#[test]
fn cameras_that_calls_add_count_until_they_are_removed() {
    // That leaves room for 1,000: a clone and its 999 copies.
    let mut game = Game::new(&crowd(999, 1000));
    let clone = json!({ "name": "clone", "scope": "all_channels", "clone_per_channel": true });
    game.call("add_camera", clone.clone());
    assert!(game.refused("add_camera", json!({ "name": "one" })).contains(CAMERAS));
    game.project.edit("c0 = {}", "c0 = {}\nanother = {}");
    assert_refused(&mut game, CAMERAS);

    game.call("remove_camera", json!({ "camera": "level/clone" }));
    game.call("add_camera", json!({ "name": "one" }));
    assert!(game.refused("add_camera", clone).contains(CAMERAS));
}

#[test]
fn a_request_is_refused_as_soon_as_it_is_too_long() {
    let mut game = Game::new("");
    let request = r#"{"jsonrpc": "2.0", "id": 1, "method": "step", "params": {"dt": 1}}"#;
    let longest = request.to_owned() + &" ".repeat(4 * MIB - request.len());
    game.send(format!("{longest}\n").as_bytes());
    assert_eq!(game.reply()["result"]["time"], 1.0);

    game.send(format!("{longest} ").as_bytes());
    assert_eq!(game.reply()["error"]["message"], "a request is limited to 4 MiB");
    game.send(format!("{request}\n").as_bytes());
    assert_eq!(game.step(0.0)["time"], 1.0, "the rest of the line is no request");
}

#[test]
fn clients_are_limited_until_one_leaves() {
    let project = Project::new("");
    let game = project.play(&[]);
    let connect = || UnixStream::connect(game.socket()).unwrap();
    let mut clients: Vec<_> = (0..128).map(|_| connect()).collect();
    let limit = "limited to 128 clients";
    assert!(complaint(project.run(&["call", "frame"])).contains(limit));

    // This one asks only after the game has refused it and hung up, which the next one's refusal shows.
    let mut slow = camkit::Client::connect(Some(&game.socket())).unwrap();
    assert!(BufReader::new(connect()).lines().next().unwrap().unwrap().contains(limit));
    let refusal = slow.call("frame", &json!({})).unwrap_err().to_string();
    assert!(refusal.contains(limit), "{refusal}");

    clients.pop();
    wait_until("there is room", || project.run(&["call", "frame"]).status.success());
}

#[test]
fn a_library_is_limited_in_size() {
    let limit = "a library is limited to 1024 MiB";
    let project = Project::new("");
    project.write("kits/libhuge.so", "");
    make_hollow(&project.path("kits/libhuge.so"), 1024 * MIB + 1);
    for verb in ["check", "install"] {
        let output = project.run(&["kit", verb, "kits/libhuge.so"]);
        assert_eq!(output.status.code(), Some(1));
        assert!(
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains(limit),
            "{verb}"
        );
    }
    let frame = project.serve(&["--no-watch"]).step(0.0);
    assert!(events(&frame, "kit_rejected")[0]["message"].as_str().unwrap().contains(limit));
}
