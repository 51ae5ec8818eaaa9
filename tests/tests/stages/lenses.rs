//! Orthographic, rolled and physical lenses.

use crate::set::*;

fn through(lens: &str) -> Game {
    film(&format!("{BEHIND}\nlens = {{ {lens} }}"), "", "")
}

#[test]
fn a_focal_length_and_a_sensor_give_the_field_of_view() {
    assert_close(number(&through("focal_length = 12").step(DT), "fov"), 90.0, 1e-12);
    assert_close(number(&through("focal_length = 50").step(DT), "fov"), 26.9915, 1e-4);
    assert_close(number(&through("focal_length = 4, sensor_height = 8").step(DT), "fov"), 90.0, 1e-12);
}

#[test]
fn a_call_can_swap_a_field_of_view_for_a_focal_length_and_back() {
    let mut game = through("fov = 30");
    for (lens, fov) in [(json!({ "focal_length": 12 }), 90.0), (json!({ "fov": 45 }), 45.0)] {
        game.call("set_props", json!({ "camera": "ch0/main", "lens": lens }));
        assert_close(number(&game.step(DT), "fov"), fov, 1e-12);
    }
}

#[test]
fn a_lens_that_cannot_be_made_is_refused_by_its_key() {
    let lenses = [
        (json!({ "fov": 40, "focal_length": 50 }), "not both"),
        (json!({ "focal_length": 0 }), "focal_length"),
        (json!({ "focal_length": 35, "sensor_height": -1 }), "sensor_height"),
        (json!({ "ortho_half_height": -1 }), "ortho_half_height"),
    ];
    let mut game = through("");
    for (lens, cause) in lenses {
        assert!(game.refused("set_props", json!({ "camera": "ch0/main", "lens": lens })).contains(cause));
    }
}

#[test]
fn a_roll_tilts_the_view_to_the_right_about_its_line_of_sight() {
    let frame = through("roll = 30").step(DT);
    assert_near(rotation(&frame, 0) * DVec3::Y, [0.5, 0.75f64.sqrt(), 0.0], 1e-12);
    assert_near(forward(&frame, 0), DVec3::NEG_Z, 1e-12);
}

/// Starts a linear blend of one second between two lenses.
fn blending(from: &str, to: &str) -> Game {
    let next = format!("[rigs.rig.cameras.next]\n{BEHIND}\nlens = {{ {to} }}\npriority = -1\n");
    let mut game =
        film(&format!("{BEHIND}\nlens = {{ {from} }}"), "", &(next + "[[blends]]\ncurve = 'linear'"));
    game.call("set_priority", json!({ "camera": "ch0/next", "priority": 1 }));
    game
}

#[test]
fn the_height_framed_at_the_target_changes_evenly_between_any_two_lenses() {
    let (flat, deep) = ("ortho_half_height = 2", "fov = 90");
    for (from, to, heights) in [
        (flat, "ortho_half_height = 10", [4.0, 6.0, 8.0, 10.0]),
        (flat, deep, [4.0, 6.0, 8.0, 10.0]),
        (deep, flat, [8.0, 6.0, 4.0, 2.0]),
    ] {
        let mut game = blending(from, to);
        heights
            .into_iter()
            .for_each(|height| assert_close(half_size(&game.step(0.25), 10.0).y, height, 1e-9));
        assert_eq!(game.step(DT)["views"][0]["ortho_half_height"].is_null(), to == deep);
    }
}

#[test]
fn a_roll_blends_the_short_way() {
    assert_near(rotation(&blending("roll = 170", "roll = -170").step(0.5), 0) * DVec3::Y, DVec3::NEG_Y, 1e-9);
}
