//! The built-in cameras and the `walk` mover, and the calls that list, pick and tune cameras.

mod dolly;
mod orbits;
mod pivots;
mod side;

use camkit::CameraType;
use camkit_api::angle;
use camkit_tests::*;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

const DT: f64 = 1.0 / 60.0;
const HERO: DVec3 = DVec3::new(10.0, 1.0, -20.0);

fn config(camera: &str, props: &str, hero: &str) -> String {
    format!(
        r#"
        manager = {{ primary_rig = "rig", target = "hero" }}
        rigs.rig.cameras.main = {{ type = "{camera}", props = {{ {props} }} }}
        world.targets.hero = {{ {hero} }}
        "#
    )
}

/// That camera, settled on a target at `HERO`.
fn watching(camera: &str, props: &str) -> Game {
    let mut game = Game::new(&config(camera, props, &format!("position = {HERO}")));
    game.step(DT);
    game
}

fn walking(camera: &str, props: &str) -> Game {
    let mut game =
        Game::new(&config(camera, "", &format!("mover = {{ type = 'walk', props = {{ {props} }} }}")));
    game.step(DT);
    game
}

/// The frame `seconds` after some input.
fn after(game: &mut Game, input: Value, seconds: f64) -> Value {
    game.call("set_input", input);
    game.steps(seconds / 10.0, 10)
}

fn set_props(game: &mut Game, props: Value) {
    game.call("set_props", json!({ "camera": "ch0/main", "props": props }));
}

fn move_to(game: &mut Game, position: DVec3, dt: f64) -> Value {
    game.call("set_target", json!({ "name": "hero", "position": position }));
    game.step(dt)
}

fn fov(frame: &Value) -> f64 {
    frame["views"][0]["fov"].as_f64().unwrap()
}

fn hero(game: &mut Game) -> (DVec3, DVec3) {
    let described = game.describe("world/hero");
    let rotation: DQuat = serde_json::from_value(described["rotation"].clone()).unwrap();
    (vector(&described["position"]), rotation * DVec3::NEG_Z)
}

#[track_caller]
fn assert_shot(frame: &Value, eye: DVec3, subject: DVec3) {
    assert_near(position(frame, 0), eye, 1e-9);
    assert_near(forward(frame, 0), (subject - eye).normalize(), 1e-9);
    assert!((rotation(frame, 0) * DVec3::X).y.abs() < 1e-9, "the horizon tilts");
}

#[test]
fn with_no_props_each_camera_has_its_own_shot_with_the_target_in_view() {
    let mut eyes: Vec<DVec3> = Vec::new();
    // A mix of nothing has no shot.
    for camera in CameraType::ALL.iter().filter(|camera| **camera != CameraType::Mix) {
        let frame = Game::new(&config(camera.name(), "", "")).step(DT);
        let (eye, half_height) = (position(&frame, 0), (fov(&frame).to_radians() / 2.0).tan());
        for point in [DVec3::ZERO, DVec3::Y * 1.8] {
            let seen = rotation(&frame, 0).inverse() * (point - eye);
            assert!(seen.x.abs().max(seen.y.abs()) < -seen.z * half_height, "{camera} misses {point}");
        }
        assert!(eyes.iter().all(|other| other.distance(eye) > 0.5), "{camera} repeats another shot");
        eyes.push(eye);
    }
}

#[test]
fn chase_is_behind_the_way_its_target_faces() {
    let mut game = watching("chase", "distance = 8, height = 3");
    assert_shot(&game.step(DT), HERO + DVec3::new(0.0, 3.0, 8.0), HERO);
    game.call("set_target", json!({ "name": "hero", "rotation": angle::rotation(-90.0, 30.0) }));
    assert_shot(&game.steps(1.0, 20), HERO + DVec3::new(-8.0, 3.0, 0.0), HERO);
}

#[test]
fn a_glance_from_chase_lasts_and_then_drifts_back() {
    let mut game = watching("chase", "distance = 8, height = 3, glance_time = 2");
    assert_shot(&after(&mut game, json!({ "look": [90, 0] }), 2.0), HERO + DVec3::new(-8.0, 3.0, 0.0), HERO);
    assert_shot(&game.step(20.0), HERO + DVec3::new(0.0, 3.0, 8.0), HERO);
}

#[test]
fn fixed_looks_at_its_point_or_else_its_target_or_else_ahead() {
    let eye = DVec3::new(0.0, 20.0, 20.0);
    assert_shot(
        &watching("fixed", "position = [0, 20, 20], look_at = [1, 2, 3]").step(DT),
        eye,
        [1., 2., 3.].into(),
    );
    assert_shot(&watching("fixed", "position = [0, 20, 20]").step(DT), eye, HERO);
    let alone =
        "level = { cores.main = {}, cameras.still = { type = 'fixed', props.position = [0, 20, 20] } }";
    assert_shot(&Game::new(alone).step(DT), eye, eye + DVec3::NEG_Z);
}

