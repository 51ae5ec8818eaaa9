//! What `confine` holds stays held as it is drawn: through later stages, shake, blends and reduced motion.

use crate::set::*;

const FLAT: &str =
    "type = 'side'\nprops = { height = 0, half_life = 0, lead = 0 }\nlens.ortho_half_height = 5";
const ROOM: &str = "regions = [{ size = [40, 20, 0] }]";
const BLEND: &str = "[[blends]]\nseconds = 1\nshape = 'spherical'\n";

/// The metres by which a corner of the picture, on the plane z = 0, is outside all of these rooms.
fn leak(frame: &Value, rooms: &[[[f64; 2]; 2]]) -> f64 {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|corner| {
        let [near, far] = [0.0, 1.0].map(|depth| {
            eye(frame) + rotation(frame, 0) * (DVec2::from(corner) * half_size(frame, depth)).extend(-depth)
        });
        let seen = near.lerp(far, near.z / (near.z - far.z)).truncate();
        let outside = |[low, high]: &[[f64; 2]; 2]| seen.distance(seen.clamp((*low).into(), (*high).into()));
        rooms.iter().map(outside).fold(f64::INFINITY, f64::min)
    });
    corners.into_iter().fold(0.0, f64::max)
}

#[track_caller]
fn assert_inside<'a>(frames: impl IntoIterator<Item = &'a Value>, rooms: &[[[f64; 2]; 2]]) {
    assert_close(frames.into_iter().map(|frame| leak(frame, rooms)).fold(0.0, f64::max), 0.0, 1e-6);
}

fn spread(frames: &[Value], axis: usize) -> f64 {
    let places = || frames.iter().map(|frame| eye(frame)[axis]);
    places().fold(f64::MIN, f64::max) - places().fold(f64::MAX, f64::min)
}

#[test]
fn shake_stays_inside_and_goes_on_where_it_has_room() {
    let noise = stage("noise", "layers = [{ frequency = 5, shift = [0.8, 0.8, 0.8], turn = [2, 2, 4] }]");
    for camera in [FLAT, "type = 'side'\nprops.height = 0"] {
        let mut game = film(camera, &(stage("confine", ROOM) + &noise), "position = [19, 0, 0]");
        let frames = watch(&mut game, 3.0);
        assert_inside(&frames, &[[[-20.0, -10.0], [20.0, 10.0]]]);
        assert!(spread(&frames, 1) > 0.8);
    }
    let corridor = stage("confine", "regions = [{ size = [400, 10, 0] }]");
    let frames = watch(&mut film(FLAT, &(corridor + &noise), ""), 3.0);
    assert_inside(&frames, &[[[-200.0, -5.0], [200.0, 5.0]]]);
    assert!(spread(&frames, 0) > 0.8);
}

#[test]
fn a_box_holds_the_eye_through_shake_and_a_blend_that_would_circle_out_of_it() {
    let stages = stage("confine", "box = { size = [20, 20, 4] }")
        + &stage("noise", "layers = [{ frequency = 5, shift = [1, 1, 1] }]");
    let at = |x| format!("type = 'fixed'\nprops.position = [{x}, 1, 2]");
    let mut game = film(&at(-9), &stages, &(other(&at(9), &stages) + BLEND));
    rank(&mut game, "other", 1);
    for frame in watch(&mut game, 1.5) {
        assert!(eye(&frame).abs().cmple(DVec3::new(10.0, 10.0, 2.0) + 1e-9).all(), "{}", eye(&frame));
    }
}

#[test]
fn a_box_holds_a_blend_to_a_sphere_within_it() {
    let at = |x| format!("type = 'fixed'\nprops.position = [{x}, 2, 0.5]");
    let to = other(&at(5), &stage("confine", "sphere = { center = [5, 2, 0], radius = 1 }"));
    let mut game = film(&at(-5), &stage("confine", "box = { size = [12, 12, 4] }"), &(to + BLEND));
    rank(&mut game, "other", 1);
    assert!(watch(&mut game, 1.0).iter().all(|frame| eye(frame).z.abs() <= 2.0 + 1e-9));
}

#[test]
fn each_of_two_boxes_holds_the_eye_through_shake() {
    let stages = stage("confine", "box = { size = [99, 99, 4] }")
        + &stage("confine", "box = { size = [4, 99, 99] }")
        + &stage("noise", "layers = [{ frequency = 5, shift = [1, 1, 1] }]");
    for frame in watch(&mut film("type = 'follow'\nprops.offset = [5, 2, 5]", &stages, ""), 1.0) {
        assert!(eye(&frame).x.max(eye(&frame).z) <= 2.0 + 1e-9, "{}", eye(&frame));
    }
}

