//! A GL context that shows no window, from each system's own interface. `with_context` runs a function in one.

#![allow(unsafe_code)]

#[cfg(target_os = "macos")]
mod cgl;
#[cfg(all(unix, not(target_os = "macos")))]
mod egl;
#[cfg(windows)]
mod wgl;

#[cfg(target_os = "macos")]
pub use cgl::with_context;
#[cfg(all(unix, not(target_os = "macos")))]
pub use egl::with_context;
#[cfg(windows)]
pub use wgl::with_context;
