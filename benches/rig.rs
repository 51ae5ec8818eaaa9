//! A frame with the kind of rig that a game ships: `cargo bench -p camkit-benches --bench rig`.
//!
//! Each channel is halfway through a blend between two orbits, which both have `compose`, `collide` and `noise`.
//!
//! With a channel count and a step count as arguments, it just runs that, for a profiler.

use camkit::Host;
use camkit_benches::{
    Counting, LAP, Players, STAGES, Table, allocations_in, arguments, channels_config, race, start,
};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const CHANNELS: usize = 4;
/// So long that no run gets through the second half.
const BLEND_SECONDS: f64 = 2e6;
/// One stands on each side of the lap, a metre or two from it.
const WALLS: &str = "[world.colliders]
    north.box = { center = [0, 3, -17], size = [16, 12, 1] }
    south.box = { center = [0, 3, 17], size = [16, 12, 1] }
    east.box = { center = [17, 3, 0], size = [1, 12, 16] }
    west.box = { center = [-17, 3, 0], size = [1, 12, 16] }";

fn game(channels: usize, walls: &str) -> (Players, Host) {
    let (mut players, mut host) = (
        Players::new(channels),
        start(&format!(
            "{}blends = [{{ seconds = {BLEND_SECONDS}, shape = 'spherical' }}]
            rigs.r.cameras.near = {{ priority = 1, stages = {STAGES} }}
            rigs.r.cameras.far = {{ props = {{ distance = 9, elevation = 25 }}, stages = {STAGES} }}
            {walls}",
            channels_config(channels)
        )),
    );
    players.play(&mut host);
    (0..channels).for_each(|channel| host.set_priority(&format!("ch{channel}/far"), 2).unwrap());
    host.step(BLEND_SECONDS / 2.0).unwrap();
    (0..LAP).for_each(|_| players.play(&mut host));
    (players, host)
}

/// The share of a lap for which walls keep the first view over a metre from where it would be with none.
fn share_drawn_in() -> f64 {
    let mut games = [WALLS, ""].map(|walls| game(1, walls));
    let is_drawn_in = |_: &usize| {
        let [walled, free] = games.each_mut().map(|(players, host)| {
            players.play(host);
            camkit::api::glam::DVec3::from(host.frame().views[0].stable_position)
        });
        walled.distance(free) > 1.0
    };
    (0..LAP).filter(is_drawn_in).count() as f64 / LAP as f64
}

fn main() {
    if let Some([channels, steps]) = arguments() {
        let (mut players, mut host) = game(channels, WALLS);
        return (0..steps).for_each(|_| players.play(&mut host));
    }
    let (mut players, mut host) = game(CHANNELS, WALLS);
    let mut step = || players.play(&mut host);
    let ([time], allocations) = (race([&mut step]), allocations_in(LAP, step));
    assert!(host.frame().views.iter().all(|view| view.blending));

    let table = Table::new(["Channels", "ns a step", "Allocations a step", "Drawn in by a wall"]);
    let drawn_in = format!("{:.0}% of the time", 100.0 * share_drawn_in());
    table.row([&CHANNELS, &format!("{time:.0}"), &allocations, &drawn_in]);
}
