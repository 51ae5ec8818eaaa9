//! What is written to a camera's transform and projection.

use crate::game::*;
use bevy_app::PostUpdate;
use bevy_camera::primitives::{Frustum, Sphere};
use bevy_camera::{Camera, Camera3d, PerspectiveProjection, Projection};
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::*;
use camkit_bevy::{CamkitCamera, CamkitSystems};
use camkit_tests::json;

fn sees(game: &Game, camera: Entity, point: Vec3) -> bool {
    game.get::<Frustum>(camera).intersects_sphere(&Sphere { center: point.into(), radius: 0.0 }, true)
}

#[test]
fn a_camera_in_a_hierarchy_is_at_its_view_and_carries_its_children() {
    let mut game = Game::new(SOLO);
    let root = game.spawn(Transform::from_rotation(Quat::from_rotation_z(1.0)).with_scale(Vec3::splat(3.0)));
    let arm = game.spawn((Transform::from_xyz(1.0, 2.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y), ChildOf(root)));
    let (target, camera) = (game.target("p0", 0.0), game.camera(0));
    game.entity(camera).insert(ChildOf(arm));
    let gun = game.spawn((Transform::from_xyz(0.0, 0.0, -1.0), ChildOf(camera)));
    for x in [0.0, 20.0] {
        game.move_to(target, x);
        game.move_to(root, -x);
        game.update();
        game.assert_follows(camera, x);
        assert_near(game.position(gun), game.position(camera) - OFFSET.normalize());
        assert_near(*game.get::<GlobalTransform>(camera).right(), Vec3::X);
    }
}

#[test]
fn a_camera_may_hang_from_its_target_or_from_another_camera() {
    let mut game = Game::new(SPLIT);
    let (inner, outer, innermost) = (game.camera(1), game.camera(0), game.camera(0));
    let (first, second) = (game.target("p0", 0.0), game.target("p1", 0.0));
    for (child, parent) in [(outer, first), (inner, outer), (innermost, inner)] {
        game.entity(child).insert(ChildOf(parent));
    }
    for x in [1.0, 30.0] {
        game.move_to(first, x);
        game.move_to(second, -x);
        game.update();
        for (camera, x) in [(outer, x), (inner, -x), (innermost, x)] {
            game.assert_follows(camera, x);
        }
    }
}

#[test]
fn a_transform_stays_finite_under_a_parent_that_is_scaled_to_nothing() {
    let mut game = Game::new(SOLO);
    let target = game.target("p0", 4.0);
    let listener = game.spawn((CamkitCamera::main_view(), ChildOf(target)));
    game.edit::<Transform>(target).scale = Vec3::ZERO;
    game.update();
    assert!(game.get::<Transform>(listener).is_finite());
    game.edit::<Transform>(target).scale = Vec3::ONE;
    game.update();
    game.assert_follows(listener, 4.0);
}

#[test]
fn the_frustum_has_the_pose_and_the_lens_of_this_frame() {
    let mut game = Game::new(SOLO);
    let (target, camera) = (game.target("p0", 0.0), game.camera(0));
    game.update();
    game.move_to(target, 500.0);
    game.host()
        .set_props_and_lens("ch0/eye", &json!({}), &json!({ "fov": 90, "near": 1, "far": 50 }))
        .unwrap();
    game.update();

    let (subject, half_width) = (Vec3::X * 500.0, OFFSET.length() * 16.0 / 9.0);
    let ahead = |metres: f32| subject + OFFSET - OFFSET.normalize() * metres;
    for (inside, outside) in [
        (subject + Vec3::X * (half_width - 0.01), subject + Vec3::X * (half_width + 0.01)),
        (ahead(49.9), ahead(50.1)),
    ] {
        assert!(sees(&game, camera, inside) && !sees(&game, camera, outside), "{inside} and {outside}");
    }
    // Bevy does not cull by the near plane, but clips at depth 1.
    assert_close(game.get::<Projection>(camera).get_clip_from_view().project_point3(Vec3::NEG_Z).z, 1.0);
}

#[test]
fn the_projection_is_orthographic_for_as_long_as_the_view_is() {
    let flat = "rigs.r.cameras.flat = { type = 'fixed', priority = 1, lens = { ortho_half_height = 9 } }";
    let mut game = Game::new(&(SOLO.to_owned() + flat));
    let (_, camera) = (game.target("p0", 0.0), game.camera(0));
    game.update();
    let Projection::Orthographic(lens) = game.get(camera) else { panic!("it is not orthographic") };
    assert_eq!([lens.area.min.to_array(), lens.area.max.to_array()], [[-16.0, -9.0], [16.0, 9.0]]);

    game.host().disable_camera("ch0/flat").unwrap();
    game.update();
    assert!(game.get::<Projection>(camera).is_perspective());
    assert_close(game.fov(camera), 40.0);
}

