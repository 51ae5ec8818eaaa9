//! The `strategy` camera, which has no target.

use crate::*;

fn map(props: &str, rest: &str) -> Game {
    started(Game::new(&format!(
        "manager.primary_rig = 'r'\nrigs.r.cameras.cam = {{ type = 'strategy', props = {{ {props} }} }}\n{rest}"
    )))
}

/// Where the view meets level ground at that height.
fn focus(frame: &Value, height: f64) -> DVec3 {
    position(frame, 0) + forward(frame, 0) * (height - position(frame, 0).y) / forward(frame, 0).y
}

fn after(game: &mut Game, input: Value) -> Value {
    game.call("set_input", input);
    game.steps(FRAME, 600)
}

#[test]
fn it_pans_the_way_that_it_faces_and_stops_at_its_bounds() {
    let mut game = map("position = [5, 0, 0], bounds = { center = [10, 0, 0], size = [40, 0, 60] }", "");
    assert_near(focus(&game.step(0.0), 0.0), [5.0, 0.0, 0.0], 1e-9);
    assert_near(focus(&after(&mut game, json!({ "move": [0, 1] })), 0.0), [5.0, 0.0, -30.0], 1e-6);
    after(&mut game, json!({ "move": [0, 0], "look": [90, 0] }));
    assert_near(focus(&after(&mut game, json!({ "move": [0, 1] })), 0.0), [30.0, 0.0, -30.0], 1e-6);
    // No push is stored up against the edge.
    game.call("set_input", json!({ "move": [0, -1] }));
    assert!(focus(&game.steps(FRAME, 10), 0.0).x < 29.0);
}

#[test]
fn zoom_runs_from_high_and_steep_to_low_and_flat() {
    let mut game = map("", "");
    for (zoom, distance, elevation) in [(-100, 80.0, 68.0), (100, 10.0, 25.0)] {
        let eye = position(&after(&mut game, json!({ "zoom": zoom })), 0);
        assert_near(eye, DQuat::from_rotation_x(-f64::to_radians(elevation)) * DVec3::Z * distance, 1e-6);
    }
}

#[test]
fn it_rides_over_the_ground_and_never_enters_it() {
    let plateau = "world.colliders.hill.box = { center = [0, 0, -520], size = [100, 24, 1000] }";
    let mut game = map("zoom = 1", plateau);
    game.call("set_input", json!({ "move": [0, 1] }));
    for _ in 0..360 {
        let eye = position(&game.step(FRAME), 0);
        assert!(eye.z > -20.0 || eye.y >= 13.5 - 1e-9, "{eye}");
    }
    let frame = after(&mut game, json!({ "move": [0, 0] }));
    assert!((position(&frame, 0).distance(focus(&frame, 12.0)) - 10.0).abs() < 1e-3);
}

#[test]
fn an_edit_undoes_what_the_player_has_added() {
    let (mut game, props) = (map("", ""), json!({ "position": [3, 0, 0], "yaw": 90, "zoom": 1 }));
    after(&mut game, json!({ "move": [1, 0], "look": [20, 0], "zoom": -30 }));
    game.call("set_props", json!({ "camera": "ch0/cam", "props": props }));
    let expected = map("position = [3, 0, 0], yaw = 90, zoom = 1", "").step(0.0);
    assert_near(position(&after(&mut game, json!({ "move": [0, 0] })), 0), position(&expected, 0), 1e-6);
}
