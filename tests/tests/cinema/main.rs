//! The cinema kit, as a real library.

mod arbiters;
mod two_shot;

use camkit_tests::*;

const DT: f64 = 1.0 / 60.0;

fn serve(config: &str) -> Game {
    Project::new(config).with_kit("camkit_cinema").serve(&["--no-watch"])
}

fn put(game: &mut Game, name: &str, position: impl Into<DVec3>) {
    game.call("set_target", json!({ "name": name, "position": position.into() }));
}

/// One player for each arbiter, and a `two_shot` in every rig.
const EVERYTHING: &str = "
[manager]
enable_instanced_channels = true
primary_rig = 'rig'
channels = [
    { target = 'hero', arbiter = { type = 'clear_shot', props = { patience = 0.5, min_shot = 0.7 } } },
    { target = 'hero', arbiter = { type = 'state', props.states = [{ state = 'swim', camera = 'left', delay = 1.6 }] } },
    { target = 'hero', arbiter = { type = 'sequence', props.shots = [{ camera = 'left', seconds = 1.7 }] } },
]

[rigs.rig.cameras]
pair = { type = 'two_shot', props = { second = 'friend', half_life = 1 } }
left = { type = 'fixed', priority = -1, props.position = [-9, 1, -1] }

[world]
targets = { hero = {}, friend.position = [6, 0, 0] }
colliders.wall.box = { center = [0, 0, 2], size = [100, 100, 0.2] }
";

#[test]
fn the_kit_gives_the_same_frames_through_reloads_and_in_a_process_of_its_own() {
    let isolated = format!("kits = {{ isolate = true, deadline = 60 }}\n{EVERYTHING}");
    let mut games = [EVERYTHING, EVERYTHING, &isolated].map(serve);
    let mut cuts = [0; 3];
    for step in 0..40 {
        let frames = [0, 1, 2].map(|index| {
            let game = &mut games[index];
            if index > 0 && step % 8 == 6 {
                // Bytes after its end make it another build.
                let build = [std::fs::read(library("camkit_cinema")).unwrap(), vec![0; step]].concat();
                game.project.write(game.project.kit_path("camkit_cinema"), build);
                assert!(names(&game.reload()).contains(&"kit_reloaded"));
            }
            game.call("set_state", json!({ "channel": 1, "state": if step < 2 { "" } else { "swim" } }));
            for (name, x) in [("hero", 0.0), ("friend", 6.0)] {
                put(game, name, [x, 0.0, -0.4 * step as f64]);
            }
            game.step(0.1)
        });
        assert_eq!(frames[1]["views"], frames[0]["views"], "step {step}");
        assert_eq!(frames[2]["views"], frames[0]["views"], "step {step}");
        for event in events(&frames[0], "setting_new_cam_on_channel").into_iter().filter(|_| step > 0) {
            cuts[event["channel"].as_u64().unwrap() as usize] += 1;
        }
    }
    assert_eq!(cuts, [1, 1, 1]);
}

#[test]
fn the_kit_passes_the_validator() {
    printed(camkit().args(["kit", "check"]).arg(library("camkit_cinema")).output().unwrap());
}
