//! Reads a kit's file, up to a limit.

use super::is_sandboxed;
use crate::files::Limit;
use crate::unread::Unread;
use std::fs;
use std::io::Read;
use std::path::Path;

pub const NO_NATIVE_KITS: &str =
    "this game is built without camkit's `load-kits` feature, so its kits must be linked in";
pub const MODULE_LIMIT: Limit = Limit { what: "a sandboxed kit", bytes: 16 << 20 };
const LIBRARY_LIMIT: Limit = Limit { what: "a library", bytes: 1 << 30 };
/// glibc's allocator gives a block this large back to the system when it is freed. It keeps smaller ones, a
/// few for each thread, so a game would stay larger by several libraries. The part that is not used costs nothing.
const READ_BUFFER_BYTES: usize = 33 << 20;

/// A library's bytes, or why they are refused.
pub fn read_library(path: &Path) -> Result<Vec<u8>, Unread> {
    let limit = match is_sandboxed(path) {
        true => MODULE_LIMIT,
        false if cfg!(feature = "load-kits") => LIBRARY_LIMIT,
        false => return Err(Unread::because(NO_NATIVE_KITS)),
    };
    match fs::metadata(path).map(|file| (file.is_file(), limit.check(file.len()))) {
        Ok((false, _)) => Err(Unread::because("it is not a file")),
        Ok((_, Err(refusal))) => Err(Unread::because(refusal.to_string())),
        _ => {
            let mut bytes = Vec::with_capacity(READ_BUFFER_BYTES);
            let read = fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes));
            read.map(|_| bytes).map_err(|error| Unread::after("it cannot be read", &error))
        }
    }
}
