//! A thread's floating-point mode.

#![allow(unsafe_code)]

use std::ffi::c_int;

/// It has room for any system's `fenv_t`.
type FloatMode = [u64; 32];

unsafe extern "C" {
    fn fegetenv(mode: *mut FloatMode) -> c_int;
    fn fesetenv(mode: *const FloatMode) -> c_int;
}

/// Runs code that loads a library. One that was linked with `-ffast-math` has its thread flush small numbers to zero.
pub fn keeping_float_mode<T>(load: impl FnOnce() -> T) -> T {
    let mut mode = FloatMode::default();
    // SAFETY: it writes only to `mode`.
    unsafe { fegetenv(&mut mode) };
    let loaded = load();
    // SAFETY: this is the mode that the thread had.
    unsafe { fesetenv(&mode) };
    loaded
}
