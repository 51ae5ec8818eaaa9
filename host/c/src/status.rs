//! How a call ends, and the guard that keeps a panic on this side.

use crate::texts::c_string;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. Later versions may add failures, so compare with `CAMKIT_HOST_OK`.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// It was done.
    Ok = 0,
    /// The host refused it, as it does an unknown name, a number that is not finite or a bad config.
    Refused = 1,
    /// A pointer is null, text is not UTF-8 or not JSON, an index is past the end, or a struct's `size` is wrong.
    BadArgument = 2,
    /// The handle is 0, is closed, or was never opened.
    BadHandle = 3,
    /// It was made from inside a callback.
    Reentered = 4,
    /// camkit has a bug, which struck this call or an earlier one. The host can only be closed.
    Panicked = 5,
}

/// A status, and its cause in words.
pub struct Failure(pub Status, pub String);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn bad_argument(cause: String) -> Self {
        Self(Status::BadArgument, cause)
    }
}

impl From<camkit::Error> for Failure {
    fn from(error: camkit::Error) -> Self {
        Self(Status::Refused, error.to_string())
    }
}

// A game may still call from `atexit` or a static destructor, when this is gone. So each use of it may fail.
thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Result) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure(Status::Panicked, format!("camkit panicked: {}", message.unwrap_or("no message"))))
    });
    let Err(Failure(status, cause)) = outcome else { return Status::Ok };
    LAST_ERROR.try_with(|last| last.replace(c_string(&cause))).ok();
    status
}

/// Why this thread's last failed call failed, or "" if none has. The text lasts until another fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
