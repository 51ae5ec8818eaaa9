//! What to watch so that no change to a path is missed.
//!
//! A watch on a file dies at the first save by rename, so folders are watched. Any step on the way to a file can
//! change too: a folder may be swapped or not exist yet, and a link may be pointed elsewhere.

use super::Scan;
use crate::kits::is_library_name;
use crate::platform::may_be_short_name;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

/// As many links as the system itself follows.
const MAX_LINKS: usize = 40;

#[derive(Clone, Default, PartialEq)]
pub struct Trail {
    /// Every entry on the way to a config file, kit folder or library, by a path with no links in it.
    steps: BTreeSet<PathBuf>,
    kit_folders: BTreeSet<PathBuf>,
    // The same two in lower case. Many file systems take a name in any case, and report it in the one that they keep.
    folded_steps: BTreeSet<PathBuf>,
    folded_kit_folders: BTreeSet<PathBuf>,
}

fn fold(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

impl Trail {
    pub fn of(scan: &Scan) -> Self {
        let mut trail = Self::default();
        for file in scan.config.paths().chain(&scan.library_paths) {
            trail.walk(PathBuf::new(), file, &mut 0);
        }
        for source in &scan.kit_sources {
            let folder = trail.walk(PathBuf::new(), source, &mut 0);
            trail.folded_kit_folders.insert(fold(&folder));
            trail.kit_folders.insert(folder);
        }
        trail
    }

    /// Follows `path` from `here`, and returns where it leads.
    fn walk(&mut self, mut here: PathBuf, path: &Path, links: &mut usize) -> PathBuf {
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => drop(here.pop()),
                Component::Prefix(_) | Component::RootDir => here.push(component),
                Component::Normal(name) => {
                    let step = here.join(name);
                    self.folded_steps.insert(fold(&step));
                    self.steps.insert(step.clone());
                    here = match step.read_link() {
                        Ok(target) if *links < MAX_LINKS => {
                            *links += 1;
                            self.walk(here, &target, links)
                        }
                        _ => step,
                    };
                }
            }
        }
        here
    }

    /// The folders to watch, of those that exist now. Polling goes by path, so it sees a folder swapped without
    /// listing those above, which on a network would be slow.
    pub fn folders(&self, polls: bool) -> BTreeSet<PathBuf> {
        let is_folder = |step: &Path| step.symlink_metadata().is_ok_and(|entry| entry.is_dir());
        let holders =
            self.steps.iter().filter(|step| !(polls && is_folder(step))).filter_map(|step| step.parent());
        holders
            .chain(self.kit_folders.iter().map(PathBuf::as_path))
            .filter(|folder| folder.is_dir())
            .map(Path::to_owned)
            .collect()
    }

    /// Whether a change at this path could matter.
    pub fn concerns(&self, path: &Path) -> bool {
        let path = fold(path);
        let is_in_kit_folder =
            || path.parent().is_some_and(|folder| self.folded_kit_folders.contains(folder));
        self.folded_steps.contains(&path)
            || (is_library_name(&path) && is_in_kit_folder())
            || may_be_short_name(&path)
    }
}
