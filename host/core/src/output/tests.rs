//! Writing a frame, with no poses.

use super::FrameWriter;
use crate::base::{Event, Events};
use crate::director::Director;
use crate::director::tests::direct;
use crate::evaluate::{Evaluator, Shot};
use crate::rigs::tests::Game;
use glam::DVec3;

#[test]
fn a_frame_has_each_views_names_and_place_and_each_event_once() {
    let (mut writer, mut director, mut game) = (FrameWriter::default(), Director::default(), Game::new());
    direct(&mut director, &mut game, &Evaluator::default(), 0.0);
    let view = &writer.label(2.0, &director, &game.rigs, &game.types)[1];
    assert_eq!(
        (&*view.core, view.camera.as_deref(), view.camera_type.as_deref()),
        ("ch1/core", Some("ch1/near"), Some("follow"))
    );
    assert_eq!(view.viewport, [0.5, 0.0, 0.5, 0.5]);

    let mut events = Events::default();
    events.push(Event::Startup);
    assert_eq!(writer.finish(&mut events).events, [Event::Startup]);
    assert_eq!(writer.finish(&mut events).events, []);
}

#[test]
fn a_view_draws_the_shaken_pose_and_counts_from_the_games_origin() {
    let (mut view, mut shot) = (super::View::default(), Shot::default());
    let mut shaken = shot.stable;
    shaken.position.y = 1.0;
    shot.set_shaken(Some(&shaken));
    view.show(&shot, &Default::default(), DVec3::X * 100.0);
    assert_eq!((view.position, view.stable_position), ([-100.0, 1.0, 0.0], [-100.0, 0.0, 0.0]));
}
