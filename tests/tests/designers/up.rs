//! Any up, and riding aboard.

use crate::*;

fn place(game: &mut Game, name: &str, position: DVec3, rotation: DQuat) {
    game.call("set_target", json!({ "name": name, "position": position, "rotation": rotation }));
}

/// The frames of a run that is turned as a whole, with a blend in it.
fn turned_run(keys: &str, turn: DQuat) -> Vec<Value> {
    let rest = format!(
        "manager.up = {}\nblends = [{{ seconds = 0.5, shape = 'cylindrical' }}]
         rigs.r.cameras.next = {{ type = 'chase', priority = -1 }}
         world.colliders.ball.sphere = {{ center = {}, radius = 1.5 }}",
        turn * DVec3::Y,
        turn * DVec3::new(2.0, 2.0, 2.5)
    );
    let project = Project::new(&config(keys, &rest)).with_kit("camkit_cinema");
    let mut game = project.serve(&["--no-watch"]);
    let step = |step| {
        let time = f64::from(step) / 20.0;
        let at = DVec3::new(2.0 * time, (3.0 * time).sin(), -time * time);
        place(&mut game, "hero", turn * at, turn * DQuat::from_rotation_y(time / 2.0));
        place(&mut game, "foe", turn * DVec3::new(-3.0, time, -6.0), turn);
        game.call("set_priority", json!({ "camera": "ch0/next", "priority": step - 25 }));
        game.call("set_input", json!({ "look": [1, 0.3] }));
        game.step(0.05)
    };
    (0..40).map(step).collect()
}

#[test]
fn a_run_that_is_turned_gives_the_same_poses_turned() {
    // Up alone leaves open which way is north, so only a camera that takes its bearing from its target can match any turn.
    let tilt = DQuat::from_rotation_arc(DVec3::Y, DVec3::new(2.0, -1.0, 2.0) / 3.0);
    let any = tilt * DQuat::from_rotation_y(1.0);
    for (keys, turn) in [
        ("type = 'default', stages = [{ type = 'collide' }, { type = 'compose' }]", any),
        ("type = 'chase', props.bank = 0.5", any),
        ("type = 'lock_on', props.second = 'foe'", any),
        ("type = 'two_shot', props.second = 'foe'", any),
        ("type = 'follow', stages = [{ type = 'noise' }]", tilt),
        ("type = 'side'", tilt),
    ] {
        for (plain, frame) in turned_run(keys, DQuat::IDENTITY).iter().zip(turned_run(keys, turn)) {
            let gap = position(&frame, 0).distance(turn * position(plain, 0));
            assert!(gap < 1e-6, "{keys} is {gap} m out at {}", frame["time"]);
            assert!(rotation(&frame, 0).dot(turn * rotation(plain, 0)).abs() > 1.0 - 1e-12, "{keys}");
        }
    }
}

#[test]
fn the_view_turns_with_a_target_that_goes_over_both_poles() {
    for kind in ["default", "follow", "chase", "lock_on"] {
        let mut game = Game::new(&config(&format!("type = '{kind}', up = 'target'"), ""));
        let mut last = Value::Null;
        for step in 0..300 {
            let turn = DQuat::from_rotation_x(-f64::from(step) * 0.1 * 5.0 / 20.0);
            place(&mut game, "hero", turn * DVec3::Y * 20.0, turn);
            let frame = game.step(0.1);
            assert!(position(&frame, 0).length() > 20.0, "{kind}");
            if step > 20 {
                let rate = turned(&last, &frame) / 0.1;
                assert!((rate / 14.32 - 1.0).abs() < 0.2, "{kind} turns at {rate}°/s in step {step}");
            }
            last = frame;
        }
    }
}

#[test]
fn a_camera_that_stands_in_the_world_only_levels_its_horizon() {
    let mut game = game("type = 'fixed', props = { position = [1, 2, 9], look_at = [1, 2, 0] }", "");
    game.call("set_up", json!({ "channel": 0, "up": [1, 0, 0] }));
    let frame = game.step(FRAME);
    assert_near(position(&frame, 0), [1.0, 2.0, 9.0], 1e-9);
    assert_near(forward(&frame, 0), DVec3::NEG_Z, 1e-9);
    assert_near(rotation(&frame, 0) * DVec3::Y, DVec3::X, 1e-9);
    game.call("set_up", json!({ "channel": 0 }));
    assert_near(rotation(&game.steps(FRAME, 120), 0) * DVec3::Y, DVec3::Y, 1e-9);
    assert!(game.refused("set_up", json!({ "channel": 0, "up": [0, 0, 0] })).contains("zeros"));
}

#[test]
fn a_walker_goes_round_a_planet_on_its_ground() {
    let mut game = Game::new(
        "manager = { primary_rig = 'r', target = 'hero', up.from = [0, 0, 0] }
         rigs.r.cameras.cam = {}
         world.targets.hero = { position = [0, 20, 0], mover = { type = 'walk', props = { speed = 5, gravity = 9 } } }
         world.colliders.planet.sphere = { center = [0, 0, 0], radius = 20 }",
    );
    game.call("set_input", json!({ "move": [0, 1] }));
    let mut lowest = f64::MAX;
    for _ in 0..15 {
        game.steps(FRAME, 60);
        let at = vector(&game.describe("world/hero")["position"]);
        assert!((at.length() - 20.0).abs() < 0.01, "{at}");
        lowest = lowest.min(at.y);
    }
    assert!(lowest < -19.0);
}

