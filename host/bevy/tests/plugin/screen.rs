//! Viewports, as players come and go and the window changes.

use crate::game::*;
use bevy_app::PostUpdate;
use bevy_asset::Handle;
use bevy_camera::visibility::VisibilitySystems::UpdateFrusta;
use bevy_camera::{
    Camera, Camera3d, CameraUpdateSystems, Projection, RenderTarget, RenderTargetInfo, Viewport,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy_math::UVec2;
use bevy_window::{Window, WindowRef};
use camkit_bevy::CamkitCamera;
use camkit_tests::json;

const HALVES: [Option<[u32; 4]>; 3] = [Some([0, 0, 800, 900]), Some([800, 0, 800, 900]), None];

const FINALE: &str = r#"
level.cameras.finale = { type = "fixed", priority = -1, scope = "true_unique", all_channels_share = true }
"#;

/// A game with a target and a camera for each channel.
fn split(more: &str) -> (Game, [Entity; 3]) {
    let mut game = Game::new(&(SPLIT.to_owned() + more));
    let cameras = [0, 1, 2].map(|channel| {
        game.target(&format!("p{channel}"), 10.0 * channel as f32);
        game.camera(channel)
    });
    (game, cameras)
}

fn next_layout(game: &mut Game, cameras: [Entity; 3]) -> [Option<[u32; 4]>; 3] {
    game.update();
    cameras.map(|camera| game.viewport(camera))
}

fn resize(game: &mut Game, width: u32, height: u32) {
    game.edit::<Window>(game.window).resolution.set_physical_resolution(width, height);
}

#[test]
fn the_screen_is_shared_anew_in_the_frame_of_a_join_or_a_drop() {
    let (mut game, cameras) = split("");
    assert_eq!(next_layout(&mut game, cameras), HALVES);
    assert_close(game.aspect(cameras[1]), 8.0 / 9.0);

    game.host().enable_channel(2).unwrap();
    let thirds = [[0, 0, 800, 450], [800, 0, 800, 450], [0, 450, 1600, 450]];
    assert_eq!(next_layout(&mut game, cameras), thirds.map(Some));
    assert_close(game.aspect(cameras[2]), 32.0 / 9.0);
    game.assert_follows(cameras[2], 20.0);

    game.host().disable_channel(0).unwrap();
    assert_eq!(next_layout(&mut game, cameras), [None, HALVES[0], HALVES[1]]);
    game.assert_follows(cameras[1], 10.0);
}

#[test]
fn a_collapse_gives_one_camera_the_screen_until_it_is_released() {
    let (mut game, cameras) = split(FINALE);
    game.host().set_priority("level/finale", 1).unwrap();
    assert_eq!(next_layout(&mut game, cameras), [Some([0, 0, 1600, 900]), None, None]);
    assert_close(game.aspect(cameras[0]), 16.0 / 9.0);

    game.host().set_priority("level/finale", -1).unwrap();
    assert_eq!(next_layout(&mut game, cameras), HALVES);
}

#[test]
fn a_resize_reaches_the_viewports_and_the_host_in_its_frame_and_leaves_no_gap() {
    let (mut game, cameras) = split("");
    game.host().enable_channel(2).unwrap();
    game.update();
    resize(&mut game, 1001, 601);
    let thirds = [[0, 0, 501, 301], [501, 0, 500, 301], [0, 301, 1001, 300]];
    assert_eq!(next_layout(&mut game, cameras), thirds.map(Some));
    assert_close(game.aspect(cameras[1]), 500.0 / 301.0);
    assert_eq!(game.host().frame().views[1].aspect, 1001.0 / 601.0);
}

#[test]
fn a_window_that_is_tiny_minimised_or_closed_never_makes_an_empty_viewport() {
    let (mut game, cameras) = split("");
    let dots = [Some([0, 0, 1, 1]), Some([0, 0, 1, 1]), None];
    for (size, layout) in [([1, 1], dots), ([1600, 900], HALVES), ([0, 0], HALVES)] {
        resize(&mut game, size[0], size[1]);
        assert_eq!(next_layout(&mut game, cameras), layout);
    }
    game.entity(game.window).despawn();
    assert_eq!(next_layout(&mut game, cameras), HALVES);
}

#[test]
fn on_a_denser_monitor_viewports_are_in_its_pixels_with_nothing_left_for_bevy_to_stretch() {
    let (mut game, cameras) = split("");
    game.edit::<Camera>(cameras[1]).computed.target_info = Some(RenderTargetInfo::default());
    game.update();
    game.edit::<Window>(game.window).resolution.set_scale_factor(2.0);
    resize(&mut game, 3200, 1800);
    assert_eq!(next_layout(&mut game, cameras)[1], Some([1600, 0, 1600, 1800]));
    assert_eq!(game.get::<Camera>(cameras[1]).target_scaling_factor(), Some(2.0));
}

#[test]
fn the_screen_is_whatever_the_cameras_draw_on() {
    let size = UVec2::new(320, 100);
    let (mut game, cameras) = split("");
    let second = game.spawn(Window { resolution: size.into(), ..Window::default() });
    for (target, known) in [
        (RenderTarget::Window(WindowRef::Entity(second)), None),
        (RenderTarget::None { size }, None),
        (
            RenderTarget::from(Handle::default()),
            Some(RenderTargetInfo { physical_size: size, scale_factor: 1.0 }),
        ),
    ] {
        game.host().set_screen(1.0, 1.0).unwrap();
        for camera in cameras {
            game.entity(camera).insert((target.clone(), Camera::default()));
            game.edit::<Camera>(camera).computed.target_info = known.clone();
        }
        assert_eq!(next_layout(&mut game, cameras), [Some([0, 0, 160, 100]), Some([160, 0, 160, 100]), None]);
        assert_eq!(game.host().frame().views[0].aspect, 1.6);
    }
}

#[test]
fn an_inset_keeps_its_own_viewport_and_shows_a_view_that_the_screen_hides() {
    let (mut game, [first, second, _]) = split("manager.layout = 'main'");
    let viewport = Some(Viewport { physical_size: UVec2::new(300, 100), ..Viewport::default() });
    let camera = Camera { viewport, ..Camera::default() };
    let inset = game.spawn((CamkitCamera::channel(1).own_viewport(), Camera3d::default(), camera));
    let layout = next_layout(&mut game, [first, second, inset]);
    assert_eq!(layout, [Some([0, 0, 1600, 900]), None, Some([0, 0, 300, 100])]);
    assert_close(game.aspect(inset), 3.0);
    game.assert_follows(inset, 10.0);

    game.host().disable_channel(1).unwrap();
    game.update();
    assert_eq!(game.viewport(inset), None);
}

#[test]
fn a_camera_whose_second_window_has_closed_is_inactive_and_keeps_its_projection() {
    let (mut game, [camera, ..]) = split("");
    let second = game.spawn(Window::default());
    game.entity(camera).insert(RenderTarget::Window(WindowRef::Entity(second)));
    game.update();
    game.entity(second).despawn();
    game.host().set_props_and_lens("ch0/eye", &json!({}), &json!({ "fov": 90 })).unwrap();
    game.update();
    assert_eq!(game.viewport(camera), None);
    assert_close(game.fov(camera), 40.0);
}

/// What the renderer's camera system does to a projection that has changed.
fn fit(mut cameras: Query<(&Camera, &mut Projection), Changed<Projection>>) {
    for (camera, mut projection) in &mut cameras {
        if let Some(size) = camera.logical_viewport_size() {
            projection.update(size.x, size.y);
        }
    }
}

#[test]
fn the_plugin_is_done_before_bevy_fits_a_projection_and_agrees_with_it_at_any_scale_factor() {
    let (mut game, [camera, ..]) = split("");
    game.app.add_systems(PostUpdate, fit.in_set(CameraUpdateSystems).before(UpdateFrusta));
    game.app.edit_schedule(PostUpdate, |schedule| {
        let ambiguity_detection = LogLevel::Error;
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection, ..Default::default() });
    });
    game.edit::<Camera>(camera).computed.target_info = Some(RenderTargetInfo::default());
    game.edit::<Window>(game.window).resolution.set_scale_factor(1.75);
    let change = |game: &mut Game| {
        game.update();
        game.entity(camera).get_change_ticks::<Projection>().unwrap().changed
    };
    for half in 500..520 {
        resize(&mut game, 2 * half, 900);
        assert_eq!(change(&mut game), change(&mut game));
        assert_close(game.aspect(camera), half as f32 / 900.0);
    }
}
