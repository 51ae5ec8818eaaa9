//! A process as the standard library knows it, which has no wait with a time limit.

use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{io, thread};

/// The time between two looks at it.
const NAP: Duration = Duration::from_millis(1);

pub struct Process(Child);

impl Process {
    pub fn new(child: Child) -> Self {
        Self(child)
    }

    /// Its status, if it has ended. This waits for no longer than the limit, and may give up sooner.
    pub fn reap(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        thread::sleep(limit.min(NAP));
        self.0.try_wait()
    }

    pub fn kill(&mut self) -> io::Result<()> {
        self.0.kill()
    }
}
