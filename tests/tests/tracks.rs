//! Tracks, track positions and triggers, and the ride kit's camera and sled.

use camkit_tests::*;
use std::f64::consts::{LN_2, TAU};

const DT: f64 = 1.0 / 60.0;
const STRAIGHT: &str = "points = [[0, 0, 0], [0, 0, -200]]";
/// It drops 3 m in every 5.
const SLOPE: &str = "points = [[0, 0, 0], [0, -600, -800]]";
const RADIUS: f64 = 20.0;
const LAP: f64 = TAU * RADIUS;
const RIDE: &str = "rigs.rig.cameras.ride = { type = 'ride', props = { behind = 5, height = 2, look_ahead = 10, half_life = 0.1 } }";

/// A point that many metres round a circle, which starts at +X and turns left.
fn on_circle(along: f64, radius: f64) -> DVec3 {
    DVec3::new((along / RADIUS).cos(), 0.0, -(along / RADIUS).sin()) * radius
}

fn circle() -> String {
    let points: Vec<_> = (0..=64).map(|index| on_circle(LAP * f64::from(index) / 64.0, RADIUS)).collect();
    format!("closed = true, points = {}", json!(points))
}

/// `hero` is 10 m along `road`, under the `ride` camera.
fn on(track: &str, more: &str) -> Game {
    let config = format!(
        "manager = {{ primary_rig = 'rig', target = 'hero' }}
        {RIDE}
        world.tracks.road = {{ {track} }}
        world.targets.hero.track = {{ name = 'road', along = 10 }}
        {more}"
    );
    Project::new(&config).with_kit("camkit_ride").serve(&["--no-watch"])
}

fn sled(track: &str, props: &str) -> Game {
    on(track, &format!("world.targets.hero.mover = {{ type = 'sled', props = {{ {props} }} }}"))
}

fn put(game: &mut Game, name: &str, [along, across, above]: [f64; 3]) {
    let place = json!({ "name": name, "track": "road", "along": along, "across": across, "above": above });
    game.call("set_track_position", place);
}

fn ride_to(game: &mut Game, along: f64) -> Value {
    put(game, "hero", [along, 0.0, 0.0]);
    game.step(DT)
}

fn warp_to(game: &mut Game, along: f64) {
    game.call("warp_target", json!({ "name": "hero", "track": "road", "along": along }));
}

fn place(game: &mut Game) -> DVec3 {
    vector(&game.describe("world/hero")["position"])
}

/// The hero's metres along, across and above.
fn metres(game: &mut Game) -> DVec3 {
    let track = &game.describe("world/hero")["track"];
    ["along", "across", "above"].map(|key| track[key].as_f64().unwrap()).into()
}

/// A frame's trigger events, like `hero entered gate`.
fn crossings(frame: &Value) -> Vec<String> {
    let describe = |event: &Value| {
        let way = event["event"].as_str()?.strip_prefix("trigger_")?;
        Some(format!("{} {way} {}", event["target"].as_str()?, event["trigger"].as_str()?))
    };
    frame["events"].as_array().unwrap().iter().filter_map(describe).collect()
}

const GATE: &str = "world.triggers.gate = { track = 'road', along = [20.5, 20.6] }";
const THROUGH_GATE: [&str; 2] = ["hero entered gate", "hero exited gate"];

#[test]
fn a_track_position_is_metres_along_right_of_and_off_the_surface() {
    let (sin, cos) = 30f64.to_radians().sin_cos();
    for (track, along, expected) in [
        (STRAIGHT, 50.0, [2.0, 1.0, -50.0]),
        (STRAIGHT, -7.0, [2.0, 1.0, 7.0]),
        (STRAIGHT, 230.0, [2.0, 1.0, -230.0]),
        (SLOPE, 50.0, [2.0, -30.0 + 0.8, -40.0 - 0.6]),
        ("points = [[0, 0, 0], [0, 0, 1], [0, 0, 90]]", 50.0, [-2.0, 1.0, 50.0]),
        ("points = [[0, 0, 0], [0, 0, -200]], bank = 30", 50.0, [2.0 * cos + sin, cos - 2.0 * sin, -50.0]),
    ] {
        let mut game = on(track, "");
        put(&mut game, "hero", [along, 2.0, 1.0]);
        assert_near(place(&mut game), expected, 1e-9);
    }
}

