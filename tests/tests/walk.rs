//! The `walk` mover among colliders.

use camkit_tests::*;

/// A walker keeps this many metres from any surface.
const SKIN: f64 = 2e-3;

fn walker(props: &str, colliders: &str) -> Game {
    Game::new(&format!(
        "manager = {{ primary_rig = 'r', target = 'p' }}
        rigs.r.cameras.c.type = 'follow'
        world.targets.p.mover = {{ type = 'walk', props = {{ relative_to = 'world', {props} }} }}
        [world.colliders]
        {colliders}"
    ))
}

fn feet(game: &mut Game) -> DVec3 {
    vector(&game.describe("world/p")["position"])
}

const WALL: &str = "wall.box = { center = [0, 2, -3.05], size = [100, 4, 0.1] }";

#[test]
fn a_walker_stops_a_radius_from_a_thin_wall_at_any_speed_and_can_leave() {
    for speed in [4.0, 600.0] {
        let mut game = walker(&format!("speed = {speed}, radius = 0.5"), WALL);
        game.call("set_input", json!({ "move": [0, 1] }));
        game.steps(1.0 / 30.0, 60);
        assert_near(feet(&mut game), [0.0, 0.0, -2.5], SKIN);
        game.call("set_input", json!({ "move": [0, -1] }));
        game.step(0.25);
        assert_near(feet(&mut game), [0.0, 0.0, speed / 4.0 - 2.5], SKIN);
    }
}

#[test]
fn a_walker_slides_along_a_wall_into_a_corner() {
    let side = "side.box = { center = [10.5, 2, 0], size = [1, 4, 100] }";
    let mut game = walker("speed = 5, radius = 0.5", &format!("{WALL}\n{side}"));
    game.call("set_input", json!({ "move": [0.6, 0.8] }));
    game.steps(1.0 / 60.0, 120);
    assert_near(feet(&mut game), [6.0, 0.0, -2.5], SKIN);
    game.steps(1.0 / 60.0, 120);
    assert_near(feet(&mut game), [9.5, 0.0, -2.5], 2.0 * SKIN);
}

#[test]
fn a_walker_with_no_radius_passes_through() {
    let mut game = walker("radius = 0", WALL);
    game.call("set_input", json!({ "move": [0, 1] }));
    game.steps(0.1, 20);
    assert_near(feet(&mut game), [0.0, 0.0, -8.0], 1e-9);
}

#[test]
fn a_jump_is_the_same_parabola_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        // It leaves the ground at √(2 · 10 · 1.25) = 5 m/s, and tops out after half a second.
        let mut game = walker("gravity = 10, jump_height = 1.25", "");
        game.step(0.1);
        game.call("set_input", json!({ "buttons": ["jump"] }));
        game.steps(1.0 / f64::from(rate), rate / 2);
        assert_near(feet(&mut game), [0.0, 1.25, 0.0], 1e-9);
        game.call("set_input", json!({ "buttons": [] }));
        game.steps(1.0 / f64::from(rate), rate);
        assert_near(feet(&mut game), [0.0; 3], 1e-9);
    }
}

#[test]
fn a_walker_lands_on_a_collider_walks_along_it_and_falls_off_its_end() {
    let mut game = walker("gravity = 20", "ledge.box = { center = [0, 1, 0], size = [12, 2, 4] }");
    game.call("warp_target", json!({ "name": "p", "position": [0, 5, 0] }));
    game.steps(1.0 / 60.0, 60);
    assert_near(feet(&mut game), [0.0, 2.0, 0.0], SKIN);
    game.call("set_input", json!({ "move": [1, 0] }));
    game.steps(1.0 / 60.0, 60);
    assert_near(feet(&mut game), [4.0, 2.0, 0.0], SKIN);
    game.steps(1.0 / 60.0, 120);
    assert_eq!(feet(&mut game).y, 0.0);
}

#[test]
fn a_ceiling_stops_a_jump() {
    let mut game =
        walker("gravity = 10, jump_height = 3", "roof.box = { center = [0, 3, 0], size = [4, 1, 4] }");
    game.call("set_input", json!({ "buttons": ["jump"] }));
    let heights = (0..60).map(|_| {
        game.step(1.0 / 60.0);
        feet(&mut game).y
    });
    let highest = heights.fold(0.0, f64::max);
    assert!((highest - (2.5 - 1.7)).abs() < 2.0 * SKIN, "{highest}");
}
