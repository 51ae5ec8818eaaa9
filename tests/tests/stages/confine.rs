//! `confine`.

use crate::set::*;

const ROOM: &str = "regions = [{ size = [40, 20, 0] }]";

fn flat(half_height: f64, props: &str) -> Game {
    film(&format!("{BEHIND}\nlens.ortho_half_height = {half_height}"), &stage("confine", props), "")
}

#[test]
fn the_whole_view_stays_in_a_region() {
    let mut game = flat(5.0, ROOM);
    assert_near(eye(&move_to(&mut game, [3.0, -2.0, 0.0], DT)), [3.0, -2.0, 10.0], 1e-12);
    assert_near(eye(&move_to(&mut game, [19.0, 9.0, 0.0], DT)), [20.0 - 80.0 / 9.0, 5.0, 10.0], 1e-12);
    game.call("set_screen", json!({ "width": 1000, "height": 1000 }));
    assert_near(eye(&game.step(DT)), [15.0, 5.0, 10.0], 1e-12);
}

#[test]
fn a_soft_edge_brakes_the_view_evenly_to_rest_on_the_limit() {
    let mut game = flat(5.0, &format!("{ROOM}, soft_edge = 2"));
    for (hero, view) in [(3.0, 3.0), (4.0, 3.875), (5.0, 4.5), (6.0, 4.875), (7.0, 5.0), (9.0, 5.0)] {
        assert_close(eye(&move_to(&mut game, [0.0, -hero, 0.0], DT)).y, -view, 1e-12);
    }
}

#[test]
fn a_view_larger_than_its_region_rests_at_the_centre() {
    assert_near(eye(&move_to(&mut flat(12.0, ROOM), [19.0, 9.0, 0.0], DT)), [0.0, 0.0, 10.0], 1e-12);
    // Too tall and not too wide, it still slides sideways.
    assert_near(eye(&move_to(&mut flat(10.8, ROOM), [19.0, 9.0, 0.0], DT)), [0.8, 0.0, 10.0], 1e-12);
}

#[test]
fn a_perspective_view_stops_with_its_edges_on_the_regions() {
    let frame = move_to(&mut film(BEHIND, &stage("confine", ROOM), ""), [19.0, 9.0, 0.0], DT);
    assert!(on_screen(&frame, [20.0, 10.0, 0.0]).abs_diff_eq(DVec2::ONE, 1e-9));
}

#[test]
fn a_floor_is_a_region_too() {
    let camera =
        "type = 'follow'\nprops = { offset = [0, 30, 0], half_life = 0 }\nlens.ortho_half_height = 5";
    let mut game = film(camera, &stage("confine", "regions = [{ size = [40, 0, 20] }]"), "");
    assert_near(eye(&move_to(&mut game, [19.0, 0.0, -9.0], DT)), [20.0 - 80.0 / 9.0, 30.0, -5.0], 1e-9);
}

#[test]
fn it_glides_into_the_next_region_and_cuts_there_after_a_warp() {
    let rooms =
        "half_life = 0.5, regions = [{ size = [40, 20, 0] }, { center = [40, 0, 0], size = [40, 20, 0] }]";
    let (mut game, half_width) = (flat(5.0, rooms), 80.0 / 9.0);
    move_to(&mut game, [19.9, 0.0, 0.0], DT);
    assert_close(eye(&move_to(&mut game, [20.1, 0.0, 0.0], 0.5)).x, 20.0, 1e-9);
    assert_close(eye(&game.step(60.0)).x, 20.0 + half_width, 1e-9);
    assert_close(eye(&warp_to(&mut game, [-19.0, 0.0, 0.0])).x, half_width - 20.0, 1e-9);
}

#[test]
fn an_eye_held_by_a_box_or_a_sphere_goes_on_watching() {
    let volumes = [
        ("box = { center = [0, 0, 10], size = [8, 2, 2] }", [4.0, 1.0, 10.0]),
        ("sphere = { center = [0, 0, 10], radius = 5 }", [3.0, 4.0, 10.0]),
    ];
    for (volume, held) in volumes {
        let frame = move_to(&mut film(BEHIND, &stage("confine", volume), ""), [9.0, 12.0, 0.0], DT);
        assert_near(eye(&frame), held, 1e-12);
        assert!(on_screen(&frame, [9.0, 12.0, 0.0]).length() < 1e-9);
    }
}