#[test]
fn a_track_is_upright_after_it_doubles_back_or_starts_with_a_drop() {
    for points in
        ["[[0, 0, 0], [0, 0, -50], [0, 0, 0]]", "[[0, 60, 0], [0, 30, 0], [0, 0, 0], [0, 0, 30], [0, 0, 60]]"]
    {
        let mut game = on(&format!("points = {points}"), "");
        put(&mut game, "hero", [150.0, 0.0, 1.0]);
        assert!((place(&mut game).y - 1.0).abs() < 1e-9, "{points}");
    }
}

#[test]
fn a_degenerate_track_still_gives_finite_poses() {
    for track in [
        "points = [[0, 0, 0], [0, 0.001, 0]]",
        "points = [[0, 0, 0], [0, 0, -5], [0, 0, -9]], closed = true",
        "points = [[0, 0, 0], [9e11, 0, 0], [9e11, 0, 0.0002]]",
        "points = [[0, 0, 0], [0, -1, 0], [0, 0, 0], [0, -1, 0]], width = 1e-300, bank = 1e12",
    ] {
        let mut game = on(track, "");
        for along in [0.0, 1.0, 9.5e11] {
            let frame = ride_to(&mut game, along);
            assert!(events(&frame, "kit_fault").is_empty() && place(&mut game).is_finite(), "{track}");
            game.call("warp_target", json!({ "name": "hero", "position": [along, 1, 1] }));
            assert!(metres(&mut game).is_finite(), "{track}");
        }
    }
}

#[test]
fn a_target_moved_in_the_world_gets_its_track_position_by_projection() {
    let mut game = on(&circle(), "");
    game.call("set_target", json!({ "name": "hero", "position": on_circle(40.0, RADIUS + 3.0) + DVec3::Y }));
    game.step(DT);
    assert_near(metres(&mut game), [40.0, 3.0, 1.0], 0.01);
}

#[test]
fn a_move_keeps_to_its_stretch_and_a_warp_finds_the_nearest() {
    let back: Vec<_> = (0..100).rev().map(|index| [6, 0, -10 * index]).collect();
    let points =
        [&[[0, 0, 10], [0, 0, -990], [0, 0, -1000], [3, 0, -1003], [6, 0, -1000]], &back[..]].concat();
    let mut game = on(&format!("points = {}", json!(points)), "");
    game.call("set_target", json!({ "name": "hero", "position": [5, 0, -6] }));
    game.step(DT);
    assert_near(metres(&mut game), [16.0, 5.0, 0.0], 1e-6);
    game.call("warp_target", json!({ "name": "hero", "position": [5, 0, -6] }));
    assert!(metres(&mut game).x > 2000.0);
    for along in [100, 115, 130] {
        game.call("warp_target", json!({ "name": "hero", "position": [1, 0, 10 - along] }));
        assert_near(metres(&mut game), [f64::from(along), 1.0, 0.0], 1e-6);
    }
}

#[test]
fn a_closed_track_wraps_and_counts_laps_both_ways() {
    let mut game = on(&circle(), "");
    for (along, lap) in [(60.0, 0), (120.0, 0), (LAP + 5.0, 1), (-3.0, 0)] {
        ride_to(&mut game, along);
        assert_near(place(&mut game), on_circle(along, RADIUS), 0.01);
        assert_near(metres(&mut game), [along.rem_euclid(LAP), 0.0, 0.0], 0.01);
        assert_eq!(game.describe("world/hero")["lap"], lap);
    }
}

#[test]
fn a_thin_lap_line_fires_once_for_each_rider_and_lap() {
    let mut game = on(&circle(), "world.triggers.line = { track = 'road', along = [-0.05, 0.05] }");
    let mut seen = Vec::new();
    // At 60 m/s and 30 Hz, for three laps and a bit.
    for step in 0..200 {
        put(&mut game, "hero", [10.0 + 2.0 * f64::from(step), 0.0, 0.0]);
        put(&mut game, "rival", [1.0 + 2.0 * f64::from(step), 2.0, 0.0]);
        seen.extend(crossings(&game.step(1.0 / 30.0)));
    }
    assert_eq!(
        seen,
        ["hero entered line", "hero exited line", "rival entered line", "rival exited line"].repeat(3)
    );
}

#[test]
fn a_thin_trigger_fires_in_the_very_first_step_and_when_crossed_backward() {
    let mut game = on(STRAIGHT, GATE);
    assert_eq!(crossings(&ride_to(&mut game, 22.0)), THROUGH_GATE);
    assert_eq!(crossings(&ride_to(&mut game, 20.0)), THROUGH_GATE);
}

