//! What a test must ask of each system in its own way.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::MAIN_SEPARATOR_STR;

/// A path that is written as on Linux, as this system has it: `kits/libride.so` may be `kits\ride.dll`.
pub fn native(path: &str) -> String {
    let part = |part: &str| match part.strip_prefix("lib").and_then(|name| name.strip_suffix(".so")) {
        Some(name) => format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"),
        None => part.to_owned(),
    };
    Vec::from_iter(path.split('/').map(part)).join(MAIN_SEPARATOR_STR)
}
