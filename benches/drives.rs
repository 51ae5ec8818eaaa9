//! What a driven prop adds to a step: `cargo bench -p camkit-benches --bench drives`.

use camkit_benches::{Counting, LAP, Players, Table, allocations_in, channels_config, race, start};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const CHANNELS: usize = 100;

/// A frame of orbits with these keys. The game gives its value another number in each.
fn game(keys: &str) -> impl FnMut() + use<> {
    let config =
        format!("values.boost = 0\n{}rigs.r.cameras.orbit = {{ {keys} }}", channels_config(CHANNELS));
    let (mut players, mut host, mut boost) = (Players::new(CHANNELS), start(&config), 0.25);
    let mut play = move || {
        boost = 1.0 - boost;
        host.set_value("boost", boost, None).unwrap();
        players.play(&mut host);
    };
    play();
    play
}

fn main() {
    let drive = |by: &str, low: u32, high: u32| {
        format!("{{ by = '{by}', curve = [[0, {low}], [50, {high}]], half_life = 0.3 }}")
    };
    let table = Table::new(["Driven", "ns more for each camera", "Allocations"]);
    for (driven, keys) in [
        ("A prop, by a value", format!("props.distance = {}", drive("boost", 4, 9))),
        (
            "The same with no `half_life`",
            "props.distance = { by = 'boost', curve = [[0, 4], [1, 9]] }".to_owned(),
        ),
        ("A prop, by speed", format!("props.distance = {}", drive("target:speed", 4, 9))),
        ("The lens, by a value", format!("lens.fov = {}", drive("boost", 50, 80))),
        ("An output, by a value", format!("outputs.glow = {}", drive("boost", 0, 1))),
        ("A prop, by the camera's own pitch", format!("props.distance = {}", drive("camera:pitch", 4, 9))),
    ] {
        let mut frame = game(&keys);
        let [with, without] = race([&mut frame, &mut game("")]);
        table.row([
            &driven,
            &format!("{:.0}", (with - without) / CHANNELS as f64),
            &allocations_in(LAP, frame),
        ]);
    }
}
