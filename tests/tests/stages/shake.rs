//! `noise`, `impulse` and reduced motion.

use crate::set::*;
use camkit_api::angle;

fn shaken(frame: &Value) -> DVec3 {
    eye(frame) - vector(&frame["views"][0]["stable_position"])
}

fn noisy(props: &str) -> Game {
    film(BEHIND, &stage("noise", props), "")
}

#[test]
fn noise_is_the_same_for_a_seed_at_any_frame_rate_and_leaves_the_stable_pose_alone() {
    let [slow, fast, other] = [(7, 30), (7, 144), (8, 30)]
        .map(|(seed, hertz)| noisy(&format!("seed = {seed}")).steps(1.0 / f64::from(hertz), hertz * 3));
    assert_near(eye(&slow), eye(&fast), 1e-12);
    assert!(angle::between(rotation(&slow, 0), rotation(&fast, 0)) < 1e-9);
    assert!(angle::between(rotation(&slow, 0), rotation(&other, 0)) > 0.01);
    assert_near(vector(&slow["views"][0]["stable_position"]), [0.0, 0.0, 10.0], 0.0);
    assert_eq!(slow["views"][0]["stable_rotation"], film(BEHIND, "", "").step(DT)["views"][0]["rotation"]);
}

#[test]
fn a_layer_of_noise_is_smooth_centred_and_within_its_size() {
    let mut game = noisy("amplitude = 2, layers = [{ frequency = 5, shift = [0.5, 0, 0] }]");
    let path: Vec<_> = (0..2000).map(|_| shaken(&game.step(0.02))).collect();
    assert!(path.iter().all(|shift| shift.x.abs() <= 1.0 && shift.y == 0.0 && shift.z == 0.0));
    assert!(path.iter().any(|shift| shift.x > 0.6) && path.iter().any(|shift| shift.x < -0.6));
    assert_close(path.iter().sum::<DVec3>().x / 2000.0, 0.0, 0.15);
    // A spline whose knots are within ±1 has a second difference of at most 4 a knot squared.
    assert!(path.windows(3).all(|three| (three[0] - three[1] * 2.0 + three[2]).length() <= 4.0 * 0.1 * 0.1));
}

#[test]
fn each_preset_has_a_shake_of_its_own() {
    let types = noisy("").call("list_types", json!({}));
    let noise = types.as_array().unwrap().iter().find(|listed| listed["name"] == "noise").unwrap();
    let mut seen = vec![DQuat::IDENTITY];
    for preset in noise["props"]["preset"]["choices"].as_array().unwrap() {
        let turn = rotation(&noisy(&format!("preset = {preset}")).step(1.0), 0);
        assert!(seen.iter().all(|other| (1e-3..5.0).contains(&angle::between(*other, turn))), "{preset}");
        seen.push(turn);
    }
}

#[test]
fn a_change_to_the_pace_or_size_of_noise_is_no_jump() {
    let mut game = noisy("preset = 'quake', frequency = 1, amplitude = 1");
    let before = game.steps(DT, 500);
    let after = game.edit("frequency = 1, amplitude = 1", "frequency = 3, amplitude = 0");
    assert_near(eye(&after), eye(&before), 1e-12);
    assert_near(shaken(&game.step(10.0)), DVec3::ZERO, 1e-12);
}

/// One push of a metre, which builds for 0.2 s, holds for 0.3 s and dies in 1 s.
fn struck(props: &str, impulse: Value) -> Game {
    let envelope = "shift = 1, frequency = 0, attack = 0.2, sustain = 0.3, decay = 1";
    let mut game = film(BEHIND, &stage("impulse", &format!("{envelope}, {props}")), "");
    game.call("add_impulse", impulse);
    game
}

#[test]
fn an_impulse_is_not_felt_beyond_a_radius_that_is_less_than_the_inner_one() {
    for (metres, size) in [(4.0, 1.0), (6.0, 0.0)] {
        let mut game = struck("radius = 5", json!({ "position": [0.0, 0.0, 10.0 - metres] }));
        assert_near(shaken(&game.step(0.3)), [0.0, -size, 0.0], 1e-9);
    }
}

#[test]
fn an_impulse_builds_holds_and_dies_away() {
    let mut game = struck("", json!({ "direction": [3, 0, 0], "strength": 2 }));
    for (dt, size) in [(0.0, 0.0), (0.1, 1.0), (0.1, 2.0), (0.3, 2.0), (0.5, 1.0), (0.5, 0.0), (5.0, 0.0)] {
        assert_near(shaken(&game.step(dt)), [size, 0.0, 0.0], 1e-9);
    }
}