#[test]
fn follow_keeps_world_axes_and_looks_straight_at_the_target_while_it_lags() {
    let mut game = watching("follow", "offset = [1, 2, 5], half_life = 1");
    let there = HERO + DVec3::X * 6.0;
    game.call(
        "set_target",
        json!({ "name": "hero", "position": there, "rotation": angle::rotation(70.0, 0.0) }),
    );
    assert_shot(&game.step(1.0), there + DVec3::new(1.0 - 3.0 / LN_2, 2.0, 5.0), there);
}

#[test]
fn the_default_camera_orbits_and_zooms_within_limits() {
    let mut game = watching("default", "distance = 10, height = 0, elevation = 0, max_elevation = 45");
    assert_shot(&after(&mut game, json!({ "look": [90, 0] }), DT), HERO + DVec3::NEG_X * 10.0, HERO);
    let raised = DVec3::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0);
    assert_shot(&after(&mut game, json!({ "look": [0, -80] }), DT), HERO + raised * 10.0, HERO);
    assert_shot(&after(&mut game, json!({ "zoom": 2 }), 10.0), HERO + raised * 8.1, HERO);
    assert_shot(&after(&mut game, json!({ "zoom": 500 }), 10.0), HERO + raised * 3.0, HERO);
}

#[test]
fn an_elevation_edited_past_its_limit_and_back_leaves_no_trace() {
    let mut game = watching("default", "elevation = 20, max_elevation = 40");
    for (elevation, pitch) in [(70, -40.0), (20, -20.0)] {
        set_props(&mut game, json!({ "elevation": elevation }));
        assert!((angle::pitch_of(rotation(&game.step(DT), 0)) - pitch).abs() < 1e-9);
    }
}

#[test]
fn shooter_is_rigid_over_the_shoulder_and_magnifies_while_aiming() {
    let mut game =
        watching("shooter", "distance = 3, height = 2, shoulder = 1, aim_zoom = 2, max_pitch = 60");
    game.call("set_target", json!({ "name": "hero", "position": [0, 0, 0] }));
    let hip = game.step(DT);
    assert_shot(&hip, DVec3::new(1.0, 2.0, 3.0), DVec3::new(1.0, 2.0, 0.0));

    let aimed = after(&mut game, json!({ "buttons": ["aim"], "look": [0, 80] }), 10.0);
    let half_height = |frame| (fov(frame).to_radians() / 2.0).tan();
    assert!((half_height(&hip) / half_height(&aimed) - 2.0).abs() < 1e-9);
    assert!((angle::pitch_of(rotation(&aimed, 0)) - 60.0).abs() < 1e-9);
    assert_eq!(fov(&after(&mut game, json!({ "buttons": [] }), 10.0)), fov(&hip));
}

#[test]
fn classic_swings_behind_a_travelling_target_and_default_does_not() {
    // Towed sideways for one leash, the tangent of half the angle falls from 1 to 1/e.
    let swung = 2.0 * (-1f64).exp().atan().to_degrees() - 90.0;
    for (camera, props, yaw) in [("classic", "leash = 5", swung), ("default", "", 0.0)] {
        let mut game = watching(camera, props);
        game.call("set_target", json!({ "name": "hero", "position": HERO + DVec3::X * 5.0 }));
        assert!((angle::yaw_of(rotation(&game.step(1.0), 0)) - yaw).abs() < 1e-9, "{camera}");
    }
}

#[test]
fn side_watches_from_its_azimuth_and_leads_a_runner_without_turning() {
    let mut game = watching("side", "azimuth = 90, distance = 10, height = 0, lead = 0.5, half_life = 0");
    assert_shot(&game.step(DT), HERO + DVec3::X * 10.0, HERO);
    for (run, lead) in [(4.0, 2.0), (100.0, 3.0)] {
        game.call("set_target", json!({ "name": "hero", "position": HERO + DVec3::NEG_Z * run }));
        let ahead = HERO + DVec3::NEG_Z * (run + lead);
        assert_shot(&game.step(1.0), ahead + DVec3::X * 10.0, ahead);
    }
    let above = HERO + DVec3::new(0.0, 3.0, -100.0);
    assert_shot(
        &after(&mut game, json!({ "look_rate": [0, 200], "zoom": 1 }), 1.0),
        above + DVec3::X * 9.0,
        above,
    );
}

