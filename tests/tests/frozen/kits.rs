//! A release's kits, in C and in Rust, built from that release's definitions of the ABI. The two behave alike.

use crate::{copy, read, releases};
use camkit_tests::*;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

const CONFIG: &str = r#"
manager = { primary_rig = "r", target = "rider", arbiter = { type = "highest", props.barred = "top" } }

[rigs.r.cameras]
low = { type = "fixed", priority = 9, props.position = [0, 1, 0] }
top = { type = "fixed", priority = 8, props.position = [0, 99, 0] }

[rigs.r.cameras.eye]
type = "witness"
priority = 7
props = { group = "both", track = "line", rows = [{ side = "right" }, { count = 8, side = "left" }] }
lens.roll = 10
stages = [{ type = "twice" }, { type = "lift" }]

[world]
tracks.spare.points = [[9, 0, 0], [9, 0, -1]]
tracks.line = { points = [[0, 0, 0], [0, 0, -100]], width = 6 }
targets.rider = { track = { name = "line", along = 10, across = 2, above = 1 }, mover.type = "roll" }
targets.glider = { position = [5, 1, -12.5], mover.type = "glide" }
groups.both.members = ["rider", { target = "glider", weight = 3, radius = 0.75 }]
tugs.hat = { target = "rider", position = [0, 2, 1], inner_radius = 3, radius = 4, strength = 0.6, tags = ["shiny"] }
colliders.floor.box = { center = [50, 0, 0], size = [4, 4, 4] }
"#;

/// Each release's kit in C, and then in Rust. The last is the first of those, in the sandbox.
static BUILDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    releases()
        .iter()
        .flat_map(|release| [in_c(release, &release.join("include")), in_rust(release)])
        .chain([wasm_kit("witness")])
        .collect()
});

pub fn in_c(release: &Path, headers: &Path) -> Vec<u8> {
    compile_c(release.join("kit.c").to_str().unwrap(), &["-I", headers.to_str().unwrap()])
}

/// A kit's layout is a struct of abi_stable's, so the host must keep to the version that the kits had.
fn in_rust(release: &Path) -> Vec<u8> {
    let project = Project::new("");
    let mut rustc = rustc(&["abi_stable@0.11."]);
    let version = format!("{}.0", release.file_name().unwrap().display());
    rustc.env("CARGO_PKG_NAME", "camkit-api").env("CARGO_PKG_VERSION", version);
    rustc.args(["--crate-type=cdylib", "-Cstrip=debuginfo", "-o"]).arg(project.path("kit.out"));
    printed(rustc.arg(release.join("kit.rs")).output().unwrap());
    fs::read(project.path("kit.out")).unwrap()
}

fn project_with(config: &str, build: &[u8]) -> Project {
    let project = Project::new(&format!("kits.deadline = 600\n{config}"));
    install(&project, build);
    project
}

fn install(project: &Project, build: &[u8]) {
    let files = [project.kit_path("frozen"), project.path("kits/frozen.wasm")];
    files.iter().for_each(|file| drop(fs::remove_file(file)));
    project.write(&files[usize::from(build.starts_with(b"\0asm"))], build);
}

fn play(build: &[u8]) -> Game {
    project_with(CONFIG, build).serve(&["--no-watch"])
}

/// Asserts what the kit last logged under each of these words.
#[track_caller]
fn assert_saw(game: &Game, expected: Value) {
    let log = game.log();
    let seen: HashMap<_, _> =
        log.lines().filter_map(|line| line.split_once("seen ")?.1.split_once(' ')).collect();
    for (word, numbers) in expected.as_object().unwrap() {
        let found = seen.get(word.as_str()).unwrap_or_else(|| panic!("it saw no {word}"));
        let numbers = numbers.as_array().unwrap().iter().map(|number| number.as_f64().unwrap());
        let mut gaps = found
            .split(' ')
            .zip(numbers.clone())
            .map(|(found, number)| found.parse::<f64>().unwrap() - number);
        let is_same = found.split(' ').count() == numbers.len() && gaps.all(|gap| gap.abs() < 1e-6);
        assert!(is_same, "its {word} is {found}, and not {}", expected[word]);
    }
}

