//! Straight down and straight up: views from overhead, and targets that loop.

use crate::set::*;
use camkit_api::angle;

const FROM_ABOVE: [&str; 5] = [
    "type = 'follow'\nprops.offset = [0, 12, 0]",
    "type = 'follow'\nprops = { offset = [0, 12, 0.5], half_life = 1 }",
    "type = 'follow'\nprops.offset = [0, -12, 0]",
    "type = 'chase'\nprops = { distance = 0, height = 12 }",
    "type = 'fixed'\nprops.position = [0, 12, 0]",
];

fn bearing(frame: &Value) -> f64 {
    angle::bearing_of(rotation(frame, 0))
}

#[test]
fn a_view_from_overhead_keeps_its_bearing_whichever_way_the_hero_walks() {
    let stages = [
        "",
        &stage("compose", ""),
        &stage("lookahead", "seconds = 0.1"),
        &stage("collide", ""),
        &stage("limit_aim", "max_yaw = 45"),
    ];
    for (camera, stages) in FROM_ABOVE.iter().flat_map(|camera| stages.map(|stages| (camera, stages))) {
        let mut game = film(camera, stages, "");
        let corners =
            [[0.0; 3], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0], [-1.0, 0.0, -1.0], [0.0; 3]];
        for (_, frame) in corners.windows(2).flat_map(|leg| travel(&mut game, leg[0], leg[1], 2.0)) {
            assert!(bearing(&frame).abs() < 0.5, "{camera} with {stages} turned to {}°", bearing(&frame));
        }
    }
}

#[test]
fn a_round_blend_from_overhead_keeps_the_bearing_that_both_cameras_have() {
    for shape in ["cylindrical", "spherical"] {
        for end in [[4.0, 0.0, 0.0], [0.0, 0.0, 4.0], [0.0, 0.0, -4.0]] {
            let rest = format!("{}[[blends]]\nseconds = 1\nshape = '{shape}'", other("", ""));
            let mut game = film(FROM_ABOVE[0], "", &rest);
            rank(&mut game, "other", 1);
            for (_, frame) in travel(&mut game, [0.0; 3], end, 4.0) {
                assert!(
                    bearing(&frame).abs() < 15.0,
                    "{shape} toward {end:?} turned to {}°",
                    bearing(&frame)
                );
            }
        }
    }
}

#[test]
fn a_chase_from_overhead_turns_with_its_target() {
    let mut game = film("type = 'chase'\nprops = { distance = 0, height = 12, half_life = 0 }", "", "");
    for yaw in (1..=12).map(|step| f64::from(step) * 10.0) {
        game.call("set_target", json!({ "name": "hero", "rotation": angle::rotation(yaw, 0.0) }));
        assert_close(bearing(&game.step(DT)), yaw, 1e-6);
    }
}

const BEHIND_THE_NOSE: [&str; 4] = [
    "type = 'chase'",
    "type = 'chase'\nprops.half_life = 0",
    "type = 'shooter'\nprops.max_yaw = 0",
    "type = 'default'\nprops = { recenter_after = 0, recenter_half_life = 0.05 }",
];

/// Turns the hero through these rotations, a step apart. Returns the last frame, and the most that the view turned in one.
fn fly(game: &mut Game, rotations: impl Iterator<Item = DQuat>) -> (Value, f64) {
    rotations.fold((game.step(DT), 0.0), |(last, most), rotation| {
        game.call("set_target", json!({ "name": "hero", "rotation": rotation }));
        let frame = game.step(DT);
        let most = turn(&last, &frame).max(most);
        (frame, most)
    })
}

#[test]
fn a_camera_behind_its_target_holds_its_course_through_a_loop() {
    for (camera, pitch) in BEHIND_THE_NOSE.iter().flat_map(|camera| [1.5, -6.0].map(|pitch| (camera, pitch)))
    {
        let rotations = (1..=240).map(|step| angle::rotation(0.0, pitch * f64::from(step)));
        let (_, most) = fly(&mut film(camera, "", ""), rotations);
        assert!(most < 1e-6, "{camera} turned {most}° in a step");
    }
}

#[test]
fn it_comes_round_smoothly_after_half_a_loop_and_after_a_loop_that_is_not_quite_upright() {
    let half = |step: u32| angle::rotation(0.0, (1.5 * f64::from(step)).min(180.0));
    let rolled_out = |step: u32| {
        half(step) * DQuat::from_rotation_z((f64::from(step) - 120.0).clamp(0.0, 60.0) * 3f64.to_radians())
    };
    let leaning =
        |step: u32| DQuat::from_rotation_z(0.1) * angle::rotation(0.0, (1.5 * f64::from(step)).min(360.0));
    let flights: [(&dyn Fn(u32) -> DQuat, f64); 3] = [(&half, 180.0), (&rolled_out, 180.0), (&leaning, 0.0)];
    for (camera, (flight, heading)) in
        BEHIND_THE_NOSE.iter().flat_map(|camera| flights.map(|flight| (camera, flight)))
    {
        let (frame, most) = fly(&mut film(camera, "", ""), (1..=360).map(flight));
        assert!(most < 4.0, "{camera} turned {most}° in a step");
        assert_close(angle::wrap(yaw(&frame) - heading), 0.0, 0.1);
    }
}
