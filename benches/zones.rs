//! A frame with 1,000 zones that hold nobody, beside one with 10: `cargo bench -p camkit-benches --bench zones`.
//!
//! The players' laps are side by side across a field. Each zone is within the lap of a player chosen at random, who
//! passes a few metres from it.
//!
//! With counts of channels, zones and steps as arguments, it just runs that, for a profiler.

use camkit_benches::{LAP_RADIUS, Players, Table, arguments, chase_config, race, shuffled, start};

const CHANNELS: usize = 10_000;
const LAPS_IN_A_ROW: usize = 100;
/// The metres between the centres of two laps.
const SPACING: f64 = 2.0 * LAP_RADIUS + 5.0;

/// Where a point of a player's lap is in the field.
fn in_field(player: usize, [x, y, z]: [f64; 3]) -> [f64; 3] {
    [x + SPACING * (player % LAPS_IN_A_ROW) as f64, y, z + SPACING * (player / LAPS_IN_A_ROW) as f64]
}

/// Spheres and boxes of several sizes, none of which reaches within 2 m of the lap.
fn zone(id: usize, player: u32) -> String {
    let radius = 2.0 + (id % 7) as f64;
    let ((sin, cos), out) = ((id as f64).sin_cos(), LAP_RADIUS - 2.0 - radius);
    let (center, side) = (in_field(player as usize, [out * cos, 0.0, out * sin]), radius * 2f64.sqrt());
    let shape = match id % 2 {
        0 => format!("sphere = {{ center = {center:?}, radius = {radius} }}"),
        _ => format!("box = {{ center = {center:?}, size = [{side}, 8, {side}] }}"),
    };
    format!("world.zones.z{id} = {{ {shape}, camera = 'indoors', amount = 2 }}\n")
}

fn game(channels: usize, zones: usize) -> impl FnMut() {
    let mut config = chase_config(channels) + "rigs.r.cameras.indoors = { type = 'chase', priority = -1 }\n";
    config.extend((0..zones).zip(shuffled(channels, zones).into_iter().cycle()).map(|(id, at)| zone(id, at)));
    let (mut players, mut host) = (Players::new(channels), start(&config));
    players.play_at(&mut host, in_field);
    move || {
        players.play_at(&mut host, in_field);
        assert!(host.frame().events.is_empty(), "somebody is in a zone");
    }
}

fn main() {
    if let Some([channels, zones, steps]) = arguments() {
        let mut step = game(channels, zones);
        return (0..steps).for_each(|_| step());
    }
    let table =
        Table::new(["Channels", "1,000 zones, ns a channel", "10 zones, ns a channel", "Ratio", "Target"]);
    let [many, few] =
        race([&mut game(CHANNELS, 1000), &mut game(CHANNELS, 10)]).map(|time| time / CHANNELS as f64);
    table.compare(CHANNELS, many, few, 1.2);
}
