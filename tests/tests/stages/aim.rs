//! `compose`, `lookahead`, `clamped_look` and `limit_aim`.

use crate::set::*;
use camkit_api::angle;
use std::f64::consts::LN_2;

const WAYS: [&str; 2] = ["turning", "moving"];

/// A camera whose own aim does not steer the subject about: a tripod for turning, and a rigid follower for moving.
fn composed(by: &str, props: &str) -> Game {
    let tripod = "type = 'fixed'\nprops = { position = [0, 0, 10] }";
    film(
        if by == "turning" { tripod } else { BEHIND },
        &stage("compose", &format!("by = '{by}', {props}")),
        "",
    )
}

#[test]
fn compose_is_still_until_the_subject_leaves_the_dead_zone() {
    // A fifth of the half-width of a 60°, 16:9 view at 10 m.
    let edge = 0.2 * 10.0 * 30f64.to_radians().tan() * 16.0 / 9.0;
    assert_close(edge, 2.0528, 1e-4);
    for by in WAYS {
        let mut game = composed(by, "dead_width = 0.2");
        for x in [1.0, edge - 1e-6, -0.5, 1e-6 - edge, edge - 1e-6] {
            move_to(&mut game, [x, 0.0, 0.0], DT);
            let frame = game.steps(DT, 30);
            assert_near(eye(&frame), [0.0, 0.0, 10.0], 1e-9);
            assert_near(forward(&frame, 0), DVec3::NEG_Z, 1e-9);
        }
        move_to(&mut game, [edge + 0.01, 0.0, 0.0], DT);
        assert_close(on_screen(&game.step(20.0), [edge + 0.01, 0.0, 0.0]).x, 0.2, 1e-6);
    }
}

#[test]
fn compose_never_lets_the_subject_past_the_hard_limit() {
    for by in WAYS {
        for speed in [5.0, 300.0, 1e5] {
            let mut game = composed(by, "screen_x = 0.1, soft_width = 0.5, soft_height = 0.3, half_life = 9");
            let mut furthest = DVec2::ZERO;
            for step in 1..120 {
                let hero = DVec3::new(1.0, -0.5, 0.0) * speed * f64::from(step) * DT;
                let place = on_screen(&move_to(&mut game, hero, DT), hero);
                furthest = furthest.max((place - DVec2::new(0.1, 0.0)).abs());
            }
            assert!(furthest.abs_diff_eq(DVec2::new(0.5, 0.3), 1e-7), "{by} at {speed} m/s: {furthest}");
        }
    }
}

#[test]
fn compose_keeps_the_subject_on_a_screen_that_its_soft_zone_overhangs() {
    for by in WAYS {
        let hero = DVec3::X * 100.0;
        let frame = move_to(&mut composed(by, "screen_x = 0.5"), hero, DT);
        assert_close(on_screen(&frame, hero).x, 1.0, 1e-9);
    }
}

#[test]
fn compose_catches_a_subject_that_leaps_behind_the_camera() {
    let mut game = composed("turning", "");
    let frame = move_to(&mut game, [0.5, 0.0, 30.0], DT);
    assert!(on_screen(&frame, [0.5, 0.0, 30.0]).abs().max_element() <= 0.8 + 1e-9);
    assert!((rotation(&game.steps(DT, 120), 0) * DVec3::Y).y > 0.99, "it is not upright");
}

#[test]
fn compose_puts_the_subject_at_its_place_with_a_level_horizon_through_any_lens() {
    let lenses = ["", "lens.roll = 20", "lens.ortho_half_height = 4", "lens.fov = 110"];
    for (by, lens) in WAYS.into_iter().flat_map(|by| lenses.map(|lens| (by, lens))) {
        let camera = format!("type = 'follow'\nprops = {{ offset = [3, 6, 9] }}\n{lens}");
        let props = format!("by = '{by}', screen_x = -0.4, screen_y = 0.3");
        let frame = film(&camera, &stage("compose", &props), "").step(DT);
        let place = on_screen(&frame, DVec3::ZERO);
        assert!(place.abs_diff_eq(DVec2::new(-0.4, 0.3), 1e-9), "{by} with {lens}: {place}");
        assert!(lens.contains("roll") || (rotation(&frame, 0) * DVec3::X).y.abs() < 1e-9);
    }
}

#[test]
fn compose_by_moving_trails_by_the_dead_zone_and_the_lag_at_any_frame_rate() {
    let dead = 0.1 * 10.0 * 30f64.to_radians().tan() * 16.0 / 9.0;
    for hertz in [30, 144] {
        let mut game = composed("moving", "half_life = 0.1");
        let frames: Vec<_> = (1..=hertz)
            .map(|step| {
                move_to(
                    &mut game,
                    DVec3::X * 10.0 * f64::from(step) / f64::from(hertz),
                    1.0 / f64::from(hertz),
                )
            })
            .collect();
        let lag = 10.0 * 0.1 / LN_2 * (1.0 - 0.5f64.powf((1.0 - dead / 10.0) / 0.1));
        assert_close(10.0 - eye(frames.last().unwrap()).x, dead + lag, 1e-9);
    }
}

