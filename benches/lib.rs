//! What the benchmarks share.

mod project;
mod race;
mod table;

pub use project::{Project, built};
pub use race::{median, percentile, race};
pub use table::Table;

/// The seconds in a frame.
pub const DT: f64 = 1.0 / 60.0;

/// Steps a host, and reads its views as a game would.
#[inline]
pub fn show(host: &mut camkit::Host) {
    for view in &host.step(DT).unwrap().views {
        std::hint::black_box((view.position, view.rotation));
    }
}
