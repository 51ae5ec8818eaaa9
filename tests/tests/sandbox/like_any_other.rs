//! A sandboxed kit does all that a native one does.

use super::*;

#[test]
fn the_sled_runs_as_it_does_natively() {
    let projects = [with_wasm(&sled(), &["ride"]), Project::new(&sled()).with_kit("camkit_ride")];
    let mut games = projects.map(|project| project.serve(&["--no-watch"]));
    for steer in [0.0, 0.6, -1.0] {
        let [sandboxed, native] = games.each_mut().map(|game| {
            game.call("set_input", json!({ "move": [steer, 1] }));
            game.steps(4.0 * DT, 50)
        });
        assert_alike(&sandboxed, &native);
    }
    assert!(position(&games[0].step(0.0), 0).z < -50.0);
}

const BUSY: &str = r#"
values.gain = 3
[manager]
enable_instanced_channels = true
channels = [{ target = "both", rig = "odd", arbiter.type = "nearest" }, { target = "post", rig = "marked" }]

[rigs.odd.cameras]
perch = { type = "perch", props = { track = "hill", label = "é", nudges = [{ side = "far_right" }] }, stages = [{ type = "lift" }] }
orbit = { type = "sampler:follow" }

[rigs.marked.cameras.eye]
type = "feeler"
props.layers = ["solid"]
stages = [{ type = "mark" }, { type = "marker:double" }]

[world]
tracks.hill.points = [[0, 0, 0], [0, -20, -100], [60, -50, -300]]
targets.walker.mover.type = "walk"
targets.post.position = [5, 0, 0]
groups.both.members = ["walker", "post"]
colliders.leaves = { sphere = { center = [5, 3, 0], radius = 1 }, layers = ["soft"] }
colliders.roof = { box = { center = [5, 7, 0], size = [1, 1, 1] }, layers = ["solid"] }
"#;

#[test]
fn props_casts_columns_values_and_lines_cross_in_rust_and_in_c() {
    let config = format!("{PATIENT}{BUSY}");
    for language in ["", "_c"] {
        let sandboxed =
            with_wasm(&config, &["sampler", &format!("feeler{language}"), &format!("marker{language}")]);
        let native = Project::new(&config).with_kit("sampler");
        for kit in ["feeler", "marker"] {
            match language {
                "" => native.install(kit, kit),
                _ => native.write(native.kit_path(kit), compile_c(format!("tests/kits/{kit}.c"), &[])),
            }
        }
        let [sandboxed, native] = [sandboxed, native].map(|project| {
            let mut host = Host::new(Options::default().watch(false));
            host.load(project.path("camkit.toml")).and_then(|()| host.start()).unwrap();
            host.set_debug_drawing(true);
            host.set_input(0, &camkit::InputChange::default().look_rate(30.0, 5.0)).unwrap();
            let frames = Vec::from_iter((0..10).map(|_| json!(host.step(DT).unwrap().views)));
            let props = host.list_cameras().into_iter().map(|camera| (camera.name.clone(), json!(camera)["props"].take()));
            json!({ "props": Value::from_iter(props), "frames": frames, "lines": format!("{:?}", host.debug_lines()) })
        });
        assert_alike(&sandboxed, &native);
        let view = &sandboxed["frames"][9][1];
        assert_alike(&view["outputs"]["vignette"], &json!(1.8));
        assert!(sandboxed["lines"].as_str().unwrap().contains("6.5"));
    }
}

#[test]
fn a_c_kit_sets_bounds() {
    let config = "manager.primary_rig = 'r'
        rigs.r.cameras.c = { type = 'fenced', stages = [{ type = 'noise', props = { amplitude = 900 } }] }";
    let frame = with_wasm(&format!("{PATIENT}{config}"), &["fenced"]).serve(&["--no-watch"]).steps(0.3, 3);
    assert_eq!(position(&frame, 0).abs().max_element(), 1.0);
}

