//! Keeps panics inside the kit, and hands their cause to the host.

use super::hook::{self, lock};
use crate::abi::Failure;
use crate::abi::marshal::c_string;
use crate::driver::describe_panic;
use std::ffi::CString;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

// Plain statics are enough, since calls never overlap.
static OPENS: Mutex<usize> = Mutex::new(0);
static FAILURE: Mutex<Option<CString>> = Mutex::new(None);

/// Counts one more open of this library's kit.
pub fn note_open() {
    let mut opens = lock(&OPENS);
    *opens += 1;
    hook::install();
}

/// Counts one fewer. The last takes the panic hook with it.
pub fn note_close() {
    let mut opens = lock(&OPENS);
    *opens -= 1;
    if *opens == 0 {
        hook::restore();
    }
}

/// Runs a call from the host.
#[inline]
pub fn guarded(call: impl FnOnce() -> Result<(), String>) -> Failure {
    let reason = match hook::quietly(|| panic::catch_unwind(AssertUnwindSafe(call))) {
        Ok(Ok(())) => return std::ptr::null(),
        Ok(Err(reason)) => reason,
        Err(payload) => {
            let place = hook::take_panic_place().map(|place| format!(" (at {place})"));
            describe_panic(&*payload) + &place.unwrap_or_default()
        }
    };
    lock(&FAILURE).insert(c_string(&reason)).as_ptr()
}

/// Frees the last failure, which an unloaded library would leak.
pub fn forget_failure() {
    *lock(&FAILURE) = None;
}
