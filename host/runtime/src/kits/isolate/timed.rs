//! The channel to a kit's process, on which a call may wait only so long.
//!
//! Time for which a debugger holds either end does not count. So a wait is cut into slices: after each, this asks whether
//! the child is being debugged, and one that ends far too late shows that the host itself was held.

use crate::platform::{self, Child, Stream};
use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

/// The longest single wait.
const SLICE: Duration = Duration::from_millis(50);
/// A longer gap between two looks at the clock is the host's own doing.
const HELD: Duration = Duration::from_millis(100);
/// What such a gap counts as. It is something, so that even a kit which asks slow questions for ever runs out.
const HELD_COST: Duration = Duration::from_millis(1);

pub struct Timed {
    pub child: Child,
    pub channel: Stream,
    allowance: Duration,
    spent: Duration,
    looked: Instant,
}

pub fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock)
}

impl Timed {
    pub fn new(child: Child, channel: Stream, allowance: Duration) -> Self {
        Self { child, channel, allowance, spent: Duration::ZERO, looked: Instant::now() }
    }

    /// Starts a call that may take so long.
    pub fn allow(&mut self, allowance: Duration) {
        (self.allowance, self.spent, self.looked) = (allowance, Duration::ZERO, Instant::now());
    }

    /// How long the call has taken so far.
    pub fn spent(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.looked, now);
        self.spent += if gap > HELD { HELD_COST } else { gap };
        self.spent
    }

    pub fn left(&mut self) -> Duration {
        self.allowance.saturating_sub(self.spent())
    }

    /// What is left, unless that is nothing.
    fn time_to_wait(&mut self, has_waited: bool) -> io::Result<Duration> {
        let mut left = self.left();
        if (has_waited || left.is_zero()) && self.child.is_debugged() {
            self.allow(self.allowance);
            left = self.allowance.max(HELD_COST);
        }
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }

    /// Tries for a slice at a time, until something comes of it or the time is up.
    fn in_slices(
        &mut self,
        mut act: impl FnMut(&mut Stream, Duration) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let mut has_waited = false;
        loop {
            let slice = self.time_to_wait(has_waited)?.min(SLICE);
            match act(&mut self.channel, slice) {
                Err(error) if is_timeout(&error) => has_waited = true,
                outcome => return outcome,
            }
        }
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.in_slices(|channel, limit| {
            channel.set_read_timeout(Some(limit)).and_then(|()| channel.read(buffer))
        })
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = |channel: &mut Stream, limit| {
            channel.set_write_timeout(Some(limit)).and_then(|()| channel.write(bytes))
        };
        if platform::RESUMES_WRITES {
            return self.in_slices(write);
        }
        let (left, began) = (self.time_to_wait(false)?, Instant::now());
        let outcome = write(&mut self.channel, left);
        // This wait was no slice, so its length shows nothing of the host.
        (self.spent, self.looked) = (self.spent + began.elapsed().min(left), Instant::now());
        outcome
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
