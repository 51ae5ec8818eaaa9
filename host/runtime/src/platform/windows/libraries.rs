//! DLLs.

use super::handles::wide;
use std::path::Path;
use std::ptr::{null, null_mut};
use windows_sys::Win32::Storage::FileSystem::SearchPathW;

/// What goes before a library's file name in its private copy. The loader knows a DLL by that name alone, so the game
/// would be handed a kit called `physics.dll` when it next asked for its own.
pub const COPY_PREFIX: &str = "kit.";

/// Opens a DLL by its whole path. Those that it imports are looked for in the order that the game has chosen, and
/// libloading keeps a failure from showing a dialog.
///
/// # Safety
/// It runs the library's constructors.
pub unsafe fn open_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // In this form a path has no limit of 260 characters, and the loader takes it as it is.
    let path = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // SAFETY: the caller's promise.
    unsafe { libloading::Library::new(&path) }
}

/// Whether a folder is mounted so that no library in it can load.
pub fn forbids_code(_: &Path) -> bool {
    false
}

/// Whether a DLL that a kit imports is nowhere to be found. The loader's own error does not say which is missing.
pub fn lacks_dll(name: &str) -> bool {
    // These name parts of the system, and are no files.
    let is_api_set = ["api-", "ext-"].iter().any(|prefix| name.to_ascii_lowercase().starts_with(prefix));
    // SAFETY: the name ends in NUL, and with no buffer it only measures the path that it finds.
    !is_api_set && unsafe { SearchPathW(null(), wide(name).as_ptr(), null(), 0, null_mut(), null_mut()) } == 0
}
