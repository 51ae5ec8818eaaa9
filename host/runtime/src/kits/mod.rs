//! Kits: from dynamic libraries, in the sandbox, or linked into the game.

mod build;
mod callbacks;
#[cfg(feature = "load-kits")]
pub mod copy;
mod deadline;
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
mod loader;
#[cfg_attr(not(feature = "load-kits"), path = "no_native.rs")]
mod native;
#[cfg(feature = "load-kits")]
mod pe;
#[cfg(feature = "load-kits")]
pub mod probe;
mod read;
#[cfg(any(feature = "load-kits", feature = "sandbox"))]
#[cfg_attr(not(feature = "sandbox"), allow(unused_imports))]
mod remote;
#[cfg(feature = "sandbox")]
mod sandbox;
#[cfg(feature = "load-kits")]
pub mod seal;
mod tables;
mod turn;

pub use build::{Build, Place};
pub use library::Library;
pub use loader::Loader;
pub use native::Native;
#[cfg(not(feature = "load-kits"))]
pub use native::seal;
#[cfg(feature = "load-kits")]
pub use native::{load_here, probe_here};
pub use read::read_library;
pub use tables::{open as open_kit, read_type};

use native::is_for_other_hosts;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a file is for the sandbox. Only its name says so, and then nothing in it can get it loaded any other way.
pub fn is_sandboxed(path: &Path) -> bool {
    has_extension(path, "wasm")
}

/// Whether a file is a library for this host by its name. Hidden files are what copying tools write before they rename.
pub fn is_library_name(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden && (has_extension(path, DLL_EXTENSION) || is_sandboxed(path))
}

/// This host's libraries in a folder, which may be missing, or the one library that `source` itself names.
pub fn libraries_in(source: &Path) -> Vec<PathBuf> {
    let mut paths = library_names_in(source);
    paths.retain(|path| path == source || is_sandboxed(path) || !is_for_other_hosts(path));
    paths
}

/// The same with none of them opened, so those for other processors are among them.
pub fn library_names_in(source: &Path) -> Vec<PathBuf> {
    let mut paths = match fs::read_dir(source) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => vec![source.to_owned()],
    };
    paths.retain(|path| is_library_name(path));
    paths
}
