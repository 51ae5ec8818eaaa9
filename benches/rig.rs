//! A frame with the kind of rig that a game ships: `cargo bench -p camkit-benches --bench rig`.
//!
//! With a channel count and a step count as arguments, it just runs that, for a profiler.

use camkit_benches::{Counting, LAP, Table, WALLS, allocations_in, arguments, race, real_rigs};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const CHANNELS: usize = 4;
/// The share of a lap for which walls keep the first view over a metre from where it would be with none.
fn share_drawn_in() -> f64 {
    let mut games = [WALLS, ""].map(|walls| real_rigs(1, walls));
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
        let (mut players, mut host) = real_rigs(channels, WALLS);
        return (0..steps).for_each(|_| players.play(&mut host));
    }
    let (mut players, mut host) = real_rigs(CHANNELS, WALLS);
    let mut step = || players.play(&mut host);
    let ([time], allocations) = (race([&mut step]), allocations_in(LAP, step));
    assert!(host.frame().views.iter().all(|view| view.blending));

    let table = Table::new(["Channels", "ns a step", "Allocations a step", "Drawn in by a wall"]);
    let drawn_in = format!("{:.0}% of the time", 100.0 * share_drawn_in());
    table.row([&CHANNELS, &format!("{time:.0}"), &allocations, &drawn_in]);
}
