//! What to watch so that no change to a path is missed.
//!
//! A watch on a file dies at the first save by rename, so folders are watched. Any step on the way to a file can
//! change too: a folder may be swapped or not exist yet, and a link may be pointed elsewhere.

use super::Snapshot;
use crate::platform::is_library_name;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

/// As many links as the system itself follows.
const MAX_LINKS: usize = 40;

#[derive(Clone, Default, PartialEq)]
pub struct Trail {
    /// Every entry on the way to a config file, kit folder or library, by a path with no links in it.
    steps: BTreeSet<PathBuf>,
    kit_folders: BTreeSet<PathBuf>,
}

impl Trail {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut trail = Self::default();
        for file in snapshot.config.paths().chain(&snapshot.library_paths) {
            trail.walk(PathBuf::new(), file, &mut 0);
        }
        for source in &snapshot.kit_sources {
            let folder = trail.walk(PathBuf::new(), source, &mut 0);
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

    /// The folders to watch, of those that exist now.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let holders = self.steps.iter().filter_map(|step| step.parent());
        holders
            .chain(self.kit_folders.iter().map(PathBuf::as_path))
            .filter(|folder| folder.is_dir())
            .map(Path::to_owned)
            .collect()
    }

    /// Whether a change at this path could matter.
    pub fn concerns(&self, path: &Path) -> bool {
        self.steps.contains(path)
            || (is_library_name(path)
                && path.parent().is_some_and(|folder| self.kit_folders.contains(folder)))
    }
}
