//! The Rust calls that take handles and no JSON. Each gives the frames that its JSON twin gives, and replays.

#[path = "../kits/sampler.rs"]
mod sampler;

use camkit::{ErrorKind, Host, LensChange, NewCamera, Options, PropValue, Replay, Scope, Transform};
use camkit_tests::*;

const CONFIG: &str = "
manager = { enable_instanced_channels = true, primary_rig = 'r', channels = [{ target = 'a' }, { target = 'b' }] }
rigs.r.cameras.eye = { type = 'follow', priority = 1, props = { offset = [0, 0, 5], half_life = 0 } }
rigs.r.cameras.perch.type = 'perch'
level.cameras.wide = { type = 'chase', priority = -1, scope = 'all_channels', clone_per_channel = true }
world.targets = { a.position = [0, 0, 0], b.position = [100, 0, 0] }
world.tracks.road.points = [[0, 0, 0], [0, 0, -40]]
";

fn new_host() -> Host {
    let mut host = Host::new(Options::default().watch(false));
    host.link(sampler::register()).unwrap();
    host
}

/// One game twice: in a host that gets the typed calls and records them, and behind the protocol.
struct Twins {
    host: Host,
    served: Game,
    frames: Vec<Value>,
}

impl Twins {
    fn new() -> Self {
        let mut served = Project::new(CONFIG).with_kit("sampler").serve(&["--no-watch"]);
        let mut host = new_host();
        host.load_str(CONFIG).unwrap();
        host.start().unwrap();
        host.record(served.project.path("run.jsonl")).unwrap();
        let first = json!(host.step(0.25).unwrap());
        assert_eq!(first["views"], served.step(0.25)["views"]);
        Self { host, served, frames: vec![first] }
    }

    /// Makes the JSON twin of the typed call that was just made, and returns the frame that both then give.
    #[track_caller]
    fn twin(&mut self, method: &str, params: Value) -> Value {
        self.served.call(method, params);
        self.step()
    }

    #[track_caller]
    fn step(&mut self) -> Value {
        let frame = json!(self.host.step(0.25).unwrap());
        assert_eq!(frame, self.served.step(0.25));
        assert_eq!(self.host.dump()["entities"], self.served.call("dump", json!({}))["entities"]);
        self.frames.push(frame.clone());
        frame
    }

    #[track_caller]
    fn favour(&mut self, camera: &str) -> Value {
        self.host.set_priority(camera, 9).unwrap();
        self.twin("set_priority", json!({ "camera": camera, "priority": 9 }))
    }

    #[track_caller]
    fn assert_replays(self) {
        let (mut replay, mut host) =
            (Replay::open(self.served.project.path("run.jsonl")).unwrap(), new_host());
        let replayed = std::iter::from_fn(|| replay.step(&mut host).unwrap().map(|frame| json!(frame)));
        assert_eq!(Vec::from_iter(replayed), self.frames);
        assert_eq!((replay.is_exact(), replay.refused_calls()), (true, 0));
    }
}

#[track_caller]
fn kind<T: std::fmt::Debug>(outcome: camkit::Result<T>) -> ErrorKind {
    outcome.unwrap_err().kind()
}

fn eyes(frame: &Value) -> [[f64; 3]; 2] {
    [0, 1].map(|view| position(frame, view).into())
}

#[test]
fn many_targets_move_at_once_from_the_games_origin() {
    let mut game = Twins::new();
    game.host.rebase_origin([0.0, 8.0, 0.0]).unwrap();
    game.twin("rebase_origin", json!({ "to": [0, 8, 0] }));
    let [a, b] = ["a", "b"].map(|name| game.host.target_handle(name).unwrap());
    let turned = Transform::at([1.0, 0.0, -7.0]).rotated([0.0, 1.0, 0.0, 1.0]).riding("road");
    game.host.set_targets(&[(b, Transform::at([50.0, 2.0, 0.0])), (a, turned)]).unwrap();
    let targets = json!([
        { "name": "b", "position": [50, 2, 0] },
        { "name": "a", "position": [1, 0, -7], "rotation": [0, 1, 0, 1], "track": "road" },
    ]);
    let frame = game.twin("set_targets", json!({ "targets": targets }));
    assert_eq!(eyes(&frame), [[1.0, 0.0, -2.0], [50.0, 2.0, 5.0]]);
    assert_eq!(game.served.describe("world/a")["track"]["name"], "road");
    game.host.set_targets(&[]).unwrap();
    game.step();
    game.assert_replays();
}