/// Half a second in, the rider is 12.5 m along, and the glider is 4 m to its right.
#[track_caller]
fn assert_sees_the_scene(mut game: Game) {
    game.call("set_screen", json!({ "width": 300, "height": 200 }));
    game.step(0.25);
    game.call(
        "set_input",
        json!({ "move": [0.5, -1], "look": [2, 3], "look_rate": [4, 5], "zoom": 6, "buttons": ["jump"] }),
    );
    game.call("set_state", json!({ "state": "swimming" }));
    game.call(
        "add_impulse",
        json!({ "position": [1, 2, 3], "direction": [0, 0, 9], "strength": 2, "tag": "blast" }),
    );
    let frame = game.step(0.25);
    assert_saw(
        &game,
        json!({
            "step": [0.5, 0.25, 0, 0, 1.5],
            "counts": [2, 2, 1, 1, 1],
            "target": [2, 1, -12.5, 0, 0, 0, 1, 0, 0, -5],
            "on_track": [1, 0, 12.5, 2, 1],
            "group": [5, 1, -12.5, 3.5, 2],
            "member": [6, 1, -12.5, 3, 0.75],
            "track": [0, 100, 0, 0, -100, 0, 0, -1, 1, 0, 0, 6],
            "input": [0.5, -1, 2, 3, 4, 5, 6],
            "button:jump": [1],
            "state:swimming": [1],
            "tug:shiny": [0, 2, 1, 3, 4, 0.6, 1],
            "impulse:blast": [0.25, 1, 2, 3, 0, 0, 2, u32::MAX, 1],
            "cast": [0, 1, 7.5, 0, 1, 0],
            "extension": [0],
            // The host has worked out the rotation, so it is the job that says that the camera looks.
            "pose": [1, 2, 10.5, 0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 0.25, 90, 40, 0.5, 500, 0, 10, 0b111101, 1 << 4],
            "ballot": [3, 2, 7, 1, 1.5, 2],
        }),
    );

    // It is lifted first, whatever the config's order, and doubled only where it is drawn.
    let view = &frame["views"][0];
    assert_eq!(
        [&view["camera"], &view["fov"], &view["far"]],
        [&json!("ch0/eye"), &json!(40.0), &json!(500.0)]
    );
    assert_near(vector(&view["stable_position"]), [1.0, 3.0, 10.5], 1e-9);
    assert_near(position(&frame, 0), [1.0, 6.0, 10.5], 1e-9);
}

#[test]
fn a_kit_sees_the_whole_scene_and_all_four_kinds_are_obeyed() {
    BUILDS.iter().for_each(|build| assert_sees_the_scene(play(build)));
}

#[test]
fn a_kit_sees_the_same_from_a_process_of_its_own() {
    for build in &*BUILDS {
        assert_sees_the_scene(
            project_with(&format!("kits.isolate = true{CONFIG}"), build).serve(&["--no-watch"]),
        );
    }
}

#[test]
fn a_c_kit_compiles_with_todays_header_too() {
    for release in releases() {
        assert_sees_the_scene(play(&in_c(&release, &repository().join("kit-api/include"))));
    }
}

#[test]
fn a_kits_props_are_listed_checked_and_handed_to_it() {
    for build in &*BUILDS {
        let mut game = play(build);
        let cameras = game.call("list_cameras", json!({}));
        let listed = cameras.as_array().unwrap().iter().find(|camera| camera["name"] == "witness").unwrap();
        let flags = ["kit", "follows_target", "aims_at_target"].map(|key| &listed[key]);
        assert_eq!(json!(flags), json!(["frozen", false, true]));
        let reach = ["default", "min", "max", "unit", "help"].map(|key| &listed["props"]["reach"][key]);
        assert_eq!(json!(reach), json!([1.5, 1.0, 9.0, "m", "How far."]));
        let kit = &game.call("dump", json!({}))["kits"][0];
        assert_eq!([&kit["version"], &kit["license"]], ["1.2.3", "MIT OR Apache-2.0"]);

        // The group and the track come first, as their places in the scene.
        game.step(1.0);
        assert_saw(&game, json!({ "props": [2, 1, 1.5, 1, b'A', b'B', 3, 4, 5, -1, -7, 1, 8, 0] }));
        let props =
            json!({ "reach": 9, "on": false, "word": "C", "offset": [6, 7, 8], "maybe": 0.5, "rows": [] });
        game.call("set_props", json!({ "camera": "ch0/eye", "props": props }));
        game.step(1.0);
        assert_saw(&game, json!({ "props": [2, 1, 9, 0, b'C', 6, 7, 8, 0.5] }));
        game.refused("set_props", json!({ "camera": "ch0/eye", "props": { "reach": 10 } }));
    }
}

