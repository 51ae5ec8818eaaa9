//! Linux, macOS and their kin.

#[cfg(feature = "load-kits")]
mod debugging;
mod files;
#[cfg(feature = "load-kits")]
mod inside;
#[cfg(feature = "load-kits")]
mod libraries;
#[cfg(all(feature = "load-kits", target_os = "linux"))]
mod pidfd;
#[cfg(feature = "load-kits")]
mod process;
#[cfg(any(feature = "watch", feature = "control"))]
mod signals;
#[cfg(feature = "control")]
mod sockets;

#[cfg(feature = "load-kits")]
pub(super) use debugging::{is_dumping_core, left_a_core};
pub use files::*;
#[cfg(feature = "load-kits")]
pub use inside::become_child;
#[cfg(feature = "load-kits")]
pub use libraries::*;
#[cfg(all(feature = "load-kits", target_os = "linux"))]
pub(super) use pidfd::Process;
#[cfg(all(feature = "load-kits", not(target_os = "linux")))]
pub(super) use process::Process;
#[cfg(feature = "load-kits")]
pub use process::{RESUMES_WRITES, describe_status, link, own_program};
#[cfg(any(feature = "watch", feature = "control"))]
pub use signals::without_signals;
#[cfg(feature = "control")]
pub use sockets::*;
#[cfg(any(feature = "load-kits", feature = "control"))]
pub use std::os::unix::net::UnixStream as Stream;
