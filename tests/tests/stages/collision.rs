//! `collide`, `deocclude`, and a core's clearing of its final pose.

use crate::set::*;
use camkit_api::angle;

/// A rigid orbit on a level boom of 5 m, hung from the hero's own position.
const BOOM: &str = "type = 'default'\nprops = { distance = 5, height = 0, elevation = 0, half_life = 0 }";

/// A wall whose face is 3 m behind the origin, from x = 10 to 30.
fn wall() -> String {
    block("wall", [20.0, 0.0, 3.5], [20.0, 20.0, 1.0])
}

#[test]
fn collide_comes_in_within_the_step_and_goes_out_by_halves() {
    let mut game = film(BOOM, &stage("collide", "radius = 0.2, half_life = 0.25"), &wall());
    assert_near(eye(&game.step(DT)), [0.0, 0.0, 5.0], 1e-12);
    assert_near(eye(&move_to(&mut game, [20.0, 0.0, 0.0], DT)), [20.0, 0.0, 2.8], 1e-9);
    assert_close(eye(&move_to(&mut game, [40.0, 0.0, 0.0], 0.25)).z, 5.0 - 1.1, 1e-9);
    assert_close(eye(&game.steps(0.05, 5)).z, 5.0 - 0.55, 1e-9);
}

#[test]
fn the_first_frame_and_a_warp_start_in_front_of_the_wall() {
    for name in ["collide", "deocclude"] {
        let mut game = film(BOOM, &stage(name, ""), &format!("position = [20, 0, 0]\n{}", wall()));
        assert_close(eye(&game.step(0.0)).z, 2.8, 1e-9);
        let mut game = film(BOOM, &stage(name, ""), &wall());
        assert_close(eye(&warp_to(&mut game, [20.0, 0.0, 0.0])).z, 2.8, 1e-9);
    }
}

#[test]
fn a_wall_that_an_edit_adds_is_heeded_at_once() {
    let mut game = film(BOOM, &stage("collide", ""), &wall());
    assert_close(eye(&game.edit("[20.0, 0.0, 3.5]", "[0, 0, 3.5]")).z, 2.8, 1e-9);
}

#[test]
fn deocclude_lets_a_post_go_by() {
    // At 2 m/s, a post 0.2 m wide hides the hero for 0.1 s.
    let post = block("post", [1.0, 0.0, 2.0], [0.2, 9.0, 0.2]);
    for hertz in [30.0, 144.0] {
        let mut game = film(BOOM, &stage("deocclude", "threshold = 0.2"), &post);
        for step in 1..=hertz as u32 {
            let x = 2.0 * f64::from(step) / hertz;
            assert_near(eye(&move_to(&mut game, [x, 0.0, 0.0], 1.0 / hertz)), [x, 0.0, 5.0], 1e-12);
        }
    }
}

#[test]
fn deocclude_waits_out_its_threshold_at_a_wall_and_returns_steadily_after_it() {
    let mut game = film(BOOM, &stage("deocclude", "threshold = 0.2"), &wall());
    move_to(&mut game, [9.9, 0.0, 0.0], 1.0);
    assert_close(eye(&move_to(&mut game, [10.1, 0.0, 0.0], 0.01)).z, 5.0, 1e-12);
    assert_close(eye(&game.steps(0.01, 17)).z, 5.0, 1e-12);
    assert_close(eye(&game.steps(0.01, 4)).z, 2.8, 1e-9);

    let mut gap = 2.2;
    for _ in 0..60 {
        gap *= (-DT / 0.25).exp2();
        assert_close(eye(&move_to(&mut game, [35.0, 0.0, 0.0], DT)).z, 5.0 - gap, 1e-9);
    }
}

#[test]
fn deocclude_does_not_wait_while_the_eye_goes_into_a_wall() {
    let thick = block("thick", [20.0, 0.0, 8.0], [20.0, 20.0, 10.0]);
    let mut game = film(BOOM, &stage("deocclude", "threshold = 5"), &thick);
    assert_close(eye(&move_to(&mut game, [10.5, 0.0, 0.0], DT)).z, 2.8, 1e-9);
}

#[test]
fn orbiting_gains_no_lag_against_a_wall_or_on_the_way_back_out() {
    for name in ["collide", "deocclude"] {
        let mut game = film(BOOM, &stage(name, ""), &format!("position = [20, 0, 0]\n{}", wall()));
        for step in 1..=40 {
            let (frame, turned) = (look(&mut game, -11.0, 0.0), 11.0 * f64::from(step));
            assert_close(angle::wrap(yaw(&frame) - turned), 0.0, 1e-9);
            assert_near((eye(&frame) - DVec3::X * 20.0).normalize(), -angle::direction(turned), 1e-9);
        }
    }
}

/// Half the sides of a small room about the origin, which has a pillar in it.
const ROOM: DVec3 = DVec3::new(2.0, 2.6, 3.0);
const PILLAR: DVec3 = DVec3::new(1.2, 0.0, 1.5);

fn room() -> String {
    let side = |(index, way): (usize, DVec3)| {
        let size = DVec3::splat(20.0) - way.abs() * 19.9;
        block(&format!("side{index}"), (way * (ROOM + 0.05)).into(), size.into())
    };
    let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).enumerate().map(side);
    sides.collect::<String>() + &block("pillar", PILLAR.into(), [0.4, 9.0, 0.4])
}