/// Puts a train where it is after so long on a curve at 30 m/s, with the hero on it.
fn ride(game: &mut Game, time: f64) -> (DVec3, DQuat) {
    let turn = DQuat::from_rotation_y(time * 30.0 / 200.0);
    let at = turn * DVec3::X * 200.0;
    place(game, "train", at, turn);
    place(game, "hero", at + turn * DVec3::new(1.0, 2.0, -4.0), turn);
    (at, turn)
}

#[test]
fn aboard_a_train_the_pose_is_constant_in_its_frame() {
    let mut game = Game::new(&config(
        "type = 'follow', props = { offset = [0, 2, 5], half_life = 0.5 }, aboard = 'train'",
        "",
    ));
    for step in 0..200 {
        let (at, turn) = ride(&mut game, f64::from(step) * FRAME);
        let frame = game.step(FRAME);
        assert_near(turn.inverse() * (position(&frame, 0) - at), [1.0, 4.0, 1.0], 1e-6);
        assert_near(turn.inverse() * forward(&frame, 0), DVec3::new(0.0, -2.0, -5.0).normalize(), 1e-6);
    }
}

#[test]
fn boarding_and_leaving_make_no_jump_in_place_or_speed() {
    let follow = "type = 'follow', props = { offset = [5, 2, 5], half_life = 0.5 }";
    for keys in [follow, "stages = [{ type = 'lookahead' }, { type = 'compose' }, { type = 'collide' }]"] {
        let (mut game, mut frames) = (Game::new(&config(keys, "")), Vec::new());
        for step in 0..900 {
            ride(&mut game, f64::from(step - 300) * FRAME);
            if let Some((_, target)) =
                [(300, Some("train")), (600, None)].iter().find(|(when, _)| *when == step)
            {
                game.call("set_aboard", json!({ "channel": 0, "target": target }));
            }
            frames.push(game.step(FRAME));
        }
        for three in frames[200..].windows(3) {
            let [first, second, third] = [0, 1, 2].map(|index| position(&three[index], 0));
            let (pull, turned) =
                ((first - 2.0 * second + third).length() / FRAME.powi(2), turned(&three[1], &three[2]));
            assert!(
                pull < 250.0 && turned < 2.5,
                "{keys}: {pull} m/s² and {turned}° at {}",
                three[2]["time"]
            );
        }
    }
}

#[test]
fn a_camera_that_is_fastened_to_a_carrier_starts_on_it_and_stays_when_it_goes() {
    for kind in ["fixed", "fly"] {
        let mut game = game(&format!("type = '{kind}', aboard = 'train', props.position = [0, 3, 5]"), "");
        put(&mut game, "train", [500.0, 0.0, 0.0]);
        assert_near(position(&game.step(FRAME), 0), [500.0, 3.0, 5.0], 1e-9);
        game.call("remove_target", json!({ "name": "train" }));
        assert_near(position(&game.steps(FRAME, 90), 0), [500.0, 3.0, 5.0], 1e-9);
    }
}

#[test]
fn a_first_up_turns_a_camera_alike_wherever_it_is() {
    for kind in ["default", "follow", "fly"] {
        let [near, far] = [0.0, 1000.0].map(|x| {
            let props = if kind == "fly" { format!("position = [{x}, 3, 5]") } else { String::new() };
            let mut game = Game::new(&config(&format!("type = '{kind}', props = {{ {props} }}"), ""));
            put(&mut game, "hero", [x, 0.0, 0.0]);
            game.step(FRAME);
            game.call("set_up", json!({ "channel": 0, "up": [0.1, 1, 0] }));
            position(&game.step(FRAME), 0) - DVec3::X * x
        });
        assert_near(far, near, 1e-6);
    }
}

#[test]
fn chase_and_ride_take_their_share_of_the_bank() {
    for kind in ["chase", "ride"] {
        let config = format!(
            "manager = {{ primary_rig = 'r', target = 'car' }}
             rigs.r.cameras.cam = {{ type = '{kind}', props.bank = 0.5 }}
             world.tracks.road = {{ points = [[0, 0, 0], [0, 0, -200]], bank = 30 }}
             world.targets.car.track = {{ name = 'road', along = 100 }}"
        );
        let frame = Project::new(&config).with_kit("camkit_ride").serve(&["--no-watch"]).step(0.0);
        let right = rotation(&frame, 0) * DVec3::X;
        assert!(right.y < 0.0 && (right.x.acos().to_degrees() - 15.0).abs() < 1e-6, "{kind}: {right}");
    }
}

#[test]
fn a_rotation_may_be_written_as_angles() {
    let mut game = game("", "world.targets.sign.rotation = { yaw = 90, pitch = 30 }");
    let turn: DQuat = serde_json::from_value(game.describe("world/sign")["rotation"].take()).unwrap();
    assert_near(turn * DVec3::NEG_Z, [-(0.75f64.sqrt()), 0.5, 0.0], 1e-9);
}
