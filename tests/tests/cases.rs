//! Faults that camera systems are known for, tried on every camera that they apply to.

use camkit_api::angle;
use camkit_tests::*;
use std::f64::consts::LN_2;

const DT: f64 = 1.0 / 60.0;
const MICROMETRE: f64 = 1e-6;

/// One camera on a target at `origin`. That rides a straight track along +X, so `ride` follows it too.
fn stage(camera: &str, props: &str, origin: DVec3) -> Game {
    let config = format!(
        r#"
        manager = {{ primary_rig = "rig", target = "hero" }}
        rigs.rig.cameras.away = {{ type = "fixed", priority = -1 }}
        rigs.rig.cameras.main = {{ type = "{camera}", props = {{ {props} }} }}
        world.tracks.road.points = [{origin}, {}]
        world.targets.hero = {{ position = {origin} }}
        "#,
        origin + DVec3::X * 2000.0
    );
    let mut game = Project::new(&config).with_kit("camkit_ride").serve(&["--no-watch"]);
    game.call("warp_target", json!({ "name": "hero", "position": origin, "track": "road" }));
    game
}

/// That camera with no props, settled on a target at the origin.
fn settled(camera: &str) -> Game {
    let mut game = stage(camera, "", DVec3::ZERO);
    game.step(DT);
    game
}

/// The registered cameras whose listing passes a test.
fn cameras(wanted: impl Fn(&Value) -> bool) -> Vec<String> {
    let listed = stage("default", "", DVec3::ZERO).call("list_cameras", json!({}));
    let chosen = listed.as_array().unwrap().iter().filter(|camera| wanted(camera));
    let names: Vec<_> = chosen.map(|camera| camera["name"].as_str().unwrap().to_owned()).collect();
    assert!(!names.is_empty());
    names
}

fn all() -> Vec<String> {
    cameras(|_| true)
}

fn followers() -> Vec<String> {
    cameras(|camera| camera["follows_target"] == true)
}

fn damped() -> Vec<String> {
    cameras(|camera| camera["props"]["half_life"].is_object())
}

/// The cameras that the look input turns.
const STEERED: [&str; 5] = ["default", "shooter", "classic", "chase", "fly"];

fn move_to(game: &mut Game, position: DVec3, dt: f64) -> Value {
    game.call("set_target", json!({ "name": "hero", "position": position }));
    game.step(dt)
}

/// One step of a run that weaves, climbs and turns, while the player looks about.
fn weave(game: &mut Game, step: u32, shift: DVec3) -> Value {
    let time = f64::from(step) * DT;
    let position = DVec3::new(9.0 * time, time.sin().abs(), 2.0 * (3.0 * time).sin()) + shift;
    let rotation = angle::rotation(200.0 * time, 0.0);
    game.call("set_target", json!({ "name": "hero", "position": position, "rotation": rotation }));
    game.call("set_input", json!({ "look": if step % 16 == 3 { [7, 2] } else { [0, 0] } }));
    game.step(DT)
}

fn yaw(frame: &Value) -> f64 {
    angle::yaw_of(rotation(frame, 0))
}

#[track_caller]
fn assert_same_shot(camera: &str, found: &Value, expected: &Value, shift: DVec3, tolerance: f64) {
    let apart = position(found, 0).distance(position(expected, 0) + shift);
    let turned =
        [DVec3::Y, DVec3::Z].map(|axis| (rotation(found, 0) * axis).distance(rotation(expected, 0) * axis));
    assert!(apart <= tolerance, "{camera} is {apart} m out at {} s", found["time"]);
    assert!(turned[0].max(turned[1]) <= tolerance, "{camera} is turned by {turned:?} at {} s", found["time"]);
}

/// Ways to cut a second into steps.
fn rates() -> [Vec<f64>; 4] {
    let even = |hertz: u32| vec![1.0 / f64::from(hertz); hertz as usize];
    [even(30), even(60), even(144), [0.004, 0.05, 0.016, 0.13].repeat(5)]
}

