//! Windows.

#![allow(unsafe_code)]

mod files;
#[cfg(any(feature = "load-kits", feature = "control"))]
mod handles;
#[cfg(feature = "load-kits")]
mod libraries;
#[cfg(any(feature = "load-kits", feature = "control"))]
mod pipe;
#[cfg(feature = "load-kits")]
mod process;
mod retry;
#[cfg(feature = "control")]
mod sockets;

pub use files::*;
#[cfg(feature = "load-kits")]
pub use libraries::*;
#[cfg(any(feature = "load-kits", feature = "control"))]
pub use pipe::Pipe as Stream;
#[cfg(feature = "load-kits")]
pub use process::*;
#[cfg(feature = "control")]
pub use sockets::*;

/// Runs code that starts threads. Windows has no signals to keep them from.
#[cfg(any(feature = "watch", feature = "control"))]
pub fn without_signals<T>(start_threads: impl FnOnce() -> T) -> T {
    start_threads()
}
