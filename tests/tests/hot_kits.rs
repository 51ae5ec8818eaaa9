//! Kits arriving, changing, faulting and leaving during play.

use camkit_tests::*;
use std::fs;

const RIDE: &str = r#"
[manager]
enable_instanced_channels = true
channels = [{ target = "rider", rig = "sled" }, { target = "walker", rig = "foot" }]

[rigs.sled.cameras]
ride = { type = "ride", priority = 1, props = { behind = 6, half_life = 0.3 } }
spare = { type = "fixed" }

[rigs.foot.cameras.chase]
type = "chase"

[world.tracks.hill]
points = [[0, 0, 0], [0, -20, -100], [60, -50, -300], [0, -100, -600]]

[world.targets]
rider = { track = { name = "hill", along = 6 }, mover = { type = "sled" } }
walker = { mover = { type = "walk" } }
"#;

const DT: f64 = 1.0 / 60.0;

/// A game two seconds into its ride.
fn riding(flags: &[&str]) -> Game {
    let mut game = Project::new(RIDE).with_kit("camkit_ride").serve(flags);
    game.call("set_input", json!({ "channel": 1, "move": [1, 1] }));
    game.steps(DT, 120);
    game
}

fn message<'a>(frame: &'a Value, event: &str) -> &'a str {
    events(frame, event)[0]["message"].as_str().unwrap()
}

/// Installs a kit's code under other bytes, as a rebuild would.
fn rebuild(game: &Game, name: &str, stem: &str) {
    game.project.write(game.project.kit_path(stem), [fs::read(library(name)).unwrap(), vec![0]].concat());
}

