//! Saving all that play has changed, and putting it back.

use crate::handles::{Game, Handle, with_game};
use crate::pointers::{Bytes, Slot};
use crate::status::Status;
use std::ffi::c_void;

/// Saves everything that calls and steps have changed, kits' state included. The bytes last until this host's next
/// `camkit_host_save_state`, or until it closes. After a failure, `*length` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_save_state(
    host: Handle,
    bytes: Slot<*const c_void>,
    length: Slot<usize>,
) -> Status {
    length.put(0);
    with_game(host, |Game { host, state, .. }| {
        bytes.required("bytes").and(length.required("length"))?;
        host.save_state_into(state)?;
        bytes.put(state.as_ptr().cast());
        length.put(state.len());
        Ok(())
    })
}

/// Puts a saved state back. With the same build and config, later frames are the same bit for bit, in this process or
/// another. A damaged one is refused, and changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_load_state(host: Handle, bytes: Bytes, length: usize) -> Status {
    with_game(host, |game| Ok(game.host.load_state(bytes.read("bytes", length)?)?))
}
