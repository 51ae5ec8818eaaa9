//! The command's own process, on Windows.
//!
//! The system has the standard handles, and each C runtime copies them as it loads. Two runtimes may be here already,
//! so a stream has to be changed in each.

use libloading::os::windows::Library;
use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, IntoRawHandle};
use windows_sys::Win32::Foundation::{HANDLE_FLAG_PROTECT_FROM_CLOSE, SetHandleInformation};
use windows_sys::Win32::System::Console::{STD_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};

/// Windows keeps a child's exit status whatever its parent was handed.
pub fn keep_exit_statuses() {}

/// Keeps stdin for the protocol alone. A DLL that so much as looks at it as it loads would otherwise wait behind our
/// read, which waits for a client, who waits for that DLL.
pub fn take_stdin() -> io::Result<File> {
    take(io::stdin().as_handle(), STD_INPUT_HANDLE, 0, File::open(r"\\.\NUL")?)
}

/// Keeps stdout for the protocol alone. Anything else that prints there, such as a kit, goes to stderr.
pub fn take_stdout() -> io::Result<File> {
    let stderr = io::stderr().as_handle().try_clone_to_owned().map(File::from);
    // The isolated kit of a game with a window may have been given none.
    take(io::stdout().as_handle(), STD_OUTPUT_HANDLE, 1, stderr.or_else(|_| File::create(r"\\.\NUL"))?)
}

/// Returns a standard stream, and leaves another in its place.
fn take(stream: BorrowedHandle, slot: STD_HANDLE, descriptor: c_int, stand_in: File) -> io::Result<File> {
    let taken = stream.try_clone_to_owned()?;
    // Each runtime closes the handle that it replaces. For the second, that number might by then mean something else.
    // SAFETY: it only sets a flag on a handle that is open.
    unsafe {
        SetHandleInformation(
            stream.as_raw_handle(),
            HANDLE_FLAG_PROTECT_FROM_CLOSE,
            HANDLE_FLAG_PROTECT_FROM_CLOSE,
        )
    };
    for runtime in ["msvcrt.dll", "ucrtbase.dll"].into_iter().flat_map(Library::open_already_loaded) {
        // SAFETY: these are the functions' signatures, and the runtime is given a handle of its own.
        unsafe {
            let open = runtime
                .get::<extern "C" fn(isize, c_int) -> c_int>("_open_osfhandle")
                .map_err(io::Error::other)?;
            let dup2 =
                runtime.get::<extern "C" fn(c_int, c_int) -> c_int>("_dup2").map_err(io::Error::other)?;
            dup2(open(stand_in.try_clone()?.into_raw_handle() as isize, 0), descriptor);
        }
    }
    // SAFETY: the handle is never closed.
    match unsafe { SetStdHandle(slot, stand_in.into_raw_handle()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(taken.into()),
    }
}
