//! The `two_shot` camera.

use super::*;
use camkit_api::glam::DVec2;
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use std::cell::RefCell;

const SCREENS: [[u32; 2]; 4] = [[1920, 1080], [960, 1080], [390, 844], [5120, 1440]];
/// Where the subjects belong by default.
const PLACES: [DVec2; 2] = [DVec2::new(-0.33, 0.25), DVec2::new(0.33, 0.25)];

/// A rigid shot of `a` at the origin and `b` 6 m along +X.
fn framing(props: &str) -> Game {
    serve(&format!(
        "manager = {{ primary_rig = 'rig', target = 'a' }}
        rigs.rig.cameras.main = {{ type = 'two_shot', lens.fov = 60, props = {{ \
            second = 'b', first_height = 0, second_height = 0, half_life = 0, {props} }} }}
        world.targets = {{ a = {{}}, b.position = [6, 0, 0] }}"
    ))
}

fn warp(game: &mut Game, [a, b]: [DVec3; 2], [width, height]: [u32; 2]) -> Value {
    game.call("set_screen", json!({ "width": width, "height": height }));
    game.call("warp_target", json!({ "name": "a", "position": a }));
    game.call("warp_target", json!({ "name": "b", "position": b }));
    game.step(DT)
}

/// Where a point is on the screen, from −1 to 1.
#[track_caller]
fn on_screen(frame: &Value, point: DVec3) -> DVec2 {
    let seen = rotation(frame, 0).inverse() * (point - position(frame, 0));
    let [fov, aspect] = ["fov", "aspect"].map(|key| frame["views"][0][key].as_f64().unwrap());
    assert!(seen.z < 0.0, "{point} is behind the eye");
    seen.truncate() / (DVec2::new(aspect, 1.0) * (fov / 2.0).to_radians().tan() * -seen.z)
}

#[track_caller]
fn assert_placed(frame: &Value, subjects: [DVec3; 2], places: [DVec2; 2]) {
    let found = subjects.map(|subject| on_screen(frame, subject));
    assert!(
        found[0].distance(places[0]).max(found[1].distance(places[1])) < 1e-7,
        "{found:?} for {places:?}"
    );
}

#[track_caller]
fn assert_in_view(frame: &Value, subjects: [DVec3; 2]) {
    for place in subjects.map(|subject| on_screen(frame, subject)) {
        assert!(place.abs().max_element() < 0.9 + 1e-9, "{place} for {subjects:?}");
    }
}

/// Degrees by which the screen's own level is off the world's.
fn tilt(frame: &Value) -> f64 {
    let [right, up] = [DVec3::X, DVec3::Y].map(|axis| (rotation(frame, 0) * axis).y);
    right.atan2(up).to_degrees().abs()
}

#[test]
fn in_profile_it_stands_where_the_lens_spans_the_pair() {
    let mut game = framing("angle = 90, first_x = -0.5, second_x = 0.5, first_y = 0, second_y = 0");
    for screen in SCREENS {
        // Three metres fill a quarter of the width.
        let depth = 3.0 / (0.5 * 30f64.to_radians().tan() * f64::from(screen[0]) / f64::from(screen[1]));
        let frame = warp(&mut game, [DVec3::ZERO, DVec3::X * 6.0], screen);
        assert_near(position(&frame, 0), [3.0, 0.0, depth], 1e-9);
        assert_near(forward(&frame, 0), DVec3::NEG_Z, 1e-9);
    }
}

