//! How long the host waits for isolated kits.

use crate::reload::lock;
use std::sync::Mutex;
use std::time::Duration;

/// One step's calls, to all isolated kits together, share one deadline.
#[derive(Default)]
pub struct Deadline(Mutex<Clock>);

#[derive(Default)]
struct Clock {
    limit: Duration,
    /// What the step under way has left.
    left: Option<Duration>,
}

impl Deadline {
    pub fn set(&self, seconds: f64) {
        lock(&self.0).limit = Duration::from_secs_f64(seconds);
    }

    pub fn limit(&self) -> Duration {
        lock(&self.0).limit
    }

    /// Runs a step under the deadline.
    pub fn during<T>(&self, step: impl FnOnce() -> T) -> T {
        let limit = self.limit();
        lock(&self.0).left = Some(limit);
        let outcome = step();
        lock(&self.0).left = None;
        outcome
    }

    /// How long the next call may take. In a step it is half of what is left, so that a kit which hangs leaves
    /// time for the others, and for its own previous build.
    pub(super) fn allowance(&self) -> Duration {
        let clock = lock(&self.0);
        clock.left.map_or(clock.limit, |left| left / 2)
    }

    pub(super) fn charge(&self, waited: Duration) {
        lock(&self.0).left.iter_mut().for_each(|left| *left = left.saturating_sub(waited));
    }
}
