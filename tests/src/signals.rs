//! Signalling a process that a test has started.

use std::process::Command;

/// Sends a signal, such as `INT`, to one process.
#[track_caller]
pub fn signal(process: u32, name: &str) {
    let kill = format!("kill -s {name} {process}");
    crate::printed(Command::new("sh").args(["-c", &kill]).output().unwrap());
}
