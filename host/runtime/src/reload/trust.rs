//! Which kit folders are untrusted.

use crate::paths::real_path;
use indexmap::IndexSet;
use std::path::{Path, PathBuf};

pub const REFUSAL: &str = "its folder is in `kits.untrusted`, or has been since the game started, so only sandboxed `.wasm` kits load";

/// Every folder that any config has called untrusted. None is ever forgotten, since an edit that is then refused, a file that is half
/// saved and a level with no `[kits]` would each open it.
#[derive(Default)]
pub struct Untrusted(IndexSet<PathBuf>);

impl Untrusted {
    pub fn add(&mut self, folders: &[PathBuf]) {
        self.0.extend(folders.iter().cloned());
    }

    /// Whether a kit source is one, or is a single library in one, by whatever path.
    pub fn has(&self, source: &Path) -> bool {
        self.0.iter().flat_map(|folder| real_path(folder)).any(|folder| {
            let is_it = |path| real_path(path).is_ok_and(|real| real == folder);
            is_it(source) || (source.is_file() && source.parent().is_some_and(is_it))
        })
    }
}
