//! The `sequence`, `state` and `clear_shot` arbiters.

use super::*;

/// Two players under one arbiter. `front`, `back` and `top` rank in that order, and a wall hides from `front`
/// whatever is between x = 10 and 30 on the X axis.
fn directed(arbiter: &str, props: &str) -> Game {
    serve(&format!(
        "[manager]
        enable_instanced_channels = true
        primary_rig = 'rig'
        channels = [{{ target = 'hero' }}, {{ target = 'other' }}]
        arbiter = {{ type = '{arbiter}', props = {{ {props} }} }}
        [rigs.rig.cameras]
        front = {{ type = 'follow', priority = 3, props = {{ offset = [0, 1, 10], half_life = 0 }} }}
        back = {{ type = 'follow', priority = 2, props = {{ offset = [0, 1, -10], half_life = 0 }} }}
        top = {{ type = 'follow', priority = 1, props = {{ offset = [0, 20, 1], half_life = 0 }} }}
        [world]
        targets = {{ hero = {{}}, other = {{}} }}
        colliders.wall.box = {{ center = [20, 0, 5], size = [20, 8, 1] }}
        colliders.shed.box = {{ center = [28, 0, -5], size = [4, 8, 1] }}
        colliders.cell.sphere = {{ center = [100, 0, 0], radius = 4 }}"
    ))
}

fn shown(frame: &Value, view: usize) -> String {
    frame["views"][view]["camera"].as_str().unwrap()[4..].to_owned()
}

/// The first player's cameras over so many steps, each with the number of steps that it lasts.
fn cuts(game: &mut Game, dt: f64, steps: u32, mut each: impl FnMut(&mut Game, u32)) -> String {
    let cameras: Vec<_> = (0..steps)
        .map(|step| {
            each(game, step);
            shown(&game.step(dt), 0)
        })
        .collect();
    let runs = cameras.chunk_by(|a, b| a == b).map(|run| format!("{} {}", run[0], run.len()));
    runs.collect::<Vec<_>>().join(", ")
}

fn watch(game: &mut Game, dt: f64, steps: u32) -> String {
    cuts(game, dt, steps, |_, _| {})
}

fn set_state(game: &mut Game, state: &str) {
    game.call("set_state", json!({ "state": state }));
}

fn warp_to(game: &mut Game, x: f64) {
    game.call("warp_target", json!({ "name": "hero", "position": [x, 0, 0] }));
}

const SHOTS: &str = "shots = [{ camera = 'top', seconds = 1 }, { camera = 'back', seconds = 0.5 }]";

#[test]
fn a_sequence_cuts_on_time_at_any_frame_rate_and_then_lets_go() {
    for hertz in [30, 60, 144] {
        // The frame at exactly 1 s is the second shot's first.
        let expected = format!("top {}, back {}, front {}", hertz - 1, hertz / 2, hertz / 2 + 1);
        assert_eq!(watch(&mut directed("sequence", SHOTS), 1.0 / f64::from(hertz), 2 * hertz), expected);
    }
}

#[test]
fn a_sequence_can_hold_its_last_shot_or_repeat() {
    for (then, expected) in [("hold", "top 3, back 9"), ("repeat", "top 3, back 2, top 4, back 2, top 1")] {
        let mut game = directed("sequence", &format!("{SHOTS}, then = '{then}'"));
        assert_eq!(watch(&mut game, 0.25, 12), expected);
    }
}

#[test]
fn a_sequence_waits_in_a_pause_and_keeps_time_through_a_long_step() {
    let mut game = directed("sequence", &format!("{SHOTS}, then = 'repeat'"));
    assert_eq!(watch(&mut game, 0.0, 100), "top 100");
    assert_eq!(watch(&mut game, 1501.2, 1), "back 1");
}

#[test]
fn a_state_starts_one_players_sequence_and_another_state_stops_it() {
    let mut game = directed("sequence", &format!("{SHOTS}, state = 'intro'"));
    assert_eq!(watch(&mut game, 1.0, 3), "front 3");
    for _ in 0..2 {
        set_state(&mut game, "intro");
        assert_eq!(watch(&mut game, 0.25, 4), "top 3, back 1");
        assert_eq!(shown(&game.step(0.0), 1), "front");
        set_state(&mut game, "");
        assert_eq!(watch(&mut game, 0.0, 1), "front 1");
    }
}

#[test]
fn a_sequence_starts_again_for_a_new_stage_but_not_for_an_edit_or_a_removed_camera() {
    let mut game = directed("sequence", SHOTS);
    game.step(0.25);
    game.call("remove_camera", json!({ "camera": "ch0/top" }));
    game.edit("seconds = 0.5", "seconds = 0.75");
    assert_eq!(watch(&mut game, 0.25, 6), "front 2, back 3, front 1");
    game.call("begin_load_stage", json!({}));
    game.call("load_stage_complete", json!({}));
    assert_eq!(watch(&mut game, 0.25, 4), "top 3, back 1");
}

#[test]
fn a_camera_that_the_config_lacks_gets_a_warning() {
    let frame = directed("sequence", "shots = [{ camera = 'bakc' }]").step(DT);
    let message = events(&frame, "warning")[0]["message"].as_str().unwrap();
    assert!(message.contains("`bakc`") && message.contains("Did you mean `back`?"), "{message}");
    assert_eq!(shown(&frame, 0), "front");
}

