//! Faults that camera systems are known for, tried on every camera that they apply to.

mod roster;

use camkit_api::angle;
use camkit_tests::*;
use roster::{Setup, all, named, plain};
use std::f64::consts::LN_2;

const DT: f64 = 1.0 / 60.0;
const MICROMETRE: f64 = 1e-6;

/// That camera, settled on a target at the origin.
fn settled(camera: &Setup) -> Game {
    let mut game = camera.stage(DVec3::ZERO);
    game.step(DT);
    game
}

/// The cameras that go wherever their target does.
fn followers() -> impl Iterator<Item = &'static Setup> {
    all().filter(|camera| camera.claims("follows_target") && !camera.is_pinned)
}

/// The cameras that the player can turn all the way round, each with the yaw that a degree to the right gives.
fn steered() -> Vec<(&'static Setup, f64)> {
    let turn = |camera: &'static Setup| {
        let mut game = camera.stage(DVec3::ZERO);
        let before = yaw(&game.step(DT));
        game.call("set_input", json!({ "look": [100, 0] }));
        (camera, angle::wrap(yaw(&game.step(DT)) - before) / 100.0)
    };
    let found = all().map(turn).filter(|(_, way)| way.abs() > 0.9);
    let found: Vec<_> = found.map(|(camera, way)| (camera, way.signum())).collect();
    assert!(found.len() > 5);
    found
}

fn is_locked(camera: &Setup) -> bool {
    camera.has("max_turn_rate") && camera.is_given("second")
}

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
fn assert_same_shot(camera: &Setup, found: &Value, expected: &Value, shift: DVec3, tolerance: f64) {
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
    for camera in plain().filter(|camera| camera.has("half_life")) {
        for steps in rates() {
            let [rigid, damped] = [0.0, 0.1].map(|half_life| {
                let (mut game, mut time) = (settled(&camera.with(json!({ "half_life": half_life }))), 0.0);
                for dt in [10.0].iter().chain(&steps) {
                    time += dt;
                    move_to(&mut game, DVec3::X * 10.0 * time, *dt);
                }
                game.step(0.0)
            });
            // One that stands still trails with its aim, which is measured where it meets the road's plane.
            let aim = |frame| {
                let (eye, sight) = (position(frame, 0), forward(frame, 0));
                eye.x - sight.x * eye.z / sight.z
            };
            let moved = position(&rigid, 0).x - position(&damped, 0).x;
            let lag = if moved == 0.0 { aim(&rigid) - aim(&damped) } else { moved };
            assert!((lag - 10.0 * 0.1 / LN_2).abs() < 1e-9, "{camera} lags by {lag}");
        }
    }
}

#[test]
fn a_run_ends_in_the_same_shot_at_any_frame_rate() {
    for camera in all() {
        let [reference, others @ ..] = rates().map(|steps| {
            let (mut game, mut time) = (settled(camera), 0.0);
            for dt in steps {
                time += dt;
                move_to(&mut game, DVec3::new(4.0, 0.0, -1.0) * time, dt);
            }
            game.step(0.0)
        });
        // A tow and recentring act in turn within a step, and not at once.
        let tolerance = if camera.has("leash") && camera.is_given("recenter_after") { 0.1 } else { 1e-9 };
        // A turn toward a second target is damped in angles, which do not change evenly through a step.
        let tolerance = if is_locked(camera) { 1e-4 } else { tolerance };
        others.iter().for_each(|other| assert_same_shot(camera, other, &reference, DVec3::ZERO, tolerance));
    }
}

#[test]
fn the_first_frame_is_already_settled() {
    let origin = DVec3::X * 100.0;
    let slow = named("follow").with(json!({ "offset": [0, 2, 5], "half_life": 2 }));
    assert_near(position(&slow.stage(origin).step(DT), 0), [100.0, 2.0, 5.0], 1e-12);
    for camera in plain() {
        let mut game = camera.stage(origin);
        let first = game.step(DT);
        assert_same_shot(camera, &game.steps(0.1, 600), &first, DVec3::ZERO, 1e-9);
    }
}

