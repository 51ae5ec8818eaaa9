//! Loading a level, and a step that collides with it: `cargo bench -p camkit-benches --bench levels`.
//!
//! A level is rough ground with a steep ridge round the players' lap. One with more triangles is either wider, with
//! triangles of the same size, or finer, with the same width.

#[path = "../tests/src/gltf.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod gltf;

use camkit::Host;
use camkit_benches::{
    Counting, LAP, LAP_RADIUS, Players, Table, channels_config, live_bytes, median, peak_bytes_in, race,
    start,
};
use std::path::Path;
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const CHANNELS: usize = 4;
const LOADS: usize = 7;
/// The width of the smallest level, whose cells are then a metre across.
const WIDTH: f32 = 71.0;

fn write_level(path: &Path, triangles: u32, width: f32) {
    let cells = (triangles as f32 / 2.0).sqrt().ceil() as u32;
    let corner = |nth: u32| {
        let [x, z] =
            [nth % (cells + 1), nth / (cells + 1)].map(|line| (line as f32 / cells as f32 - 0.5) * width);
        let ridge = (1.0 - (x.hypot(z) - LAP_RADIUS as f32 - 4.0).abs() / 2.0).max(0.0) * 8.0;
        [x, ridge * (x * 0.2).sin().abs() + 0.2 * (x * 0.9).sin() * (z * 0.7).cos() - 0.2, z]
    };
    let corners = Vec::from_iter((0..(cells + 1).pow(2)).map(corner));
    let firsts = (0..cells).flat_map(|row| (0..cells).map(move |column| row * (cells + 1) + column));
    let indices =
        firsts.flat_map(|first| [0, cells + 1, 1, 1, cells + 1, cells + 2].map(|next| first + next));
    let mut file = gltf::Gltf::default();
    let mesh = file.mesh(&corners, &Vec::from_iter(indices));
    file.node(camkit::serde_json::json!({ "mesh": mesh }));
    std::fs::write(path, file.glb()).unwrap();
}

fn game(level: Option<&Path>) -> Host {
    let collider = level.map(|level| format!("world.colliders.level.mesh = {level:?}")).unwrap_or_default();
    start(&format!(
        "{}rigs.r.cameras.c.stages = [{{ type = 'collide' }}]\n{collider}",
        channels_config(CHANNELS)
    ))
}

/// The share of a lap for which the level keeps the first view over a metre from where it would be with none.
fn share_drawn_in(level: &Path) -> f64 {
    let mut games = [Some(level), None].map(|level| (Players::new(CHANNELS), game(level)));
    let is_drawn_in = |_: &usize| {
        let [held, free] = games.each_mut().map(|(players, host)| {
            players.play(host);
            camkit::api::glam::DVec3::from(host.frame().views[0].position)
        });
        held.distance(free) > 1.0
    };
    (0..LAP).filter(is_drawn_in).count() as f64 / LAP as f64
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let levels = [
        ("", 10_000, 1.0),
        ("wider", 100_000, 10f32.sqrt()),
        ("wider", 1_000_000, 10.0),
        ("finer", 1_000_000, 1.0),
    ]
    .map(|(kind, triangles, times)| {
        let path = folder.path().join(format!("{kind}{triangles}.glb"));
        write_level(&path, triangles, WIDTH * times);
        (kind, triangles, path)
    });

    let [mut a, mut b, mut c, mut d] = levels.each_ref().map(|(.., path)| {
        let (mut players, mut host) = (Players::new(CHANNELS), game(Some(path)));
        move || (0..LAP).for_each(|_| players.play(&mut host))
    });
    let laps = race([&mut a, &mut b, &mut c, &mut d]);

    let table =
        Table::new(["Triangles", "Level", "Load, ms", "Peak heap, MB", "Held, MB", "ns a step", "Drawn in"]);
    for ((kind, triangles, path), lap) in levels.iter().zip(laps) {
        let time_load = |_| {
            let (began, _host) = (Instant::now(), game(Some(path)));
            began.elapsed().as_secs_f64() * 1e3
        };
        let (milliseconds, before) = (median((0..LOADS).map(time_load)), live_bytes());
        let (_host, peak) = peak_bytes_in(|| game(Some(path)));
        let [peak, held] = [peak, live_bytes() - before].map(|bytes| format!("{:.1}", bytes as f64 / 1e6));
        let (step, drawn_in) =
            (format!("{:.0}", lap / LAP as f64), format!("{:.0}%", 100.0 * share_drawn_in(path)));
        table.row([triangles, kind, &format!("{milliseconds:.0}"), &peak, &held, &step, &drawn_in]);
    }
}
