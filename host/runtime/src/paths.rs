//! The forms of a path: pinned, real, and for a message.

use crate::platform::plain;
use camkit_core::one_line;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The working directory may change during play, so paths are pinned when they are given.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Where a file is, with no links on the way, in the form that people write and other programs take.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).map(|real| plain(&real))
}

/// A path as a message shows it: from the working directory, if it is under that.
pub fn shorten(path: &Path) -> String {
    let path = plain(path);
    // Windows keeps the working directory as it was typed.
    let mut here = [env::current_dir(), real_path(".".as_ref())].into_iter().flatten();
    let below = here.find_map(|here| path.strip_prefix(here).ok());
    one_line(below.unwrap_or(&path).display()).to_string()
}