#[test]
fn a_camera_wakes_settled_and_keeps_the_players_angles() {
    for camera in followers() {
        let mut game = settled(camera);
        game.call("set_input", json!({ "look": [40, -10] }));
        let before = game.step(DT);
        game.call("set_priority", json!({ "camera": "ch0/away", "priority": 1 }));
        assert_eq!(move_to(&mut game, DVec3::X * 300.0, 60.0)["views"][0]["camera"], "ch0/away");
        game.call("set_priority", json!({ "camera": "ch0/away", "priority": -1 }));
        assert_same_shot(camera, &game.step(DT), &before, DVec3::X * 300.0, 1e-9);
    }
}

#[test]
fn a_pause_changes_nothing_now_or_later() {
    for camera in all() {
        let (mut paused, mut unpaused) = (settled(camera), settled(camera));
        for step in 1..40 {
            let expected = weave(&mut unpaused, step, DVec3::ZERO);
            assert_same_shot(camera, &weave(&mut paused, step, DVec3::ZERO), &expected, DVec3::ZERO, 1e-12);
            if step % 10 == 3 {
                assert_same_shot(camera, &paused.steps(0.0, 100), &expected, DVec3::ZERO, 1e-12);
            }
        }
    }
}

#[test]
fn a_long_step_arrives_without_overshooting() {
    for camera in all().filter(|camera| !camera.keeps_moving()) {
        let mut game = settled(camera);
        let [left, arrived, rested] =
            [move_to(&mut game, DVec3::X * 50.0, DT), game.step(10.0), game.steps(10.0, 10)];
        assert_same_shot(camera, &arrived, &rested, DVec3::ZERO, 1e-5);
        let [left, arrived, rested] = [left, arrived, rested].map(|frame| position(&frame, 0).x);
        // One that has backed away to keep two in view is still creeping in.
        let creep = if is_locked(camera) { 1e-5 } else { 1e-9 };
        assert!((rested - arrived) * (rested - left).signum() > -creep, "{camera} overshoots");
    }
}

#[test]
fn a_target_passing_straight_below_is_tracked_with_a_bounded_roll_and_on_the_eye_the_rotation_holds() {
    let mut lookers = 0;
    for camera in plain().filter(|camera| camera.claims("aims_at_target")) {
        // A follower is slowed until it stands still, and so the target can get under it.
        let half_life = if camera.claims("follows_target") { 1e12 } else { 0.0 };
        let camera = &camera.with(json!({ "half_life": half_life, "aim_height": 0 }));
        for miss in [0.0, 1e-9, 0.01] {
            let mut game = camera.stage(DVec3::ZERO);
            let eye = position(&game.step(DT), 0);
            let path = |step: i32| eye + DVec3::new(miss, -10.0, f64::from(step) * 0.05);
            let aim_error = |frame: &Value, target: DVec3| {
                forward(frame, 0).distance((target - position(frame, 0)).normalize())
            };
            let start = move_to(&mut game, path(-100), 10.0);
            let (looks, mut last) = (aim_error(&start, path(-100)) < 1e-9, rotation(&start, 0));
            for step in -99..=120 {
                let frame = move_to(&mut game, path(step), DT);
                assert!(!looks || aim_error(&frame, path(step)) < 1e-9, "{camera} looks away at step {step}");
                let turned = last.angle_between(rotation(&frame, 0)).to_degrees();
                assert!(turned < 4.0, "{camera} turned {turned}° at step {step}");
                last = rotation(&frame, 0);
            }
            assert!((last * DVec3::X).y.abs() < 1e-9 && (last * DVec3::Y).y > 0.0, "{camera} is not level");
            let on_the_eye = position(&game.step(0.0), 0);
            let held = rotation(&move_to(&mut game, on_the_eye, DT), 0);
            assert!(!looks || held.abs_diff_eq(last, 1e-9), "{camera} turns with no direction to look in");
            lookers += usize::from(looks && miss == 0.0);
        }
    }
    assert!(lookers >= 5, "only {lookers} cameras were seen to look at their target");
}

