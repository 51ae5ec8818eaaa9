//! The host's extension for values: numbers that the config declares and the game sets.

use std::ffi::{CStr, c_char, c_void};

/// The host's extension that holds a [`ValueTable`]. A 1.0 host does not offer it.
pub const VALUES: &CStr = c"values/1";

/// Reads values: numbers that the config declares and the game sets.
#[repr(C)]
pub struct ValueTable {
    /// Takes the host table's `context`, and a job's `channel`. Returns 1 and fills `value` if that name is declared.
    pub get:
        unsafe extern "C" fn(context: *mut c_void, channel: u32, name: *const c_char, value: *mut f64) -> u32,
}
