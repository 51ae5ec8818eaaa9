//! The real window and real screenshots. These need Xvfb, xdotool and Mesa, so `.ci/run` runs them with `--ignored`.

mod desk;
mod editor;
mod picture;
mod playing;
mod shots;

use camkit_tests::*;
use desk::Desk;
use picture::Picture;
use std::fs;

const GAME: &str = r#"
[manager]
enable_instanced_channels = true
primary_rig = "r"
channels = [{ target = "red" }, { target = "blue" }]

[rigs.r.cameras.eye]
type = "default"   # keep this
props = { distance = 4, height = 0.85, half_life = 0 }

[world.targets]
red = { position = [0, 0, 0], mover = { type = "walk" } }
blue = { position = [30, 0, 0], mover = { type = "walk" } }
"#;

/// A view 20 m high, centred on the target, in which `feeler` draws a line up from that, and a point 3 m to its right.
const FEELING: &str = "manager = { primary_rig = 'r', target = 'red' }
rigs.r.cameras.c = { type = 'feeler', lens.ortho_half_height = 10 }
world.targets.red = {}
world.colliders.screen.box = { center = [3, 2, 2], size = [3, 4, 1] }";

fn is_magenta(pixel: &[u8]) -> bool {
    pixel[0] > 200 && pixel[1] < 60 && pixel[2] > 200
}
