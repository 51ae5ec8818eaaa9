//! Attempts to break a running game: through its watcher, by killing it, past its limits, and by wear.

#![cfg(target_os = "linux")]

mod files;
mod leftovers;
mod limits;
mod soak;
mod text;
mod watcher;
