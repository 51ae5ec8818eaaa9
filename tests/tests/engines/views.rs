//! What a view tells a renderer and the player's controls.

use crate::{FRAME, game, host};
use camkit::{Depth, Host, InputChange, Transform};
use camkit_api::glam::DMat4;
use camkit_tests::*;

/// Whether each of the next three frames is a cut.
fn cuts(host: &mut Host) -> [bool; 3] {
    [(); 3].map(|()| host.step(FRAME).unwrap().views[0].cut)
}

const ONCE: [bool; 3] = [true, false, false];

#[test]
fn the_first_frame_a_cut_and_a_warp_each_set_cut_once_and_a_blend_does_not() {
    let rest = "rigs.r.cameras.far = { type = 'follow', priority = -1, props.offset = [0, 9, 9] }\n\
                rigs.r.cameras.near = { type = 'follow', priority = -1 }\nblends = [{ to = 'near', seconds = 0.02 }]";
    let mut host = game("type = 'chase'", rest);
    assert_eq!(cuts(&mut host), ONCE);
    host.set_priority("ch0/far", 1).unwrap();
    assert_eq!(cuts(&mut host), ONCE);
    host.warp_target("hero", Transform::at([50.0, 0.0, 0.0])).unwrap();
    assert_eq!(cuts(&mut host), ONCE);
    host.settle_camera("ch0/far").unwrap();
    assert_eq!(cuts(&mut host), ONCE);

    host.set_priority("ch0/near", 2).unwrap();
    host.set_target("hero", Transform::at([51.0, 0.0, 0.0])).unwrap();
    host.rebase_origin([40.0, 0.0, 0.0]).unwrap();
    assert_eq!(cuts(&mut host), [false; 3]);
}

#[test]
fn the_frame_in_which_a_missing_target_appears_is_a_cut() {
    let mut host = host("manager = { primary_rig = 'r', target = 'late' }\nrigs.r.cameras.cam = {}");
    assert_eq!(cuts(&mut host), ONCE);
    host.set_target("late", Transform::at([9.0, 0.0, 0.0])).unwrap();
    assert_eq!(cuts(&mut host), ONCE);
}

#[test]
fn a_camera_that_starts_afresh_in_mid_blend_or_within_a_mix_is_a_cut() {
    let rest = "rigs.r.cameras.part = { type = 'chase', priority = -1 }\nblends = [{ seconds = 9 }]\n\
                rigs.r.cameras.next = { priority = -1, stages = [{ type = 'compose' }] }";
    let mut host = game("type = 'mix', props.cameras = [{ camera = 'part' }]", rest);
    assert_eq!(cuts(&mut host), ONCE);
    host.settle_camera("ch0/part").unwrap();
    assert_eq!(cuts(&mut host), ONCE);
    host.set_priority("ch0/next", 1).unwrap();
    assert_eq!(cuts(&mut host), [false; 3]);
    host.settle_camera("ch0/next").unwrap();
    assert_eq!(cuts(&mut host), ONCE);
}

#[test]
fn only_the_views_that_jump_are_cut() {
    let mut host = host(
        "manager = { enable_instanced_channels = true, primary_rig = 'r', channels = [{ target = 'a' }, { target = 'b' }] }\n\
         world.targets = { a = {}, b = { position = [9, 0, 0] } }\nrigs.r.cameras.cam = {}",
    );
    let both = |host: &mut Host| Vec::from_iter(host.step(FRAME).unwrap().views.iter().map(|view| view.cut));
    assert_eq!(both(&mut host), [true, true]);
    host.warp_target("b", Transform::at([0.0, 0.0, 30.0])).unwrap();
    assert_eq!(both(&mut host), [false, true]);
    host.restamp(0, 1).unwrap();
    assert_eq!(both(&mut host), [true, true]);
    host.disable_channel(0).unwrap();
    assert_eq!(both(&mut host), [false]);
}

#[test]
fn the_heading_is_the_orbits_whatever_its_stages_do_to_the_view() {
    let mut host = game("stages = [{ type = 'compose', props.screen_x = 0.3 }, { type = 'noise' }]", "");
    host.step(FRAME).unwrap();
    host.set_input(0, &InputChange::default().look(30.0, 0.0)).unwrap();
    let view = &host.step(5.0).unwrap().views[0];
    assert!((view.heading + 30.0).abs() < 1e-6, "{}", view.heading);
    assert!((camkit_api::angle::yaw_of(DQuat::from_array(view.stable_rotation)) + 30.0).abs() > 1.0);
}

#[test]
fn a_camera_that_frames_nothing_has_no_subject() {
    assert_eq!(game("type = 'fly'", "").step(FRAME).unwrap().views[0].subject, None);
}

#[test]
fn each_depth_puts_the_near_plane_and_the_far_one_or_infinity_where_it_says() {
    let depths = [
        (Depth::MinusOneToOne, [-1.0, 1.0], 100.0),
        (Depth::ZeroToOne, [0.0, 1.0], 100.0),
        (Depth::OneToZero, [1.0, 0.0], 100.0),
        (Depth::MinusOneToOneInfinite, [-1.0, 1.0], 1e15),
        (Depth::ZeroToOneInfinite, [0.0, 1.0], 1e15),
        (Depth::OneToZeroInfinite, [1.0, 0.0], 1e15),
    ];
    for (lens, is_flat) in [("fov = 60", false), ("ortho_half_height = 4", true)] {
        let mut host = game(&format!("lens = {{ near = 0.5, far = 100, {lens} }}"), "");
        let view = &host.step(0.0).unwrap().views[0];
        for (depth, ends, far) in depths {
            let to_clip = DMat4::from_cols_array_2d(&view.projection_matrix(depth));
            for (distance, end) in [0.5, if is_flat { 100.0 } else { far }].into_iter().zip(ends) {
                assert_near(to_clip.project_point3(DVec3::NEG_Z * distance), DVec3::Z * end, 1e-12);
            }
        }
    }
}
