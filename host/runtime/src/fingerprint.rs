//! What tells that a file has changed, without reading it.

use crate::platform::change_mark;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

#[derive(Clone, Copy, PartialEq)]
pub struct Fingerprint(u64, Option<SystemTime>, [i64; 3]);

impl Fingerprint {
    /// Only a file has one.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self(file.len(), file.modified().ok(), change_mark(path, &file)))
    }
}
