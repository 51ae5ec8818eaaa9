//! What [`export_kit!`](crate::export_kit) expands to for WebAssembly.

#![allow(unsafe_code)]

use super::Reply;
use crate::Kit;
use crate::driver::describe_panic;
use std::io::{self, Read, Write};

#[link(wasm_import_module = "camkit")]
unsafe extern "C" {
    fn read_bytes(place: *mut u8, room: usize) -> usize;
    fn write_bytes(bytes: *const u8, count: usize) -> usize;
}

/// The sandbox's only way out.
#[derive(Clone, Copy)]
struct Stream;

impl Read for Stream {
    fn read(&mut self, place: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes only within that place.
        Ok(unsafe { read_bytes(place.as_mut_ptr(), place.len()) })
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the host only reads them.
        Ok(unsafe { write_bytes(bytes.as_ptr(), bytes.len()) })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Serves a kit for as long as its sandbox lasts.
pub fn run(register: fn() -> Kit) {
    // No panic can be caught here, so the hook's words are the kit's last.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!(" (at {place})")).unwrap_or_default();
        let cause = describe_panic(panic.payload()) + &place;
        super::send(&mut Stream, &mut Vec::new(), &Reply::Abort { cause: &cause }).ok();
    }));
    super::serve(Ok(register()), Stream).ok();
}
