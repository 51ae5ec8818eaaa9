//! Temporary folders that do not outlast a killed process for long.
//!
//! Each has a file beside it, which its process keeps locked. The system lets go of a lock however the process ends,
//! so a lock that can be taken marks a folder that nobody will use again. A lock file that is not empty
//! marks a folder that has been spared.

use crate::platform;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const PREFIX: &str = "camkit-scratch-";
const SUFFIX: &str = ".lock";
/// How many spared folders a sweep leaves.
const MAX_SPARED: usize = 8;

/// A private folder, which is removed when this is dropped, unless it has been spared.
pub struct Scratch {
    folder: PathBuf,
    lock_path: PathBuf,
    lock: File,
}

impl Scratch {
    /// Makes one in the system's temporary folder.
    pub fn new() -> io::Result<Self> {
        Self::within(&std::env::temp_dir())
    }

    /// Makes one in this folder.
    pub fn within(parent: &Path) -> io::Result<Self> {
        loop {
            let (lock, lock_path) = tempfile::Builder::new()
                .prefix(PREFIX)
                .suffix(SUFFIX)
                .rand_bytes(12)
                .tempfile_in(parent)?
                .keep()?;
            // Where files cannot be locked, no sweep can take the lock either.
            lock.lock().ok();
            // A sweep may have come upon the file before it was locked.
            if lock_path.try_exists()? {
                let scratch = Self::holding(lock, lock_path);
                return platform::create_private_folder(&scratch.folder).map(|()| scratch);
            }
        }
    }

    /// Removes those in this folder that this user's processes have abandoned, but for the latest that they spared.
    pub fn sweep(parent: &Path) {
        let mut spared = Vec::new();
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            if entry
                .file_name()
                .to_str()
                .is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
                && entry.metadata().is_ok_and(|file| file.is_file() && platform::is_ours(&file))
                && let Ok(lock) = File::options().write(true).open(entry.path())
                && lock.try_lock().is_ok()
            {
                spared.extend(Some(Self::holding(lock, entry.path())).filter(Self::is_spared));
            }
        }
        spared.sort_by_cached_key(|scratch| scratch.lock.metadata().and_then(|lock| lock.modified()).ok());
        for old in spared.iter().rev().skip(MAX_SPARED) {
            old.lock.set_len(0).ok();
        }
    }

    /// Lets it outlast this process, because a core dump refers to what is in it.
    pub(crate) fn spare(&self) {
        (&self.lock).write_all(b"A core dump refers to the library in the folder of this name.\n").ok();
        if let Some(parent) = self.folder.parent() {
            Self::sweep(parent);
        }
    }

    fn is_spared(&self) -> bool {
        self.lock.metadata().is_ok_and(|lock| lock.len() > 0)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    fn holding(lock: File, lock_path: PathBuf) -> Self {
        Self { folder: lock_path.with_extension(""), lock_path, lock }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if self.is_spared() {
            return;
        }
        let is_there = fs::symlink_metadata(&self.folder).is_ok_and(|folder| platform::is_ours(&folder));
        // A folder that cannot go yet keeps its lock file, for a later sweep to find.
        if !is_there || fs::remove_dir_all(&self.folder).is_ok() {
            fs::remove_file(&self.lock_path).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, SystemTime};

    #[test]
    fn only_the_latest_spared_folders_outlast_a_sweep() {
        let parent = tempfile::tempdir().unwrap();
        let spare = |second| {
            let scratch = Scratch::within(parent.path()).unwrap();
            scratch.spare();
            scratch.lock.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second)).unwrap();
            scratch.path().to_owned()
        };
        let folders: Vec<_> = (1..=MAX_SPARED as u64 + 2).map(spare).collect();
        Scratch::sweep(parent.path());
        assert!(folders.iter().enumerate().all(|(index, folder)| folder.exists() == (index >= 2)));
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 2 * MAX_SPARED);
    }
}
