//! The director, with no poses.

use super::{Director, Shots};
use crate::rigs::tests::Game;
use crate::rigs::{Camera, EntityId};

/// Every view has been shown, and no camera is live.
struct Shown;

impl Shots for Shown {
    fn has_shown(&self, _: EntityId) -> bool {
        true
    }

    fn aspect(&self, _: &Camera) -> Option<f64> {
        None
    }

    fn pose(&self, _: &Camera) -> Option<camkit_api::Pose> {
        None
    }
}

/// Its part of a step, but for forgetting what changed.
pub fn direct(
    director: &mut Director,
    Game { types, world, rigs, events }: &mut Game,
    shots: &dyn Shots,
    dt: f64,
) {
    director.take_changes(rigs, types);
    director.arbitration.run(rigs, types, world, &world.queries(None).surroundings(dt), shots, events);
    director.route([dt; 2], rigs, types, world, shots, events);
    director.lay_out(rigs, types);
}

/// The views that a step changes.
fn step(director: &mut Director, game: &mut Game, dt: f64) -> Vec<u32> {
    direct(director, game, &Shown, dt);
    let changed = director.changed_views().iter().collect();
    director.note_frame();
    director.forget_changes();
    changed
}

#[test]
fn a_step_visits_only_the_views_that_change_for_as_long_as_they_do() {
    let (mut director, mut game) = (Director::default(), Game::new());
    assert_eq!(step(&mut director, &mut game, 0.0), [0, 1, 2]);
    director.set_screen([1920.0, 1080.0]);
    assert_eq!(step(&mut director, &mut game, 0.5), [0; 0]);

    game.set_priority("ch1/far", 9);
    assert_eq!([(); 3].map(|()| step(&mut director, &mut game, 0.5)), [vec![1], vec![1], vec![]]);
    assert_eq!(director.routes()[1].drawn, Some(game.camera("ch1/far")));
}

#[test]
fn a_dispatch_hides_the_winner_until_its_camera_goes() {
    let (mut director, mut game) = (Director::default(), Game::new());
    let (core, far) = (game.rigs.core_of(0).unwrap(), game.camera("ch2/far"));
    director.overrides.dispatch(core, far);
    step(&mut director, &mut game, 2.0);
    assert_eq!(director.routes()[0].drawn, Some(far));

    game.edit().remove_camera(far);
    assert_eq!(step(&mut director, &mut game, 2.0), [0, 2]);
    assert_eq!(director.routes()[0].drawn, Some(game.camera("ch0/near")));
}

#[test]
fn views_merge_once_all_have_blended_to_one_shared_camera() {
    let (mut director, mut game) = (Director::default(), Game::new());
    director.watch_main_view(&game.rigs);
    step(&mut director, &mut game, 0.0);
    game.set_priority("level/finale", 9);
    for expected in [[true; 3], [true, false, false]] {
        step(&mut director, &mut game, 0.5);
        assert_eq!(Vec::from_iter(director.tiles().iter().map(|tile| tile.visible)), expected);
    }
}