/// Walks round the room and along its walls while looking all about, and checks the near plane in every frame.
fn prowl(label: &str, game: &mut Game, mut meanwhile: impl FnMut(&mut Game, u32)) {
    for step in 0..400 {
        let time = f64::from(step) * DT;
        let hero = DVec3::new(-0.65 + 1.3 * (2.0 * time).sin(), -1.0, 2.95 * (1.3 * time).sin());
        game.call("set_input", json!({ "look": [4.0 * time.cos() + 1.0, 3.0 * (2.3 * time).sin()] }));
        meanwhile(game, step);
        let frame = move_to(game, hero, DT);
        let near = number(&frame, "near");
        for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0], [0.0, 0.0]].map(DVec2::from) {
            let corner = eye(&frame) + rotation(&frame, 0) * (corner * half_size(&frame, near)).extend(-near);
            let in_pillar = (corner - PILLAR).with_y(0.0).abs().max_element() < 0.2;
            assert!(corner.abs().cmplt(ROOM).all() && !in_pillar, "{label} clips at {corner} in step {step}");
        }
    }
}

#[test]
fn the_near_plane_stays_out_of_walls_with_a_shoulder_offset_a_wide_lens_and_shake() {
    let quake = stage("noise", "preset = 'quake', amplitude = 6");
    let cameras =
        ["type = 'shooter'", "type = 'default'\nlens = { fov = 100, near = 0.25 }", "type = 'follow'"];
    for (camera, shake) in cameras.into_iter().flat_map(|camera| [(camera, ""), (camera, &quake)]) {
        for name in ["collide", "deocclude"] {
            prowl(
                &format!("{camera} with {name} {shake}"),
                &mut film(camera, &(stage(name, "") + shake), &room()),
                |_, _| (),
            );
        }
    }
}

#[test]
fn the_near_plane_stays_out_of_walls_in_blends_of_every_shape() {
    for shape in ["linear", "cylindrical", "spherical"] {
        let other = format!(
            "[rigs.rig.cameras.other]\ntype = 'follow'\nprops = {{ offset = [6, 2, -3] }}\nlens.fov = 100\n\
             stages = [{}]\n[[blends]]\nseconds = 0.6\nshape = '{shape}'\n",
            stage("collide", "")
        );
        let mut game = film("type = 'shooter'", &stage("collide", ""), &(room() + &other));
        prowl(shape, &mut game, |game, step| {
            game.call(
                "set_priority",
                json!({ "camera": "ch0/other", "priority": if step % 70 < 25 { 1 } else { -1 } }),
            );
        });
    }
}

#[test]
fn a_stage_that_comes_after_collide_cannot_push_the_eye_into_a_wall() {
    let stages = stage("collide", "") + &stage("tug", "by = 'moving', max_lean = 9");
    let tug = "[world.tugs.outside]\nposition = [9, 3, 9]\ninner_radius = 50\nradius = 50\n";
    prowl("a tugged camera", &mut film("type = 'default'", &stages, &(room() + tug)), |_, _| ());
}

#[test]
fn a_camera_with_no_subject_slides_along_walls() {
    let mut game =
        film("type = 'fly'", &stage("collide", ""), &block("wall", [0.0, 0.0, -30.5], [900.0, 900.0, 1.0]));
    game.call("set_input", json!({ "move": [0.5, 1] }));
    let (before, after) = (eye(&game.steps(0.1, 200)), eye(&game.steps(0.1, 10)));
    assert_close(after.z, -29.8, 0.01);
    assert!(after.x > before.x + 1.0, "it stuck at {after}");
}

#[test]
fn a_flyer_that_has_pushed_at_a_wall_backs_off_at_once_and_stays_put_when_another_target_warps() {
    let wall = block("wall", [0.0, 0.0, -30.5], [900.0, 900.0, 1.0]);
    let mut game = film("type = 'fly'", &stage("collide", ""), &wall);
    game.call("set_input", json!({ "move": [0, 1] }));
    let stopped = eye(&game.steps(0.1, 200));
    assert_near(eye(&warp_to(&mut game, [5.0, 0.0, 0.0])), stopped, 1e-9);
    game.call("set_input", json!({ "move": [0, -1] }));
    assert!(eye(&game.steps(0.1, 10)).z > stopped.z + 1.0);
}

#[test]
fn a_blend_to_a_camera_beyond_a_wall_goes_there_evenly() {
    let far = DVec3::new(20.0, 2.0, 30.0);
    for keys in ["type = 'fixed'".to_owned(), format!("type = 'fly'\nstages = [{}]", stage("collide", ""))] {
        let rest = format!(
            "position = [20, 0, 0]\n{}[rigs.rig.cameras.far]\n{keys}\npriority = -1\nprops.position = {far}\n\
             [[blends]]\ncurve = 'linear'",
            wall()
        );
        let mut game = film(BOOM, &stage("collide", ""), &rest);
        game.call("set_priority", json!({ "camera": "ch0/far", "priority": 1 }));
        for tenth in 1..=12 {
            let expected = DVec3::new(20.0, 0.0, 2.8).lerp(far, f64::from(tenth.min(10)) / 10.0);
            assert_near(eye(&game.step(0.1)), expected, 1e-6);
        }
    }
}