const STATES: &str = "states = [{ state = 'swim', camera = 'back' }, { state = 'swim', camera = 'top' }, \
                      { state = 'fall', camera = 'top', delay = 0.5 }]";

#[test]
fn a_state_chooses_its_own_players_camera_at_once_and_an_unlisted_one_leaves_it_to_priorities() {
    let mut game = directed("state", STATES);
    set_state(&mut game, "swim");
    let frame = game.step(0.0);
    assert_eq!([shown(&frame, 0), shown(&frame, 1)], ["back", "front"]);
    game.call("disable_camera", json!({ "camera": "ch0/back" }));
    assert_eq!(watch(&mut game, DT, 1), "top 1");
    set_state(&mut game, "dance");
    assert_eq!(watch(&mut game, DT, 1), "front 1");
}

#[test]
fn a_state_with_a_delay_must_last_that_long() {
    let script =
        |game: &mut Game, step| set_state(game, if step % 5 == 0 && step < 11 { "swim" } else { "fall" });
    assert_eq!(cuts(&mut directed("state", STATES), 0.1, 20, script), "back 15, top 5");
}

const PATIENT: &str = "patience = 0.3, min_shot = 1";

#[test]
fn clear_shot_opens_on_the_best_camera_that_can_see() {
    for (x, camera) in [(0.0, "front 1"), (20.0, "back 1"), (28.0, "top 1"), (100.0, "front 1")] {
        let mut game = directed("clear_shot", PATIENT);
        warp_to(&mut game, x);
        assert_eq!(watch(&mut game, DT, 1), camera, "at {x}");
    }
}

#[test]
fn clear_shot_leaves_a_blocked_view_after_its_patience_and_returns_after_the_shortest_shot() {
    for hertz in [10, 30, 60] {
        let (mut game, dt) = (directed("clear_shot", PATIENT), 1.0 / f64::from(hertz));
        game.step(5.0);
        game.step(5.0);
        let script = |game: &mut Game, step| warp_to(game, if step < hertz / 2 { 20.0 } else { 0.0 });
        let before = hertz * 3 / 10 - 1;
        let expected = format!("front {before}, back {hertz}, front {}", hertz - before);
        assert_eq!(cuts(&mut game, dt, 2 * hertz, script), expected);
        assert_eq!(shown(&game.step(0.0), 1), "front");
    }
}

#[test]
fn clear_shot_does_not_flicker_behind_posts_and_gives_up_a_view_that_is_mostly_blocked() {
    // Of each five steps, so many are blocked. At four, doubt gains 0.03 s a round, and reaches 0.3 s in the tenth.
    for (blocked, expected) in [(2, "front 200"), (4, "front 47, back 153")] {
        let mut game = directed("clear_shot", "patience = 0.3, min_shot = 0");
        game.step(1.0);
        let script = |game: &mut Game, step| warp_to(game, if step % 5 < blocked { 20.0 } else { 0.0 });
        assert_eq!(cuts(&mut game, 0.01, 200, script), expected);
    }
}

#[test]
fn clear_shot_stays_put_when_no_camera_can_see_or_a_rival_is_only_as_good() {
    let mut game = directed("clear_shot", PATIENT);
    game.call("set_priority", json!({ "camera": "ch0/front", "priority": 2 }));
    game.call("disable_camera", json!({ "camera": "ch0/front" }));
    game.step(DT);
    game.call("enable_camera", json!({ "camera": "ch0/front" }));
    assert_eq!(watch(&mut game, 0.5, 10), "back 10");
    warp_to(&mut game, 100.0);
    assert_eq!(watch(&mut game, 0.5, 10), "back 10");
}

#[test]
fn clear_shot_passes_over_a_camera_that_faces_away_unless_that_is_not_its_to_judge() {
    for (props, expected) in [("", "front 1"), ("cameras = ['front', 'back']", "vista 1")] {
        let mut game = directed("clear_shot", props);
        let away = json!({ "position": [0, 1, 9], "look_at": [0, 1, 99] });
        game.call(
            "add_camera",
            json!({ "name": "vista", "parent": "ch0", "type": "fixed", "priority": 9, "props": away }),
        );
        assert_eq!(watch(&mut game, DT, 1), expected);
    }
}

#[test]
fn a_cut_within_a_long_step_starts_its_camera_and_its_blend_at_the_cut() {
    let arbiters = [
        "type = 'sequence', props.shots = [{ camera = 'wide', seconds = 3 }, { camera = 'run', seconds = 3 }]",
        "type = 'state', props.states = [{ state = 'go', camera = 'run', delay = 3 }]",
    ];
    for arbiter in arbiters {
        for (dt, count) in [(DT, 240), (0.8, 5), (4.0, 1)] {
            let mut game = serve(&format!(
                "manager = {{ primary_rig = 'r', arbiter = {{ {arbiter} }} }}
                rigs.r.cameras.wide = {{ type = 'fixed', priority = 1, props.position = [0, 2, 0] }}
                rigs.r.cameras.run = {{ type = 'dolly', props = {{ track = 'rail', speed = 2 }} }}
                world.tracks.rail.points = [[0, 2, 8], [40, 2, 8]]
                blends = [{{ seconds = 2, curve = 'linear' }}]"
            ));
            game.step(0.0);
            game.call("set_state", json!({ "state": "go" }));
            assert_near(position(&game.steps(dt, count), 0), [1.0, 2.0, 4.0], 1e-4);
        }
    }
}