#[test]
fn it_takes_over_from_a_native_build_and_back_with_its_state() {
    let [mut game, mut control] =
        [(); 2].map(|()| Project::new(&sled()).with_kit("camkit_ride").serve(&["--no-watch"]));
    let files = [game.project.kit_path("camkit_ride"), game.project.path("kits/ride.wasm")];
    let builds = [fs::read(&files[0]).unwrap(), wasm_kit("ride")];
    for (old, new) in [(0, 1), (1, 0)] {
        assert_alike(&game.steps(DT, 40)["views"], &control.steps(DT, 40)["views"]);
        fs::remove_file(&files[old]).unwrap();
        game.project.write(&files[new], &builds[new]);
        assert!(names(&game.reload()).contains(&"kit_reloaded"));
        assert_alike(&game.step(DT)["views"], &control.step(DT)["views"]);
    }
}

#[test]
fn the_watcher_sees_it_land_and_a_damaged_build_leaves_it_playing() {
    let mut game = Project::new(&format!("{PATIENT}kits.isolate = true")).serve(&[]);
    game.project.write("kits/Ride.WASM", wasm_kit("ride"));
    game.wait_for("kit_loaded");
    game.project.write("kits/Ride.WASM", &wasm_kit("ride")[..5000]);
    game.wait_for("kit_rejected");
    assert_eq!(game.call("dump", json!({}))["kits"][0]["status"], "running");
}

#[test]
fn it_is_recorded_and_replayed_and_its_snapshot_loads_natively() {
    let mut game = with_wasm(&sled(), &["ride"]).serve(&["--no-watch", "--record", "run.jsonl"]);
    game.steps(DT, 40);
    let (state, next) = (game.call("save_state", json!({})), game.steps(DT, 10));
    game.call("load_state", state.clone());
    assert_eq!(game.steps(DT, 10)["views"], next["views"]);
    assert!(game.finish());
    let frames = printed(game.project.run(&["replay", "run.jsonl"]));
    let last: Value = serde_json::from_str(frames.lines().last().unwrap()).unwrap();
    assert_eq!(last["views"], next["views"]);

    let mut native = Project::new(&sled()).with_kit("camkit_ride").serve(&["--no-watch"]);
    native.call("load_state", state);
    assert_alike(&native.steps(DT, 10)["views"], &next["views"]);
}

#[test]
fn it_is_checked_installed_listed_and_removed() {
    let project = Project::new("");
    project.write("download (1).wasm", wasm_kit("feeler_c"));
    printed(project.run(&["kit", "install", "download (1).wasm"]));
    assert_eq!(project.list("kits"), ["feeler.wasm"]);
    assert!(printed(project.run(&["kit", "list"])).contains("camera feeler"));
    printed(project.run(&["kit", "remove", "feeler"]));

    project.write("unruly.wasm", wasm_kit("unruly"));
    assert!(complaint(project.run(&["kit", "install", "unruly.wasm"])).contains("it lost its temper"));
    assert!(project.list("kits").is_empty());
}

#[test]
fn a_game_gives_it_as_bytes_and_again_with_its_state() {
    let mut hosts = [(); 2].map(|()| {
        let mut host = Host::new(Options::default());
        host.load_kit(&wasm_kit("ride"))
            .and_then(|()| host.load_str(&sled()))
            .and_then(|()| host.start())
            .unwrap();
        (0..20).for_each(|_| drop(host.step(DT)));
        host
    });
    hosts[0].load_kit(&wasm_kit("ride")).unwrap();
    assert_eq!(hosts[0].load_kit(b"junk").unwrap_err().kind(), camkit::ErrorKind::Invalid);
    let [reloaded, control] = hosts.each_mut().map(|host| json!(host.step(DT).unwrap()));
    assert!(names(&reloaded).contains(&"kit_reloaded"));
    assert_eq!(reloaded["views"], control["views"]);
}
