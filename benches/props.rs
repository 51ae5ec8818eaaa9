//! Setting one number of a live camera with stages: `cargo bench -p camkit-benches --bench props`.
//!
//! With a count of calls as its argument, it just makes those, for a profiler.

use camkit_benches::{
    Counting, LAP, Players, STAGES, Table, allocations_in, arguments, channels_config, race, start,
};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Each call gives the number another value, or plays a frame, or both.
fn game(sets: bool, plays: bool) -> impl FnMut() {
    let config =
        channels_config(1) + &format!("rigs.r.cameras.orbit = {{ props.distance = 6, stages = {STAGES} }}");
    let (mut players, mut host, mut distance) = (Players::new(1), start(&config), 6.0);
    players.play(&mut host);
    move || {
        if sets {
            distance = 13.0 - distance;
            host.set_prop("ch0/orbit", "distance", distance).unwrap();
        }
        if plays {
            players.play(&mut host);
        }
    }
}

fn main() {
    if let Some([calls]) = arguments() {
        let mut call = game(true, false);
        return (0..calls).for_each(|_| call());
    }
    let table = Table::new(["Work", "ns", "Allocations"]);
    for (work, sets, plays) in
        [("`set_prop`", true, false), ("`set_prop` and a frame", true, true), ("A frame alone", false, true)]
    {
        let mut call = game(sets, plays);
        let [time] = race([&mut call]);
        table.row([&work, &format!("{time:.0}"), &allocations_in(LAP, call)]);
    }
}