#[test]
fn an_impulse_arrives_later_and_weaker_from_further_away() {
    let reach = "speed = 50, inner_radius = 20, radius = 180";
    let mut game = struck(reach, json!({ "position": [100, 0, 10] }));
    assert_near(shaken(&game.step(2.0)), DVec3::ZERO, 1e-12);
    assert_near(shaken(&game.step(0.3)), [0.0, -0.5, 0.0], 1e-9);
    let mut game = struck(reach, json!({ "position": [180, 0, 10] }));
    assert_near(shaken(&game.step(3.9)), DVec3::ZERO, 1e-12);
}

#[test]
fn impulses_add_up_to_a_limit_and_match_by_tag() {
    let mut game = struck("tags = ['blast'], max_strength = 2.5", json!({ "tag": "step" }));
    for size in [0.0f64, 1.0, 2.0, 2.5] {
        game.step(5.0);
        (0..size.ceil() as u32).for_each(|_| drop(game.call("add_impulse", json!({ "tag": "blast" }))));
        game.call("add_impulse", json!({ "tag": "step" }));
        assert_close(shaken(&game.step(0.3)).y, -size, 1e-9);
    }
}

#[test]
fn a_bad_impulse_or_amount_is_refused() {
    let mut game = noisy("");
    assert!(game.refused("add_impulse", json!({ "direction": [0, 0, 0] })).contains("direction"));
    assert!(game.refused("add_impulse", json!({ "strength": -1 })).contains("strength"));
    assert!(game.refused("add_impulse", json!({ "strenght": 1 })).contains("strength"));
    assert!(game.refused("add_impulse", json!({ "channel": 4 })).contains("channel"));
    assert!(game.refused("set_reduced_motion", json!({ "amount": 1.5 })).contains("amount"));
}

const THREE_PLAYERS: &str = "
[manager]
enable_instanced_channels = true
primary_rig = 'rig'
channels = [{ target = 'hero' }, { target = 'hero', reduced_motion = 0.75 }, { target = 'hero', reduced_motion = 1 }]

[rigs.rig.cameras.main]
type = 'follow'
props = { offset = [0, 0, 10] }
lens = { roll = 20 }
stages = [{ type = 'impulse', props = { shift = 1, turn = 0, frequency = 0, sustain = 9 } }]

[world.targets.hero]
";

#[test]
fn each_channel_scales_shake_and_roll_by_its_own_setting() {
    let mut game = Game::new(THREE_PLAYERS);
    game.call("add_impulse", json!({}));
    let assert_kept = |frame: Value, shares: [f64; 3]| {
        for (view, share) in shares.into_iter().enumerate() {
            assert_near(position(&frame, view), [0.0, -share, 10.0], 1e-9);
            assert_close(angle::between(rotation(&frame, view), DQuat::IDENTITY), 20.0 * share, 1e-9);
        }
    };
    assert_kept(game.step(1.0), [1.0, 0.25, 0.0]);
    game.call("set_reduced_motion", json!({ "channel": 0, "amount": 0.5 }));
    assert_kept(game.step(0.0), [0.5, 0.25, 0.0]);
    assert_kept(game.edit("0.75", "0"), [0.5, 1.0, 0.0]);
}

#[test]
fn an_impulse_for_one_channel_shakes_no_other() {
    let mut game = Game::new(THREE_PLAYERS);
    game.call("add_impulse", json!({ "channel": 1 }));
    let frame = game.step(1.0);
    assert_eq!([0, 1].map(|view| position(&frame, view).y), [0.0, -0.25]);
}

#[test]
fn a_shared_camera_feels_the_other_channels_impulses_if_it_is_set_to() {
    for every_channel in [false, true] {
        let mut game = Game::new(&format!(
            "manager = {{ enable_instanced_channels = true, primary_rig = 'r', channels = [{{}}, {{}}] }}
            rigs.r.cameras.own.type = 'fixed'
            [level.cameras.shared]
            type = 'fixed'
            priority = 1
            scope = 'true_unique'
            all_channels_share = true
            stages = [{}]",
            stage("impulse", &format!("every_channel = {every_channel}"))
        ));
        let still = eye(&game.step(DT));
        game.call("add_impulse", json!({ "channel": 1 }));
        assert_eq!(eye(&game.steps(DT, 3)) != still, every_channel);
    }
}
