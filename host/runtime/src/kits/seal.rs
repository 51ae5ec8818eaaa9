//! Proof that it was this user who ran the library, or read the level, that a recording names.
//!
//! A recording is data, and may come from anyone, so a path in it is no reason to run code or open a file. A seal is that path's
//! hash under a key which only this user can read.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

type Key = [u8; blake3::KEY_LEN];

/// Seals a path. With nowhere to keep a key there is no seal, and a replay must be told where its files are.
pub fn make(file: &str) -> Option<String> {
    read_key().or_else(make_key).map(|key| under(&key, file))
}

pub fn is_ours(file: &str, seal: &str) -> bool {
    read_key().is_some_and(|key| under(&key, file) == seal)
}

fn under(key: &Key, file: &str) -> String {
    blake3::keyed_hash(key, file.as_bytes()).to_string()
}

fn key_file() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("camkit").join("recording.key"))
}

fn read_key() -> Option<Key> {
    fs::read(key_file()?).ok()?.try_into().ok()
}

fn make_key() -> Option<Key> {
    let (path, mut key) = (key_file()?, Key::default());
    getrandom::fill(&mut key).ok()?;
    fs::create_dir_all(path.parent()?).ok()?;
    // A temporary file is private from the start. If another game gets its own into place first, that one serves.
    let mut file = tempfile::NamedTempFile::new_in(path.parent()?).ok()?;
    file.write_all(&key).ok()?;
    file.persist_noclobber(path).ok();
    read_key()
}
