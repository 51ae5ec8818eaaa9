//! `camkit audit` on recordings, which hold what no autopilot does.

use camkit_tests::*;

const GAME: &str = "manager = { primary_rig = 'r', target = 'p' }
rigs.r.cameras.c = { type = 'follow', props = { offset = [0, 0, 10], half_life = 0 } }
world.colliders.wall.box = { center = [10, 0, 5], size = [4, 20, 1] }";

fn record(project: Project) -> Game {
    project.serve(&["--no-watch", "--record", "run.jsonl"])
}

/// Ends the recording, and audits it.
fn audit(game: &mut Game, flags: &str) -> Value {
    game.finish();
    game.project.audit(&format!("run.jsonl{flags}"))
}

fn step_to(game: &mut Game, x: f64, dt: f64) {
    game.call("set_target", json!({ "name": "p", "position": [x, 0, 0] }));
    game.step(dt);
}

/// Goes along +X at 4 m/s, in tenths of a second.
fn walk(game: &mut Game, from: f64, steps: u32) {
    (1..=steps).for_each(|step| step_to(game, from + 0.4 * f64::from(step), 0.1));
}

#[test]
fn acceleration_is_exact_under_uneven_steps_and_pauses() {
    let (mut game, mut time) = (record(Project::new(GAME)), 0.0);
    for dt in [0.0, 0.01, 0.05, 0.0, 0.002, 0.1, 0.0, 0.0, 0.03] {
        time += dt;
        step_to(&mut game, 3.0 * time * time / 2.0, dt);
    }
    let report = audit(&mut game, "");
    assert_about(&report["views"][0]["acceleration"]["value"], 3.0, 1e-6);
    assert_about(&report["seconds"], time, 0.0);
}

#[test]
fn a_late_target_a_warp_a_rebase_and_a_respawn_are_no_accelerations() {
    let mut game = record(Project::new(GAME));
    game.steps(0.1, 3);
    walk(&mut game, 100.0, 5);
    game.call("warp_target", json!({ "name": "p", "position": [500, 0, 0] }));
    walk(&mut game, 500.0, 5);
    game.call("rebase_origin", json!({ "to": [502, 0, 0] }));
    walk(&mut game, 0.0, 5);
    game.call("remove_target", json!({ "name": "p" }));
    walk(&mut game, 50.0, 5);
    let view = &audit(&mut game, "")["views"][0];
    assert_eq!([&view["acceleration"]["value"], &view["cuts"]["value"], &view["warps"]], [0.0, 0.0, 1.0]);
}

#[test]
fn a_jump_that_is_no_warp_counts_even_while_another_target_warps() {
    let mut game = record(Project::new(&format!("{GAME}\nworld.targets.other = {{}}")));
    for x in [0.0, 0.0, 0.0, 2.0] {
        game.call("warp_target", json!({ "name": "other", "position": [x, 9, 9] }));
        step_to(&mut game, x, 0.1);
    }
    let view = &audit(&mut game, "")["views"][0];
    assert_about(&view["acceleration"]["value"], 2.0 / 0.1 / 0.1, 1e-6);
    assert_eq!(view["warps"], 0);
}

#[test]
fn picks_and_stage_loads_are_cuts_and_a_restamp_is_not() {
    let mut game = record(Project::new(GAME));
    walk(&mut game, 0.0, 3);
    let calls = [
        vec![("pick_camera", json!({ "type": "fixed", "props": { "position": [0, 5, 5] } }))],
        vec![("pick_camera", json!({ "type": "fixed", "props": { "position": [9, 5, 5] } }))],
        vec![("pick_camera", json!({ "type": null }))],
        vec![("restamp", json!({}))],
        vec![("begin_load_stage", json!({})), ("load_stage_complete", json!({}))],
    ];
    for calls in calls {
        calls.into_iter().for_each(|(method, params)| drop(game.call(method, params)));
        game.steps(0.1, 3);
    }
    let view = &audit(&mut game, "")["views"][0];
    assert_eq!([&view["cuts"]["value"], &view["acceleration"]["value"]], [4.0, 0.0]);
}

