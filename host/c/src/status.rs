//! How a call ends, and the guard that keeps a panic on this side.

use crate::texts::c_string;
use std::cell::{Cell, RefCell};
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

/// What sort of failure a call met, for a program to act on. Later versions may add kinds.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErrorKind {
    /// No call has failed on this thread.
    None = 0,
    /// A value is of the wrong type or shape, a key is unknown or missing, or two values do not go together.
    Invalid = 1,
    /// There is no camera, target, channel, type, prop, view or the like of that name or number.
    NotFound = 2,
    /// The name is taken.
    AlreadyExists = 3,
    /// A number is not finite, or lies outside its range.
    OutOfRange = 4,
    /// It would pass a limit on how many there may be of something, or on its size.
    Limit = 5,
    /// It cannot be done just now, as with a start during play or a call from inside a callback.
    WrongState = 6,
    /// What a handle or a token stood for has gone.
    Stale = 7,
    /// A config cannot be read, or does not pass its checks.
    Config = 8,
    /// Some other file, or a socket, cannot be read or written.
    File = 9,
    /// None of those, as with a panic.
    Other = 10,
}

impl From<camkit::ErrorKind> for ErrorKind {
    fn from(kind: camkit::ErrorKind) -> Self {
        match kind {
            camkit::ErrorKind::Invalid => Self::Invalid,
            camkit::ErrorKind::NotFound => Self::NotFound,
            camkit::ErrorKind::AlreadyExists => Self::AlreadyExists,
            camkit::ErrorKind::OutOfRange => Self::OutOfRange,
            camkit::ErrorKind::Limit => Self::Limit,
            camkit::ErrorKind::WrongState => Self::WrongState,
            camkit::ErrorKind::Stale => Self::Stale,
            camkit::ErrorKind::Config => Self::Config,
            camkit::ErrorKind::File => Self::File,
            _ => Self::Other,
        }
    }
}

/// A status, its kind, and its cause in words.
pub struct Failure(pub Status, pub ErrorKind, pub String);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn bad_argument(cause: String) -> Self {
        Self(Status::BadArgument, ErrorKind::Invalid, cause)
    }

    pub fn panicked(cause: String) -> Self {
        Self(Status::Panicked, ErrorKind::Other, cause)
    }

    /// Says which item of an array it concerns.
    pub fn at(self, array: &str, index: usize) -> Self {
        Self(self.0, self.1, format!("{array}[{index}]: {}", self.2))
    }
}

impl From<camkit::Error> for Failure {
    fn from(error: camkit::Error) -> Self {
        Self(Status::Refused, error.kind().into(), error.to_string())
    }
}

// A game may still call from `atexit` or a static destructor, when these are gone. So each use may fail.
thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    static LAST_KIND: Cell<ErrorKind> = const { Cell::new(ErrorKind::None) };
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Result) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure::panicked(format!("camkit panicked: {}", message.unwrap_or("no message"))))
    });
    let Err(Failure(status, kind, cause)) = outcome else { return Status::Ok };
    LAST_KIND.try_with(|last| last.set(kind)).ok();
    LAST_ERROR.try_with(|last| last.replace(c_string(&cause))).ok();
    status
}

/// Why this thread's last failed call failed, or "" if none has. The text lasts until another fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The kind of this thread's last failure, whatever its status. A call that succeeds leaves it as it was.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_last_error_kind() -> ErrorKind {
    LAST_KIND.try_with(Cell::get).unwrap_or(ErrorKind::None)
}
