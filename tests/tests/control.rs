//! The control socket, `camkit call` and `camkit play camera`.

use camkit::Client;
use camkit_tests::*;
use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};

const GAME: &str = r#"
manager = { enable_instanced_channels = true, primary_rig = "r", channels = [{ target = "p" }, { target = "p" }] }
rigs.r.cameras.eye = { type = "follow", lens = { fov = 40 } }
world.targets.p.mover.type = "walk"
"#;

fn frame(game: &Playing) -> Value {
    game.call("frame", json!({}))
}

#[test]
fn reload_returns_what_is_refused_on_the_socket_and_on_stdio() {
    let mut served = Project::new(GAME).serve(&["--no-watch"]);
    let game = served.project.play(&["--no-watch"]);
    assert_eq!(game.call("reload", json!({})), json!({ "config_error": null, "kit_problems": [] }));
    served.project.edit("fov = 40", "fov = -40");
    served.project.write(served.project.kit_path("junk"), "not a library");
    for result in [game.call("reload", json!({})), served.call("reload", json!({}))] {
        assert!(result["config_error"].as_str().unwrap().contains("fov"), "{result}");
        assert!(result["kit_problems"][0].as_str().unwrap().contains("junk"), "{result}");
    }
}

#[test]
fn play_camera_lists_picks_and_releases_in_the_game_that_it_finds() {
    let project = Project::new(GAME).with_kit("camkit_ride");
    let game = project.play(&[]);
    let list = printed(project.run(&["play", "camera"]));
    assert!(
        list.lines().any(|line| line.starts_with("ride ") && line.ends_with("(from the ride kit)")),
        "{list}"
    );
    let listed: Value = serde_json::from_str(&printed(project.run(&["play", "camera", "--json"]))).unwrap();
    assert_eq!(listed.as_array().unwrap().len(), list.lines().count());

    printed(project.run(&["play", "camera", "side", "--channel", "1"]));
    let views = frame(&game)["views"].take();
    assert_eq!((&views[0]["type"], &views[1]["type"]), (&json!("follow"), &json!("side")));
    printed(project.run(&["play", "camera", "--release", "--channel", "1"]));
    assert_eq!(frame(&game)["views"][1]["type"], "follow");
    assert!(complaint(project.run(&["play", "camera", "sied"])).contains("Did you mean `side`?"));
    assert_eq!(fs::read_to_string(project.path("camkit.toml")).unwrap(), GAME);
}

