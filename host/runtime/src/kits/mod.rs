//! Kits behind the ABI: from dynamic libraries, or linked into the game.

mod callbacks;
#[cfg(feature = "load-kits")]
pub mod copy;
mod driver;
#[cfg(feature = "load-kits")]
mod dynamic;
#[cfg(feature = "load-kits")]
mod elf;
#[cfg(feature = "load-kits")]
mod headers;
#[cfg(feature = "load-kits")]
pub mod isolate;
#[cfg(feature = "load-kits")]
mod layout;
mod library;
#[cfg_attr(not(feature = "load-kits"), path = "no_loader.rs")]
mod loader;
#[cfg(feature = "load-kits")]
mod pe;
#[cfg(feature = "load-kits")]
pub mod probe;
#[cfg(feature = "load-kits")]
mod read;
#[cfg(feature = "load-kits")]
pub mod seal;
mod tables;
mod turn;

pub use library::Library;
#[cfg(feature = "load-kits")]
pub use loader::probe_here;
#[cfg(not(feature = "load-kits"))]
pub use loader::seal;
pub use loader::{Build, Loader, read_library};
pub use tables::{open as open_kit, read_type};

use loader::is_for_other_hosts;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};

/// Whether a file is a library of this system by its name. Hidden files are what copying tools write before they rename.
pub fn is_library_name(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(DLL_EXTENSION))
}

/// This host's libraries in a folder, which may be missing, or the one library that `source` itself names.
pub fn libraries_in(source: &Path) -> Vec<PathBuf> {
    let mut paths = match fs::read_dir(source) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => vec![source.to_owned()],
    };
    paths.retain(|path| is_library_name(path) && (path == source || !is_for_other_hosts(path)));
    paths
}
