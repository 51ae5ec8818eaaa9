//! Configs that the game reads, as a callback.

use crate::pointers::Bytes;
use crate::status::{ErrorKind, Failure, Status, guard};
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::io;

/// Hands the file at `path` to `camkit_host_give_file` and returns null, or returns why it cannot, in text that outlasts
/// the callback. To return null and give nothing says that there is no such file. It may not throw or `longjmp`.
pub type ReadFile = Option<unsafe extern "C" fn(context: *mut c_void, path: *const c_char) -> *const c_char>;

thread_local! {
    /// While the callback runs on this thread, what it has given.
    static GIVEN: RefCell<Option<Option<Vec<u8>>>> = const { RefCell::new(None) };
}

/// Gives camkit the whole of the file that a `CamkitHostReadFile` has been asked for. Call it once, inside that callback
/// and on its thread. The bytes are copied, and need no NUL.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_give_file(bytes: Bytes, length: usize) -> Status {
    let wrong_state = |cause: &str| Failure(Status::Refused, ErrorKind::WrongState, cause.to_owned());
    guard(|| {
        GIVEN.with_borrow_mut(|given| match given {
            None => Err(wrong_state("no file has been asked for on this thread")),
            Some(Some(_)) => Err(wrong_state("the file has already been given")),
            Some(file) => {
                let (bytes, mut copy) = (bytes.read("bytes", length)?, Vec::new());
                copy.try_reserve_exact(length)
                    .map_err(|error| Failure(Status::Refused, ErrorKind::Limit, error.to_string()))?;
                copy.extend_from_slice(bytes);
                *file = Some(copy);
                Ok(())
            }
        })
    })
}

pub struct Reader {
    pub read: ReadFile,
    pub context: *mut c_void,
}

// SAFETY: it is called only inside the game's own calls to its host, which take turns.
unsafe impl Send for Reader {}
// SAFETY: as above.
unsafe impl Sync for Reader {}

impl Reader {
    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = CString::new(path).map_err(|_| io::Error::other("its path has a NUL in it"))?;
        GIVEN.set(Some(None));
        // SAFETY: the game gave this function and its context for as long as the host is open.
        let failure = self.read.map(|read| unsafe { read(self.context, path.as_ptr()) });
        let given = GIVEN.take().flatten();
        match failure.filter(|failure| !failure.is_null()) {
            // SAFETY: a failure is text that outlasts the callback.
            Some(failure) => Err(io::Error::other(unsafe { CStr::from_ptr(failure) }.to_string_lossy())),
            None => given.ok_or_else(|| io::Error::other("the game has no such file")),
        }
    }
}
