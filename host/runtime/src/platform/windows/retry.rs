//! Waiting out a refusal that passes by itself, and whose end nothing announces.

use std::time::{Duration, Instant};
use std::{io, thread};

const NAP: Duration = Duration::from_millis(2);

/// Tries until the outcome is no error that will pass, or the limit is reached.
pub fn retry<T>(
    limit: Duration,
    will_pass: impl Fn(&io::Error) -> bool,
    attempt: impl Fn() -> io::Result<T>,
) -> io::Result<T> {
    let began = Instant::now();
    loop {
        match attempt() {
            Err(error) if will_pass(&error) && began.elapsed() < limit => thread::sleep(NAP),
            outcome => return outcome,
        }
    }
}