#[test]
fn a_warp_that_turns_a_runner_round_does_not_jerk_the_lead_of_side() {
    let mut game = watching("side", "");
    game.call("set_target", json!({ "name": "hero", "position": HERO + DVec3::X * 4.0 }));
    let before = game.step(1.0);
    game.call("warp_target", json!({ "name": "hero", "rotation": [0, 1, 0, 0] }));
    assert_near(position(&game.step(0.0), 0), position(&before, 0), 1e-12);
}

#[test]
fn fly_goes_where_it_is_steered_and_ignores_the_target() {
    let start = HERO + DVec3::Z * 5.0;
    let mut game = watching("fly", &format!("position = {start}, speed = 2, boost = 3"));
    game.call("warp_target", json!({ "name": "hero", "position": [500, 0, 0] }));
    assert_shot(&game.step(DT), start, HERO);
    after(&mut game, json!({ "look": [90, 0] }), DT);
    assert_near(position(&after(&mut game, json!({ "move": [0, 1] }), 1.0), 0), start + DVec3::X * 2.0, 1e-9);
    let boosted = after(&mut game, json!({ "move": [1, 0], "buttons": ["up", "boost"] }), 1.0);
    assert_near(position(&boosted, 0), start + DVec3::new(2.0, 6.0, 6.0), 1e-9);
}

