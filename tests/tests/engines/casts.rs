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

/// How far behind the hero the view is, half way through a blend that a box in that layer stands across.
fn depth_in_mid_blend(layer: &str, [first, second]: [&str; 2]) -> f64 {
    let mut host = crate::game(
        &format!("type = 'follow', props.offset = [-6, 2, 4], stages = [{first}]"),
        &format!(
            "rigs.r.cameras.other = {{ type = 'follow', priority = -1, props.offset = [6, 2, 4], stages = [{second}] }}
            world.colliders.box = {{ box = {{ center = [0, 2, 4], size = [2, 9, 2] }}, layers = ['{layer}'] }}
            blends = [{{ seconds = 1 }}]"
        ),
    );
    host.step(FRAME).unwrap();
    host.set_priority("ch0/other", 1).unwrap();
    (0..30).map(|_| host.step(FRAME).unwrap().views[0].position[2]).last().unwrap()
}

#[test]
fn a_blend_keeps_clear_of_the_layers_of_its_cameras_stages_and_no_others() {
    let solid = "{ type = 'collide', props.layers = ['solid'] }";
    assert!(depth_in_mid_blend("solid", [solid, solid]) < 3.0);
    for stages in [[solid, solid], [solid, ""], ["", solid]] {
        assert!(depth_in_mid_blend("foliage", stages) > 3.9, "{stages:?}");
    }
    let trees = "{ type = 'deocclude', props.layers = ['tree'] }";
    for both in
        [format!("{trees}, {solid}"), format!("{solid}, {trees}"), format!("{trees}, {{ type = 'collide' }}")]
    {
        assert!(depth_in_mid_blend("solid", [&both, &both]) < 3.0, "{both}");
    }
}
