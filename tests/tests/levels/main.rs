//! Levels from glTF, turned shapes, and colliders that move.

mod files;
mod keep;
mod refusals;
mod reloads;
mod shapes;
mod walking;

use camkit::{Host, Options};
use camkit_tests::*;

const LEVEL: &str = "world.colliders.level = { mesh = 'level.glb' }";
/// The corners of a square of side 2 that faces +Z, in the order of a strip.
const SQUARE: [[f32; 3]; 4] = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
const SQUARE_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// That square, at this z.
fn wall_at(z: f64) -> Gltf {
    let mut file = Gltf::default();
    let mesh = file.mesh(&SQUARE, &SQUARE_INDICES);
    file.node(json!({ "mesh": mesh, "translation": [0, 0, z] }));
    file
}

/// A host that plays a project's config, or why that is refused.
fn open(project: &Project) -> Result<Host, String> {
    let mut host = Host::new(Options::default().watch(false));
    host.load(project.path("camkit.toml")).and_then(|()| host.start()).map_err(|error| error.to_string())?;
    Ok(host)
}

fn with_level(config: &str, level: &Gltf) -> Project {
    let project = Project::new(config);
    project.write("level.glb", level.glb());
    project
}

/// How far a ray goes along −Z, from that place on the plane z = 0.
fn depth(host: &Host, x: f64, y: f64) -> Option<f64> {
    host.cast([x, y, 0.0], [x, y, -100.0], 0.0).map(|hit| (hit.distance * 1e5).round() / 1e5)
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert_about(&found.into(), expected, tolerance);
}