#[test]
fn a_rolled_lens_turns_the_picture_in_perspective_and_orthographic_views() {
    // Each lens shows 5 m above its centre at a depth of 5 m.
    for lens in ["fov = 90", "ortho_half_height = 5"] {
        let camera =
            format!("{{ type = 'fixed', props.position = [0, 0, 5], lens = {{ {lens}, roll = 30 }} }}");
        let mut game = Game::new(&format!("{SOLO}rigs.r.cameras.tilted = {camera}"));
        let (_, camera) = (game.target("p0", 0.0), game.camera(0));
        game.update();
        let view = game.get::<GlobalTransform>(camera).to_matrix().inverse();
        let seen = (game.get::<Projection>(camera).get_clip_from_view() * view).project_point3(Vec3::Y * 5.0);
        // The camera leans to the right, so what is above its subject is seen to the left.
        assert_near(seen.with_z(0.0), Vec3::new(-0.5 * 9.0 / 16.0, 0.75_f32.sqrt(), 0.0));
    }
}

#[test]
fn a_custom_projection_is_left_to_the_game() {
    let mut game = Game::new(SOLO);
    let (_, camera) = (game.target("p0", 2.0), game.camera(0));
    let custom = PerspectiveProjection { fov: 70_f32.to_radians(), ..PerspectiveProjection::default() };
    game.entity(camera).insert(Projection::custom(custom));
    game.update();
    game.assert_follows(camera, 2.0);
    assert_close(game.fov(camera), 70.0);
}

#[test]
fn a_camera_at_rest_is_not_marked_as_changed() {
    let mut game = Game::new(SOLO);
    let (_, camera) = (game.target("p0", 2.0), game.camera(0));
    let changes = |game: &mut Game| {
        game.update();
        let camera = game.entity(camera);
        let ticks = [
            camera.get_change_ticks::<Transform>(),
            camera.get_change_ticks::<Projection>(),
            camera.get_change_ticks::<Camera>(),
        ];
        ticks.map(|ticks| ticks.unwrap().changed)
    };
    assert_eq!(changes(&mut game), changes(&mut game));
}

#[test]
fn a_system_after_the_plugins_can_adjust_a_camera_in_the_same_frame() {
    let mut game = Game::new(SOLO);
    let nudge = |mut camera: Single<&mut Transform, With<Camera>>| camera.translation.x += 1.0;
    game.app.add_systems(PostUpdate, nudge.after(CamkitSystems).before(TransformSystems::Propagate));
    let (_, camera) = (game.target("p0", 2.0), game.camera(0));
    for _ in 0..2 {
        game.update();
        game.assert_follows(camera, 3.0);
    }
}

#[test]
fn an_entity_that_is_no_camera_can_follow_the_main_view() {
    let mut game = Game::new(SPLIT);
    game.target("p0", 1.0);
    game.target("p1", 2.0);
    let listener = game.spawn(CamkitCamera::main_view());
    game.update();
    game.assert_follows(listener, 1.0);
    game.host().set_main_view(1).unwrap();
    game.update();
    game.assert_follows(listener, 2.0);
}

#[test]
fn a_free_cores_camera_is_active_during_a_dispatch() {
    let mut game = Game::new(&(SOLO.to_owned() + "level.cores.monitor = {}"));
    game.target("p0", 6.0);
    let monitor = game.spawn((CamkitCamera::core("level/monitor"), Camera3d::default()));
    game.update();
    assert_eq!(game.viewport(monitor), None);
    game.host().dispatch("level/monitor", "ch0/eye").unwrap();
    game.update();
    assert_eq!(game.viewport(monitor), Some([800, 0, 800, 900]));
    game.assert_follows(monitor, 6.0);
}

#[test]
fn a_shift_slides_the_frame_as_it_does_in_camkits_own_projection() {
    let mut game = Game::new(&SOLO.replace("fov = 40", "fov = 40, shift = [0.5, -0.25]"));
    let (_, camera) = (game.target("p0", 0.0), game.camera(0));
    game.update();
    let part = game.get::<Camera>(camera).sub_camera_view.unwrap();
    let ahead = game.get::<Projection>(camera).get_clip_from_view_for_sub(&part).project_point3(Vec3::NEG_Z);
    assert_near(ahead.with_z(0.0), Vec3::new(-0.5, 0.25, 0.0));

    game.host().set_props_and_lens("ch0/eye", &json!({}), &json!({ "shift": [0, 0] })).unwrap();
    game.update();
    assert_eq!(game.get::<Camera>(camera).sub_camera_view, None);
}

#[cfg(feature = "depth-of-field")]
#[test]
fn depth_of_field_takes_the_lenss_focus_and_aperture() {
    use bevy_post_process::dof::DepthOfField;
    let mut game = Game::new(&SOLO.replace("fov = 40", "focus_distance = 3, f_stop = 1.4"));
    let (_, camera) = (game.target("p0", 0.0), game.camera(0));
    game.entity(camera).insert(DepthOfField::default());
    game.update();
    let blur = game.get::<DepthOfField>(camera);
    assert_eq!([blur.focal_distance, blur.aperture_f_stops], [3.0, 1.4]);
}

#[test]
fn a_camera_on_the_real_clock_runs_while_the_game_is_paused() {
    let mut game =
        Game::new(&SOLO.replace("lens = { fov = 40 }", "clock = 'real', outputs.age.by = 'camera:time'"));
    game.target("p0", 0.0);
    game.app.world_mut().resource_mut::<bevy_time::Time<bevy_time::Virtual>>().pause();
    (0..10).for_each(|_| drop(game.update()));
    let frame = json!(game.host().frame());
    assert!(frame["time"] == 0.0 && frame["views"][0]["outputs"]["age"].as_f64() > Some(0.1), "{frame}");
}
