//! The pose table and the mixers, with no frame.

use super::Evaluator;
use crate::director::tests::direct;
use crate::director::{Director, Shots};
use crate::rigs::tests::Game;
use glam::DVec3;

#[derive(Default)]
struct Play {
    director: Director,
    evaluator: Evaluator,
}

impl Play {
    /// Each view's eye.
    fn step(&mut self, game: &mut Game, dt: f64) -> [DVec3; 3] {
        let (queries, mut eyes) = (game.world.queries(None), [DVec3::NAN; 3]);
        self.evaluator.catch_up(&game.rigs, &mut game.types, &game.world, &queries.surroundings(0.0), drop);
        direct(&mut self.director, game, &self.evaluator, dt);
        game.rigs.forget_camera_changes();

        let queries = game.world.queries(None);
        self.evaluator.follow(&self.director, &game.rigs, &game.types, &game.world);
        self.evaluator.update(&game.world.values, &mut game.types, &queries.surroundings(dt));
        let show = |eye: &mut DVec3, shot: &super::Shot| *eye = shot.stable.position;
        self.evaluator.mix(&self.director, &game.rigs, &queries.surroundings(dt), &mut eyes, show);
        self.director.forget_changes();
        eyes
    }

    fn aspect(&self, game: &Game, camera: &str) -> Option<f64> {
        self.evaluator.aspect(&game.rigs[game.camera(camera)])
    }
}

#[test]
fn a_camera_is_live_just_while_a_view_draws_it_or_blends_with_it() {
    let (mut play, mut game) = (Play::default(), Game::new());
    let live =
        |play: &Play, game: &Game| ["ch1/near", "ch1/far"].map(|name| play.aspect(game, name).is_some());
    assert_eq!(play.step(&mut game, 0.0)[1], DVec3::new(10.0, 0.0, 5.0));
    assert_eq!(live(&play, &game), [true, false]);

    game.set_priority("ch1/far", 9);
    assert_eq!((play.step(&mut game, 0.25)[1].z, live(&play, &game)), (10.0, [true, true]));
    assert_eq!((play.step(&mut game, 0.75)[1].z, live(&play, &game)), (25.0, [false, true]));
}

#[test]
fn a_removed_camera_leaves_its_last_shot_to_blend_from() {
    let (mut play, mut game) = (Play::default(), Game::new());
    play.step(&mut game, 0.0);
    let near = game.camera("ch0/near");
    game.edit().remove_camera(near);
    assert_eq!([0.25, 0.25, 0.5].map(|dt| play.step(&mut game, dt)[0].z), [10.0, 15.0, 25.0]);
}

#[test]
fn a_camera_in_two_views_frames_for_the_narrower_until_that_lets_go() {
    let (mut play, mut game) = (Play::default(), Game::new());
    let core = game.rigs.core_of(0).unwrap();
    play.director.set_screen([1600.0, 800.0]);
    play.director.overrides.dispatch(core, game.camera("ch2/near"));
    play.step(&mut game, 0.0);
    assert_eq!(play.aspect(&game, "ch2/near"), Some(2.0));

    play.director.overrides.release(core);
    play.step(&mut game, 1.0);
    assert_eq!(play.aspect(&game, "ch2/near"), Some(4.0));
}