#[test]
fn if_one_target_is_refused_none_moves() {
    let mut game = Twins::new();
    let [a, b] = ["a", "b"].map(|name| game.host.target_handle(name).unwrap());
    let away = Transform::at([9.0; 3]);
    for (bad, expected) in [
        (Transform::at([f64::NAN, 0.0, 0.0]), ErrorKind::OutOfRange),
        (away.rotated([0.0; 4]), ErrorKind::Invalid),
        (away.riding("raod"), ErrorKind::NotFound),
    ] {
        let error = game.host.set_targets(&[(a, away), (b, bad)]).unwrap_err();
        assert!(error.kind() == expected && error.to_string().starts_with("targets[1]."), "{error:?}");
    }
    assert_eq!(eyes(&game.step()), [[0.0, 0.0, 5.0], [100.0, 0.0, 5.0]]);
    game.assert_replays();
}

#[test]
fn a_targets_handle_stays_stale_when_its_name_comes_back() {
    let mut game = Twins::new();
    let (old, away) = (game.host.target_handle("a").unwrap(), Transform::at([9.0, 0.0, 0.0]));
    game.host.remove_target("a").unwrap();
    game.twin("remove_target", json!({ "name": "a" }));
    assert_eq!(kind(game.host.target_handle("a")), ErrorKind::NotFound);
    assert_eq!(kind(game.host.set_targets(&[(old, away)])), ErrorKind::Stale);

    game.host.set_target("a", Transform::at([1.0, 0.0, 0.0])).unwrap();
    game.twin("set_target", json!({ "name": "a", "position": [1, 0, 0] }));
    assert_eq!(kind(game.host.set_targets(&[(old, away)])), ErrorKind::Stale);
    let new = game.host.target_handle("a").unwrap();
    game.host.set_targets(&[(new, away)]).unwrap();
    let frame = game.twin("set_targets", json!({ "targets": [{ "name": "a", "position": [9, 0, 0] }] }));
    assert_eq!(eyes(&frame)[0], [9.0, 0.0, 5.0]);
    game.assert_replays();
}

#[test]
fn a_cameras_handle_follows_it_through_a_restamp_and_goes_stale_with_its_rig() {
    let mut game = Twins::new();
    let eye = game.host.camera_handle("ch0/eye").unwrap();
    game.host.restamp(0, 1).unwrap();
    game.twin("restamp", json!({ "channel": 0, "to": 1 }));
    assert_eq!(&*game.host.camera_name(eye).unwrap(), "ch1/eye");
    game.host.set_prop(eye, "offset", [0, 0, 7]).unwrap();
    let frame = game.twin("set_props", json!({ "camera": "ch1/eye", "props": { "offset": [0, 0, 7] } }));
    assert_eq!(eyes(&frame), [[0.0, 0.0, 5.0], [100.0, 0.0, 7.0]]);

    game.host.disable_channel(1).unwrap();
    game.twin("disable_channel", json!({ "channel": 1 }));
    game.host.enable_channel(1).unwrap();
    game.twin("enable_channel", json!({ "channel": 1 }));
    assert_ne!(game.host.camera_handle("ch1/eye").unwrap(), eye);
    assert_eq!(kind(game.host.camera_name(eye)), ErrorKind::Stale);
    assert_eq!(kind(game.host.set_prop(eye, "half_life", 1.0)), ErrorKind::Stale);
    assert_eq!(kind(game.host.set_lens(eye, LensChange::default())), ErrorKind::Stale);
    game.assert_replays();
}

