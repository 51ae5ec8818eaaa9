//! Saving and loading four real rigs: `cargo bench -p camkit-benches --bench snapshots`.
//!
//! The loads go round eight frames' snapshots, as a game that rolls back does.

use camkit_benches::{Table, WALLS, race, real_rigs};
use std::hint::black_box;

const CHANNELS: usize = 4;

fn main() {
    let [(mut players, mut saver), (_, mut loader), (mut rollers, mut roller)] =
        [(); 3].map(|()| real_rigs(CHANNELS, WALLS));
    let states = [(); 8].map(|()| {
        players.play(&mut saver);
        saver.save_state().unwrap()
    });
    let [mut due, mut also_due] = [(); 2].map(|()| states.iter().cycle());
    let times = race([
        &mut || drop(black_box(saver.save_state().unwrap())),
        &mut || loader.load_state(due.next().unwrap()).unwrap(),
        &mut || {
            roller.load_state(also_due.next().unwrap()).unwrap();
            rollers.play(&mut roller);
        },
    ]);
    let [save, load, rolled] = times.map(|time| format!("{:.1}", time / 1000.0));
    let table = Table::new(["Channels", "Bytes", "µs to save", "µs to load", "µs to load and step"]);
    table.row([&CHANNELS, &states[0].len(), &save, &load, &rolled]);
}
