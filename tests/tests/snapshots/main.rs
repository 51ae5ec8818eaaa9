//! Snapshots: save games, rollback, and recordings of a game that is under way.

mod changes;
mod exact;
mod refusals;

use camkit::{Frame, Host, Impulse, InputChange, Options, Transform};
use camkit_tests::*;

const FRAME: f64 = 1.0 / 60.0;

/// A hero by a wall with an orbit that shakes, and a sled with a kit's camera and mover.
const CONFIG: &str = r#"
values.boost = 0
blends = [{ seconds = 1, shape = "spherical" }]
world.colliders.wall.box = { center = [0, 2, 4], size = [40, 8, 1] }
world.tracks.hill.points = [[0, 30, 0], [0, 20, -200], [90, 0, -400]]
world.triggers.gate = { track = "hill", along = [5, 9] }
world.targets.sled = { track = { name = "hill" }, mover = { type = "sled" } }

[manager]
enable_instanced_channels = true
channels = [{ target = "hero", rig = "foot" }, { target = "sled", rig = "snow" }]

[rigs.foot.cameras]
near = { priority = 1, stages = [{ type = "collide" }, { type = "noise" }, { type = "impulse" }] }
far = { props = { distance = 9 }, lens.fov = { by = "boost", curve = [[0, 50], [1, 80]], half_life = 0.4 } }

[rigs.snow.cameras]
high = { type = "chase", priority = 1 }
ride = { type = "ride" }
"#;

fn project() -> Project {
    Project::new(CONFIG).with_kit("camkit_ride")
}

fn open(project: &Project) -> Host {
    let mut host = Host::new(Options::default().watch(false));
    host.load(project.path("camkit.toml")).unwrap();
    host.start().unwrap();
    host
}

/// Makes the calls of one of the game's frames, and steps. Both views blend from frame 20 to frame 80.
fn play(host: &mut Host, frame: u32) -> Frame {
    let time = f64::from(frame) * FRAME;
    host.set_target("hero", Transform::at([time.sin() * 4.0, 0.0, time.cos()])).unwrap();
    host.set_input(0, &InputChange::default().look(time.sin(), 0.1)).unwrap();
    match frame {
        20 => ["ch0/far", "ch1/ride"].iter().for_each(|camera| host.set_priority(camera, 2).unwrap()),
        30 => host.set_value("boost", 1.0, None).unwrap(),
        35 => host.add_impulse(&Impulse::default()).unwrap(),
        90 => drop(
            host.add_camera("late", Some("ch0"), &json!({ "priority": 9, "target": "sled" }), None).unwrap(),
        ),
        100 => host.remove_camera("ch0/late").unwrap(),
        110 => host.disable_channel(1).unwrap(),
        114 => host.enable_channel(1).unwrap(),
        _ => {}
    }
    host.step(FRAME).unwrap().clone()
}

/// The game, half way through its blends.
fn in_mid_blend(project: &Project) -> Host {
    let mut host = open(project);
    (0..50).for_each(|frame| drop(play(&mut host, frame)));
    assert!(host.frame().views.iter().all(|view| view.blending));
    host
}

/// A frame as text, which tells every bit apart, less any news of files and slips.
fn bits(frame: impl serde::Serialize) -> String {
    let mut frame = json!(frame);
    let is_news =
        |name: &str| ["kit_", "config_", "reload_", "warning"].iter().any(|start| name.starts_with(start));
    frame["events"].as_array_mut().unwrap().retain(|event| !is_news(event["event"].as_str().unwrap()));
    frame.to_string()
}
