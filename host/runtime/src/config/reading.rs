//! One reading of a config's files.

use super::loaded::Loaded;
use super::reader::{Reader, Root};
use crate::files::{Contents, Files};
use crate::levels::Level;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One reading of a config, and what each of its files then held.
#[derive(Clone)]
pub struct Reading {
    pub outcome: Result<Arc<Loaded>, Arc<str>>,
    files: Arc<[(PathBuf, Contents)]>,
    levels: Arc<[Arc<Level>]>,
    store: Files,
}

impl Reading {
    pub fn of(root: &Root, store: &Files, read_level: impl FnMut(&Path) -> Arc<Level>) -> Self {
        let mut reader = Reader::new(store.clone());
        let outcome = reader.read(root, read_level).map(Arc::new).map_err(Arc::from);
        let Reader { files, levels, store, .. } = reader;
        Self { outcome, files: files.into(), levels: levels.into_values().collect(), store }
    }

    /// Whether reading again would give the same. Unless it is `thorough`, it takes a level's size and times on trust.
    pub fn is_current(&self, thorough: bool) -> bool {
        self.files.iter().all(|(path, contents)| self.store.read(path) == *contents)
            && self.levels.iter().all(|level| level.is_current(&self.store, thorough))
    }

    /// Whether it is the very reading that `other` is.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.files, &other.files)
    }

    /// Whether a file is empty that was not so in `earlier`, as one is for a moment while it is saved.
    pub fn has_emptied_since(&self, earlier: &Self) -> bool {
        let were_empty: HashSet<_> = earlier.empty_files().collect();
        self.empty_files().any(|path| !were_empty.contains(path))
    }

    fn empty_files(&self) -> impl Iterator<Item = &PathBuf> {
        let is_empty = |contents: &Contents| contents.as_ref().is_ok_and(|(_, text)| text.is_empty());
        self.files.iter().filter(move |(_, contents)| is_empty(contents)).map(|(path, _)| path)
    }

    pub fn has_locked_file(&self) -> bool {
        let configs = self.files.iter().filter_map(|(_, contents)| contents.as_ref().err());
        let mut unread = configs.chain(self.levels.iter().filter_map(|level| level.mesh.as_ref().err()));
        !self.store.is_packed() && unread.any(|unread| unread.is_locked)
    }

    /// Every file on disk that it tried to read.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let levels = self.levels.iter().flat_map(|level| level.paths());
        self.files.iter().map(|(path, _)| path).chain(levels).filter(|_| !self.store.is_packed())
    }
}
