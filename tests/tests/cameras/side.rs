//! The dead zone and the locks of `side`.

use super::*;

const FROM_X: &str = "azimuth = 90, distance = 10, height = 0, dead_width = 4, dead_height = 6";

#[test]
fn side_is_still_within_its_dead_zone_and_is_dragged_by_the_edge() {
    let mut game = watching("side", &format!("{FROM_X}, half_life = 0, lead = 0"));
    for (hero, eye) in [
        ([0.0, 2.9, -1.9], [10.0, 0.0, 0.0]),
        ([0.0, 5.0, -7.0], [10.0, 2.0, -5.0]),
        ([1.0, 0.0, -4.0], [11.0, 2.0, -5.0]),
    ] {
        assert_near(position(&move_to(&mut game, HERO + DVec3::from(hero), DT), 0) - HERO, eye, 1e-9);
    }
}

#[test]
fn side_does_not_lead_a_target_that_runs_within_its_dead_zone() {
    let mut game = watching("side", FROM_X);
    assert_near(position(&move_to(&mut game, HERO + DVec3::Z * 1.9, 0.2), 0), HERO + DVec3::X * 10.0, 1e-9);
}

/// How far the eye has gone once the target has run at 10 m/s for half a second.
fn run(props: &str, hertz: u32) -> f64 {
    let mut game = watching("side", &format!("{FROM_X}, {props}"));
    for step in 1..=hertz / 2 {
        move_to(
            &mut game,
            HERO + DVec3::Z * 10.0 * f64::from(step) / f64::from(hertz),
            1.0 / f64::from(hertz),
        );
    }
    position(&game.step(0.0), 0).z - HERO.z
}

#[test]
fn beyond_its_dead_zone_side_trails_by_the_same_gap_at_any_frame_rate() {
    // The target reaches the edge after 0.2 s, which leaves three half-lives.
    let lag = 2.0 + 10.0 * 0.1 / LN_2 * (1.0 - 1.0 / 8.0);
    for hertz in [2, 30, 144] {
        assert!((run("half_life = 0.1, lead = 0", hertz) - (5.0 - lag)).abs() < 1e-9, "{hertz} Hz");
    }
}

#[test]
fn a_lead_out_of_the_dead_zone_starts_within_a_step_of_its_time() {
    // From 0.2 s on, the lead of 3 m has one of its own half-lives to build.
    let expected = 5.0 - 2.0 - 10.0 * 0.15 / LN_2 * 0.75 + 1.5;
    for hertz in [30, 60, 144] {
        let early = run("", hertz) - expected;
        assert!((-1e-9..=1.5 * LN_2 / 0.3 / f64::from(hertz)).contains(&early), "{early} at {hertz} Hz");
    }
}

#[test]
fn a_locked_axis_holds_against_the_target_and_the_lead() {
    for (props, eye) in [
        ("lock_x = 2", [2.0, 21.0, -10.0]),
        ("lock_y = 4", [43.0, 4.0, -10.0]),
        ("lock_z = 0, lock_y = 4", [43.0, 4.0, 10.0]),
    ] {
        let mut game = watching("side", &format!("distance = 10, height = 0, half_life = 0, {props}"));
        let frame = move_to(&mut game, HERO + DVec3::new(30.0, 20.0, 0.0), 1.0);
        assert_shot(&frame, eye.into(), DVec3::from(eye) + DVec3::NEG_Z);
    }
}