#[test]
fn a_kits_camera_takes_every_kind_of_value_and_its_default_back() {
    let mut game = Twins::new();
    assert_eq!(eyes(&game.favour("ch0/perch"))[0], [0.0, 2.0, 1.0]);
    let nudge = PropValue::table(&[("side", "far_right".into()), ("metres", 3_i64.into())]);
    let nudges = vec![nudge, PropValue::table(&[("metres", 2.into())])];
    for (prop, value, in_json, eye) in [
        ("label", "abcd".into(), json!("abcd"), [0.0, 4.0, 1.0]),
        ("on", "b".into(), json!("b"), [100.0, 4.0, 1.0]),
        ("track", "road".into(), json!("road"), [100.0, 4.0, 40.0]),
        (
            "nudges",
            nudges.into(),
            json!([{ "side": "far_right", "metres": 3 }, { "metres": 2 }]),
            [128.0, 4.0, 40.0],
        ),
        ("doubled", true.into(), json!(true), [156.0, 8.0, 80.0]),
        ("on", PropValue::DEFAULT, Value::Null, [56.0, 8.0, 80.0]),
        ("label", PropValue::DEFAULT, Value::Null, [56.0, 4.0, 80.0]),
    ] {
        game.host.set_prop("ch0/perch", prop, value).unwrap();
        let frame = game.twin("set_props", json!({ "camera": "ch0/perch", "props": { prop: in_json } }));
        assert!(position(&frame, 0).abs_diff_eq(eye.into(), 1e-9), "{prop}: {frame}");
    }
    game.assert_replays();
}

#[test]
fn a_change_to_a_cloned_camera_reaches_its_copies_and_one_to_a_copy_stays_there() {
    let mut game = Twins::new();
    game.favour("level/wide");
    let wide = game.host.camera_handle("level/wide").unwrap();
    game.host.set_prop(wide, "half_life", 0.0_f32).unwrap();
    game.twin("set_props", json!({ "camera": "level/wide", "props": { "half_life": 0.0 } }));
    for (camera, height, heights) in [("level/wide", 4.0, [4.0, 4.0]), ("ch1/wide", 7.0, [4.0, 7.0])] {
        game.host.set_prop(camera, "height", height).unwrap();
        let frame = game.twin("set_props", json!({ "camera": camera, "props": { "height": height } }));
        assert_eq!(eyes(&frame).map(|eye| eye[1]), heights);
    }
    game.assert_replays();
}

#[test]
fn a_refused_value_is_named_and_changes_nothing() {
    let mut game = Twins::new();
    let nested = [PropValue::table(&[("metres", f64::NAN.into())])];
    for (camera, prop, value, expected, place) in [
        ("ch0/eye", "half_life", PropValue::from(f64::NAN), ErrorKind::OutOfRange, "props.half_life:"),
        ("ch0/eye", "half_life", f32::INFINITY.into(), ErrorKind::OutOfRange, "props.half_life:"),
        ("ch0/eye", "half_life", (-1.0).into(), ErrorKind::OutOfRange, "props.half_life:"),
        (
            "ch0/eye",
            "offset",
            [0.0, f64::NEG_INFINITY, 0.0].into(),
            ErrorKind::OutOfRange,
            "props.offset[1]:",
        ),
        ("ch0/perch", "nudges", nested.into(), ErrorKind::OutOfRange, "props.nudges[0].metres:"),
        ("ch0/eye", "offset", 1.0.into(), ErrorKind::Invalid, "props.offset:"),
        ("ch0/eye", "ofset", PropValue::DEFAULT, ErrorKind::NotFound, "props.ofset:"),
        ("ch0/perch", "track", "raod".into(), ErrorKind::NotFound, "props.track:"),
    ] {
        let error = game.host.set_prop(camera, prop, value).unwrap_err();
        assert!(error.kind() == expected && error.to_string().starts_with(place), "{error:?}");
    }
    game.step();
    game.assert_replays();
}