#[test]
fn a_warp_over_a_trigger_fires_nothing_but_the_move_after_it_does() {
    let mut game = on(STRAIGHT, GATE);
    game.step(DT);
    warp_to(&mut game, 30.0);
    assert!(crossings(&ride_to(&mut game, 32.0)).is_empty());
    warp_to(&mut game, 20.0);
    assert_eq!(crossings(&ride_to(&mut game, 22.0)), THROUGH_GATE);
}

#[test]
fn a_warp_into_a_trigger_enters_it_and_one_out_exits() {
    let mut game = on(STRAIGHT, GATE);
    for (along, expected) in [20.55, 90.0].into_iter().zip(THROUGH_GATE) {
        warp_to(&mut game, along);
        assert_eq!(crossings(&game.steps(DT, 3)), [expected]);
    }
}

#[test]
fn triggers_fire_in_the_order_met_and_only_within_their_sides() {
    let others = "world.triggers.right = { track = 'road', along = [15, 16], across = [1, 4] }
        world.triggers.air = { track = 'road', above = [2, 9] }
        world.triggers.long = { track = 'road', along = [12, 99] }";
    let mut game = on(STRAIGHT, &format!("{GATE}\n{others}"));
    assert_eq!(crossings(&ride_to(&mut game, 30.0)), ["hero entered long", THROUGH_GATE[0], THROUGH_GATE[1]]);
    put(&mut game, "hero", [40.0, 0.0, 3.0]);
    assert_eq!(crossings(&game.step(DT)), ["hero entered air"]);
}

#[test]
fn ride_is_behind_and_above_on_the_centreline_even_before_the_start() {
    for along in [50.0, 0.0] {
        let mut game = on(SLOPE, "");
        put(&mut game, "hero", [along, 3.0, 1.0]);
        let (frame, way) = (game.step(DT), DVec3::new(0.0, -0.6, -0.8));
        assert_near(position(&frame, 0), way * (along - 5.0) + DVec3::Y * 2.0, 1e-9);
        assert_near(forward(&frame, 0), (way * 15.0 - DVec3::Y * 2.0).normalize(), 1e-9);
        assert_eq!(frame["views"][0]["fov"], 52.0);
    }
}

#[test]
fn ride_keeps_its_lag_on_the_centreline_over_the_lap_line() {
    let mut game = on(&circle(), "");
    for step in 0..300 {
        let time = f64::from(step) * DT;
        let lag = 30.0 * 0.1 / LN_2 * (1.0 - (-time / 0.1).exp2());
        let eye = position(&ride_to(&mut game, 10.0 + 30.0 * time), 0);
        assert_near(eye, on_circle(10.0 + 30.0 * time - lag - 5.0, RADIUS) + DVec3::Y * 2.0, 0.01);
    }
}

#[test]
fn ride_follows_its_own_rider_or_else_the_first() {
    let others = "world.targets.second.track = { name = 'road', along = 70 }\nworld.targets.walker = {}";
    for (target, z) in [(json!("second"), -65.0), (json!("walker"), -5.0), (Value::Null, -5.0)] {
        let mut game = on(STRAIGHT, others);
        game.call("set_channel_target", json!({ "target": target }));
        assert_near(position(&game.step(DT), 0), [0.0, 2.0, z], 1e-9);
    }
}

#[test]
fn ride_glides_the_short_way_to_a_rider_who_is_laps_apart() {
    let mut game = on(&circle(), "world.targets.rival.track = { name = 'road', along = 18 }");
    for quarter in 0..=12 {
        ride_to(&mut game, 10.0 + LAP * f64::from(quarter) / 4.0);
    }
    game.step(60.0);
    game.call("set_channel_target", json!({ "target": "rival" }));
    assert_near(position(&game.step(0.1), 0), on_circle(14.0 - 5.0, RADIUS) + DVec3::Y * 2.0, 0.01);
}

#[test]
fn the_sled_covers_the_distance_that_physics_gives_at_any_frame_rate() {
    // With a pull g and drag c alone, it covers ln cosh(t·√(g·c)) / c.
    let covered = (4.0 * f64::sqrt(15.7 * 0.6 * 0.004)).cosh().ln() / 0.004;
    for hertz in [1, 30, 60, 144] {
        let mut game = sled(SLOPE, "friction = 0");
        game.steps(1.0 / f64::from(hertz), 4 * hertz);
        assert_near(metres(&mut game), [10.0 + covered, 0.0, 0.5], 1e-6);
    }
}

