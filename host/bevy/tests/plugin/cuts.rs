//! Cuts, and save games.

use crate::game::*;
use bevy_camera::Camera3d;
use bevy_ecs::prelude::*;
use camkit_bevy::{Camkit, CamkitCamera, CamkitCut, CamkitTarget};

fn cuts<const N: usize>(game: &mut Game, cameras: [Entity; N]) -> [bool; N] {
    game.update();
    cameras.map(|camera| game.get::<CamkitCut>(camera).is_cut())
}

#[test]
fn a_camera_is_cut_at_first_at_a_warp_and_when_it_changes_to_another_view() {
    let mut game = Game::new(SPLIT);
    let (_, second) = (game.target("p0", 0.0), game.target("p1", 9.0));
    let cameras =
        [game.camera(0), game.camera(1), game.spawn((CamkitCamera::main_view(), Camera3d::default()))];
    assert_eq!(cuts(&mut game, cameras), [true; 3]);
    assert_eq!(cuts(&mut game, cameras), [false; 3]);

    game.move_to(second, 50.0);
    game.edit::<CamkitTarget>(second).warp();
    assert_eq!(cuts(&mut game, cameras), [false, true, false]);
    game.host().set_main_view(1).unwrap();
    assert_eq!(cuts(&mut game, cameras), [false, false, true]);
    assert_eq!(cuts(&mut game, cameras), [false; 3]);
}

#[test]
fn a_saved_game_goes_on_in_a_new_app_with_its_lag_and_one_cut() {
    let lagging = SOLO.replace("half_life = 0", "half_life = 0.5");
    let mut first = Game::new(&lagging);
    let (hero, camera) = (first.target("p0", 0.0), first.camera(0));
    for x in 0..10 {
        first.move_to(hero, x as f32);
        first.update();
    }
    let state = first.host().save_state().unwrap();

    let mut second = Game::new(&lagging);
    let other = second.camera(0);
    second.update();
    second.app.world_mut().resource_mut::<Camkit>().load_state(&state).unwrap();
    second.target("p0", 10.0);
    first.move_to(hero, 10.0);
    for is_cut in [true, false] {
        first.update();
        assert_eq!(cuts(&mut second, [other]), [is_cut]);
        assert_eq!(second.position(other), first.position(camera));
    }
    assert!(first.position(camera).x < 5.0);
}

#[cfg(feature = "temporal-effects")]
#[test]
fn a_cut_resets_anti_aliasing_and_leaves_the_camera_no_motion() {
    use bevy_anti_alias::taa::TemporalAntiAliasing;
    use bevy_core_pipeline::prepass::PreviousViewData;
    use bevy_math::{Mat4, Vec3};

    let mut game = Game::new(SOLO);
    let (hero, camera) = (game.target("p0", 0.0), game.camera(0));
    game.update();
    let [view_from_world, clip_from_world, clip_from_view, world_from_clip, view_from_clip] =
        [Mat4::IDENTITY; 5];
    let last = PreviousViewData {
        view_from_world,
        clip_from_world,
        clip_from_view,
        world_from_clip,
        view_from_clip,
    };
    game.entity(camera).insert((TemporalAntiAliasing { reset: false }, last));
    let effects = |game: &mut Game| {
        game.update();
        let last_eye = game.get::<PreviousViewData>(camera).view_from_world.inverse().w_axis.truncate();
        (game.get::<TemporalAntiAliasing>(camera).reset, last_eye.round())
    };
    assert_eq!(effects(&mut game), (false, Vec3::ZERO));
    game.move_to(hero, 50.0);
    game.edit::<CamkitTarget>(hero).warp();
    assert_eq!(effects(&mut game), (true, Vec3::X * 50.0 + OFFSET));
}
