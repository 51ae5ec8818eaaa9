//! Processes and pipes on Windows.

#![allow(unsafe_code)]

use std::fs::File;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use windows_sys::Win32::Foundation::{ERROR_PIPE_BUSY, HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, MODULEENTRY32W, Module32NextW, PROCESSENTRY32W, Process32NextW,
    TH32CS_SNAPMODULE, TH32CS_SNAPPROCESS,
};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_ALL_ACCESS, WaitForSingleObject};

/// How a message names the end of a process that wrote through a null pointer.
pub const SEGFAULT: &str = "access violation";
/// The same, for one that called `abort` in MinGW's runtime.
pub const ABORT: &str = "exit code: 3";

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    safe fn NtSuspendProcess(process: HANDLE) -> i32;
    safe fn NtResumeProcess(process: HANDLE) -> i32;
}

fn open(process: u32) -> Option<OwnedHandle> {
    // SAFETY: the handle is new.
    unsafe {
        let handle = OpenProcess(PROCESS_ALL_ACCESS, 0, process);
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

fn text(wide: &[u16]) -> String {
    String::from_utf16_lossy(wide.split(|unit| *unit == 0).next().unwrap())
}

/// Every entry of a list that the system keeps. `blank` has its size set.
fn list<T: Copy>(
    kind: u32,
    process: u32,
    mut blank: T,
    next: unsafe extern "system" fn(HANDLE, *mut T) -> i32,
) -> Vec<T> {
    // SAFETY: the handle is new, and `next` fills in one entry.
    unsafe {
        let snapshot = CreateToolhelp32Snapshot(kind, process);
        assert_ne!(snapshot, INVALID_HANDLE_VALUE);
        let snapshot = OwnedHandle::from_raw_handle(snapshot);
        std::iter::from_fn(|| (next(snapshot.as_raw_handle(), &mut blank) != 0).then_some(blank)).collect()
    }
}

/// Stops every thread of a process that the test has started.
pub fn suspend(process: u32) {
    assert_eq!(NtSuspendProcess(open(process).unwrap().as_raw_handle()), 0);
}

/// Undoes [`suspend`].
pub fn resume(process: u32) {
    assert_eq!(NtResumeProcess(open(process).unwrap().as_raw_handle()), 0);
}

/// The `camkit` processes that this one has started.
pub fn children(process: u32) -> Vec<u32> {
    let blank = PROCESSENTRY32W { dwSize: size_of::<PROCESSENTRY32W>() as u32, ..Default::default() };
    let all = list(TH32CS_SNAPPROCESS, 0, blank, Process32NextW).into_iter();
    let children =
        all.filter(|entry| entry.th32ParentProcessID == process && text(&entry.szExeFile) == "camkit.exe");
    children.map(|entry| entry.th32ProcessID).filter(|child| is_running(*child)).collect()
}

/// One that somebody still has a handle to has ended all the same.
pub fn is_running(process: u32) -> bool {
    // SAFETY: the handle is open.
    open(process)
        .is_some_and(|process| unsafe { WaitForSingleObject(process.as_raw_handle(), 0) } == WAIT_TIMEOUT)
}

/// The paths of the files that a process has loaded.
pub fn loaded_files(process: u32) -> Vec<String> {
    let blank = MODULEENTRY32W { dwSize: size_of::<MODULEENTRY32W>() as u32, ..Default::default() };
    list(TH32CS_SNAPMODULE, process, blank, Module32NextW)
        .iter()
        .map(|module| text(&module.szExePath))
        .collect()
}

/// A bare connection to the pipe that a game has chosen for itself.
pub fn connect(socket: &Path) -> File {
    let mut opened = None;
    crate::wait_until("the game takes a client", || {
        let tried = opened.insert(File::options().read(true).write(true).open(socket));
        !tried.as_ref().is_err_and(|error| error.raw_os_error() == Some(ERROR_PIPE_BUSY as i32))
    });
    opened.unwrap().unwrap()
}
