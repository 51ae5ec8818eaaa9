//! A frame in which one channel of many blends, beside one in which none does:
//! `cargo bench -p camkit-benches --bench blend`.
//!
//! With counts of channels, of those that blend and of steps as arguments, it just runs that, for a profiler.

use camkit_benches::{Players, Table, arguments, chase_config, race, start};

const CHANNELS: usize = 10_000;

fn game(channels: usize, blending: usize) -> impl FnMut() {
    let rival = "rigs.r.cameras.rival = { type = 'chase', priority = -1, props.distance = 9 }
        blends = [{ seconds = 1e9 }]";
    let (mut players, mut host) = (Players::new(channels), start(&(chase_config(channels) + rival)));
    players.play(&mut host);
    (0..blending).for_each(|channel| host.set_priority(&format!("ch{channel}/rival"), 1).unwrap());
    players.play(&mut host);
    assert_eq!(host.frame().views.iter().filter(|view| view.blending).count(), blending);
    move || players.play(&mut host)
}

fn main() {
    if let Some([channels, blending, steps]) = arguments() {
        let mut step = game(channels, blending);
        return (0..steps).for_each(|_| step());
    }
    let table =
        Table::new(["Channels", "One blends, ns a channel", "None does, ns a channel", "Ratio", "Target"]);
    let [one, none] =
        race([&mut game(CHANNELS, 1), &mut game(CHANNELS, 0)]).map(|time| time / CHANNELS as f64);
    table.compare(CHANNELS, one, none, 1.05);
}
