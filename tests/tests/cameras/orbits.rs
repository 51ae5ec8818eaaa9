//! What `default`, `shooter` and `classic` share: rings, limits, inverted axes and recentring.

use super::*;

const ORBITS: [&str; 3] = ["default", "shooter", "classic"];

/// The yaw and pitch of the view.
fn angles(frame: &Value) -> DVec3 {
    DVec3::new(angle::yaw_of(rotation(frame, 0)), angle::pitch_of(rotation(frame, 0)), 0.0)
}

fn look(game: &mut Game, right: f64, up: f64) -> Value {
    game.call("set_input", json!({ "look": [right, up] }));
    game.step(DT)
}

fn face(game: &mut Game, yaw: f64) {
    game.call("set_target", json!({ "name": "hero", "rotation": angle::rotation(yaw, 0.0) }));
}

#[test]
fn an_orbit_on_rings_rests_on_the_middle_one_and_stops_on_the_others() {
    for camera in ["default", "classic"] {
        let mut game = watching(camera, "height = 0, rings = { heights = [-1, 3, 8], radii = [2, 6, 1] }");
        assert_shot(&game.step(DT), HERO + DVec3::new(0.0, 3.0, 6.0), HERO);
        assert_shot(&look(&mut game, 0.0, 500.0), HERO + DVec3::new(0.0, -1.0, 2.0), HERO);
        assert_shot(&look(&mut game, 90.0, -500.0), HERO + DVec3::new(-1.0, 8.0, 0.0), HERO);
        assert_shot(&after(&mut game, json!({ "zoom": 1 }), 10.0), HERO + DVec3::new(-0.9, 7.2, 0.0), HERO);
    }
}

#[test]
fn between_rings_the_distance_changes_one_way_with_no_corner() {
    // At −45°, 0° and 45°, the distances are √2, 5 and 6√2.
    let mut game = watching("default", "height = 0, rings = { heights = [-1, 0, 6], radii = [1, 5, 6] }");
    look(&mut game, 0.0, 45.0);
    let distances: Vec<_> =
        (0..90).map(|_| position(&look(&mut game, 0.0, -1.0), 0).distance(HERO)).collect();
    assert!((distances[44] - 5.0).abs() < 1e-9 && (distances[89] - 72f64.sqrt()).abs() < 1e-9);
    for three in distances.windows(3) {
        assert!(three[0] < three[1] && (three[0] - 2.0 * three[1] + three[2]).abs() < 1e-3, "{three:?}");
    }
}

#[test]
fn rings_that_coincide_or_are_out_of_order_still_give_a_shot() {
    let mut game = watching("default", "height = 0, rings = { heights = [2, 2, 2], radii = [4, 4, 4] }");
    assert_shot(&look(&mut game, 0.0, 30.0), HERO + DVec3::new(0.0, 2.0, 4.0), HERO);
    let mut game = watching("default", "height = 0, rings = { heights = [8, 3, -1], radii = [1, 6, 2] }");
    assert_shot(&look(&mut game, 0.0, 500.0), HERO + DVec3::new(0.0, -1.0, 2.0), HERO);
}

#[test]
fn each_axis_of_an_orbit_can_be_inverted() {
    for camera in ORBITS {
        for (props, turn) in
            [("invert_x = true", [20.0, 10.0, 0.0]), ("invert_y = true", [-20.0, -10.0, 0.0])]
        {
            let mut game = watching(camera, props);
            let before = angles(&game.step(DT));
            assert_near(angles(&look(&mut game, 20.0, 10.0)) - before, turn, 1e-9);
        }
    }
}

#[test]
fn pitch_stops_at_its_limits() {
    let elevations = "min_elevation = -20, max_elevation = 50";
    for (camera, props) in ORBITS.into_iter().zip([elevations, "min_pitch = -50, max_pitch = 20", elevations])
    {
        let mut game = watching(camera, props);
        assert_near(angles(&look(&mut game, 0.0, 200.0)), [0.0, 20.0, 0.0], 1e-9);
        assert_near(angles(&look(&mut game, 0.0, -200.0)), [0.0, -50.0, 0.0], 1e-9);
    }
}

#[test]
fn yaw_stops_at_its_limits_across_the_seam_and_comes_straight_back() {
    for camera in ORBITS {
        let mut game = watching(camera, "yaw = 170, max_yaw = 30");
        for (right, yaw) in [(0.0, 170.0), (-350.0, -160.0), (5.0, -165.0), (700.0, 140.0)] {
            assert!((angles(&look(&mut game, right, 0.0)).x - yaw).abs() < 1e-9, "{camera} after {right}");
        }
    }
}

#[test]
fn with_no_yaw_of_its_own_the_limits_turn_with_the_target() {
    let mut game = watching("default", "max_yaw = 30");
    for (facing, yaw) in [(20.0, 0.0), (100.0, 70.0), (0.0, 30.0)] {
        face(&mut game, facing);
        assert!((angles(&game.step(DT)).x - yaw).abs() < 1e-9, "facing {facing}");
    }
}

#[test]
fn recentring_waits_and_then_halves_the_swing_in_each_half_life_at_any_frame_rate() {
    for (camera, count) in ORBITS.into_iter().flat_map(|camera| [(camera, 1), (camera, 7), (camera, 288)]) {
        let mut game = watching(camera, "recenter_after = 1, recenter_half_life = 0.5");
        let rest = angles(&game.step(DT));
        look(&mut game, 80.0, -20.0);
        assert_near(angles(&game.step(0.9)) - rest, [-80.0, -20.0, 0.0], 1e-9);
        assert_near(angles(&game.steps(1.1 / f64::from(count), count)) - rest, [-20.0, -5.0, 0.0], 1e-9);
    }
}

#[test]
fn recentring_trails_a_turning_target_by_the_same_angle_at_any_frame_rate() {
    for count in [3, 30, 144] {
        let mut game = watching("default", "elevation = 0, recenter_after = 0, recenter_half_life = 0.25");
        for step in 1..=count {
            face(&mut game, 300.0 * f64::from(step) / f64::from(count));
            game.step(1.0 / f64::from(count));
        }
        let lag = 300.0 * 0.25 / LN_2 * (1.0 - 1.0 / 16.0);
        assert_near(angles(&game.step(0.0)), [angle::wrap(300.0 - lag), 0.0, 0.0], 1e-9);
    }
}

#[test]
fn in_first_person_the_eye_stays_on_the_head_however_the_player_aims() {
    let mut game = watching("shooter", "first_person = true, height = 1.7");
    let head = HERO + DVec3::Y * 1.7;
    assert_shot(&look(&mut game, 90.0, 45.0), head, head + DVec3::new(1.0, 1.0, 0.0));
    assert_near(position(&move_to(&mut game, DVec3::ZERO, DT), 0), [0.0, 1.7, 0.0], 1e-12);
}
