//! The forms in which Windows takes arguments and gives results.

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::{INFINITE, WaitForSingleObject};
use windows_sys::core::BOOL;

/// Text in UTF-16, with a NUL at its end.
pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// A limit on a wait, rounded up.
pub fn milliseconds(limit: Option<Duration>) -> u32 {
    limit.map_or(INFINITE, |limit| limit.as_nanos().div_ceil(1_000_000).min((INFINITE - 1).into()) as u32)
}

/// Whether an object is signalled within the limit. The system's own wait may end up to a tick of its clock early.
pub fn wait(object: &OwnedHandle, milliseconds: u32) -> bool {
    let (began, mut left) = (Instant::now(), milliseconds);
    // SAFETY: the handle is open.
    while unsafe { WaitForSingleObject(object.as_raw_handle(), left) } == WAIT_TIMEOUT {
        left = milliseconds.saturating_sub(began.elapsed().as_millis() as u32);
        if left == 0 {
            return false;
        }
    }
    true
}

/// The outcome of the call that has just returned this.
pub fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The handle that a call has just returned, or that call's error.
///
/// # Safety
/// Nothing else owns the handle.
pub unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