#[test]
fn the_list_has_every_camera_with_its_kit_and_props() {
    let mut game = Project::new("").with_kit("camkit_ride").serve(&["--no-watch"]);
    let listed = game.call("list_cameras", json!({}));
    let listed = listed.as_array().unwrap();
    let names: Vec<_> = listed.iter().map(|camera| camera["name"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        [
            "default", "shooter", "classic", "side", "chase", "fly", "fixed", "follow", "dolly", "lock_on",
            "strategy", "mix", "ride"
        ]
    );
    for camera in listed {
        assert_eq!(camera["kit"], if camera["name"] == "ride" { json!("ride") } else { Value::Null });
        assert_ne!(camera["description"], "");
        assert!(camera["props"].as_object().unwrap().values().all(|prop| prop["help"] != ""), "{camera}");
    }
    let azimuth = &listed[3]["props"]["azimuth"];
    assert_eq!(
        [&azimuth["kind"], &azimuth["default"], &azimuth["unit"]],
        [&json!("float"), &json!(0.0), &json!("°")]
    );
}

#[test]
fn a_pick_cuts_to_any_type_and_its_release_cuts_back() {
    let blended = config("follow", "offset = [0, 1, 9]", "") + "blends = [{ seconds = 5 }]";
    let mut game = Game::new(&blended);
    game.step(DT);
    game.call("pick_camera", json!({ "type": "chase", "props": { "distance": 2, "height": 1 } }));
    let picked = game.step(DT);
    let view = &picked["views"][0];
    assert_eq!([&view["winner"], &view["camera"], &view["type"]], ["ch0/main", "ch0/pick", "chase"]);
    assert_shot(&picked, DVec3::new(0.0, 1.0, 2.0), DVec3::ZERO);

    game.call("pick_camera", json!({ "type": "fly" }));
    assert_shot(&game.step(DT), DVec3::new(0.0, 1.0, 2.0), DVec3::ZERO);
    game.call("pick_camera", json!({ "type": null }));
    assert_shot(&game.step(DT), DVec3::new(0.0, 1.0, 9.0), DVec3::ZERO);
}

#[test]
fn a_wrong_pick_is_refused_with_what_would_do() {
    let mut game = watching("default", "");
    let unknown = game.refused("pick_camera", json!({ "type": "chace" }));
    assert!(unknown.contains("Did you mean `chase`?") && unknown.contains("shooter, classic"), "{unknown}");
    let foreign = game.refused("pick_camera", json!({ "type": "chase", "props": { "track": "hill" } }));
    assert!(foreign.contains("unknown prop `track`"), "{foreign}");
}

#[test]
fn set_props_changes_what_is_given_and_keeps_the_rest_and_the_players_angles() {
    let mut game = watching("default", "distance = 10, height = 0, elevation = 0, half_life = 1");
    after(&mut game, json!({ "look": [90, 0] }), DT);
    game.call(
        "set_props",
        json!({ "camera": "ch0/main", "props": { "distance": 20 }, "lens": { "fov": 30 } }),
    );
    assert_shot(&game.step(0.0), HERO + DVec3::NEG_X * 10.0, HERO);
    let halfway = game.step(1.0);
    assert_shot(&halfway, HERO + DVec3::NEG_X * 15.0, HERO);
    assert_eq!(fov(&halfway), 30.0);

    set_props(&mut game, json!({ "distance": null }));
    let props = &game.describe("ch0/main")["props"];
    assert_eq!([props["distance"].as_f64(), props["half_life"].as_f64()], [Some(6.0), Some(1.0)]);
}

#[test]
fn set_props_is_refused_whole_when_any_part_is_wrong() {
    let mut game = watching("chase", "");
    for (props, lens, cause) in [
        (json!({ "height": 9, "distance": -1 }), json!({}), "props.distance: -1 is out of range"),
        (json!({ "hieght": 9 }), json!({}), "Did you mean `height`?"),
        (json!({ "height": "9" }), json!({}), "expected a number"),
        (json!({ "height": 9 }), json!({ "fov": 180 }), "lens.fov: 180 is out of range"),
    ] {
        let message =
            game.refused("set_props", json!({ "camera": "ch0/main", "props": props, "lens": lens }));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn every_kind_of_prop_reaches_a_kit() {
    let props = "on = 'perch', track = 'road', label = 'abc', doubled = true, \
                 nudges = [{ metres = 2 }, { side = 'far_right' }]";
    let world =
        "world.targets.perch.position = [100, 0, 0]\nworld.tracks.road.points = [[0, 0, 0], [7, 0, 0]]";
    let mut game =
        Project::new(&(config("perch", props, "") + world)).with_kit("sampler").serve(&["--no-watch"]);
    assert_near(position(&game.step(DT), 0), [116.0, 6.0, 14.0], 1e-9);
}

#[test]
fn every_camera_gives_a_pose_with_any_number_prop_at_either_extreme() {
    let mut game = watching("default", "");
    for camera in game.call("list_cameras", json!({})).as_array().unwrap() {
        for (name, prop) in
            camera["props"].as_object().unwrap().iter().filter(|(_, prop)| prop["kind"] == "float")
        {
            for value in [prop["min"].as_f64().unwrap_or(-1e12), prop["max"].as_f64().unwrap_or(1e12)] {
                game.call("pick_camera", json!({ "type": camera["name"], "props": { name: value } }));
                game.call("set_target", json!({ "name": "hero", "position": [value, 0, 0] }));
                let input =
                    json!({ "move": [1, 1], "look": [1e12, 1e12], "zoom": value, "buttons": ["aim"] });
                let frame = after(&mut game, input, 1e6);
                assert_eq!(frame["views"][0]["type"], camera["name"], "with {name} = {value}");
                assert!(position(&frame, 0).is_finite() && rotation(&frame, 0).is_normalized());
            }
        }
    }
}

#[test]
fn walk_goes_the_way_the_view_faces_and_turns_to_it() {
    let mut game = walking("default", "speed = 2, sprint = 3");
    after(&mut game, json!({ "look": [90, 0] }), DT);
    after(&mut game, json!({ "move": [0, 1] }), 1.0);
    let (place, facing) = hero(&mut game);
    assert_near(place, [2.0, 0.0, 0.0], 1e-9);
    assert_near(facing, DVec3::X, 1e-9);

    after(&mut game, json!({ "move": [1, 1], "buttons": ["sprint"] }), 1.0);
    assert_near(hero(&mut game).0, place + DVec3::new(6.0, 0.0, 6.0) * FRAC_1_SQRT_2, 1e-9);
}

#[test]
fn walk_can_keep_to_world_axes_and_can_strafe() {
    for (props, way, facing) in
        [("relative_to = 'world'", DVec3::X, DVec3::X), ("face = 'forward'", DVec3::Z, DVec3::X)]
    {
        let mut game = walking("shooter", props);
        after(&mut game, json!({ "look": [90, 0] }), DT);
        after(&mut game, json!({ "move": [1, 0] }), 1.0);
        assert_near(hero(&mut game).0, way * 4.0, 1e-9);
        assert_near(hero(&mut game).1, facing, 1e-9);
    }
}

#[test]
fn a_lagging_follow_camera_does_not_steer_the_walker() {
    let mut game = walking("follow", "");
    after(&mut game, json!({ "move": [1, 0] }), 2.0);
    assert_near(hero(&mut game).0, [8.0, 0.0, 0.0], 1e-9);
}

#[test]
fn walk_sets_off_the_way_it_faces_before_there_is_a_view() {
    let hero_keys = format!("rotation = {}, mover.type = 'walk'", angle::rotation(-90.0, 0.0));
    let mut game = Game::new(&config("chase", "", &hero_keys));
    after(&mut game, json!({ "move": [0, 1] }), 1.0);
    assert_near(hero(&mut game).0, [4.0, 0.0, 0.0], 1e-9);
}
