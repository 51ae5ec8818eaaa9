//! Waiting on conditions.

use std::time::{Duration, Instant};

/// Far longer than anything takes. It only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(60);

/// Polls until the condition holds.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < DEADLINE, "gave up waiting until {what}");
        // Leaves the cores to the game between polls.
        std::thread::sleep(Duration::from_millis(2));
    }
}
