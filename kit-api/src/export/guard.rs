//! Keeps panics inside the kit, and hands their cause to the host.

use crate::abi::Failure;
use crate::abi::marshal::c_string;
use crate::driver::describe_panic;
use std::ffi::CString;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError};

// Plain statics are enough, since calls never overlap. A thread-local would keep the library from unloading.
static PANIC_PLACE: Mutex<Option<String>> = Mutex::new(None);
static FAILURE: Mutex<Option<CString>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Replaces this library's own hook. The default one loads debug symbols for a backtrace, and never frees them.
pub fn set_panic_hook() {
    panic::set_hook(Box::new(|panic| *lock(&PANIC_PLACE) = panic.location().map(ToString::to_string)));
}

/// Runs a call from the host.
#[inline]
pub fn guarded(call: impl FnOnce() -> Result<(), String>) -> Failure {
    let reason = match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return std::ptr::null(),
        Ok(Err(reason)) => reason,
        Err(payload) => {
            let place = lock(&PANIC_PLACE).take().map(|place| format!(" (at {place})"));
            describe_panic(&*payload) + &place.unwrap_or_default()
        }
    };
    lock(&FAILURE).insert(c_string(&reason)).as_ptr()
}

/// Frees the last failure, which an unloaded library would leak.
pub fn forget_failure() {
    *lock(&FAILURE) = None;
}