#[test]
fn a_later_stage_cannot_lead_the_picture_out() {
    let stages = stage("confine", ROOM) + &stage("frame_group", "");
    let frame = film(FLAT, &stages, "position = [19, 9, 0]").steps(DT, 60);
    assert_inside([&frame], &[[[-20.0, -10.0], [20.0, 10.0]]]);
}

#[test]
fn reduced_motion_takes_out_the_roll_and_not_the_bounds_and_a_blend_away_starts_from_there() {
    let rest = format!("position = [19, 0, 0]\n{}{BLEND}", other(FLAT, ""));
    let mut game = film(&format!("{FLAT}\nlens.roll = 90"), &stage("confine", ROOM), &rest);
    for amount in [0.5, 1.0] {
        game.call("set_reduced_motion", json!({ "amount": amount }));
        assert_inside([&game.step(DT)], &[[[-20.0, -10.0], [20.0, 10.0]]]);
    }
    rank(&mut game, "other", 1);
    assert_close(eye(&game.step(DT)).x, 20.0 - 80.0 / 9.0, 0.02);
}

#[test]
fn flat_cameras_blend_without_turning_and_keep_to_their_rooms() {
    let room = |x| stage("confine", &format!("regions = [{{ center = [{x}, 5, 0], size = [30, 10, 0] }}]"));
    let mut game =
        film(FLAT, &room(-15), &format!("position = [-15, 0, 0]\n{}{BLEND}", other(FLAT, &room(15))));
    let first = game.step(DT);
    rank(&mut game, "other", 1);
    let frames = watch(&mut game, 1.0);
    assert_inside(&frames, &[[[-30.0, 0.0], [30.0, 10.0]]]);
    assert!(frames.iter().all(|frame| turn(&first, frame) < 1e-9 && (eye(frame).z - 14.0).abs() < 1e-9));
    assert_close(eye(&frames[29]).x, (80.0 / 9.0 - 15.0) / 2.0, 1e-6);
}

#[test]
fn the_view_rounds_a_corner_at_about_the_heros_pace_and_keeps_the_hero_in_sight() {
    let regions = "regions = [{ center = [0, 23, 0], size = [22, 60, 0] }, { center = [29, 0, 0], size = [80, 14, 0] }]";
    for [x, y] in [[0.0, 0.0], [8.0, 4.5], [-8.0, -4.5]] {
        let corners = [[x, 20.0, 0.0], [x, y, 0.0], [30.0, y, 0.0], [x, y, 0.0], [x, 20.0, 0.0]];
        let mut game = film(FLAT, &stage("confine", regions), &format!("position = {:?}", corners[0]));
        let steps: Vec<_> =
            corners.windows(2).flat_map(|leg| travel(&mut game, leg[0], leg[1], 4.0)).collect();
        assert_inside(
            steps.iter().map(|(_, frame)| frame),
            &[[[-11.0, -7.0], [11.0, 53.0]], [[-11.0, -7.0], [69.0, 7.0]]],
        );
        for pair in steps.windows(2) {
            let [(hero, frame), (_, next)] = pair else { unreachable!() };
            assert!(eye(frame).distance(eye(next)) / DT < 12.0, "it whips as the hero passes {hero}");
            assert!(on_screen(frame, *hero).abs().max_element() <= 1.0, "it lost the hero at {hero}");
        }
    }
}

#[test]
fn it_does_not_whip_where_a_corridor_is_narrower_than_the_picture() {
    let regions = "regions = [{ center = [0, 23, 0], size = [16, 60, 0] }, { center = [32, 0, 0], size = [80, 14, 0] }]";
    let corners = [[0.0, 20.0, 0.0], [0.0; 3], [25.0, 0.0, 0.0], [0.0; 3], [0.0, 20.0, 0.0]];
    let mut game = film(FLAT, &stage("confine", regions), "position = [0, 20, 0]");
    let steps: Vec<_> = corners.windows(2).flat_map(|leg| travel(&mut game, leg[0], leg[1], 4.0)).collect();
    for pair in steps.windows(2) {
        let [(hero, frame), (_, next)] = pair else { unreachable!() };
        assert!(eye(frame).distance(eye(next)) / DT < 10.0, "it whips as the hero passes {hero}");
    }
}

#[test]
fn the_view_keeps_the_hero_in_sight_in_the_dead_end_of_a_t() {
    let regions = "regions = [{ center = [0, 19, 0], size = [22, 60, 0] }, { center = [29, 0, 0], size = [80, 14, 0] }]";
    let mut game = film(FLAT, &stage("confine", regions), "position = [10.5, 20, 0]");
    for (hero, frame) in travel(&mut game, [10.5, 20.0, 0.0], [10.5, -10.9, 0.0], 4.0) {
        assert!(on_screen(&frame, hero).abs().max_element() <= 1.0 + 1e-9, "it lost the hero at {hero}");
    }
}
