//! The `dolly` camera.

use super::*;
use std::f64::consts::TAU;

/// 100 m along +X.
const STRAIGHT: &str = "points = [[0, 2, 10], [100, 2, 10]]";
/// Out along −Z at x = 0, and back at x = 6.
const HAIRPIN: &str = "points = [[0, 0, 0], [0, 0, -20], [0, 0, -40], [0, 0, -50], [3, 0, -55], \
                       [6, 0, -50], [6, 0, -40], [6, 0, -20], [6, 0, 0]]";
const RADIUS: f64 = 20.0;

/// A dolly on `rail`, and a target at the origin.
fn on(rail: &str, props: &str) -> Game {
    let config = config("dolly", &format!("track = 'rail', {props}"), "");
    Game::new(&format!("{config}rigs.rig.cameras.away.priority = -1\nworld.tracks.rail = {{ {rail} }}"))
}

fn at(along: f64) -> DVec3 {
    DVec3::new(along, 2.0, 10.0)
}

/// The unit vector that many metres round the circle.
fn round(along: f64) -> DVec3 {
    angle::direction((along / RADIUS).to_degrees())
}

fn circle(points: u32) -> String {
    let point = |index| round(RADIUS * TAU * f64::from(index) / f64::from(points)) * RADIUS;
    format!("closed = true, points = {}", json!((0..points).map(point).collect::<Vec<_>>()))
}

#[test]
fn a_dolly_stands_at_its_distance_and_glides_to_a_new_one() {
    let mut game = on(STRAIGHT, "along = 30, half_life = 1, aim_height = 1");
    assert_shot(&game.step(DT), at(30.0), DVec3::Y);
    set_props(&mut game, json!({ "along": 500 }));
    assert_shot(&game.step(1.0), at(65.0), DVec3::Y);
}

#[test]
fn a_dolly_runs_at_its_speed_at_any_frame_rate_and_stops_at_the_end() {
    for count in [1, 60, 288] {
        let mut game = on(STRAIGHT, "along = 10, speed = 4, look_at = [50, 0, 0]");
        assert_shot(&game.steps(2.0 / f64::from(count), count), at(18.0), DVec3::X * 50.0);
        assert_near(position(&game.step(60.0), 0), at(100.0), 1e-9);
        set_props(&mut game, json!({ "speed": -5 }));
        assert_near(position(&game.step(1.0), 0), at(95.0), 1e-9);
    }
}

#[test]
fn a_dolly_that_loses_its_speed_glides_back_the_short_way() {
    let mut game = on(STRAIGHT, "along = 10, speed = 4, half_life = 1");
    game.step(5.0);
    set_props(&mut game, json!({ "speed": null }));
    assert_near(position(&game.step(1.0), 0), at(20.0), 1e-9);

    let mut game = on(&circle(256), "along = 0, speed = 1, half_life = 1");
    game.step(RADIUS * TAU - 10.0);
    set_props(&mut game, json!({ "speed": null }));
    assert_near(position(&game.step(1.0), 0), round(-5.0) * RADIUS, 1e-4);
}

#[test]
fn a_dolly_that_has_lost_its_target_can_still_be_sent_along() {
    let mut game = on(STRAIGHT, "half_life = 0");
    game.step(DT);
    game.call("remove_target", json!({ "name": "hero" }));
    game.step(DT);
    set_props(&mut game, json!({ "along": 50 }));
    assert_near(position(&game.step(DT), 0), at(50.0), 1e-9);
}

#[test]
fn a_run_starts_again_each_time_that_the_dolly_goes_live() {
    let mut game = on(STRAIGHT, "speed = 4");
    for _ in 0..2 {
        game.call("set_priority", json!({ "camera": "ch0/away", "priority": 1 }));
        game.step(5.0);
        game.call("set_priority", json!({ "camera": "ch0/away", "priority": -1 }));
        assert_near(position(&game.steps(0.5, 4), 0), at(8.0), 1e-9);
    }
}

#[test]
fn a_run_goes_round_and_round_a_closed_track() {
    let frame = on(&circle(256), "speed = 100").step(3.0);
    assert_near(position(&frame, 0), round(300.0) * RADIUS, 1e-4);
}

#[test]
fn a_dolly_keeps_nearest_to_its_target_as_far_as_its_track_goes() {
    let mut game = on(STRAIGHT, "half_life = 0, lead = -3");
    for (x, along) in [(40.0, 37.0), (-20.0, 0.0), (102.0, 99.0), (300.0, 100.0)] {
        assert_shot(&move_to(&mut game, DVec3::X * x, DT), at(along), DVec3::X * x);
    }
}

#[test]
fn a_dolly_keeps_to_its_stretch_until_its_target_is_warped() {
    let mut game = on(HAIRPIN, "half_life = 0");
    game.step(DT);
    for x in [1.0, 2.9, 3.1, 5.0] {
        assert_near(
            position(&move_to(&mut game, DVec3::new(x, -2.0, -10.0), DT), 0),
            [0.0, 0.0, -10.0],
            1e-6,
        );
    }
    game.call("set_target", json!({ "name": "other" }));
    game.call("warp_target", json!({ "name": "other", "position": [9, 9, 9] }));
    assert_near(position(&game.step(DT), 0), [0.0, 0.0, -10.0], 1e-6);
    game.call("warp_target", json!({ "name": "hero", "position": [5, -2, -12] }));
    assert_near(position(&game.step(DT), 0), [6.0, 0.0, -12.0], 1e-6);
}

#[test]
fn a_dolly_keeps_its_lag_over_the_lap_line_however_many_points_its_track_has() {
    for points in [100, 10_000] {
        let mut game = on(&circle(points), "half_life = 0.1");
        game.call("warp_target", json!({ "name": "hero", "position": round(-30.0) * 15.0 }));
        game.step(0.0);
        for step in 1..=60 {
            let along = f64::from(step) - 30.0;
            let frame = move_to(&mut game, round(along) * 15.0, 0.1);
            let lag = 10.0 * 0.1 / LN_2 * (1.0 - 0.5f64.powi(step));
            assert_near(position(&frame, 0), round(along - lag) * RADIUS, 2e-3);
        }
    }
}

#[test]
fn a_warp_along_the_track_takes_the_dolly_with_its_lag() {
    let mut game = on(STRAIGHT, "half_life = 1");
    game.step(DT);
    let before = position(&move_to(&mut game, DVec3::X * 10.0, 1.0), 0);
    game.call("warp_target", json!({ "name": "hero", "position": [70, 0, 0] }));
    assert_near(position(&game.step(0.0), 0), before + DVec3::X * 60.0, 1e-9);
}

#[test]
fn a_dolly_can_face_along_its_track_and_sit_off_the_banked_surface() {
    let frame =
        on(&format!("{STRAIGHT}, bank = 90"), "along = 5, face = 'track', across = 1, above = 3").step(DT);
    assert_near(position(&frame, 0), at(5.0) + DVec3::new(0.0, -1.0, 3.0), 1e-9);
    assert_near(forward(&frame, 0), DVec3::X, 1e-9);
    assert_near(rotation(&frame, 0) * DVec3::Y, DVec3::Z, 1e-9);
}

#[test]
fn a_dolly_with_no_track_lays_one_by_its_target() {
    let mut game = watching("dolly", "half_life = 0");
    let there = HERO + DVec3::new(7.0, 0.0, -5.0);
    assert_shot(&move_to(&mut game, there, DT), HERO + DVec3::new(7.0, 3.0, 10.0), there);
}
