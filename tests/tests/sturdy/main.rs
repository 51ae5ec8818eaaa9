//! Attempts to break a running game: through its watcher, by killing it, past its limits, out of memory, and by wear.

#![cfg(target_os = "linux")]

mod files;
mod leftovers;
mod limits;
mod memory;
mod soak;
mod text;
mod watcher;
