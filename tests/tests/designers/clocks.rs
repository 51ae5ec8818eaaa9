//! Cameras on the real clock.

use crate::*;

fn paused(game: &mut Game, input: Value) -> Value {
    game.call("set_input", input);
    game.call("step", json!({ "dt": 0, "real_dt": 0.5 }))
}

#[test]
fn a_photo_mode_flies_while_the_game_stands_still() {
    let input = json!({ "move": [0, 1], "look": [20, 0] });
    let mut playing = game("type = 'fly'", "");
    playing.call("set_input", input.clone());
    let (expected, flown) = (playing.step(0.5), paused(&mut game("type = 'fly', clock = 'real'", ""), input));
    assert_near(position(&flown, 0), position(&expected, 0), 1e-9);
    assert!(turned(&flown, &expected) < 1e-6);
    assert_eq!(flown["time"], 0.0);
    assert!(position(&flown, 0).distance(position(&game("type = 'fly'", "").step(0.0), 0)) > 0.5);
}

#[test]
fn look_in_a_pause_menu_is_dropped_but_waits_through_a_step_of_no_time() {
    let look = json!({ "look": [30, 0], "zoom": 2 });
    let mut game = game("", "");
    let before = game.step(0.0);
    paused(&mut game, look.clone());
    assert_near(position(&game.step(1.0), 0), position(&before, 0), 1e-9);
    game.call("set_input", look);
    game.step(0.0);
    assert!(turned(&before, &game.step(1.0)) > 25.0);
}

#[test]
fn a_blend_to_a_photo_mode_runs_in_a_pause() {
    let mut game = game(
        "",
        "blends = [{ seconds = 0.75 }]\nrigs.r.cameras.photo = { type = 'fly', clock = 'real', priority = -1 }",
    );
    game.call("set_priority", json!({ "camera": "ch0/photo", "priority": 1 }));
    game.step(0.0);
    assert_eq!([(); 2].map(|()| paused(&mut game, json!({}))["views"][0]["blending"].take()), [true, false]);
    assert!(game.refused("step", json!({ "dt": 0, "real_dt": -1 })).contains("real_dt"));
}
