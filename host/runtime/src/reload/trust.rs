//! Which kit folders are untrusted.

use crate::config::Loaded;
use crate::paths::real_path;
use std::path::{Path, PathBuf};

pub const REFUSAL: &str = "its folder is in `kits.untrusted`, from which only sandboxed `.wasm` kits load";

/// Their real paths, so that no other way of naming one makes it trusted.
pub struct Untrusted(Vec<PathBuf>);

impl Untrusted {
    /// Those of the config on disk, and of the running one unless that on disk names them as trusted.
    pub fn of(on_disk: Option<&Loaded>, running: Option<&Loaded>) -> Self {
        let is_named = |folder: &&PathBuf| on_disk.is_some_and(|new| new.kit_folders.contains(folder));
        let old = running.iter().flat_map(|old| &old.untrusted_folders).filter(|folder| !is_named(folder));
        let folders = on_disk.iter().flat_map(|new| &new.untrusted_folders).chain(old);
        Self(folders.flat_map(|folder| real_path(folder)).collect())
    }

    /// Whether a kit source is one, or is a single library in one.
    pub fn has(&self, source: &Path) -> bool {
        let folder = source.parent().filter(|_| !self.0.is_empty() && source.is_file());
        let is_listed = |path| !self.0.is_empty() && real_path(path).is_ok_and(|real| self.0.contains(&real));
        is_listed(source) || folder.is_some_and(is_listed)
    }
}
