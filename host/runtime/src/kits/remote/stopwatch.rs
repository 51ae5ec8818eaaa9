//! Times a call, less the time for which the host itself was held up, as at a breakpoint.

use std::time::Duration;
use web_time::Instant;

/// A longer gap between two looks at the clock is the host's own doing.
pub const HELD: Duration = Duration::from_millis(100);

pub struct Stopwatch {
    /// What such a gap counts as.
    held_cost: Duration,
    pub allowance: Duration,
    spent: Duration,
    looked: Instant,
}

impl Stopwatch {
    pub fn new(held_cost: Duration) -> Self {
        Self { held_cost, allowance: Duration::ZERO, spent: Duration::ZERO, looked: Instant::now() }
    }

    /// Starts a call that may take so long.
    pub fn allow(&mut self, allowance: Duration) {
        (self.allowance, self.spent, self.looked) = (allowance, Duration::ZERO, Instant::now());
    }

    /// How long the call has taken so far.
    pub fn spent(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.looked, now);
        self.spent += if gap > HELD { self.held_cost } else { gap };
        self.spent
    }

    /// Counts the time since the last look in full, up to what is allowed.
    pub fn count_wait(&mut self) {
        (self.spent, self.looked) =
            ((self.spent + self.looked.elapsed()).min(self.allowance), Instant::now());
    }

    pub fn left(&mut self) -> Duration {
        self.allowance.saturating_sub(self.spent())
    }
}
