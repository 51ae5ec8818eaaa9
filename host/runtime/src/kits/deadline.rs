//! How long the host waits for isolated and sandboxed kits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// One step's calls, to all such kits together, share one deadline. Every step sets it, so it takes no lock.
#[derive(Default)]
pub struct Deadline {
    limit_nanos: AtomicU64,
    is_in_step: AtomicBool,
    /// What the step under way has waited so far.
    spent_nanos: AtomicU64,
}

impl Deadline {
    pub fn set(&self, seconds: f64) {
        self.limit_nanos.store((seconds * 1e9).round() as u64, Relaxed);
    }

    pub fn limit(&self) -> Duration {
        Duration::from_nanos(self.limit_nanos.load(Relaxed))
    }

    /// Runs a step under the deadline.
    pub fn during<T>(&self, step: impl FnOnce() -> T) -> T {
        self.spent_nanos.store(0, Relaxed);
        self.is_in_step.store(true, Relaxed);
        let outcome = step();
        self.is_in_step.store(false, Relaxed);
        outcome
    }

    /// How long the next call may take. In a step it is half of what is left, so that a kit which hangs leaves
    /// time for the others, and for its own previous build.
    pub fn allowance(&self) -> Duration {
        let left = self.limit().saturating_sub(Duration::from_nanos(self.spent_nanos.load(Relaxed)));
        if self.is_in_step.load(Relaxed) { left / 2 } else { self.limit() }
    }

    pub fn charge(&self, waited: Duration) {
        self.spent_nanos.fetch_add(waited.as_nanos() as u64, Relaxed);
    }
}
