//! What the benchmarks share.

mod crowd;
mod game;
mod heap;
mod project;
mod race;
mod real_rigs;
mod table;

pub use crowd::crowd_config;
pub use game::{
    DT, LAP, LAP_RADIUS, Players, STAGES, channels_config, chase_config, lap, show, shuffled, start,
};
pub use heap::{Counting, allocations_in, live_bytes, peak_bytes_in};
pub use project::{Project, built, built_command, built_ride_wasm};
pub use race::{median, percentile, race};
pub use real_rigs::{WALLS, real_rigs};
pub use table::Table;

/// The program's arguments, if they are `N` whole numbers.
pub fn arguments<const N: usize>() -> Option<[usize; N]> {
    let numbers = std::env::args().skip(1).map(|argument| argument.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