#[test]
fn a_steady_target_is_trailed_by_the_same_gap_at_any_frame_rate() {
    // After ten half-lives, all but 2⁻¹⁰ of the final 1.442695 m has built up.
    let lag = 10.0 * 0.1 / LN_2 * (1.0 - 0.5f64.powi(10));
    for camera in damped() {
        let props = if camera == "side" {
            "lead = 0,"
        } else if camera == "classic" {
            "leash = 0,"
        } else {
            ""
        };
        for steps in rates() {
            let mut game = stage(&camera, &format!("{props} half_life = 0.1"), DVec3::ZERO);
            let (rest, mut time) = (position(&game.step(0.0), 0), 0.0);
            for dt in steps {
                time += dt;
                move_to(&mut game, DVec3::X * 10.0 * time, dt);
            }
            let found = 10.0 - (position(&game.step(0.0), 0) - rest).x;
            assert!((found - lag).abs() < 1e-9, "{camera} lags by {found}");
        }
    }
}

#[test]
fn a_run_ends_in_the_same_shot_at_any_frame_rate() {
    for camera in all() {
        let [reference, others @ ..] = rates().map(|steps| {
            let (mut game, mut time) = (settled(&camera), 0.0);
            for dt in steps {
                time += dt;
                move_to(&mut game, DVec3::new(4.0, 0.0, -1.0) * time, dt);
            }
            game.step(0.0)
        });
        others.iter().for_each(|other| assert_same_shot(&camera, other, &reference, DVec3::ZERO, 1e-9));
    }
}

#[test]
fn the_first_frame_is_already_settled() {
    let origin = DVec3::X * 100.0;
    let first = stage("follow", "offset = [0, 2, 5], half_life = 2", origin).step(DT);
    assert_near(position(&first, 0), [100.0, 2.0, 5.0], 1e-12);
    for camera in all() {
        let mut game = stage(&camera, "", origin);
        let first = game.step(DT);
        assert_same_shot(&camera, &game.steps(0.1, 600), &first, DVec3::ZERO, 1e-9);
    }
}

#[test]
fn a_camera_wakes_settled_and_keeps_the_players_angles() {
    for camera in followers() {
        let mut game = settled(&camera);
        game.call("set_input", json!({ "look": [40, -10] }));
        let before = game.step(DT);
        game.call("set_priority", json!({ "camera": "ch0/away", "priority": 1 }));
        assert_eq!(move_to(&mut game, DVec3::X * 300.0, 60.0)["views"][0]["camera"], "ch0/away");
        game.call("set_priority", json!({ "camera": "ch0/away", "priority": -1 }));
        assert_same_shot(&camera, &game.step(DT), &before, DVec3::X * 300.0, 1e-9);
    }
}

#[test]
fn a_pause_changes_nothing_now_or_later() {
    for camera in all() {
        let (mut paused, mut unpaused) = (settled(&camera), settled(&camera));
        for step in 1..40 {
            let expected = weave(&mut unpaused, step, DVec3::ZERO);
            assert_same_shot(&camera, &weave(&mut paused, step, DVec3::ZERO), &expected, DVec3::ZERO, 1e-12);
            if step % 10 == 3 {
                assert_same_shot(&camera, &paused.steps(0.0, 100), &expected, DVec3::ZERO, 1e-12);
            }
        }
    }
}

#[test]
fn a_long_step_arrives_without_overshooting() {
    for camera in damped() {
        let mut game = stage(&camera, if camera == "classic" { "leash = 0" } else { "" }, DVec3::ZERO);
        let rest = position(&game.step(DT), 0);
        assert!(position(&move_to(&mut game, DVec3::X * 50.0, DT), 0).x < rest.x + 25.0, "{camera}");
        let short = rest.x + 50.0 - position(&game.step(10.0), 0).x;
        assert!((-1e-9..1e-6).contains(&short), "{camera} ends {short} m short");
    }
}

