//! Kits from dynamic libraries.

#[cfg(feature = "load-kits")]
mod callbacks;
#[cfg(feature = "load-kits")]
pub mod copy;
#[cfg(feature = "load-kits")]
mod driver;
#[cfg(feature = "load-kits")]
mod elf;
#[cfg(feature = "load-kits")]
mod headers;
#[cfg(feature = "load-kits")]
pub mod isolate;
#[cfg(feature = "load-kits")]
mod layout;
#[cfg(feature = "load-kits")]
mod library;
#[cfg_attr(not(feature = "load-kits"), path = "no_loader.rs")]
mod loader;
#[cfg(feature = "load-kits")]
pub mod probe;
#[cfg(feature = "load-kits")]
pub mod seal;
#[cfg(feature = "load-kits")]
mod tables;

#[cfg(feature = "load-kits")]
pub use loader::probe_here;
#[cfg(not(feature = "load-kits"))]
pub use loader::seal;
pub use loader::{Build, Loader, read_library};

use crate::platform::is_library_name;
use std::fs;
use std::path::{Path, PathBuf};

/// The libraries in a folder, which may be missing, or the one library that `source` itself names.
pub fn libraries_in(source: &Path) -> Vec<PathBuf> {
    let mut paths = match fs::read_dir(source) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => vec![source.to_owned()],
    };
    paths.retain(|path| is_library_name(path));
    paths
}
