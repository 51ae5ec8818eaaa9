//! All that differs between operating systems. Each system's module offers the same items.

#[cfg(not(any(unix, windows)))]
mod bare;
#[cfg(feature = "load-kits")]
mod child;
#[cfg(feature = "load-kits")]
mod float_mode;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(not(any(unix, windows)))]
pub use bare::*;
#[cfg(feature = "load-kits")]
pub use child::Child;
#[cfg(feature = "load-kits")]
pub use float_mode::keeping_float_mode;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