#[test]
fn a_follower_that_is_edited_onto_its_target_holds_its_rotation() {
    let camera = named("follow").with(json!({ "offset": [3, 2, 1], "half_life": 0 }));
    let mut game = camera.stage(DVec3::ZERO);
    let before = game.step(DT);
    game.call("set_props", json!({ "camera": "ch0/main", "props": { "offset": [0, 0, 0] } }));
    assert_same_shot(&camera, &game.step(DT), &before, DVec3::new(-3.0, -2.0, -1.0), 1e-12);
}

#[test]
fn a_camera_that_turns_with_its_target_crosses_the_angle_seam_the_short_way_after_any_turns() {
    let mut turners = 0;
    for (camera, turns) in all().filter(|camera| !camera.keeps_moving()).flat_map(|one| [(one, 0), (one, 3)])
    {
        let mut game = settled(camera);
        let mut face = |degrees: f64, dt| {
            game.call("set_target", json!({ "name": "hero", "rotation": angle::rotation(degrees, 0.0) }));
            yaw(&game.step(dt))
        };
        for quarter in 0..turns * 4 {
            face(f64::from(quarter) * 90.0, 1.0);
        }
        face(90.0, 60.0);
        face(170.0, 1.0);
        let (mut last, mut travelled) = (face(170.0, 60.0), 0.0);
        for step in 0..40 {
            let now = face(-170.0, 0.02 * f64::from(step + 1));
            travelled += angle::wrap(now - last).abs();
            last = now;
        }
        assert!(travelled < 1e-6 || (travelled - 20.0).abs() < 1e-6, "{camera} travelled {travelled}°");
        turners += usize::from(travelled > 1.0);
    }
    assert!(turners >= 14, "only {turners} runs turned");
}

#[test]
fn looking_crosses_the_angle_seam_evenly() {
    for (camera, way) in steered() {
        let mut game = settled(camera);
        let start = yaw(&game.step(0.0));
        for step in 1..=12 {
            game.call("set_input", json!({ "look": [85, 0] }));
            let turned = yaw(&game.step(DT)) - start;
            assert!(angle::wrap(turned - way * 85.0 * f64::from(step)).abs() < 1e-9, "{camera}");
        }
    }
}

#[test]
fn a_warp_carries_every_follower_along_with_its_lag() {
    let shift = DVec3::X * 1000.0;
    for camera in followers() {
        let (mut warped, mut plain) = (settled(camera), settled(camera));
        for step in 1..50 {
            if step == 20 {
                let there = vector(&warped.describe("world/hero")["position"]) + shift;
                warped.call("warp_target", json!({ "name": "hero", "position": there }));
            }
            let shift = if step < 20 { DVec3::ZERO } else { shift };
            let expected = weave(&mut plain, step, DVec3::ZERO);
            assert_same_shot(camera, &weave(&mut warped, step, shift), &expected, shift, MICROMETRE);
        }
    }
}

#[test]
fn a_warp_that_turns_the_target_turns_only_the_cameras_that_hang_behind_it() {
    for (camera, props, turn) in [
        ("follow", json!({ "offset": [0, 10, 1] }), 0.0),
        ("follow", json!({ "offset": [0, 10, 0] }), 0.0),
        ("side", json!({}), 0.0),
        ("chase", json!({ "distance": 1, "height": 10 }), 90.0),
        ("default", json!({}), 90.0),
        ("default", json!({ "max_yaw": 10, "recenter_after": 0 }), 90.0),
    ] {
        let camera = named(camera).with(props);
        let mut game = camera.stage(DVec3::ZERO);
        let before = rotation(&game.step(DT), 0);
        game.call("warp_target", json!({ "name": "hero", "rotation": angle::rotation(90.0, 0.0) }));
        let after = rotation(&game.step(DT), 0);
        assert!(after.angle_between(angle::rotation(turn, 0.0) * before) < 1e-6, "{camera}");
    }
}