#[test]
fn a_target_passing_straight_below_is_tracked_with_a_bounded_roll() {
    for miss in [0.0, 1e-9, 0.01] {
        let mut game = stage("fixed", "position = [0, 10, 0]", DVec3::X * -3.0);
        let mut last = rotation(&game.step(DT), 0);
        for step in -59..=120 {
            let target = DVec3::new(f64::from(step) * 0.05, 0.0, miss);
            let frame = move_to(&mut game, target, DT);
            assert_near(forward(&frame, 0), (target - DVec3::Y * 10.0).normalize(), 1e-9);
            let turned = last.angle_between(rotation(&frame, 0)).to_degrees();
            assert!(turned < 4.0, "it turned {turned}° at step {step}");
            last = rotation(&frame, 0);
        }
        assert!((last * DVec3::X).y.abs() < 1e-9 && (last * DVec3::Y).y > 0.0, "it did not come level");
    }
}

#[test]
fn an_eye_on_its_target_holds_its_rotation() {
    let mut game = stage("fixed", "position = [0, 10, 0]", DVec3::new(4.0, 7.0, 1.0));
    let before = game.step(DT);
    assert_same_shot("fixed", &move_to(&mut game, DVec3::Y * 10.0, DT), &before, DVec3::ZERO, 1e-12);

    let mut game = stage("follow", "offset = [3, 2, 1], half_life = 0", DVec3::ZERO);
    let before = game.step(DT);
    game.call("set_props", json!({ "camera": "ch0/main", "props": { "offset": [0, 0, 0] } }));
    assert_same_shot("follow", &game.step(DT), &before, DVec3::new(-3.0, -2.0, -1.0), 1e-12);
}

#[test]
fn chase_crosses_the_angle_seam_the_short_way_after_any_turns() {
    for turns in [0, 3] {
        let mut game = settled("chase");
        let mut face = |degrees: f64, dt| {
            game.call("set_target", json!({ "name": "hero", "rotation": angle::rotation(degrees, 0.0) }));
            yaw(&game.step(dt))
        };
        for quarter in 0..turns * 4 {
            face(f64::from(quarter) * 90.0, 1.0);
        }
        face(170.0, 1.0);
        let (mut last, mut travelled) = (face(170.0, 60.0), 0.0);
        for _ in 0..100 {
            let now = face(-170.0, 0.05);
            travelled += angle::wrap(now - last).abs();
            last = now;
        }
        assert!((travelled - 20.0).abs() < 1e-6, "it travelled {travelled}°");
    }
}

#[test]
fn looking_crosses_the_angle_seam_evenly() {
    for camera in STEERED {
        let mut game = settled(camera);
        for step in 1..=12 {
            game.call("set_input", json!({ "look": [-85, 0] }));
            assert!(angle::wrap(yaw(&game.step(DT)) - 85.0 * f64::from(step)).abs() < 1e-9, "{camera}");
        }
    }
}

#[test]
fn a_warp_carries_every_follower_along_with_its_lag() {
    let shift = DVec3::X * 1000.0;
    for camera in followers() {
        let (mut warped, mut plain) = (settled(&camera), settled(&camera));
        for step in 1..50 {
            if step == 20 {
                let there = vector(&warped.describe("world/hero")["position"]) + shift;
                warped.call("warp_target", json!({ "name": "hero", "position": there }));
            }
            let shift = if step < 20 { DVec3::ZERO } else { shift };
            let expected = weave(&mut plain, step, DVec3::ZERO);
            assert_same_shot(&camera, &weave(&mut warped, step, shift), &expected, shift, MICROMETRE);
        }
    }
}

#[test]
fn a_warp_that_turns_the_target_turns_only_the_cameras_that_hang_behind_it() {
    let steep = [("follow", "offset = [0, 10, 1]", 0.0), ("follow", "offset = [0, 10, 0]", 0.0)];
    let others = [("side", "", 0.0), ("chase", "distance = 1, height = 10", 90.0), ("default", "", 90.0)];
    for (camera, props, turn) in steep.into_iter().chain(others) {
        let mut game = stage(camera, props, DVec3::ZERO);
        let before = rotation(&game.step(DT), 0);
        game.call("warp_target", json!({ "name": "hero", "rotation": angle::rotation(90.0, 0.0) }));
        let after = rotation(&game.step(DT), 0);
        assert!(after.angle_between(angle::rotation(turn, 0.0) * before) < 1e-6, "{camera} with {props}");
    }
}

