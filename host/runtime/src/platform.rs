//! All that differs between operating systems.

use object::BinaryFormat;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The format of this system's libraries.
pub const LIBRARY_FORMAT: BinaryFormat = if cfg!(windows) {
    BinaryFormat::Pe
} else if cfg!(target_vendor = "apple") {
    BinaryFormat::MachO
} else {
    BinaryFormat::Elf
};

/// Whether the watcher says when a writer closes a file, so that a half-written one can be waited for.
pub const REPORTS_CLOSE: bool = cfg!(target_os = "linux");

/// Whether a file is a library by its name. Hidden files are what copying tools write before they rename.
pub fn is_library_name(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden && path.extension().is_some_and(|extension| extension == std::env::consts::DLL_EXTENSION)
}

/// Opens a library and resolves all its symbols now, so that a missing one is an error and not a later crash.
///
/// # Safety
/// It runs the library's constructors.
#[allow(unsafe_code)]
pub unsafe fn open_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller's promise.
    unsafe {
        #[cfg(unix)]
        {
            use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
            Library::open(Some(path), RTLD_NOW | RTLD_LOCAL).map(Into::into)
        }
        #[cfg(not(unix))]
        libloading::Library::new(path)
    }
}

/// Whether a loaded library's file can be deleted, which leaves nothing behind if the host is killed.
pub const DELETES_LOADED_FILES: bool = cfg!(unix);

/// This program, even after a rebuild has replaced its file.
pub fn own_program() -> std::io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

/// Changes whenever a file does, without reading it.
#[derive(Clone, Copy, PartialEq)]
pub struct Fingerprint(u64, Option<SystemTime>, (u64, i64, i64));

impl Fingerprint {
    pub fn of(file: &Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (0, 0, 0);
        Self(file.len(), file.modified().ok(), identity)
    }
}
