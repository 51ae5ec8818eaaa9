//! What a cast tells the game, and what the game can tell it back.

use crate::{FRAME, host};
use camkit::{Cast, Hit, Host, InputChange, Options, Physics, Replay};
use camkit_tests::*;
use std::cell::RefCell;
use std::collections::BTreeSet;

const TWO_PLAYERS: &str = r#"
world.targets = { a = { mover = { type = "walk", props.gravity = 9 } }, b = {} }
manager = { enable_instanced_channels = true, primary_rig = "r", channels = [{ target = "a" }, { target = "b" }] }

[rigs.r.cameras.cam]
type = "follow"
props.offset = [0, 0, 5]
stages = [{ type = "collide" }]
"#;

/// Each channel, camera and target that it has been asked for.
#[derive(Default)]
struct Listener(RefCell<BTreeSet<String>>);

impl Physics for Listener {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        let [camera, target] = [&cast.camera, &cast.target].map(|name| name.as_deref().unwrap_or("-"));
        self.0.borrow_mut().insert(format!("{:?} {camera} {target}", cast.channel));
        None
    }
}

fn askers(host: &mut Host) -> Vec<String> {
    let listener = Listener::default();
    host.step_with(FRAME, &listener).unwrap();
    listener.0.take().into_iter().collect()
}

#[test]
fn every_cast_names_its_channel_camera_and_target_even_after_rigs_swap() {
    let mut host = host(TWO_PLAYERS);
    host.set_input(0, &InputChange::default().movement(0.0, 1.0)).unwrap();
    let expected = ["Some(0) - a", "Some(0) ch0/cam a", "Some(1) ch1/cam b"];
    assert_eq!(askers(&mut host), expected);
    host.restamp(0, 1).unwrap();
    assert_eq!(askers(&mut host), expected);
}

/// The body of `b`, which stands across both booms, 2 m from the targets.
struct Body;

impl Physics for Body {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        let [start, end] = [cast.from, cast.to].map(|point| 2.0 - cast.radius - point[2]);
        let length = DVec3::from(cast.from).distance(cast.to.into());
        let distance = if start < 0.0 { 0.0 } else { start / (start - end) * length };
        (start.min(end) < 0.0 && cast.target.as_deref() != Some("b"))
            .then_some(Hit { distance, normal: [0.0, 0.0, -1.0] })
    }
}

#[test]
fn a_game_can_let_a_camera_through_its_own_players_body_and_a_replay_keeps_the_two_apart() {
    let config = TWO_PLAYERS.replace(r#"mover = { type = "walk", props.gravity = 9 }"#, "");
    let (project, mut game) = (Project::new(&config), host(&config));
    game.record(project.path("run.jsonl")).unwrap();
    let frame = game.step_with(FRAME, &Body).unwrap();
    assert!(frame.views[0].position[2] < 2.0, "{frame:?}");
    assert_eq!(frame.views[1].position[2], 5.0);

    let (mut replay, mut host) =
        (Replay::open(project.path("run.jsonl")).unwrap(), Host::new(Options::default()));
    assert_eq!(replay.step(&mut host).unwrap(), Some(frame));
}
