//! A kit that a prop has made fault comes back when that prop changes.

use camkit_tests::*;

const CONFIG: &str = r#"
[manager]
primary_rig = "r"
target = "p"
[world.targets.p]
[rigs.r.cameras]
spare.type = "follow"
cam = { type = "trailer", priority = 1, props.height = 2 }
"#;

/// Its eye is `height + 1 / height` up, so a height of 0 is a fault.
fn dividing(more: &[&str]) -> Vec<u8> {
    compile_c("tests/kits/faulty.c", &[&["-DPROPS_FAULT"], more].concat())
}

fn play(config: &str, kit: Vec<u8>, flags: &[&str]) -> Game {
    let project = Project::new(config);
    project.write(project.kit_path("faulty"), kit);
    let mut game = project.serve(flags);
    game.step(0.0);
    game
}

fn set_height(game: &mut Game, height: f64) -> Value {
    game.call("set_props", json!({ "camera": "ch0/cam", "props": { "height": height } }));
    game.step(0.1)
}

#[track_caller]
fn assert_benched(frame: &Value, faults: usize) {
    assert_eq!(
        (events(frame, "kit_fault").len(), &frame["views"][0]["camera"]),
        (faults, &json!("ch0/spare"))
    );
}

/// Waits out any blend.
#[track_caller]
fn assert_back(game: &mut Game, height: f64) {
    let frame = game.steps(0.5, 20);
    assert_eq!(frame["views"][0]["camera"], "ch0/cam");
    assert_near(position(&frame, 0), [0.0, height, 8.0], 1e-6);
    assert_eq!(game.call("dump", json!({}))["kits"][0]["status"], "running");
    assert_eq!(game.call("reload", json!({}))["kit_problems"], json!([]));
}

#[test]
fn an_edit_that_mends_the_prop_brings_the_kit_back_and_another_edit_does_not() {
    let mut game = play(CONFIG, dividing(&[]), &[]);
    game.project.edit("height = 2", "height = 0");
    assert_benched(&game.wait_for("kit_fault"), 1);

    game.project.edit("spare.type = \"follow\"", "spare.type = \"chase\"");
    assert_benched(&game.wait_for("config_reloaded"), 0);

    game.project.edit("height = 0", "height = 4");
    assert_eq!(events(&game.wait_for("kit_resumed"), "kit_resumed")[0]["kit"], "faulty");
    assert_back(&mut game, 4.25);
}

#[test]
fn a_call_that_mends_the_prop_brings_the_kit_back_and_the_run_replays() {
    let mut game = play(CONFIG, dividing(&[]), &["--no-watch", "--record", "run.jsonl"]);
    assert_benched(&set_height(&mut game, 0.0), 1);
    assert_benched(&set_height(&mut game, 0.0), 0);
    set_height(&mut game, 5.0);
    assert_back(&mut game, 5.2);
    assert!(game.finish());
    printed(game.project.run(&["replay", "run.jsonl", "--quiet", "--check"]));
}

#[test]
fn removing_the_camera_that_has_the_prop_brings_back_the_kits_others() {
    let mut game = play(CONFIG, dividing(&[]), &["--no-watch"]);
    let bad =
        json!({ "name": "bad", "parent": "ch0", "type": "trailer", "priority": 2, "props": { "height": 0 } });
    game.call("add_camera", bad);
    assert_benched(&game.step(0.1), 1);
    game.call("remove_camera", json!({ "camera": "ch0/bad" }));
    assert_back(&mut game, 2.5);
}

#[test]
fn picking_again_with_a_good_prop_brings_back_the_kit_that_a_pick_benched() {
    let mut game = play(CONFIG, dividing(&[]), &["--no-watch"]);
    game.call("pick_camera", json!({ "type": "trailer", "props": { "height": 0 } }));
    assert_benched(&game.step(0.1), 1);
    game.call("pick_camera", json!({ "type": "trailer", "props": { "height": 4 } }));
    let frame = game.steps(0.5, 20);
    assert_eq!(frame["views"][0]["camera"], "ch0/pick");
    assert_near(position(&frame, 0), [0.0, 4.25, 8.0], 1e-6);
}

#[test]
fn a_new_lens_is_another_try() {
    let mut game = play(CONFIG, dividing(&[]), &["--no-watch"]);
    set_height(&mut game, 0.0);
    game.call("set_props", json!({ "camera": "ch0/cam", "lens": { "fov": 40 } }));
    assert_benched(&game.step(0.1), 1);
    assert_benched(&game.edit("priority = 1,", "priority = 1, lens.near = 1,"), 1);
}

#[test]
fn where_the_prop_made_two_builds_fault_it_is_the_later_that_comes_back() {
    let build = |more: &str| {
        let refusal = "-DON_SET_PROPS=if (props->items[0].number == 7) return \"unlucky\"";
        compile_c("tests/kits/faulty.c", &[refusal, more])
    };
    let mut game = play(CONFIG, build("-DSTATE"), &["--no-watch"]);
    game.project.write(game.project.kit_path("faulty"), build("-DPROPS_FAULT"));
    game.reload();
    assert_benched(&set_height(&mut game, 7.0), 2);
    set_height(&mut game, 4.0);
    assert_back(&mut game, 4.25);
}

#[test]
fn an_isolated_kit_whose_process_the_prop_ended_gets_another() {
    let kit = dividing(&["-DON_SET_PROPS=if (props->items[0].number == 7) _Exit(3)"]);
    let mut game =
        play(&format!("kits = {{ isolate = ['faulty'], deadline = 20 }}{CONFIG}"), kit, &["--no-watch"]);
    assert_benched(&set_height(&mut game, 7.0), 1);
    set_height(&mut game, 4.0);
    assert_back(&mut game, 4.25);
}

#[test]
fn a_game_that_sets_a_prop_in_every_frame_does_not_meet_a_fault_in_every_frame() {
    let kit = compile_c(
        "tests/kits/faulty.c",
        &["-DON_SET_PROPS=if (props->items[0].number > 5) return \"too high\""],
    );
    let mut game = play(CONFIG, kit, &["--no-watch"]);
    let faults: usize = (0..150)
        .map(|frame| events(&set_height(&mut game, 6.0 + f64::from(frame) / 100.0), "kit_fault").len())
        .sum();
    // The first, eight quick tries, and one after each rest of 60 steps.
    assert_eq!(faults, 11);
    set_height(&mut game, 4.0);
    game.steps(0.1, 60);
    assert_back(&mut game, 4.0);
}
