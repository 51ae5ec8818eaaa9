//! `frame_group`.

use crate::set::*;

/// Unit spheres at x = ±5.
const PAIR: &str = "
[world.targets.left]
position = [-5, 0, 0]
[world.targets.right]
position = [5, 0, 0]
[world.groups.pair]
members = [{ target = 'left', radius = 1 }, { target = 'right', radius = 1 }]
";

fn framed(lens: &str, props: &str) -> Game {
    film(&format!("{BEHIND}\ntarget = 'pair'\n{lens}"), &stage("frame_group", props), PAIR)
}

#[test]
fn it_backs_away_until_the_spheres_touch_the_sides_at_any_aspect() {
    for (width, distance) in [(1920, 6.2675), (960, 11.933)] {
        let mut game = framed("", "margin = 0, half_life = 0");
        game.call("set_screen", json!({ "width": width, "height": 1080 }));
        assert_near(eye(&game.step(DT)), [0.0, 0.0, distance], 5e-4);
    }
}

#[test]
fn it_zooms_until_the_spheres_reach_the_margin() {
    let frame = framed("", "by = 'zoom', margin = 0.25").step(DT);
    let edge = (5f64.atan2(10.0) + (1.0 / 125f64.sqrt()).asin()).tan();
    assert_close(half_size(&frame, 1.0).x * 0.75, edge, 1e-9);
    assert_near(eye(&frame), [0.0, 0.0, 10.0], 1e-12);

    let frame = framed("lens.ortho_half_height = 1", "margin = 0.25").step(DT);
    assert_close(half_size(&frame, 1.0).x * 0.75, 6.0, 1e-9);
}

#[test]
fn it_keeps_within_its_limits() {
    assert_close(eye(&framed("", "max_distance = 4").step(DT)).z, 4.0, 1e-12);
    assert_close(eye(&framed("", "min_distance = 40").step(DT)).z, 40.0, 1e-12);
    assert_close(number(&framed("", "by = 'zoom', max_fov = 20").step(DT), "fov"), 20.0, 1e-9);
}

#[test]
fn a_weight_that_fades_to_nothing_makes_no_jerk() {
    let mut game = framed("", "half_life = 0, min_distance = 0");
    let mut last = eye(&game.step(DT));
    for percent in (0..100).rev() {
        let weight = f64::from(percent) / 100.0;
        game.call(
            "add_group_member",
            json!({ "group": "pair", "target": "right", "radius": 1, "weight": weight }),
        );
        let now = eye(&game.step(DT));
        assert!(now.distance(last) < 0.2, "it leapt {} m at a weight of {weight}", now.distance(last));
        last = now;
    }
    assert_close(last.x, -5.0, 1e-9);
}

#[test]
fn a_member_that_leaves_at_once_is_glided_away_from() {
    let camera = "type = 'default'\nprops = { height = 0, elevation = 0 }\ntarget = 'pair'";
    let mut game = film(camera, &stage("frame_group", ""), PAIR);
    let before = eye(&game.step(DT));
    game.call("remove_target", json!({ "name": "right" }));
    assert_near(eye(&game.step(0.0)), before, 1e-9);
    game.step(60.0);
    assert_near(eye(&game.step(60.0)), [-5.0, 0.0, 3.0], 1e-9);
}

#[test]
fn an_empty_group_holds_the_framing() {
    let own_target = film(BEHIND, &stage("frame_group", "group = 'pair'"), PAIR);
    for mut game in [framed("", ""), framed("", "by = 'zoom'"), own_target] {
        let before = game.step(DT);
        game.call("set_group", json!({ "name": "pair", "members": [] }));
        assert_eq!(game.steps(DT, 60)["views"], before["views"]);
    }
}

#[test]
fn every_member_is_in_view_when_the_camera_follows_just_one() {
    let camera = "type = 'follow'\nprops = { offset = [2, 4, 6] }\ntarget = 'left'";
    for by in ["distance", "zoom"] {
        let props = format!("group = 'pair', by = '{by}', max_fov = 170");
        let frame = film(camera, &stage("frame_group", &props), PAIR).step(DT);
        for x in [-6.0, 6.0] {
            assert!(on_screen(&frame, [x, 0.0, 0.0]).abs().max_element() <= 0.8 + 1e-9, "{by}");
        }
    }
}

#[test]
fn it_backs_away_from_the_place_that_compose_chose() {
    for (by, distance) in [("turning", 8), ("turning", 40), ("moving", 8), ("moving", 40)] {
        let camera = format!("type = 'follow'\nprops = {{ offset = [0, 0, {distance}] }}\ntarget = 'pair'");
        let stages = stage("compose", &format!("by = '{by}', screen_x = 0.4")) + &stage("frame_group", "");
        let frame = film(&camera, &stages, PAIR).step(DT);
        assert_close(on_screen(&frame, DVec3::ZERO).x, 0.4, 1e-9);

        let right_margin = rotation(&frame, 0) * DVec3::new(1.0, 0.0, 0.8 * half_size(&frame, 1.0).x);
        assert_close((eye(&frame) - DVec3::X * 5.0).dot(right_margin.normalize()), 1.0, 1e-9);
    }
}
