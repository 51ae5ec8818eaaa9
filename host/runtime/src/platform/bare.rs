//! A system with no owners, locks or libraries, such as WebAssembly.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

pub use std::fs::{create_dir as create_private_folder, rename as replace};

pub fn plain(path: &Path) -> PathBuf {
    path.to_owned()
}

pub fn is_ours(_: &Metadata) -> bool {
    true
}

pub fn take_identity(_: &File, _: &Path, _: &Metadata) -> bool {
    true
}

pub fn change_mark(_: &Path, _: &Metadata) -> [i64; 3] {
    [0; 3]
}

pub fn is_locked(_: &io::Error) -> bool {
    false
}

pub fn claim(_: &File) -> bool {
    true
}