#[test]
fn compose_adds_no_lag_to_the_players_orbiting() {
    for by in WAYS {
        let mut game = film("type = 'default'", &stage("compose", &format!("by = '{by}'")), "");
        for step in 1..=6 {
            assert_close(angle::wrap(yaw(&look(&mut game, 50.0, 0.0)) + 50.0 * f64::from(step)), 0.0, 1e-6);
        }
    }
}

/// The frame after the hero has gone at this velocity for long enough that all is settled.
fn cruise(game: &mut Game, velocity: DVec3) -> (Value, DVec3) {
    (move_to(game, velocity * 60.0, 60.0), velocity * 60.0)
}

#[test]
fn lookahead_centres_the_place_that_the_target_is_heading_for() {
    for by in WAYS {
        let cases =
            [("", [4.0, 3.0, 0.0], [2.0, 0.0, 0.0]), (", vertical = true", [4.0, 3.0, 0.0], [2.0, 1.5, 0.0])];
        for (props, velocity, lead) in
            cases.into_iter().chain([(", max_lead = 1", [-9.0, 0.0, 0.0], [-1.0, 0.0, 0.0])])
        {
            let mut game =
                film(BEHIND, &stage("lookahead", &format!("by = '{by}', seconds = 0.5{props}")), "");
            let (frame, hero) = cruise(&mut game, velocity.into());
            assert!(on_screen(&frame, hero + DVec3::from(lead)).length() < 1e-9, "{by}{props}");
            assert_near(forward(&game.step(60.0), 0), DVec3::NEG_Z, 1e-9);
        }
    }
}

#[test]
fn lookahead_does_not_turn_its_back_on_a_target_that_runs_at_the_camera() {
    let mut game = film(BEHIND, &stage("lookahead", "seconds = 3, max_lead = 50"), "");
    let (frame, hero) = cruise(&mut game, DVec3::new(1.0, 0.0, 9.0));
    assert!(on_screen(&frame, hero + DVec3::new(3.0, 0.0, 5.0)).length() < 1e-9);
}

#[test]
fn compose_frames_the_point_that_lookahead_chose() {
    let compose = stage("compose", "screen_y = -0.2, dead_width = 0, dead_height = 0, half_life = 0");
    let mut game = film(BEHIND, &(stage("lookahead", "seconds = 0.5") + &compose), "");
    let (frame, hero) = cruise(&mut game, DVec3::X * 4.0);
    assert!(on_screen(&frame, hero + DVec3::X * 2.0).abs_diff_eq(DVec2::new(0.0, -0.2), 1e-9));
}

#[test]
fn in_first_person_compose_leaves_the_turn_that_lookahead_made() {
    let stages = stage("lookahead", "seconds = 0.25") + &stage("compose", "");
    let mut game = film("type = 'shooter'\nprops = { first_person = true }", &stages, "");
    // A lead of a metre to the right, at the least distance of a metre.
    assert_close(yaw(&cruise(&mut game, DVec3::X * 4.0).0), -45.0, 1e-6);
}

#[test]
fn clamped_look_stops_at_its_limits_and_comes_straight_back_off_them() {
    let mut game = film(BEHIND, &stage("clamped_look", "max_yaw = 50, max_up = 20, max_down = 10"), "");
    for (right, up, yaw, pitch) in
        [(500.0, 90.0, -50.0, 20.0), (-5.0, -5.0, -45.0, 15.0), (-200.0, -90.0, 50.0, -10.0)]
    {
        assert!(angle::between(rotation(&look(&mut game, right, up), 0), angle::rotation(yaw, pitch)) < 1e-9);
    }
}

#[test]
fn clamped_look_drifts_back_after_its_wait_until_the_player_looks_again() {
    let props = "recenter_after = 1, recenter_half_life = 0.25, invert_x = true";
    let mut game = film(BEHIND, &stage("clamped_look", props), "");
    look(&mut game, 40.0, 0.0);
    assert_close(yaw(&game.step(0.9)), 40.0, 1e-9);
    assert_close(yaw(&game.step(0.35)), 20.0, 1e-9);
    assert_close(yaw(&look(&mut game, 1.0, 0.0)), 21.0, 1e-9);
}

#[test]
fn limit_aim_holds_at_its_stops_and_never_jumps_as_the_subject_circles() {
    let limits = stage("limit_aim", "yaw = 90, max_yaw = 30, min_pitch = -10");
    let mut game = film("type = 'fixed'\nprops = { position = [0, 5, 0] }", &limits, "position = [-5, 0, 0]");
    let mut last = 90.0;
    for degrees in 90..=450 {
        let frame = move_to(&mut game, angle::direction(degrees.into()) * 5.0, DT);
        assert_close(angle::pitch_of(rotation(&frame, 0)), -10.0, 1e-9);
        assert_close(yaw(&frame), std::mem::replace(&mut last, yaw(&frame)), 1.0 + 1e-9);
        if degrees <= 180 {
            assert_close(last, degrees.min(120).into(), 1e-9);
        }
    }
}