fn camera_types(game: &mut Game) -> Vec<String> {
    let listed = game.call("list_cameras", json!({}));
    listed.as_array().unwrap().iter().map(|camera| camera["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_new_build_takes_over_in_mid_ride_with_no_jump() {
    let (mut game, mut control) = (riding(&[]), riding(&["--no-watch"]));
    game.project.install("ride_wide", "camkit_ride");
    let frame = game.wait_for("kit_reloaded");
    assert_eq!(names(&frame), ["kit_reloaded", "stamped"]);
    assert_eq!((&frame["events"][0]["kit"], &frame["events"][1]["entity"]), (&json!("ride"), &json!("ch0")));
    assert_eq!(game.describe("ch0/ride")["token"], 2);
    assert_eq!(game.describe("ch1")["token"], 1);

    for _ in 0..60 {
        let (new, old) = (game.step(DT), control.step(DT));
        assert_eq!((&new["views"][0]["fov"], &old["views"][0]["fov"]), (&json!(70.0), &json!(52.0)));
        assert_eq!((position(&new, 0), rotation(&new, 0)), (position(&old, 0), rotation(&old, 0)));
        assert_eq!(new["views"][1], old["views"][1]);
    }
}

#[test]
fn a_library_that_cargo_removes_and_writes_again_reloads() {
    let mut game = riding(&[]);
    for (build, fov) in [("ride_wide", 70.0), ("camkit_ride", 52.0)] {
        game.project.write("fresh", fs::read(library(build)).unwrap());
        fs::remove_file(game.project.kit_path("camkit_ride")).unwrap();
        fs::hard_link(game.project.path("fresh"), game.project.kit_path("camkit_ride")).unwrap();
        fs::remove_file(game.project.path("fresh")).unwrap();
        assert_eq!(game.wait_for("stamped")["views"][0]["fov"], fov);
    }
}

/// Wine makes no symlinks, and Windows does only for some users.
#[cfg(unix)]
#[test]
fn a_link_to_a_library_or_to_its_folder_is_followed_through_each_clean() {
    let file = format!("libride.{}", std::env::consts::DLL_EXTENSION);
    let built = format!("target/debug/{file}");
    for (link, to) in [(format!("kits/{file}"), built.as_str()), ("kits".to_owned(), "target/debug")] {
        let project = Project::new("");
        fs::create_dir_all(project.path(&link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(project.path(to), project.path(&link)).unwrap();
        let mut game = project.serve(&[]);
        game.step(0.0);
        for build in ["camkit_ride", "ride_wide"] {
            game.project.write(&built, fs::read(library(build)).unwrap());
            game.wait_for("kit_loaded");
            game.project.remove_folder("target");
            game.wait_for("kit_removed");
        }
    }
}

#[test]
fn the_same_bytes_are_no_reload_even_under_another_name() {
    let mut game = riding(&["--no-watch"]);
    game.project.install("camkit_ride", "camkit_ride");
    assert_eq!(names(&game.reload()), [""; 0]);
    fs::rename(game.project.kit_path("camkit_ride"), game.project.kit_path("renamed")).unwrap();
    assert_eq!(names(&game.reload()), [""; 0]);
}

#[test]
fn a_removed_kit_sits_out_and_comes_back_with_its_state() {
    let (mut game, mut control) = (riding(&[]), riding(&["--no-watch"]));
    game.project.remove_folder("kits");
    assert_eq!(game.wait_for("kit_removed")["views"][0]["camera"], "ch0/spare");
    assert!(!camera_types(&mut game).contains(&"ride".to_owned()));
    let held = game.describe("world/rider")["track"].clone();
    game.steps(DT, 30);
    assert_eq!(game.describe("world/rider")["track"], held);

    game.project.edit("behind = 6", "behind = 7");
    game.wait_for("config_reloaded");
    game.project.install("camkit_ride", "camkit_ride");
    assert_eq!(game.wait_for("kit_loaded")["views"][0]["camera"], "ch0/ride");
    assert_eq!(game.describe("ch0/ride")["props"]["behind"], 7);
    game.step(DT);
    control.step(DT);
    assert_eq!(game.describe("world/rider")["track"], control.describe("world/rider")["track"]);
}

#[test]
fn a_config_that_needs_a_kit_applies_when_the_kit_arrives() {
    let mut game = Project::new("[level.cores.main]").serve(&[]);
    game.step(0.0);
    game.project.write("camkit.toml", RIDE);
    assert!(message(&game.wait_for("reload_failed"), "reload_failed").contains("unknown camera type `ride`"));
    game.project.install("camkit_ride", "camkit_ride");
    let frame = game.wait_for("config_reloaded");
    assert_eq!((names(&frame)[0], &frame["views"][0]["type"]), ("kit_loaded", &json!("ride")));
}

#[test]
fn a_build_that_the_config_does_not_fit_waits_for_the_mended_config() {
    let mut game = riding(&["--no-watch"]);
    game.project.install("ride_renamed", "camkit_ride");
    let frame = game.reload();
    assert_eq!(names(&frame), ["kit_rejected"]);
    assert!(message(&frame, "kit_rejected").contains("unknown prop `behind`"), "{frame}");

    // An edit that has nothing to do with it still applies, on the old build.
    let frame = game.edit("type = \"chase\"", "type = \"side\"");
    assert_eq!((&frame["views"][0]["fov"], &frame["views"][1]["type"]), (&json!(52.0), &json!("side")));

    let before = position(&frame, 0);
    let frame = game.edit("behind = 6, half_life = 0.3", "trail = 3");
    assert_eq!(names(&frame), ["kit_reloaded", "stamped", "warning", "config_reloaded"]);
    assert!(message(&frame, "warning").contains("starts afresh"), "{frame}");

    // The camera has lost its state, so the view blends from where it was.
    assert_near(position(&frame, 0), before, 1e-9);
    assert_eq!(game.step(0.15)["views"][0]["blending"], true);
    let eye = position(&game.step(0.15), 0);
    assert_near(eye, vector(&game.describe("world/rider")["position"]) + DVec3::Z * 3.0, 1e-9);
}

#[test]
fn a_refused_config_does_not_change_the_kit_folders() {
    let mut game = riding(&["--no-watch"]);
    game.project.write(native("more/libsampler.so"), fs::read(library("sampler")).unwrap());
    game.project
        .write("camkit.toml", format!("kits.folders = ['more']\n{RIDE}").replace("\"chase\"", "\"chaser\""));
    assert_eq!(names(&game.reload()), ["reload_failed"]);
    assert_eq!(game.step(DT)["views"][0]["type"], "ride");
}

#[test]
fn a_build_that_panics_goes_back_to_the_last_one_with_no_jump() {
    let (mut game, mut control) = (riding(&["--no-watch"]), riding(&["--no-watch"]));
    game.project.install("ride_panicking", "camkit_ride");
    game.call("reload", json!({}));
    let frame = game.step(DT);
    let fault = message(&frame, "kit_fault");
    assert!(
        fault.contains("the sled hit a tree")
            && fault.contains("ride_panicking.rs:")
            && fault.contains("previous build"),
        "{fault}"
    );
    assert_eq!(frame["views"], control.step(DT)["views"]);
    assert_eq!(names(&game.reload()), [""; 0], "the faulty build is not tried again");
}

#[test]
fn a_late_fault_in_the_camera_leaves_the_sled_its_speed() {
    let (mut game, mut control) = (riding(&["--no-watch"]), riding(&["--no-watch"]));
    game.project.install("ride_renamed", "camkit_ride");
    game.edit("behind = 6, half_life = 0.3", "trail = 3");
    game.steps(DT, 300);
    game.call("set_props", json!({ "camera": "ch0/ride", "props": { "trail": 0 } }));
    assert!(message(&game.steps(DT, 60), "kit_fault").contains("previous build"));
    control.steps(DT, 360);
    assert_eq!(game.describe("world/rider")["track"], control.describe("world/rider")["track"]);
}

#[test]
fn a_config_written_for_a_build_that_faulted_stays_valid_and_keeps_its_props() {
    let mut game = riding(&["--no-watch"]);
    game.project.install("ride_renamed", "camkit_ride");
    let frame = game.edit("behind = 6, half_life = 0.3", "trail = 0");
    assert!(message(&frame, "kit_fault").contains("previous build"));
    assert_eq!(frame["views"][0]["fov"], 52.0);

    assert_eq!(game.edit("type = \"chase\"", "type = \"side\"")["views"][1]["type"], "side");
    game.edit("trail = 0", "trail = 3");
    rebuild(&game, "ride_renamed", "camkit_ride");
    assert_eq!(names(&game.reload())[0], "kit_reloaded");
    assert_eq!(game.describe("ch0/ride")["props"], json!({ "trail": 3 }));
}

#[test]
fn state_that_a_fault_spoilt_does_not_bench_the_next_build() {
    let config = r#"
        manager = { enable_instanced_channels = true, channels = [{ rig = "a" }, { rig = "b" }] }
        rigs.a.cameras.c = { type = "unruly", props = { misdeed = "nan" } }
        rigs.b.cameras.c = { type = "grudge", props = { misdeed = "nan" } }
    "#;
    let mut game = Project::new(config).with_kit("unruly").serve(&["--no-watch"]);
    assert!(message(&game.step(2.0), "kit_fault").contains("benched"));
    rebuild(&game, "unruly", "unruly");
    let frame = game.edit("\"nan\"", "\"print\"");
    assert_eq!((events(&frame, "kit_fault").len(), &frame["views"][1]["type"]), (0, &json!("grudge")));
}

#[test]
fn a_typo_is_not_blamed_on_the_kit_that_the_config_needs() {
    let typo = RIDE.replace("type = \"walk\"", "type = \"walk\", props = { sped = 1 }");
    let output = Project::new(&typo).with_kit("camkit_ride").run(&["check", "camkit.toml"]);
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains("unknown prop `sped`") && !error.contains("`ride`"), "{error}");

    let mut game = riding(&["--no-watch"]);
    game.project.install("ride_renamed", "camkit_ride");
    game.project.write("camkit.toml", typo.replace("behind = 6, half_life = 0.3", "trail = 3"));
    let frame = game.reload();
    let refusal = message(&frame, "reload_failed");
    assert!(refusal.lines().next().unwrap().contains("unknown prop `sped`"), "{refusal}");
}

#[test]
fn a_library_that_is_asked_for_outranks_a_copy_in_the_kit_folder() {
    let project = Project::new(RIDE).with_kit("camkit_ride");
    let mut game = project.serve(&["--no-watch", "--kits", library("ride_wide").to_str().unwrap()]);
    assert_eq!(game.step(0.0)["views"][0]["fov"], 70.0);
}

#[test]
fn check_warns_of_a_kit_that_faults_at_once() {
    let output = Project::new(RIDE).with_kit("ride_panicking").run(&["check", "camkit.toml"]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("the sled hit a tree"));
}

#[test]
fn a_kit_that_panics_or_returns_nonsense_is_benched_while_the_rest_plays_on() {
    let config = |camera: &str, stage: &str, mover: &str, arbiter: &str| {
        format!(
            r#"
            manager = {{ primary_rig = "r", target = "p"{arbiter} }}
            rigs.r.cameras.low = {{ type = "fixed", props = {{ position = [5, 0, 0] }} }}
            rigs.r.cameras.high = {{ priority = 1, {camera}{stage} }}
            world.targets.p = {{ position = [0, 0, -9]{mover} }}
            "#
        )
    };
    let fixed = "type = 'fixed', props = { position = [7, 0, 0] }";
    for misdeed in ["panic", "nan"] {
        let used = format!("type = 'unruly', props = {{ misdeed = '{misdeed}' }}");
        // The config, and the eye before and after the fault.
        let cases = [
            (config(&used, "", "", ""), [1.0, 0.0, 0.0], [5.0, 0.0, 0.0]),
            (config(fixed, &format!(", stages = [{{ {used} }}]"), "", ""), [7.0, 1.0, 0.0], [7.0, 0.0, 0.0]),
            (config(fixed, "", &format!(", mover = {{ {used} }}"), ""), [7.0, 0.0, 0.0], [7.0, 0.0, 0.0]),
            (config(fixed, "", "", &format!(", arbiter = {{ {used} }}")), [5.0, 0.0, 0.0], [7.0, 0.0, 0.0]),
        ];
        for (config, before, after) in cases {
            let mut game = Project::new(&config).with_kit("unruly").serve(&["--no-watch"]);
            assert_near(position(&game.step(0.75), 0), before, 0.0);
            let held = game.describe("world/p")["position"].clone();
            let frame = game.step(0.5);
            assert_eq!(events(&frame, "kit_fault").len(), 1, "{config}");
            assert_eq!(events(&frame, "kit_fault")[0]["kit"], "unruly");
            assert_near(position(&frame, 0), after, 0.0);
            assert_eq!(names(&game.steps(0.5, 3)), [""; 0]);
            assert_eq!(game.describe("world/p")["position"], held);
        }
    }
}

#[test]
fn a_benched_kit_plays_again_with_its_next_build() {
    let project = Project::new(RIDE);
    project.install("ride_panicking", "ride");
    let mut game = project.serve(&["--no-watch"]);
    assert_eq!(game.step(DT)["views"][0]["camera"], "ch0/spare");
    assert!(game.refused("pick_camera", json!({ "type": "ride" })).contains("bench"));
    game.project.install("camkit_ride", "ride");
    assert_eq!(game.reload()["views"][0]["camera"], "ch0/ride");
}

#[test]
fn a_kit_that_prints_does_not_corrupt_the_protocol() {
    let config =
        "manager.primary_rig = 'r'\nrigs.r.cameras.c = { type = 'unruly', props = { misdeed = 'print' } }";
    let mut game = Project::new(config).with_kit("unruly").serve(&["--no-watch"]);
    assert_eq!(game.step(2.0)["time"], 2.0);
    assert!(game.log().contains("chatter from a kit"));
}

#[test]
fn unloading_retired_builds_keeps_the_ride_going() {
    let mut game =
        Project::new(&format!("kits.unload = true\n{RIDE}")).with_kit("camkit_ride").serve(&["--no-watch"]);
    game.step(0.0);
    for (build, fov) in [("ride_wide", 70.0), ("ride_panicking", 70.0), ("camkit_ride", 52.0)].repeat(3) {
        game.project.install(build, "camkit_ride");
        game.reload();
        assert_eq!(game.step(DT)["views"][0]["fov"], fov);
    }
    assert!(game.finish());
}

/// The witness asks for its thread's name in Linux's way.
#[cfg(target_os = "linux")]
#[test]
fn it_is_the_watcher_that_unloads_a_retired_build_and_not_a_step() {
    let witness = repository().join("tests/kits/unload_witness.c");
    let mut build = compile_c("tests/kits/faulty.c", &[witness.to_str().unwrap()]);
    let mut game = Project::new("kits.unload = true").serve(&[]);
    wait_until("the watcher has unloaded a build", || {
        build.push(0);
        game.project.write("kits/libfaulty.so", &build);
        wait_until("it loads", || names(&game.step(DT)).iter().any(|name| name.ends_with("loaded")));
        std::fs::read_to_string(game.project.path("unloads"))
            .is_ok_and(|threads| threads.contains("camkit-watch"))
    });
}

#[test]
fn a_built_in_keeps_its_name_and_a_kits_type_is_reached_through_its_kit() {
    let config = "manager = { primary_rig = 'r', target = 'p' }\nworld.targets.p = {}\nrigs.r.cameras.c.type = 'follow'";
    let mut game = Project::new(config).with_kit("sampler").serve(&["--no-watch"]);
    assert_near(position(&game.step(0.0), 0), [0.0, 4.0, 7.0], 0.0);
    assert!(camera_types(&mut game).contains(&"sampler:follow".to_owned()));

    game.edit("'follow'", "'sampler:follow'");
    game.call("set_input", json!({ "look": [90, 0] }));
    assert_near(position(&game.step(DT), 0), [-3.0, 0.0, 0.0], 1e-12);
}

#[test]
fn every_kind_of_prop_crosses_the_abi_and_stages_run_in_their_phases() {
    let config = r#"
        manager.primary_rig = "r"
        world.targets.host.position = [100, 0, 0]
        world.tracks.line.points = [[0, 0, 0], [0, 0, -4]]
        [rigs.r.cameras.c]
        type = "perch"
        props = { on = "host", track = "line", label = "abc", doubled = true, nudges = [{}, { side = "far_right", metres = 2 }] }
        stages = [{ type = "double" }, { type = "lift" }]
    "#;
    let mut game = Project::new(config).with_kit("sampler").serve(&["--no-watch"]);
    let frame = game.step(0.0);
    assert_near(
        vector(&frame["views"][0]["stable_position"]),
        [100.0 + 2.0 * 19.0, 2.0 * 3.0 + 1.0, 8.0],
        1e-9,
    );
    assert_near(position(&frame, 0), [138.0, 14.0, 8.0], 1e-9);
    let refusal =
        game.refused("set_props", json!({ "camera": "ch0/c", "props": { "nudges": [{ "metres": 10 }] } }));
    assert_eq!(refusal, "props.nudges[0].metres: 10 is out of range: it must be 9 or less");
}
