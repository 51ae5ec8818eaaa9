//! Temporary folders that do not outlast a killed process for long.
//!
//! Each has a file beside it, which its process keeps locked. The system lets go of a lock however the process ends,
//! so a lock that can be taken marks a folder that nobody will use again.

use crate::platform;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

const PREFIX: &str = "camkit-scratch-";
const SUFFIX: &str = ".lock";

/// A private folder, which is removed when this is dropped.
pub struct Scratch {
    folder: PathBuf,
    lock_path: PathBuf,
    _lock: File,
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

    /// Removes those in this folder that this user's processes have abandoned.
    pub fn sweep(parent: &Path) {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            if entry
                .file_name()
                .to_str()
                .is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
                && entry.metadata().is_ok_and(|file| file.is_file() && platform::is_ours(&file))
                && let Ok(lock) = File::options().write(true).open(entry.path())
                && lock.try_lock().is_ok()
            {
                drop(Self::holding(lock, entry.path()));
            }
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    fn holding(lock: File, lock_path: PathBuf) -> Self {
        Self { folder: lock_path.with_extension(""), lock_path, _lock: lock }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let is_there = fs::symlink_metadata(&self.folder).is_ok_and(|folder| platform::is_ours(&folder));
        // A folder that cannot go yet keeps its lock file, for a later sweep to find.
        if !is_there || fs::remove_dir_all(&self.folder).is_ok() {
            fs::remove_file(&self.lock_path).ok();
        }
    }
}