#[test]
fn a_lens_changes_by_the_keys_that_are_given() {
    let mut game = Twins::new();
    let [mut zoomed, mut nearer, mut bad] = [LensChange::default(); 3];
    (zoomed.fov, nearer.near, bad.roll) = (Some(30.0), Some(0.5), Some(f64::NAN));
    game.host.set_lens("ch1/eye", zoomed).unwrap();
    game.twin("set_props", json!({ "camera": "ch1/eye", "lens": { "fov": 30 } }));
    assert_eq!(kind(game.host.set_lens("ch1/eye", bad)), ErrorKind::OutOfRange);
    let eye = game.host.camera_handle("ch1/eye").unwrap();
    game.host.set_lens(eye, nearer).unwrap();
    let frame = game.twin("set_props", json!({ "camera": "ch1/eye", "lens": { "near": 0.5 } }));
    let views = &frame["views"];
    assert_eq!([&views[0]["fov"], &views[1]["fov"], &views[1]["near"]], [60.0, 30.0, 0.5]);
    game.assert_replays();
}

#[test]
fn a_new_camera_has_the_keys_that_a_config_would_give_it() {
    let mut game = Twins::new();
    let mut tower = NewCamera::new("fixed", &[("position", [0, 20, 3].into())]).stage("lift", &[]);
    (tower.priority, tower.scope, tower.bound_channel) = (5, Scope::TrueUnique, Some(1));
    (tower.target, tower.lens.fov) = (Some("a".to_owned()), Some(25.0));
    let added = game.host.add_new_camera("tower", None, tower.clone(), None).unwrap();
    assert_eq!(&*game.host.camera_name(added).unwrap(), "level/tower");
    let keys = json!({
        "name": "tower", "type": "fixed", "props": { "position": [0, 20, 3] }, "stages": [{ "type": "lift" }],
        "priority": 5, "scope": "true_unique", "bound_channel": 1, "target": "a", "lens": { "fov": 25 },
    });
    assert_eq!(eyes(&game.twin("add_camera", keys)), [[0.0, 0.0, 5.0], [0.0, 21.0, 3.0]]);

    let plain = NewCamera::new("chase", &[]);
    let shaky = plain.clone().stage("noise", &[("amplitude", f64::NAN.into())]);
    assert_eq!(kind(game.host.add_new_camera("tower", None, tower, None)), ErrorKind::AlreadyExists);
    assert_eq!(kind(game.host.add_new_camera("late", None, shaky, None)), ErrorKind::OutOfRange);
    let token = game.served.describe("ch0")["token"].as_u64();
    assert_eq!(
        kind(game.host.add_new_camera("late", Some("ch0"), plain.clone(), token.map(|live| live + 1))),
        ErrorKind::Stale
    );
    game.host.add_new_camera("late", Some("ch0"), plain, token).unwrap();
    game.twin("add_camera", json!({ "name": "late", "parent": "ch0", "type": "chase", "token": token }));
    game.assert_replays();
}

#[test]
fn a_pick_takes_typed_props() {
    let mut game = Twins::new();
    game.host.pick_camera_with(1, "perch", &[("label", "abc".into()), ("doubled", true.into())]).unwrap();
    let pick = json!({ "channel": 1, "type": "perch", "props": { "label": "abc", "doubled": true } });
    assert_eq!(eyes(&game.twin("pick_camera", pick))[1], [100.0, 6.0, 2.0]);
    let refused = game.host.pick_camera_with(1, "chase", &[("height", f64::NAN.into())]);
    assert_eq!(kind(refused), ErrorKind::OutOfRange);
    assert_eq!(game.step()["views"][1]["type"], "perch");
    game.assert_replays();
}
