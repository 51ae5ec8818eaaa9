//! With the same build and config, a game goes on from a snapshot bit for bit.

use crate::{FRAME, bits, in_mid_blend, open, play, project};
use camkit::{ErrorKind, Host, Options, Replay, Transform};
use camkit_tests::*;
use std::fs;

#[test]
fn a_game_that_is_saved_in_mid_blend_goes_on_the_same_in_a_new_process() {
    let calls = |game: &mut Game, frame: u32| {
        let time = f64::from(frame) * FRAME;
        game.call("set_target", json!({ "name": "hero", "position": [time.sin() * 4.0, 0, time.cos()] }));
        if frame == 20 {
            for camera in ["ch0/far", "ch1/ride"] {
                game.call("set_priority", json!({ "camera": camera, "priority": 2 }));
            }
            game.call("add_impulse", json!({}));
        }
        bits(game.step(FRAME))
    };
    let [mut first, mut second] = [project(), project()].map(|project| project.serve(&["--no-watch"]));
    (0..40).for_each(|frame| drop(calls(&mut first, frame)));
    // It has met its names in another order.
    second.call("set_target", json!({ "name": "stranger" }));
    second.call("load_state", first.call("save_state", json!({})));

    assert_eq!(bits(second.call("frame", json!({}))), bits(first.call("frame", json!({}))));
    (40..640)
        .for_each(|frame| assert_eq!(calls(&mut second, frame), calls(&mut first, frame), "frame {frame}"));
}

#[test]
fn rolling_back_seven_frames_in_every_frame_gives_the_frames_of_a_plain_run() {
    let project = project();
    let (mut plain, mut rolled, mut states) = (open(&project), open(&project), Vec::new());
    states.push(rolled.save_state().unwrap());
    for frame in 0..130u32 {
        let first = frame.saturating_sub(7);
        rolled.load_state(&states[first as usize]).unwrap();
        (first..=frame).for_each(|again| drop(play(&mut rolled, again)));
        states.push(rolled.save_state().unwrap());
        assert_eq!(bits(rolled.frame()), bits(play(&mut plain, frame)), "frame {frame}");
    }
}

#[test]
fn a_handle_outlasts_a_load_if_what_it_stands_for_does() {
    let mut host = in_mid_blend(&project());
    let state = host.save_state().unwrap();
    host.set_target("ghost", Transform::default()).unwrap();
    host.add_camera("late", None, &json!({}), None).unwrap();
    let [hero, ghost] = ["hero", "ghost"].map(|name| host.target_handle(name).unwrap());
    let [near, late] = ["ch0/near", "level/late"].map(|name| host.camera_handle(name).unwrap());
    host.load_state(&state).unwrap();
    host.set_target("other", Transform::default()).unwrap();
    host.add_camera("other", None, &json!({}), None).unwrap();

    host.set_targets(&[(hero, Transform::default())]).unwrap();
    assert_eq!(&*host.camera_name(near).unwrap(), "ch0/near");
    assert_eq!(host.set_targets(&[(ghost, Transform::default())]).unwrap_err().kind(), ErrorKind::Stale);
    assert_eq!(host.camera_name(late).unwrap_err().kind(), ErrorKind::Stale);
}

#[test]
fn a_targets_handle_outlasts_a_save_from_a_run_that_made_its_targets_in_another_order() {
    let project = project();
    let [mut first, mut second] = [["a", "b"], ["b", "a"]].map(|names| {
        let mut host = open(&project);
        names.iter().for_each(|name| host.set_target(name, Transform::default()).unwrap());
        host
    });
    let (a, state) = (second.target_handle("a").unwrap(), first.save_state().unwrap());
    for _ in 0..2 {
        second.load_state(&state).unwrap();
        second.set_targets(&[(a, Transform::at([7.0, 0.0, 0.0]))]).unwrap();
        second.step(FRAME).unwrap();
        assert_eq!(
            ["world/a", "world/b"].map(|name| second.describe_entity(name).unwrap()["position"][0].clone()),
            [7.0, 0.0]
        );
    }
}

#[test]
fn a_recording_can_begin_in_a_game_that_is_under_way_and_holds_its_rollbacks() {
    let project = project();
    let mut game = in_mid_blend(&project);
    let state = game.save_state().unwrap();
    game.set_priority("ch0/near", 3).unwrap();
    game.record(project.path("run.jsonl")).unwrap();
    let mut played = Vec::from_iter((50..70).map(|frame| bits(play(&mut game, frame))));
    game.load_state(&state).unwrap();
    played.extend((50..120).map(|frame| bits(play(&mut game, frame))));

    let mut replay = Replay::open(project.path("run.jsonl")).unwrap();
    let mut host = Host::new(Options::default().watch(false).kits(project.path("kits")));
    played.iter().for_each(|frame| assert_eq!(&bits(replay.step(&mut host).unwrap()), frame));
    assert!(replay.is_exact());
    assert_eq!(Vec::from_iter(replay.warnings()), [""; 0]);
}

fn send(host: &mut Host, line: &Value) -> Value {
    let mut params = line["params"].clone();
    if line["method"] == "step" {
        params = json!({ "dt": params["dt"], "count": params["count"].as_u64().map(|count| count.min(4)), "real_dt": params["real_dt"] });
    }
    let (request, mut reply) =
        (json!({ "jsonrpc": "2.0", "id": 1, "method": line["method"], "params": params }), Vec::new());
    camkit::protocol::serve(host, request.to_string().as_bytes(), &mut reply).unwrap();
    serde_json::from_slice::<Value>(&reply).unwrap()["result"].take()
}