#[test]
fn any_two_subjects_land_on_any_two_places_at_any_aspect() {
    let game = RefCell::new(framing("max_roll = 90, min_distance = 0.01"));
    let places = (0.1..0.9f64, 0.1..0.9f64, -0.6..0.6f64, -0.1..0.1f64, any::<bool>());
    let line = (-180.0..180.0, -15.0..15.0, 1.0..200.0f64);
    let cases = (places, line, 50.0..130.0, proptest::option::of(-10.0..10.0), 0..SCREENS.len());
    let config = Config { cases: 150, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRunner::deterministic().new_rng());
    let outcome = runner.run(&cases, |((left, right, y, dy, flip), (yaw, pitch, gap), angle, elevation, screen)| {
        let side = if flip { -1.0 } else { 1.0 };
        let places = [DVec2::new(-left * side, y), DVec2::new(right * side, y + dy)];
        let props = json!({ "first_x": places[0].x, "first_y": y, "second_x": places[1].x, "second_y": y + dy,
            "angle": angle, "elevation": elevation });
        let game = &mut *game.borrow_mut();
        game.call("set_props", json!({ "camera": "ch0/main", "props": props }));
        let first = DVec3::new(1e5, 3.0, -40.0);
        let subjects = [first, first + camkit_api::angle::rotation(yaw, pitch) * DVec3::NEG_Z * gap];
        assert_placed(&warp(game, subjects, SCREENS[screen]), subjects, places);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_horizon_is_level_when_the_subjects_differ_in_height() {
    let mut game = framing("");
    for (screen, rise) in SCREENS.into_iter().flat_map(|screen| [-0.3, 0.0, 0.3].map(|rise| (screen, rise))) {
        let subjects = [DVec3::ZERO, DVec3::new(-3.0, rise, 4.0)];
        let frame = warp(&mut game, subjects, screen);
        assert_placed(&frame, subjects, PLACES);
        assert!(tilt(&frame) < 1e-7, "{}° on {screen:?}", tilt(&frame));
    }
}

#[test]
fn the_angle_chooses_whose_shoulder_it_looks_over_from_one_side_of_the_line() {
    let [over_a, over_b] = [20, 160].map(|angle| position(&framing(&format!("angle = {angle}")).step(DT), 0));
    assert!(over_a.x < 0.0 && over_a.z > 0.0, "{over_a}");
    assert_near(over_b, [6.0 - over_a.x, over_a.y, over_a.z], 1e-9);
}

#[test]
fn an_elevation_pitches_it_down_by_that_much() {
    let frame = framing("angle = 90, elevation = 30").step(DT);
    assert_near(forward(&frame, 0), [0.0, -0.5, -0.75f64.sqrt()], 1e-9);
    assert_placed(&frame, [DVec3::ZERO, DVec3::X * 6.0], PLACES);
}

#[test]
fn subjects_that_coincide_or_are_stacked_stay_in_view_and_upright() {
    for props in ["", "angle = 90", "first_x = 0.33"] {
        let mut game = framing(props);
        for (screen, up) in
            SCREENS.into_iter().flat_map(|screen| [0.0, 1e-9, 3.0, -50.0].map(|up| (screen, up)))
        {
            let subjects = [DVec3::ZERO, DVec3::Y * up];
            let frame = warp(&mut game, subjects, screen);
            assert_in_view(&frame, subjects);
            assert!(tilt(&frame) < 10.0 + 1e-9 && position(&frame, 0).length() > 0.5, "{frame}");
        }
    }
}

#[test]
fn subjects_can_be_placed_one_above_the_other() {
    let frame = warp(
        &mut framing("angle = 90, first_x = 0, second_x = 0, first_y = -0.5, second_y = 0.5"),
        [DVec3::ZERO, DVec3::Y * 4.0],
        SCREENS[0],
    );
    assert_placed(&frame, [DVec3::ZERO, DVec3::Y * 4.0], [DVec2::NEG_Y * 0.5, DVec2::Y * 0.5]);
}

#[test]
fn a_subject_that_passes_over_or_through_the_other_swings_the_camera_round_with_no_jump() {
    for up in [0.0, 3.0] {
        let (mut game, path) = (framing(""), |step: i32| DVec3::new(f64::from(step) * -0.02, up, 0.0));
        let mut last = warp(&mut game, [DVec3::ZERO, path(-150)], SCREENS[0]);
        for step in -149..=200 {
            put(&mut game, "b", path(step));
            let frame = game.step(DT);
            assert_in_view(&frame, [DVec3::ZERO, path(step)]);
            let turned = rotation(&last, 0).angle_between(rotation(&frame, 0)).to_degrees();
            assert!(turned < 7.0 && position(&last, 0).distance(position(&frame, 0)) < 0.8, "step {step}");
            last = frame;
        }
        assert!(on_screen(&last, DVec3::ZERO).x < on_screen(&last, path(200)).x);
    }
}

#[test]
fn a_group_gives_its_first_two_members_and_the_view_holds_when_one_goes() {
    let mut game = serve(
        "manager = { primary_rig = 'rig', target = 'both' }
        rigs.rig.cameras.main.type = 'two_shot'
        world.targets = { a = {}, b.position = [2, 0, -3] }
        world.groups.both.members = ['a', 'b']",
    );
    let before = game.steps(DT, 2);
    assert_placed(&before, [DVec3::Y * 1.4, DVec3::new(2.0, 1.4, -3.0)], PLACES);
    game.call("remove_target", json!({ "name": "b" }));
    assert_eq!(game.steps(DT, 30)["views"], before["views"]);
}

#[test]
fn a_second_subject_that_never_existed_is_logged_and_the_first_is_still_framed() {
    let mut game = framing("");
    game.edit("second = 'b'", "second = 'nobody'");
    game.call("begin_load_stage", json!({}));
    game.call("load_stage_complete", json!({}));
    assert!(on_screen(&game.step(DT), DVec3::ZERO).distance(PLACES[0]) < 1e-9);
    assert!(game.log().contains("its second does not exist"));
}

#[test]
fn a_warp_of_both_subjects_takes_the_shot_along_with_its_lag() {
    let mut game = framing("");
    game.edit("half_life = 0", "half_life = 1");
    put(&mut game, "b", [6.0, 0.0, 1.0]);
    let before = game.step(0.5);
    let shift = DVec3::X * 1e7;
    for (name, place) in [("a", DVec3::ZERO), ("b", DVec3::new(6.0, 0.0, 1.0))] {
        game.call("warp_target", json!({ "name": name, "position": place + shift }));
    }
    assert_near(position(&game.step(0.0), 0), position(&before, 0) + shift, 1e-6);
}

/// A damped shot of `a` and `b`, or of a group of them. `c` stands further off.
fn with_a_stranger(camera: &str) -> Game {
    let mut game = serve(&format!(
        "manager = {{ primary_rig = 'rig', target = 'a' }}
        rigs.rig.cameras.main = {{ type = 'two_shot', props.half_life = 0.3, {camera} }}
        world.targets = {{ a = {{}}, b.position = [0, 0, 4], c.position = [10, 0, 4] }}
        world.groups.pair.members = ['a', 'b']"
    ));
    game.step(DT);
    game
}

#[test]
fn it_glides_to_a_new_second_subject() {
    let goal = position(&with_a_stranger("props.second = 'c'").step(DT), 0);
    let changes = [
        ("props.second = 'b'", "set_props", json!({ "camera": "ch0/main", "props": { "second": "c" } })),
        ("target = 'pair'", "set_group", json!({ "name": "pair", "members": ["a", "c"] })),
    ];
    for (camera, method, params) in changes {
        let mut game = with_a_stranger(camera);
        let mut eyes = vec![position(&game.step(DT), 0)];
        game.call(method, params);
        eyes.extend((0..300).map(|_| position(&game.step(DT), 0)));
        let longest = eyes.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f64::max);
        assert!(longest < 0.1 * eyes[0].distance(goal), "{method} moved it {longest} m in a step");
        assert_near(eyes[300], goal, 0.01);
    }
}

#[test]
fn it_glides_from_where_it_held_when_its_lost_second_is_replaced() {
    let goal = position(&with_a_stranger("props.second = 'c'").step(DT), 0);
    let mut game = with_a_stranger("props.second = 'b'");
    game.call("remove_target", json!({ "name": "b" }));
    let held = position(&game.steps(DT, 5), 0);
    game.call("set_props", json!({ "camera": "ch0/main", "props": { "second": "c" } }));
    assert_near(position(&game.step(DT), 0), held, 0.1 * held.distance(goal));
    assert_near(position(&game.steps(DT, 300), 0), goal, 0.01);
}

#[test]
fn without_its_second_it_holds_or_follows_as_it_is_told() {
    for (choice, moved) in [("hold", 0.0), ("follow", 20.0)] {
        let mut game = with_a_stranger(&format!("props.second = 'b', props.without_second = '{choice}'"));
        let before = position(&game.step(DT), 0);
        game.call("remove_target", json!({ "name": "b" }));
        put(&mut game, "a", [20.0, 0.0, 0.0]);
        assert_near(position(&game.steps(DT, 600), 0), before + DVec3::X * moved, 1e-3);
    }
}