#[test]
fn the_sled_steers_up_to_the_edge() {
    let mut game = sled(&format!("{SLOPE}, width = 10"), "");
    game.call("set_input", json!({ "move": [-1, 0] }));
    for across in [-3.5, -4.5] {
        game.steps(DT, 60);
        assert!((metres(&mut game).y - across).abs() < 1e-9);
    }
}

#[test]
fn the_sled_pushes_off_brakes_to_a_halt_and_stops_at_the_end() {
    let mut game = sled(STRAIGHT, "drag = 0, friction = 0, push = 2, brake = 4");
    for (forward, seconds, along) in [(0, 1, 10.0), (1, 4, 26.0), (-1, 9, 34.0), (1, 60, 200.0)] {
        game.call("set_input", json!({ "move": [0, forward] }));
        game.steps(DT, 60 * seconds);
        assert_near(metres(&mut game), [along, 0.0, 0.5], 1e-3);
    }
}

#[test]
fn an_edited_track_carries_its_rider_and_camera_without_costing_a_step() {
    let [mut edited, mut plain] = [(); 2].map(|()| on(STRAIGHT, GATE));
    for game in [&mut edited, &mut plain] {
        game.step(DT);
        ride_to(game, 19.0);
        put(game, "hero", [22.0, 0.0, 0.0]);
    }
    edited.edit(STRAIGHT, "points = [[7, 0, 0], [7, 0, -300]]");
    let frame = edited.step(DT);
    assert_near(place(&mut edited), [7.0, 0.0, -22.0], 1e-9);
    assert_near(position(&frame, 0), position(&plain.step(DT), 0) + DVec3::X * 7.0, 1e-9);
    assert_eq!(crossings(&frame), THROUGH_GATE);
}

#[test]
fn an_edited_track_leaves_a_target_that_the_game_places_in_the_world_where_it_is() {
    let mut game = on(STRAIGHT, "");
    game.call("set_target", json!({ "name": "hero", "position": [1, 0, -30] }));
    game.step(DT);
    game.edit(STRAIGHT, "points = [[7, 0, 0], [7, 0, -300]]");
    assert_near(place(&mut game), [1.0, 0.0, -30.0], 1e-9);
    assert_near(metres(&mut game), [30.0, -6.0, 0.0], 1e-9);
}

#[test]
fn an_edited_target_takes_just_the_value_that_changed() {
    let mut game = on(STRAIGHT, "");
    ride_to(&mut game, 80.0);
    game.edit("along = 10", "along = 10, across = 2");
    assert_near(metres(&mut game), [80.0, 2.0, 0.0], 1e-9);
    game.edit("along = 10", "along = 12");
    assert_near(metres(&mut game), [12.0, 2.0, 0.0], 1e-9);
    game.edit("track = { name = 'road', along = 12, across = 2 }", "position = [5, 5, 5]");
    assert_near(place(&mut game), [5.0, 5.0, 5.0], 1e-9);
    assert_eq!(game.describe("world/hero")["track"], Value::Null);
}

#[test]
fn an_edit_to_the_sleds_props_keeps_its_place_and_speed() {
    let mut game = sled(SLOPE, "drag = 0, friction = 0, gravity = 10");
    game.steps(DT, 120);
    game.edit("gravity = 10", "gravity = 0");
    game.steps(DT, 60);
    assert_near(metres(&mut game), [10.0 + 12.0 + 12.0, 0.0, 0.5], 1e-9);
}

#[test]
fn a_rider_whose_track_is_deleted_stays_put_and_leaves_its_triggers() {
    let spur = "world.tracks.spur.points = [[0, 0, 0], [9, 0, 0]]\nworld.triggers.all.track = 'spur'";
    let mut game = on(STRAIGHT, spur);
    game.call("warp_target", json!({ "name": "hero", "track": "spur", "along": 4 }));
    assert_eq!(crossings(&game.step(DT)), ["hero entered all"]);
    assert_eq!(crossings(&game.edit(spur, "")), ["hero exited all"]);
    assert_near(place(&mut game), [4.0, 0.0, 0.0], 1e-9);
    assert!(
        game.refused("set_track_position", json!({ "name": "hero", "track": "spur" }))
            .contains("Known: road")
    );
}