#[test]
fn colliders_stay_put_when_the_origin_moves() {
    let mut game = record(Project::new(GAME));
    game.call("rebase_origin", json!({ "to": [-1000, 0, 0] }));
    walk(&mut game, 1000.2, 40);
    assert_about(&audit(&mut game, "")["views"][0]["hidden"]["value"], 1.0, 0.0);
}

#[test]
fn a_recording_plays_against_another_config_and_can_stop_early() {
    let mut game = record(Project::new(GAME));
    walk(&mut game, 0.2, 40);
    let hidden = |report: Value| report["views"][0]["hidden"]["value"].clone();
    assert_about(&hidden(audit(&mut game, "")), 1.0, 0.0);
    assert_about(&hidden(game.project.audit("run.jsonl --seconds 2.5")), 0.6, 0.0);
    assert!(complaint(game.project.run(&["audit", "run.jsonl", "--max-hidden=0"])).contains("--max-hidden"));

    game.project.edit("half_life = 0 }", "half_life = 0 }, stages = [{ type = 'collide' }]");
    let mended = game.project.audit("run.jsonl --config camkit.toml --max-hidden 0");
    assert_eq!((&mended["passed"], &mended["warnings"]), (&json!(true), &json!([])));
    let misuses = [["run.jsonl", "--rate=30"], ["camkit.toml", "--config=camkit.toml"]];
    for [file, flag] in misuses {
        assert!(
            complaint(game.project.run(&["audit", file, flag])).contains(flag.split('=').next().unwrap())
        );
    }
}

#[test]
fn a_recording_plays_against_another_kit() {
    let config = "manager = { primary_rig = 'r', target = 'p' }
        rigs.r.cameras.c.type = 'ride'
        world.tracks.flat.points = [[0, 0, 0], [0, 0, -99]]
        world.targets.p.track = { name = 'flat', along = 20 }";
    let mut game = record(Project::new(config).with_kit("camkit_ride"));
    game.steps(0.1, 3);
    assert_eq!(audit(&mut game, "")["warnings"], json!([]));
    game.project.write(
        format!("other/libwide.{}", std::env::consts::DLL_EXTENSION),
        std::fs::read(library("ride_wide")).unwrap(),
    );
    let warnings = game.project.audit("run.jsonl --kits other")["warnings"].to_string();
    assert!(warnings.contains("from frame 3, the replay is not what the game showed"), "{warnings}");
}

#[test]
fn steps_too_short_to_divide_by_count_with_the_next() {
    let mut game = record(Project::new(GAME));
    step_to(&mut game, 0.0, 0.0);
    [0.1, 0.2, 0.3].into_iter().for_each(|x| step_to(&mut game, x, 1e-300));
    walk(&mut game, 0.0, 3);
    assert_about(&audit(&mut game, "")["views"][0]["acceleration"]["value"], 0.0, 1e-6);
    let page = std::fs::read_to_string(game.project.path("audit.html")).unwrap();
    assert!(!page.contains("NaN") && !page.contains("inf "), "{page}");
}

#[test]
fn a_snapshot_is_a_break_in_the_picture_and_puts_no_seconds_back() {
    let mut earlier = Game::new(GAME);
    walk(&mut earlier, 100.0, 50);
    let state = earlier.call("save_state", json!({}));

    let mut game = record(Project::new(GAME));
    for _ in 0..2 {
        game.call("load_state", state.clone());
        walk(&mut game, 120.0, 5);
    }
    let report = audit(&mut game, "");
    assert_about(&report["seconds"], 1.0, 0.0);
    assert_about(&report["views"][0]["acceleration"]["value"], 0.0, 1e-6);
    assert_eq!(report["views"][0]["cuts"]["value"], 0.0);
}

#[test]
fn a_game_in_another_space_is_audited_in_metres() {
    let mut game = record(Project::new(GAME));
    game.call("set_space", json!({ "preset": "unreal" }));
    for step in 0..20 {
        let time = f64::from(step) / 10.0;
        game.call("set_target", json!({ "name": "p", "position": [0, 300.0 * time * time, 0] }));
        game.step(0.1);
    }
    let view = &audit(&mut game, "")["views"][0];
    assert_about(&view["acceleration"]["value"], 6.0, 1e-6);
    assert!(view["hidden"]["value"].as_f64() > Some(0.0) && view["off_screen"]["value"] == 0.0, "{view}");
}
