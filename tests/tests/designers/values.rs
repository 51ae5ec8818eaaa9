//! Props, lenses and outputs that follow a value.

use crate::*;

const ZOOM: &str =
    "type = 'follow', lens.fov = { by = 'boost', curve = [[0, 55], [1, 80]], half_life = 0.3 }";
const BOOST: &str = "values.boost = 0";

#[test]
fn a_damped_drive_is_halfway_after_its_half_life_at_any_rate() {
    for rate in [30.0, 60.0, 144.0] {
        let mut game = game(ZOOM, BOOST);
        set(&mut game, "boost", 1.0);
        let whole = (0.3 * rate) as u32;
        game.steps(1.0 / rate, whole);
        let rest = (0.3 - f64::from(whole) / rate).max(0.0);
        assert_about(&game.step(rest)["views"][0]["fov"], 67.5, 1e-9);
    }
}

#[test]
fn an_offset_follows_speed_and_a_warp_adds_none() {
    let offset = "offset = { by = 'target:speed', curve = [[0, [0, 2, 5]], [40, [0, 3, 9]]] }";
    let mut game = game(&format!("type = 'follow', props = {{ half_life = 0, {offset} }}"), "");
    put(&mut game, "hero", [2.0, 0.0, 0.0]);
    assert_near(position(&game.step(0.1), 0), [2.0, 2.5, 7.0], 1e-9);
    game.call("warp_target", json!({ "name": "hero", "position": [500, 0, 0] }));
    assert!(position(&game.step(0.1), 0).z <= 7.0 + 1e-9);
    assert_near(position(&game.step(0.1), 0), [500.0, 2.0, 5.0], 1e-9);
}

#[test]
fn a_curve_holds_beyond_its_ends_and_with_none_the_input_is_held_to_the_range() {
    let keys = "type = 'follow', props.half_life = { by = 'boost' }, outputs.plain.by = 'boost', \
                outputs.line = { by = 'boost', curve = [[0, 0], [4, 32]] }, \
                outputs.cubic = { by = 'boost', curve = [[0, 0], [4, 32]], smooth = true }";
    let mut game = game(keys, BOOST);
    for (input, line, cubic) in [(1.0, 8.0, 5.0), (9.0, 32.0, 32.0), (-3.0, 0.0, 0.0)] {
        set(&mut game, "boost", input);
        let outputs = game.step(0.0)["views"][0]["outputs"].take();
        assert_eq!(outputs, json!({ "plain": input, "line": line, "cubic": cubic }));
    }
    let before = position(&game.step(0.0), 0);
    put(&mut game, "hero", DVec3::X);
    assert_near(position(&game.step(FRAME), 0), before + DVec3::X, 1e-9);
}

#[test]
fn each_built_in_source_gives_what_it_names() {
    let sources = ["target:speed", "target:climb", "camera:time", "camera:distance", "camera:pitch"];
    let outputs = sources.map(|source| format!("outputs.{}.by = '{source}'", &source[7..])).join(", ");
    let keys = format!("type = 'follow', props = {{ offset = [0, 5, 5], half_life = 0 }}, {outputs}");
    let mut game = game(&keys, "");
    game.step(1.0);
    put(&mut game, "hero", [1.5, 2.0, 0.0]);
    let frame = game.step(0.5);
    let pitch = forward(&frame, 0).y.asin().to_degrees();
    let outputs = &frame["views"][0]["outputs"];
    for (name, expected) in [("speed", 5.0), ("climb", 4.0), ("time", 1.5), ("pitch", pitch)] {
        assert_about(&outputs[name], expected, 1e-6);
    }
    assert_about(&outputs["distance"], 50f64.sqrt(), 1e-6);
}

#[test]
fn a_camera_that_wakes_starts_settled() {
    let mut game = game(ZOOM, "values.boost = 0\nrigs.r.cameras.other.priority = 1");
    set(&mut game, "boost", 1.0);
    game.call("set_priority", json!({ "camera": "ch0/cam", "priority": 2 }));
    assert_about(&game.step(FRAME)["views"][0]["fov"], 80.0, 0.0);
}

#[test]
fn a_value_is_set_for_one_channel_or_all_and_outlasts_a_reload() {
    let mut game = Game::new(
        "values.boost = 1
         manager = { enable_instanced_channels = true, primary_rig = 'r', channels = [{}, {}] }
         rigs.r.cameras.cam = { type = 'fixed', priority = 0, outputs.seen.by = 'boost' }",
    );
    let seen = |frame: Value| [0, 1].map(|view| frame["views"][view]["outputs"]["seen"].as_f64().unwrap());
    assert_eq!(seen(game.step(0.0)), [1.0, 1.0]);
    game.call("set_value", json!({ "name": "boost", "value": 5, "channel": 1 }));
    assert_eq!(seen(game.step(0.0)), [1.0, 5.0]);
    assert_eq!(seen(game.edit("priority = 0", "priority = 1")), [1.0, 5.0]);
    set(&mut game, "boost", 7.0);
    assert_eq!(seen(game.step(0.0)), [7.0, 7.0]);
    assert!(
        game.refused("set_value", json!({ "name": "bost", "value": 1 })).contains("Did you mean `boost`?")
    );
    assert!(
        game.refused("set_value", json!({ "name": "boost", "value": 1, "channel": 2 })).contains("channel")
    );
}