#[test]
fn call_sends_any_method_but_step() {
    let project = Project::new(GAME);
    let game = project.play(&["--no-watch"]);
    printed(project.run(&["call", "set_input", r#"{"move": [0, 1]}"#]));
    wait_until("the player has walked", || position(&frame(&game), 0).z < 6.0);
    assert!(printed(project.run(&["call", "explain"])).contains("ch0/eye is the only candidate"));
    assert!(complaint(project.run(&["call", "step", r#"{"dt": 1}"#])).contains("`frame`"));
    assert_eq!(project.run(&["call", "dump", "[1]"]).status.code(), Some(2));

    project.edit("fov = 40", "fov = 41");
    printed(project.run(&["call", "reload"]));
    assert_eq!(frame(&game)["views"][0]["fov"], 41.0);
}

#[test]
fn with_no_game_or_several_the_message_says_what_to_do() {
    let project = Project::new(GAME);
    assert!(complaint(project.run(&["call", "dump"])).contains("start one with `camkit play`"));
    let games = [project.play(&[]), project.play(&[])];
    let message = complaint(project.run(&["play", "camera"]));
    assert!(
        message.contains("--socket")
            && games.iter().all(|game| message.contains(game.socket().to_str().unwrap())),
        "{message}"
    );

    printed(project.run(&["play", "camera", "fly", "--socket", games[0].socket().to_str().unwrap()]));
    printed(
        project
            .command(&["play", "camera", "side"])
            .env("CAMKIT_SOCKET", games[1].socket())
            .output()
            .unwrap(),
    );
    assert_eq!(games.each_ref().map(|game| frame(game)["views"][0]["type"].take()), ["fly", "side"]);
}

#[test]
fn a_socket_left_by_a_crash_is_no_obstacle_and_nothing_else_is_overwritten() {
    let project = Project::new(GAME);
    for args in [&[][..], &["--socket", "my.sock"]] {
        let mut crashed = project.play(args);
        crashed.kill();
        // A pipe goes with its process, and has no file.
        assert_eq!(crashed.socket().exists(), cfg!(unix));
        let _game = project.play(args);
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&_game.socket().metadata().unwrap()) & 0o077, 0);
        printed(project.command(&["call", "dump"]).args(args).output().unwrap());
    }

    let _game = project.play(&["--socket", "my.sock"]);
    assert!(complaint(project.run(&["play", "--headless", "--socket", "my.sock"])).contains("another game"));
    let on_the_config = project.run(&["play", "--headless", "--seconds", "0", "--socket", "camkit.toml"]);
    assert!(cfg!(windows) || complaint(on_the_config).contains("not a socket"));
    assert_eq!(fs::read_to_string(project.path("camkit.toml")).unwrap(), GAME);
    printed(project.run(&["play", "--headless", "--seconds", "0", "--socket", "brief.sock"]));
    assert!(!project.path("brief.sock").exists());
}

#[test]
fn silent_slow_and_rude_clients_do_not_hold_the_game_up() {
    let project = Project::new(GAME);
    let game = project.play(&[]);
    let [_silent, mut slow, mut deaf, mut rude] = [(); 4].map(|()| connect(&game.socket()));
    slow.write_all(br#"{"jsonrpc": "2.0", "id": 7, "met"#).unwrap();
    // Each reply echoes this id, and is more than the socket's buffer holds.
    writeln!(deaf, "{}", json!({ "jsonrpc": "2.0", "id": "x".repeat(2 << 20), "method": "dump" })).unwrap();
    rude.write_all(b"\xff\x00 nonsense\n{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"dump\"}\n").unwrap();
    drop(rude);

    let began = frame(&game)["time"].as_f64().unwrap();
    wait_until("more frames have passed", || frame(&game)["time"].as_f64().unwrap() > began + 0.3);
    slow.write_all(b"hod\": \"explain\"}\n").unwrap();
    assert!(BufReader::new(slow).lines().next().unwrap().unwrap().contains(r#""id":7,"result""#));
}

#[test]
fn a_host_that_is_dropped_hangs_up_on_its_clients() {
    let project = Project::new(GAME);
    let mut host = camkit::Host::open(project.path("camkit.toml")).unwrap();
    let pipe = format!(r"\\.\pipe\camkit-test-{}", std::process::id());
    let socket = project.path(if cfg!(windows) { &pipe } else { "my.sock" });
    host.listen(Some(&socket)).unwrap();
    // One thread waits to read, and the other to write a reply that is more than the socket's buffer holds.
    let clients = [1, 2 << 20].map(|id_length| {
        let mut client = connect(&socket);
        writeln!(client, "{}", json!({ "id": "x".repeat(id_length) })).unwrap();
        client.read_exact(&mut [0]).unwrap();
        #[cfg(unix)]
        client.set_nonblocking(true).unwrap();
        client
    });
    drop(host);
    for mut client in clients {
        assert_ne!(client.write(b"\n").unwrap_err().kind(), ErrorKind::WouldBlock);
    }
    camkit::Host::new(camkit::Options::default()).listen(Some(&socket)).expect("the name is free again");
}

#[test]
fn each_client_has_its_own_bounded_queue_of_events() {
    let project = Project::new(GAME);
    let game = project.play(&[]);
    let [mut eager, mut lazy] = [(); 2].map(|()| Client::connect(Some(&game.socket())).unwrap());
    for client in [&mut eager, &mut lazy] {
        client.call("frame", &json!({})).unwrap();
        client.call("frame", &json!({})).unwrap();
    }
    game.call("restamp", json!({}));
    assert_eq!(names(&eager.call("frame", &json!({})).unwrap()), ["stamped"]);
    assert_eq!(names(&eager.call("frame", &json!({})).unwrap()), [""; 0]);

    let triggers: String = (0..600)
        .map(|index| format!("world.triggers.t{index} = {{ track = 't', along = [5, 6] }}\n"))
        .collect();
    project
        .write("camkit.toml", format!("{GAME}world.tracks.t.points = [[0, 0, 0], [0, 0, -9]]\n{triggers}"));
    game.call("reload", json!({}));
    for along in [0, 9] {
        game.call("set_track_position", json!({ "name": "runner", "track": "t", "along": along }));
    }
    // One stamp, one reload, and an enter and an exit for each trigger.
    let overflowed = lazy.call("frame", &json!({})).unwrap();
    assert_eq!((names(&overflowed).len(), &overflowed["events_dropped"]), (1024, &json!(2 + 1200 - 1024)));
}

/// Other systems always have a desktop.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_play_says_so_and_rides_headless() {
    let output = Project::new("").run(&["play", "--seconds", "1"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no display"));
    assert!(printed(output).contains("1.0 s  ch0/main (default)"));
}

/// Other systems link a program to their own.
#[cfg(target_os = "linux")]
#[test]
fn a_headless_game_loads_no_graphics_library() {
    let project = Project::new(GAME);
    let game = project.play(&[]);
    frame(&game);
    let mapped = loaded_files(game.process()).concat();
    assert!(mapped.contains("camkit") && !mapped.contains("libGL") && !mapped.contains("libEGL"));
}
