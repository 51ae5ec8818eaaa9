//! The files that one level is made from, and whether they are still as they were.

use crate::files::{Files, Limit};
use crate::fingerprint::Fingerprint;
use crate::paths::real_path;
use crate::unread::Unread;
use std::path::{Path, PathBuf};

/// In a level with its instances laid out, and in all of a config's levels.
pub const MAX_TRIANGLES: usize = 5_000_000;
const LIMIT: Limit = Limit { what: "a level with its buffers", bytes: 1 << 30 };

#[derive(Default)]
pub struct Sources {
    /// The level's own file comes first.
    seen: Vec<Seen>,
    /// Where that really is.
    pub real_path: PathBuf,
    bytes: u64,
}

struct Seen {
    path: PathBuf,
    fingerprint: Option<Fingerprint>,
    hash: Result<blake3::Hash, Unread>,
}

impl Sources {
    pub fn read(&mut self, path: &Path, store: &Files) -> Result<Vec<u8>, Unread> {
        let fingerprint = (!store.is_packed()).then(|| Fingerprint::of(path)).flatten();
        let contents = store.read_bytes(path, LIMIT);
        let hash = contents.as_ref().map(|(_, bytes)| blake3::hash(bytes)).map_err(Unread::clone);
        self.seen.push(Seen { path: path.to_owned(), fingerprint, hash });
        let (real, bytes) = contents?;
        if self.seen.len() == 1 {
            self.real_path = real;
        }
        self.bytes += bytes.len() as u64;
        LIMIT.check(self.bytes).map_err(|error| Unread::because(error.to_string()))?;
        Ok(bytes)
    }

    /// Reads a file that the level names. A level may come from anyone, so that must be in its folder, or under it.
    pub fn read_beside(&mut self, name: &str, store: &Files) -> Result<Vec<u8>, Unread> {
        let folder = store.folder_of(&self.real_path);
        let path = store.join(&folder, name);
        let leads_out = name.starts_with(['/', '\\'])
            || name.contains(':')
            || name.split(['/', '\\']).any(|part| part == "..")
            || (!store.is_packed() && real_path(&path).is_ok_and(|real| !real.starts_with(&folder)));
        if leads_out {
            let name = camkit_core::excerpt(name);
            return Err(Unread::because(format!(
                "its buffer `{name}` is outside its folder, where nothing is read"
            )));
        }
        self.read(&path, store)
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.seen.iter().map(|seen| &seen.path)
    }

    pub fn hash(&self) -> String {
        let mut all = blake3::Hasher::new();
        self.seen.iter().flat_map(|seen| &seen.hash).for_each(|hash| _ = all.update(hash.as_bytes()));
        all.finalize().to_string()
    }

    /// Unless it is `thorough`, it does not read a file whose fingerprint is the same.
    pub fn are_current(&self, store: &Files, thorough: bool) -> bool {
        self.seen.iter().all(|Seen { path, fingerprint, hash }| {
            let is_untouched = || fingerprint.is_some() && *fingerprint == Fingerprint::of(path);
            (!thorough && hash.is_ok() && is_untouched())
                || store.read_bytes(path, LIMIT).map(|(_, bytes)| blake3::hash(&bytes)) == *hash
        })
    }
}