/// Plays the lines of a recording. Time and again a second host, which has missed some of them or is new, takes over
/// from a snapshot, and must keep up for a while. Snapshots thus fall between any two calls.
fn assert_snapshots_hold_all_state(name: &str, lines: impl Iterator<Item = Value>) {
    let new_host = || {
        let kits = ["camkit_cinema", "camkit_ride", "sampler"].map(library);
        Host::new(kits.into_iter().fold(Options::default().watch(false), Options::kits))
    };
    let (mut lead, mut second, mut config) = (new_host(), new_host(), String::new());
    for (number, line) in lines.enumerate() {
        if number % 13 == 1 {
            if number % 130 == 66 {
                second = new_host();
                second.load_str(&config).unwrap();
            }
            let state = lead.save_state().unwrap();
            second.load_state(&state).unwrap_or_else(|error| panic!("{name}, line {number}: {error}"));
            assert_eq!(second.explain(0).unwrap(), lead.explain(0).unwrap(), "{name}, line {number}");
        }
        match line["method"].as_str().unwrap() {
            "load" if !line["params"]["config"].is_null() => {
                let mut merged = line["params"]["config"].clone();
                merged["include"] = json!([]);
                config = toml::to_string(&merged).unwrap();
                [&mut lead, &mut second].into_iter().for_each(|host| host.load_str(&config).unwrap());
            }
            "load" | "announce" => {}
            _ if matches!(number % 13, 11 | 12 | 0) => drop(send(&mut lead, &line)),
            "step" => assert_eq!(
                bits(send(&mut second, &line)),
                bits(send(&mut lead, &line)),
                "{name}, line {number}"
            ),
            _ => assert_eq!(send(&mut second, &line), send(&mut lead, &line), "{name}, line {number}"),
        }
    }
}

#[test]
fn a_snapshot_from_anywhere_in_any_recorded_play_holds_all_of_its_state() {
    for file in fs::read_dir(repository().join("tests/recorded")).unwrap().map(|entry| entry.unwrap().path())
    {
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap());
        assert_snapshots_hold_all_state(&file.display().to_string(), lines);
    }
}

#[test]
fn a_snapshot_holds_ups_carriers_mixes_drives_and_real_time() {
    let config: toml::Value = toml::from_str(
        r#"
        values = { boost = 0 }
        blends = [{ seconds = 0.4, inherit = true }]
        world.tracks.rail.points = [[0, 3, 9], [9, 3, 0], [0, 5, -9]]
        world.targets = { hero = { mover = { type = "walk" } }, train = {} }
        world.colliders.wall = { box = { center = [0, 2, 4], size = [40, 8, 1] } }
        manager = { enable_instanced_channels = true, primary_rig = "r", channels = [{ target = "hero" }, { target = "hero" }] }
        [rigs.r.cameras]
        a = { priority = 1, props.distance = { by = "boost", curve = [[0, 3], [9, 8]] }, stages = [{ type = "collide" }] }
        b = { type = "dolly", props.track = "rail", outputs.glow = { by = "camera:time", half_life = 0.2 } }
        c = { type = "mix", props.cameras = [{ camera = "a", weight = 1 }, { camera = "e", weight = { by = "boost" } }] }
        d = { type = "fly", clock = "real" }
        e = { type = "fixed", props.position = [5, 5, 5], lens.fov = { by = "camera:distance", curve = [[0, 70], [30, 20]], half_life = 0.3 } }
        "#,
    )
    .unwrap();
    let call = |number: u32| {
        let (wave, channel) = ((f64::from(number) * 0.37).sin(), number / 3 % 2);
        let camera = format!("ch{channel}/{}", ["a", "b", "c", "d", "e"][number as usize / 7 % 5]);
        match number % 17 {
            0 => json!(["set_up", { "channel": channel, "up": (wave > -0.5).then_some([wave, 1.0, 0.2]) }]),
            3 => json!(["set_value", { "name": "boost", "value": wave.abs() * 4.0 }]),
            5 => json!(["set_priority", { "camera": camera, "priority": number }]),
            7 => json!(["set_aboard", { "channel": channel, "target": (wave > 0.0).then_some("train") }]),
            9 => json!(["set_input", { "channel": channel, "move": [wave, 1], "look": [wave * 9.0, 1] }]),
            11 => {
                json!(["set_target", { "name": "train", "position": [wave, 0, 0], "rotation": [0, wave, 0, 4] }])
            }
            13 => {
                json!(["set_props", { "camera": camera, "lens": { "roll": { "by": "boost", "half_life": wave.abs() } } }])
            }
            15 => json!(["step", { "dt": 0, "real_dt": 0.05 }]),
            _ => json!(["step", { "dt": 0.05 }]),
        }
    };
    let calls =
        [json!(["load", { "config": config }]), json!(["start", {}])].into_iter().chain((0..1500).map(call));
    assert_snapshots_hold_all_state(
        "the designer's",
        calls.map(|call| json!({ "method": call[0], "params": call[1] })),
    );
}

#[test]
fn a_camera_that_stays_behind_while_its_channel_is_aboard_goes_on_the_same() {
    let config = json!({
        "manager": { "primary_rig": "r", "target": "hero" },
        "world": { "targets": { "hero": { "position": [0, 0, -4] }, "train": {} } },
        "rigs": { "r": { "cameras": { "post": { "type": "fixed" } } } },
    });
    let first = [
        json!(["load", { "config": config }]),
        json!(["start", {}]),
        json!(["set_aboard", { "target": "train" }]),
    ];
    let calls = first.into_iter().chain(std::iter::repeat_n(json!(["step", { "dt": 0.05 }]), 20));
    assert_snapshots_hold_all_state(
        "aboard",
        calls.map(|call| json!({ "method": call[0], "params": call[1] })),
    );
}