#[test]
fn outputs_and_the_lens_blend_and_a_missing_output_counts_as_zero() {
    let mut game = game(
        "type = 'fixed', outputs.vignette = 0.6, lens = { focus_distance = 4, f_stop = 2, shift = [0.4, 0] }",
        "blends = [{ curve = 'linear' }]
         rigs.r.cameras.next = { type = 'fixed', priority = -1, lens = { focus_distance = 4, f_stop = 2 } }",
    );
    game.call("set_priority", json!({ "camera": "ch0/next", "priority": 1 }));
    game.step(0.0);
    let view = game.step(0.25)["views"][0].take();
    for (found, expected) in [
        (&view["outputs"]["vignette"], 0.45),
        (&view["shift"][0], 0.3),
        (&view["focus_distance"], 4.0),
        (&view["f_stop"], 2.0),
    ] {
        assert_about(found, expected, 1e-9);
    }
}

#[test]
fn focus_is_on_the_subject_and_there_is_no_f_stop_unless_given() {
    let view = game("type = 'follow', props.offset = [0, 3, 4]", "").step(0.0)["views"][0].take();
    assert_about(&view["focus_distance"], 5.0, 1e-9);
    assert_eq!([&view["f_stop"], &view["shift"]], [&Value::Null, &json!([0.0, 0.0])]);
}

#[test]
fn a_stages_prop_and_one_part_of_a_vector_can_be_driven() {
    let keys = "type = 'fixed', props.position = [0, { by = 'boost' }, 9], \
                stages = [{ type = 'confine', props.box = { center = [0, 0, 0], size = { by = 'boost', \
                curve = [[0, [40, 40, 40]], [3, [40, 40, 8]]] } } }]";
    let mut game = game(keys, BOOST);
    assert_near(position(&game.step(0.0), 0), [0.0, 0.0, 9.0], 1e-9);
    set(&mut game, "boost", 3.0);
    assert_near(position(&game.step(FRAME), 0), [0.0, 3.0, 4.0], 1e-9);
}

#[test]
fn a_kits_prop_is_driven_and_a_kit_reads_values_in_the_game_or_isolated() {
    let builds = [std::fs::read(library("marker")).unwrap(), compile_c("tests/kits/marker.c", &[])];
    for (build, isolate) in builds.iter().flat_map(|build| [(build, false), (build, true)]) {
        let keys = "type = 'mark', props.value = { by = 'gain', curve = [[0, 0], [10, 1]] }, stages = [{ type = 'double' }]";
        let project = Project::new(&config(
            keys,
            &format!("values.gain = 5\nkits = {{ isolate = {isolate}, deadline = 60 }}"),
        ));
        project.write(project.kit_path("marker"), build);
        let mut game = project.serve(&["--no-watch"]);
        assert_about(&game.step(FRAME)["views"][0]["outputs"]["vignette"], 2.5, 0.0);
        set(&mut game, "gain", 10.0);
        assert_about(&game.step(FRAME)["views"][0]["outputs"]["vignette"], 10.0, 0.0);
    }
}

#[test]
fn a_kit_declares_a_curve_as_a_prop() {
    let stage = |curve| format!("type = 'mark', stages = [{{ type = 'bend', props.curve = {curve} }}]");
    let project = Project::new(&config(&stage("[[0, 0], [1.2, 1]]"), "")).with_kit("marker");
    let mut game = project.serve(&["--no-watch"]);
    assert_about(&game.step(0.0)["views"][0]["outputs"]["vignette"], 0.5, 0.0);
    for (curve, cause) in [(json!([[1, 0], [0, 1]]), "must rise"), (json!([[0, 2]]), "1 or less")] {
        let call = json!({ "camera": "ch0/cam", "stage": 0, "props": { "curve": curve } });
        let refusal = game.refused("set_props", call);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_camera_wakes_settled_when_one_drive_moves_the_pose_that_another_reads() {
    let keys = "props.distance = { by = 'camera:pitch', curve = [[-60, 12], [0, 3]] }, \
                lens.fov = { by = 'camera:distance', curve = [[3, 80], [12, 30]], half_life = 0.5 }";
    let mut game = Game::new(&config(keys, ""));
    let first = game.step(FRAME)["views"][0]["fov"].as_f64().unwrap();
    assert_about(&game.steps(0.1, 200)["views"][0]["fov"], first, 1e-6);
}
