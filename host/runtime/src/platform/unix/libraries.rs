//! Dynamic libraries.

#![allow(unsafe_code)]

use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
use std::path::Path;

/// What goes before a library's file name in its private copy.
pub const COPY_PREFIX: &str = "";

/// Opens a library and resolves all its symbols now, so that a missing one is an error and not a later crash.
///
/// # Safety
/// It runs the library's constructors.
pub unsafe fn open_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller's promise.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}

/// Whether a folder is mounted so that no library in it can load.
#[allow(unused_variables, reason = "only Linux is asked")]
pub fn forbids_code(folder: &Path) -> bool {
    #[cfg(target_os = "linux")]
    return rustix::fs::statvfs(folder)
        .is_ok_and(|mount| mount.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC));
    #[cfg(not(target_os = "linux"))]
    false
}

/// Whether a DLL that a kit imports is nowhere to be found. No kit that loads here imports one.
pub fn lacks_dll(_: &str) -> bool {
    false
}
