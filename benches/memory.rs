//! The heap that a host holds in play: `cargo bench -p camkit-benches --bench memory`.
//!
//! With `chase` or `shared` and a channel count as arguments, it measures just that, for a profiler.

use camkit_benches::{Counting, Players, Table, chase_config, crowd_config, live_bytes, show, start};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const STEPS: usize = 5;

/// The config is that of the `step` benchmark, or one of `scale`'s, whose targets stand still.
fn bytes_held(shape: &str, channels: usize) -> f64 {
    let is_chase = shape == "chase";
    let config = if is_chase { chase_config(channels) } else { crowd_config(shape, channels, 50) };
    let mut players = Players::new(channels);

    let before = live_bytes();
    let mut host = start(&config);
    (0..STEPS).for_each(|_| if is_chase { players.play(&mut host) } else { show(&mut host) });
    assert_eq!(host.frame().views.len(), channels);
    (live_bytes() - before) as f64
}

fn main() {
    let table = Table::new(["Config", "Channels", "Live heap, MB", "Bytes a channel"]);
    let measure = |shape: &str, channels: usize| {
        let bytes = bytes_held(shape, channels);
        table.row([&shape, &channels, &format!("{:.1}", bytes / 1e6), &(bytes / channels as f64).round()]);
    };
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [shape, channels] if let Ok(channels) = channels.parse() => measure(shape, channels),
        _ => ["chase", "shared"].into_iter().for_each(|shape| measure(shape, 10_000)),
    }
}
