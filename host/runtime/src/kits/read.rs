//! Reads a library's file, up to a limit.

use crate::unread::Unread;
use std::fs;
use std::io::Read;
use std::path::Path;

const MAX_LIBRARY_BYTES: u64 = 1 << 30;
/// glibc's allocator gives a block this large back to the system when it is freed. It keeps smaller ones, a
/// few for each thread, so a game would stay larger by several libraries. The part that is not used costs nothing.
const READ_BUFFER_BYTES: usize = 33 << 20;

/// A library's bytes, or why they are refused.
pub fn read_library(path: &Path) -> Result<Vec<u8>, Unread> {
    match fs::metadata(path) {
        Ok(file) if !file.is_file() => Err(Unread::because("it is not a file")),
        Ok(file) if file.len() > MAX_LIBRARY_BYTES => {
            Err(Unread::because(format!("a library is limited to {} MiB", MAX_LIBRARY_BYTES >> 20)))
        }
        _ => {
            let mut bytes = Vec::with_capacity(READ_BUFFER_BYTES);
            let read = fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes));
            read.map(|_| bytes).map_err(|error| Unread::after("it cannot be read", &error))
        }
    }
}
