//! A step visits only what has changed. Neither that, nor the order in which targets are set, shows in a frame.

use camkit::{Host, InputChange, Options, Registration, Transform};
use camkit_api::prelude::*;
use camkit_tests::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// More than update together.
const CHANNELS: u32 = 67;

const CONFIG: &str = "
blends = [{ seconds = 0.1, shape = 'cylindrical' }]

[manager]
enable_instanced_channels = true
primary_rig = 'rig'
channels = [CHANNELS]

[rigs.rig.cameras]
chase = { type = 'chase', priority = 1 }
orbit = {}
moody = { type = 'moody' }
shaky = { type = 'follow', stages = [{ type = 'noise' }] }

[level.cameras.finale]
type = 'chase'
scope = 'true_unique'
all_channels_share = true

[world]
targets.p0 = { mover.type = 'walk' }
zones.cave = { sphere = { center = [30, 0, 0], radius = 4 }, camera = 'orbit', amount = 5 }
colliders.wall.box = { center = [0, 0, 4], size = [80, 20, 1] }
";

/// By turns it is plain, rolls, collides and holds, with no call to say so.
#[derive(Default, Serialize, Deserialize)]
struct Moody;

impl Camera for Moody {
    type Props = ();

    fn update(&mut self, _: &(), step: &Step) -> Option<Pose> {
        let subject = step.target()?.position;
        let pose = Pose::looking_at(subject + DVec3::new(0.0, 2.0, 6.0), subject);
        match (step.time() * 20.0) as u32 % 6 {
            1 => Some(pose.with_lens(Lens { roll: 10.0, ..step.lens() })),
            3 => Some(pose.with_clearance(0.2)),
            5 => None,
            _ => Some(pose),
        }
    }
}

fn host() -> Host {
    let mut host = Host::new(Options::default());
    host.link(Kit::new("moods").camera::<Moody>("moody", "Changes its mind")).unwrap();
    let channels: String =
        (0..CHANNELS).map(|id| format!("{{ target = 'p{id}', reduced_motion = 0.5 }},")).collect();
    host.load_str(&CONFIG.replace("CHANNELS", &channels)).unwrap();
    host.start().unwrap();
    host.set_input(0, &InputChange::default().movement(1.0, 0.3).look_rate(40.0, 0.0)).unwrap();
    host
}

/// Makes one of the calls that change a channel, and says whether it was accepted.
fn interrupt(host: &mut Host, call: u32, channel: u32, camera: &str) -> bool {
    let (entity, target) = (format!("ch{channel}/{camera}"), format!("p{channel}"));
    match call {
        0 => host.remove_camera(&entity),
        1 => host.dispatch(channel, "level/finale"),
        2 => host.release_dispatch(channel),
        3 => host.remove_target(&target),
        4 => host.warp_target(&target, Transform::at([9.0, 0.0, 0.0])),
        5 => host.set_props(&entity, &json!({ "half_life": 0.4 })),
        6 => host.disable_channel(channel).and_then(|()| host.enable_channel(channel)),
        _ => host.dispatch(channel, &entity),
    }
    .is_ok()
}

fn move_targets(host: &mut Host, ids: impl Iterator<Item = u32>) {
    for id in ids {
        let time = host.frame().time + f64::from(id);
        let place = Transform::at([time * 3.0, time.sin(), 0.0]);
        let turned = place.rotated(DQuat::from_rotation_y(time).as_quat().as_dquat());
        host.set_target(&format!("p{id}"), if id % 3 == 0 { place } else { turned }).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_step_that_visits_every_view_gives_the_same_frame(
        calls in prop::collection::vec((0..11u32, 0..3u32, prop::sample::select(&["chase", "orbit", "moody", "shaky"][..]), 1..25u32), 12),
    ) {
        let (mut plain, mut busy) = (host(), host());
        for (call, channel, camera, steps) in calls {
            prop_assert_eq!(interrupt(&mut plain, call, channel, camera), interrupt(&mut busy, call, channel, camera));
            for step in 0..steps {
                move_targets(&mut plain, 1..CHANNELS);
                move_targets(&mut busy, 1..CHANNELS);
                // A type's coming and going may concern any camera, channel or view.
                let spare = busy.register(Registration::camera::<Moody>("spare", "Unused")).unwrap();
                busy.dispose(spare);
                move_targets(&mut busy, (1..CHANNELS).rev());
                prop_assert_eq!(plain.step(1.0 / 60.0).unwrap(), busy.step(1.0 / 60.0).unwrap(), "step {}", step);
            }
        }
    }
}
