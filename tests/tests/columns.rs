//! Columns, from a kit to a view's `outputs`: in Rust and in C, in the host's process and isolated.

use camkit_tests::*;
use std::sync::LazyLock;

static IN_RUST: LazyLock<Vec<u8>> = LazyLock::new(|| std::fs::read(library("marker")).unwrap());
static IN_C: LazyLock<Vec<u8>> = LazyLock::new(|| compile_c("tests/kits/marker.c", &[]));

/// A game for each of these builds, in each place where it can run.
fn games_with(builds: &[&[u8]], config: &str) -> Vec<Game> {
    let play = |build: &[u8], isolate| {
        let project = Project::new(&format!("kits = {{ isolate = {isolate}, deadline = 60 }}\n{config}"));
        project.write(project.kit_path("marker"), build);
        project.serve(&["--no-watch"])
    };
    builds.iter().flat_map(|build| [false, true].map(move |isolate| play(build, isolate))).collect()
}

fn games(config: &str) -> Vec<Game> {
    games_with(&[&IN_RUST, &IN_C], config)
}

/// A camera `marked` with these keys, which outranks a `plain` one.
fn rig(keys: &str) -> String {
    format!(
        "manager.primary_rig = 'r'
         rigs.r.cameras = {{ marked = {{ priority = 1, {keys} }}, plain.type = 'fixed' }}\n"
    )
}

#[track_caller]
fn outputs(frame: &Value) -> Value {
    assert_eq!(events(frame, "kit_fault").len(), 0, "{frame}");
    frame["views"].as_array().unwrap().iter().map(|view| view["outputs"].clone()).collect()
}

#[track_caller]
fn assert_fault(frame: &Value, cause: &str) {
    let faults = events(frame, "kit_fault");
    let says = |words| faults[0]["message"].as_str().unwrap().contains(words);
    assert!(faults.len() == 1 && says("column") && says(cause), "{frame}");
    assert_eq!(
        [&frame["views"][0]["camera"], &frame["views"][0]["outputs"]],
        [&json!("ch0/plain"), &json!({})]
    );
}

#[test]
fn each_cameras_columns_pass_through_its_own_stages_in_order() {
    let config = "
        manager.enable_instanced_channels = true
        manager.channels = [{ rig = 'a' }, { rig = 'b' }, { rig = 'c' }, { rig = 'd' }, { rig = 'e' }]
        rigs.a.cameras.c = { type = 'mark', stages = [{ type = 'double' }, { type = 'double' }] }
        rigs.b.cameras.c = { type = 'mark', props = { name = 'é', value = -3 }, stages = [{ type = 'double' }] }
        rigs.c.cameras.c = { type = 'fixed', stages = [{ type = 'double' }, { type = 'mark' }] }
        rigs.d.cameras.c = { type = 'mark', props.value = 5, stages = [{ type = 'noise' }] }
        rigs.e.cameras.c = { type = 'fixed' }";
    let expected = json!([
        { "vignette": 2.4 },
        { "é": -3.0, "vignette": -2.0 },
        { "vignette": 0.6 },
        { "vignette": 5.0 },
        {},
    ]);
    for mut game in games(config) {
        for dt in [0.0, 0.25, 0.25, 0.0] {
            assert_eq!(outputs(&game.step(dt)), expected);
        }
    }
}

#[test]
fn a_column_that_is_no_longer_set_is_gone() {
    for mut game in games(&rig("type = 'mark'")) {
        assert_eq!(outputs(&game.step(0.25)), json!([{ "vignette": 0.6 }]));
        game.call("set_props", json!({ "camera": "ch0/marked", "props": { "name": "blur" } }));
        assert_eq!(outputs(&game.step(0.25)), json!([{ "blur": 0.6 }]));
    }
}

#[test]
fn a_blend_counts_a_column_as_zero_in_the_camera_that_lacks_it() {
    for mut game in games(&(rig("type = 'mark'") + "blends = [{ seconds = 1, curve = 'linear' }]")) {
        game.step(0.25);
        for (priority, on_the_way, at_the_end) in
            [(-1, 0.45, json!({})), (1, 0.15, json!({ "vignette": 0.6 }))]
        {
            game.call("set_priority", json!({ "camera": "ch0/marked", "priority": priority }));
            game.step(0.0);
            let vignette = outputs(&game.step(0.25))[0]["vignette"].as_f64().unwrap();
            assert!((vignette - on_the_way).abs() < 1e-12, "{vignette}");
            assert_eq!(outputs(&game.steps(0.25, 4))[0], at_the_end);
        }
    }
}

#[test]
fn the_longest_name_the_largest_value_and_the_most_columns_are_accepted() {
    let name = "n".repeat(63);
    for mut game in
        games(&rig(&format!("type = 'mark', props = {{ name = '{name}', value = -1e12, extras = 63 }}")))
    {
        let outputs = outputs(&game.step(0.25))[0].take();
        assert_eq!((outputs.as_object().unwrap().len(), &outputs[&name]), (64, &json!(-1e12)));
    }
}

#[test]
fn a_bad_name_a_bad_value_or_one_column_too_many_is_a_fault() {
    for (props, cause) in [
        ("name = ''", "name"),
        (&format!("name = '{}'", "é".repeat(32)), "name"),
        ("divisor = 0", "finite"),
        ("value = 0, divisor = 0", "finite"),
        ("value = -1e12, divisor = 0.5", "1e12"),
        ("extras = 64", "64"),
    ] {
        for mut game in games(&rig(&format!("type = 'mark', props = {{ {props} }}"))) {
            assert_fault(&game.step(0.25), cause);
        }
    }
}

#[test]
fn a_job_that_is_out_of_range_is_a_fault() {
    let builds = ["-DJOB=count", "-DJOB=SIZE_MAX"].map(|job| compile_c("tests/kits/marker.c", &[job]));
    for mut game in games_with(&[&builds[0], &builds[1]], &rig("type = 'mark'")) {
        assert_fault(&game.step(0.25), "job");
    }
}

#[test]
fn the_columns_of_a_mover_or_an_arbiter_are_ignored() {
    let others = "manager.arbiter.type = 'mark'\nmanager.target = 'p'\nworld.targets.p.mover.type = 'mark'";
    for mut game in games_with(&[&IN_RUST], &(rig("type = 'mark', props.name = 'own'") + others)) {
        assert_eq!(outputs(&game.steps(0.25, 2)), json!([{ "own": 0.6 }]));
    }
}