#[test]
fn a_kit_is_told_of_a_warp_and_can_report_a_failure() {
    for build in &*BUILDS {
        let mut game = play(build);
        game.step(1.0);
        game.call("warp_target", json!({ "name": "rider", "rotation": [0, 1, 0, 1] }));
        game.step(0.0);
        assert_saw(&game, json!({ "warp": [0, 90] }));

        game.call("set_state", json!({ "state": "fail" }));
        let frame = game.step(1.0);
        assert!(events(&frame, "kit_fault")[0]["message"].as_str().unwrap().contains("it was told to"));
        assert_eq!(frame["views"][0]["camera"], "ch0/low");
    }
}

#[test]
fn state_crosses_a_reload_from_each_build_to_the_next() {
    let mut game = play(BUILDS.last().unwrap());
    game.step(1.0);
    for (seconds, build) in (2..).zip(&*BUILDS) {
        install(&game.project, build);
        assert!(names(&game.reload()).contains(&"kit_reloaded"));
        assert_near(position(&game.step(1.0), 0), [1.0, 6.0, 10.0 + f64::from(seconds)], 1e-9);
    }
}

#[test]
fn the_host_checks_a_rust_kits_own_layout_field_by_field() {
    let (release, project) = (&releases()[0], Project::new(""));
    let changed = project.path(release.file_name().unwrap());
    copy(&release.join("kit.rs"), &changed.join("kit.rs"));
    let swapped = read(release.join("abi.rs"))
        .replace("pub aspect: f64,\n    pub turn: f64,", "pub turn: f64,\n    pub aspect: f64,");
    project.write(changed.join("abi.rs"), swapped);

    let refusal = complaint(project_with(CONFIG, &in_rust(&changed)).run(&["check", "camkit.toml"]));
    assert!(refusal.contains("its `Job` has `turn` where this host's has `aspect`"), "{refusal}");
}

#[test]
fn its_props_follow_values_and_its_stages_work_along_another_up() {
    let drive = "up = [1, 0, 0]\nprops = { reach = { by = 'v', curve = [[0, 1], [1, 9]] }, group";
    for build in &*BUILDS {
        let config = format!("values.v = 0{}", CONFIG.replace("props = { group", drive));
        let mut game = project_with(&config, build).serve(&["--no-watch"]);
        game.step(0.25);
        game.call("set_value", json!({ "name": "v", "value": 0.5 }));
        let frame = game.step(0.25);
        assert_saw(&game, json!({ "props": [2, 1, 5, 1, b'A', b'B', 3, 4, 5, -1, -7, 1, 8, 0] }));
        assert_near(vector(&frame["views"][0]["stable_position"]), [2.0, 2.0, 10.5], 1e-9);
    }
}

/// The stage's cast passes through the hedge, and meets the deck that the rider carries. `twice` then leaves its box.
#[test]
fn a_kit_reaches_each_of_the_hosts_extensions() {
    const CONFIG: &str = "values.heat = 0.25
        manager = { primary_rig = 'r', target = 'rider' }
        world.targets.rider = {}
        world.colliders.hedge = { box = { center = [50, 5, 0], size = [4, 1, 4] }, layers = ['foliage'] }
        world.colliders.deck = { box = { center = [50, 0, 0], size = [4, 4, 4] }, layers = ['solid'], target = 'rider' }
        [rigs.r.cameras.eye]
        type = 'fixed'
        props.position = [0, 30, 9]
        outputs.glow = 3
        stages = [{ type = 'extended' }, { type = 'twice' }]";
    // Those of 1.0 know of no extension, and the last is one of them.
    for (build, isolate) in
        BUILDS[2..BUILDS.len() - 1].iter().flat_map(|build| [(build, false), (build, true)])
    {
        let mut game =
            project_with(&format!("kits.isolate = {isolate}\n{CONFIG}"), build).serve(&["--no-watch"]);
        let frame = game.step(0.1);
        assert_saw(&game, json!({ "extended": [0, 1, 0, 7.5, 1, 0, 1, 1, 1, 0] }));
        assert_eq!(frame["views"][0]["outputs"], json!({ "glow": 3.0, "sum": 3.25 }));
        assert_near(position(&frame, 0), [0.0, 32.0, 9.0], 1e-9);
    }
}
