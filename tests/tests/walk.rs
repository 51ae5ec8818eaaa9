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

#[test]
fn a_walker_steps_up_a_kerb_at_any_rate_and_angle_and_a_wall_still_stops_it() {
    let kerb = "kerb.box = { center = [0, 0.06, -12], size = [200, 0.12, 20] }
        wall.box = { center = [0, 0.62, -9], size = [200, 1, 2] }
        ground.plane = {}";
    for (hertz, stick) in [(60, [0.0, 1.0]), (240, [0.0, 0.2]), (4, [0.0, 1.0]), (60, [0.95, 0.3])] {
        let mut game = walker("gravity = 20", kerb);
        game.call("set_input", json!({ "move": stick }));
        game.steps(1.0 / f64::from(hertz), 12 * hertz);
        assert_near(feet(&mut game).with_x(0.0), [0.0, 0.12, -7.65], SKIN);
    }
    let mut game = walker("gravity = 20, step_height = 0.1", kerb);
    game.call("set_input", json!({ "move": [0, 1] }));
    game.steps(1.0 / 60.0, 120);
    assert!(feet(&mut game).z > -2.0);
}

#[test]
fn a_walker_climbs_stairs_and_not_a_step_that_has_no_headroom() {
    let stair = |n: u32| {
        let [y, z] = [0.18 * f64::from(n) - 1.0, -0.28 * f64::from(n) - 51.0];
        format!("s{n}.box = {{ center = [0, {y}, {z}], size = [4, 2, 100] }}\n")
    };
    let stairs: String = (1..=10).map(stair).collect();
    for (roof, height) in [("", 1.8), ("roof.box = { center = [0, 2.8, 0], size = [4, 2, 100] }", 0.0)] {
        let mut game = walker("gravity = 20", &(stairs.clone() + roof));
        game.call("set_input", json!({ "move": [0, 1] }));
        game.steps(1.0 / 60.0, 120);
        assert!((feet(&mut game).y - height).abs() < SKIN, "{}", feet(&mut game));
    }
}

#[test]
fn after_a_warp_that_turns_the_view_a_held_stick_goes_by_the_new_one() {
    for pauses in [0, 1] {
        let mut game = Game::new(
            "manager = { primary_rig = 'r', target = 'p' }
            rigs.r.cameras.c.type = 'chase'
            world.targets.p.mover.type = 'walk'",
        );
        game.call("set_input", json!({ "move": [0, 1] }));
        game.steps(1.0 / 60.0, 30);
        let rotation = camkit_api::angle::rotation(90.0, 0.0);
        game.call("warp_target", json!({ "name": "p", "position": [9, 0, 9], "rotation": rotation }));
        (0..pauses).for_each(|_| drop(game.step(0.0)));
        game.steps(1.0 / 60.0, 20);
        assert!(vector(&game.describe("world/p")["velocity"]).normalize().x < -0.98);
    }
}

#[test]
fn a_walker_and_a_view_that_swings_behind_it_do_not_chase_each_other() {
    let yaw = |rotation| camkit_api::angle::yaw_of(rotation);
    let cameras = [
        "props.recenter_after = 0.5",
        "props = { recenter_after = 0.5, recenter_half_life = 0.03 }",
        "props.max_yaw = 30",
        "type = 'chase'",
        "type = 'chase', props.half_life = 0",
        "type = 'classic', props.leash = 1",
    ];
    for camera in cameras {
        for (stick, rate) in [([1, 0], -36.0), ([-1, 0], 36.0), ([0, -1], 0.0)] {
            let mut game = Game::new(&format!(
                "manager = {{ primary_rig = 'r', target = 'p' }}
                rigs.r.cameras.c = {{ {camera} }}
                world.targets.p.mover.type = 'walk'"
            ));
            game.call("set_input", json!({ "move": stick }));
            let [early, late] = [300, 60].map(|count| yaw(rotation(&game.steps(1.0 / 60.0, count), 0)));
            let turned = camkit_api::angle::wrap(late - early);
            assert!((turned - rate).abs() < 1.0, "{camera} turns {turned}° a second at {stick:?}");

            // Pushed forward again, the stick means the way that the view faces.
            game.call("set_input", json!({ "move": [0, 0] }));
            let view = forward(&game.step(1.0 / 60.0), 0).with_y(0.0).normalize();
            game.call("set_input", json!({ "move": [0, 1] }));
            game.step(1.0 / 60.0);
            assert!(vector(&game.describe("world/p")["velocity"]).normalize().dot(view) > 0.99, "{camera}");
        }
    }
}