#[test]
fn a_warp_of_another_target_disturbs_no_camera() {
    for camera in all() {
        let mut game = camera.stage(DVec3::ZERO);
        game.call("set_target", json!({ "name": "other" }));
        for step in 1..4 {
            let before = weave(&mut game, step, DVec3::ZERO);
            game.call("warp_target", json!({ "name": "other", "position": [step * 100, 0, 0] }));
            assert_same_shot(camera, &game.step(0.0), &before, DVec3::ZERO, 1e-12);
        }
    }
}

#[test]
fn a_run_far_from_the_origin_matches_one_at_it() {
    let shift = DVec3::new(1e7, 0.0, -1e7);
    for camera in all().filter(|camera| !(camera.claims("follows_target") && camera.is_pinned)) {
        let [mut near, mut far] = [DVec3::ZERO, shift].map(|origin| camera.stage(origin));
        for step in 0..60 {
            let expected = weave(&mut near, step, DVec3::ZERO);
            assert_same_shot(camera, &weave(&mut far, step, shift), &expected, shift, MICROMETRE);
        }
    }
}

#[test]
fn the_pose_holds_when_the_target_is_removed_and_no_stranger_is_followed() {
    for camera in plain() {
        let mut game = settled(camera);
        weave(&mut game, 1, DVec3::ZERO);
        let before = weave(&mut game, 30, DVec3::ZERO);
        game.call("remove_target", json!({ "name": "hero" }));
        game.call("set_track_position", json!({ "name": "stranger", "track": "road", "along": 500 }));
        let after = game.steps(DT, 60);
        assert_eq!(after["events"], json!([{ "event": "target_lost", "target": "hero" }]), "{camera}");
        assert_same_shot(camera, &after, &before, DVec3::ZERO, 1e-12);
    }
}

#[test]
fn a_target_that_comes_back_is_settled_on_at_once() {
    for camera in followers() {
        let mut game = settled(camera);
        let before = game.step(DT);
        game.call("remove_target", json!({ "name": "hero" }));
        game.call("set_target", json!({ "name": "hero", "position": [80, 0, 0], "track": "road" }));
        assert_same_shot(camera, &game.step(DT), &before, DVec3::X * 80.0, 1e-9);
    }
}

#[test]
fn stick_and_mouse_turn_by_the_same_angle_at_any_frame_rate() {
    for (camera, way) in steered() {
        for steps in rates() {
            let mut game = settled(camera);
            let start = yaw(&game.step(0.0));
            game.call("set_input", json!({ "look_rate": [90, 0] }));
            let frames: Vec<_> = steps.iter().map(|dt| game.step(*dt)).collect();
            assert!((yaw(frames.last().unwrap()) - start - way * 90.0).abs() < 1e-9, "{camera}");

            game.call("set_input", json!({ "look_rate": [0, 0], "look": [25, 0] }));
            game.step(0.0);
            game.call("set_input", json!({ "look": [35, 0] }));
            assert!((yaw(&game.steps(steps[0], 2)) - start - way * 150.0).abs() < 1e-9, "{camera}");
        }
    }
}

#[test]
fn input_cancels_recentring_in_the_same_step() {
    let mut recentred = 0;
    for (camera, way) in steered() {
        let mut game = settled(&camera.with(json!({ "half_life": 0 })));
        game.call("set_input", json!({ "look": [80, 0] }));
        let looked = yaw(&game.step(DT));
        let drifted = yaw(&move_to(&mut game, DVec3::NEG_Z * 2.0, 1.2));
        recentred += usize::from((5.0..75.0).contains(&(looked - drifted).abs()));
        game.call("set_input", json!({ "look": [1, 0] }));
        let turned = yaw(&move_to(&mut game, DVec3::NEG_Z * 3.0, 0.1)) - drifted;
        assert!((turned - way).abs() < 1e-9, "{camera} turned by {turned}°");
    }
    assert!(recentred >= 5, "only {recentred} cameras were recentring");
}
