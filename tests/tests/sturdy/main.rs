//! Attempts to break a running game: through its watcher, by killing it, past its limits, out of memory, and by wear.

// These look into processes in ways that macOS lacks.
#![cfg(not(target_os = "macos"))]

// It fills the disk with `ulimit`, and looks at owners, modes and symlinks.
#[cfg(unix)]
mod files;
mod leftovers;
mod limits;
// It caps memory with `ulimit`. Wine takes a job's limit, and does not enforce it.
#[cfg(unix)]
mod memory;
// It counts what the game holds in `/proc`.
#[cfg(unix)]
mod soak;
mod text;
mod watcher;