#[test]
fn a_warp_of_another_target_disturbs_no_camera() {
    for camera in all() {
        let mut game = stage(&camera, "", DVec3::ZERO);
        game.call("set_target", json!({ "name": "other" }));
        for step in 1..4 {
            let before = weave(&mut game, step, DVec3::ZERO);
            game.call("warp_target", json!({ "name": "other", "position": [step * 100, 0, 0] }));
            assert_same_shot(&camera, &game.step(0.0), &before, DVec3::ZERO, 1e-12);
        }
    }
}

#[test]
fn a_run_far_from_the_origin_matches_one_at_it() {
    let shift = DVec3::new(1e7, 0.0, -1e7);
    for camera in all() {
        let props = |origin: DVec3| match camera.as_str() {
            "fixed" => format!("position = {}", origin + 6.0),
            _ => String::new(),
        };
        let [mut near, mut far] = [DVec3::ZERO, shift].map(|origin| stage(&camera, &props(origin), origin));
        for step in 0..60 {
            let expected = weave(&mut near, step, DVec3::ZERO);
            assert_same_shot(&camera, &weave(&mut far, step, shift), &expected, shift, MICROMETRE);
        }
    }
}

#[test]
fn the_pose_holds_when_the_target_is_removed_and_no_stranger_is_followed() {
    for camera in all() {
        let mut game = settled(&camera);
        weave(&mut game, 1, DVec3::ZERO);
        let before = weave(&mut game, 30, DVec3::ZERO);
        game.call("remove_target", json!({ "name": "hero" }));
        game.call("set_track_position", json!({ "name": "stranger", "track": "road", "along": 500 }));
        let after = game.steps(DT, 60);
        assert_eq!(after["events"], json!([{ "event": "target_lost", "target": "hero" }]), "{camera}");
        assert_same_shot(&camera, &after, &before, DVec3::ZERO, 1e-12);
    }
}

#[test]
fn a_target_that_comes_back_is_settled_on_at_once() {
    for camera in followers() {
        let mut game = settled(&camera);
        let before = game.step(DT);
        game.call("remove_target", json!({ "name": "hero" }));
        game.call("set_target", json!({ "name": "hero", "position": [80, 0, 0], "track": "road" }));
        assert_same_shot(&camera, &game.step(DT), &before, DVec3::X * 80.0, 1e-9);
    }
}

#[test]
fn stick_and_mouse_turn_by_the_same_angle_at_any_frame_rate() {
    for camera in STEERED {
        for steps in rates() {
            let mut game = settled(camera);
            game.call("set_input", json!({ "look_rate": [90, 0] }));
            let frames: Vec<_> = steps.iter().map(|dt| game.step(*dt)).collect();
            assert!((yaw(frames.last().unwrap()) + 90.0).abs() < 1e-9, "{camera}");

            game.call("set_input", json!({ "look_rate": [0, 0], "look": [25, 0] }));
            game.step(0.0);
            game.call("set_input", json!({ "look": [35, 0] }));
            assert!((yaw(&game.steps(steps[0], 2)) + 150.0).abs() < 1e-9, "{camera}");
        }
    }
}

#[test]
fn input_cancels_recentring_in_the_same_step() {
    for camera in ["chase", "classic"] {
        let mut game = stage(camera, "half_life = 0", DVec3::ZERO);
        game.call("set_input", json!({ "look": [80, 0] }));
        game.step(DT);
        let recentring = yaw(&move_to(&mut game, DVec3::NEG_Z * 2.0, 1.2));
        assert!((-75.0..-5.0).contains(&recentring), "{camera} is at {recentring}°");
        game.call("set_input", json!({ "look": [1, 0] }));
        let turned = yaw(&move_to(&mut game, DVec3::NEG_Z * 3.0, 0.1)) - recentring;
        assert!((turned + 1.0).abs() < 1e-9, "{camera} turned by {turned}°");
    }
}
