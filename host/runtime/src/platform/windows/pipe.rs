//! One end of a named pipe, with the methods of a Unix socket.
//!
//! Its reads and writes are overlapped. That is the only way to give them a time limit, or to end one from another
//! thread, and neither the standard library nor `interprocess` offers those.

use super::handles::{checked, milliseconds, owned, wait, wide};
use super::retry::retry;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;
use windows_sys::Win32::Foundation::{
    ERROR_IO_PENDING, ERROR_NO_DATA, ERROR_OPERATION_ABORTED, ERROR_PIPE_BUSY, ERROR_PIPE_CONNECTED,
    ERROR_PIPE_NOT_CONNECTED, HANDLE, LocalFree,
};
use windows_sys::Win32::Security::Authorization::{
    ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::SECURITY_ATTRIBUTES;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile,
    SECURITY_IDENTIFICATION, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, DisconnectNamedPipe, PIPE_REJECT_REMOTE_CLIENTS,
    PIPE_UNLIMITED_INSTANCES,
};
use windows_sys::Win32::System::Threading::{CreateEventW, INFINITE};
use windows_sys::core::{BOOL, w};

/// Where all pipes are.
pub const PIPES: &str = r"\\.\pipe\";
const BUFFER_BYTES: u32 = 1 << 16;
/// How long a client waits for a server that is taking in another.
const BUSY_LIMIT: Duration = Duration::from_secs(5);

pub struct Pipe {
    handle: OwnedHandle,
    // In milliseconds.
    read_limit: AtomicU32,
    write_limit: AtomicU32,
}

impl Pipe {
    fn of(handle: OwnedHandle) -> Self {
        Self { handle, read_limit: INFINITE.into(), write_limit: INFINITE.into() }
    }

    /// The server's end for one client, who must be this user on this machine. The first claims the name.
    pub(super) fn offer(name: &Path, is_first: bool) -> io::Result<Self> {
        let mode = PIPE_ACCESS_DUPLEX
            | FILE_FLAG_OVERLAPPED
            | if is_first { FILE_FLAG_FIRST_PIPE_INSTANCE } else { 0 };
        let mut security =
            SECURITY_ATTRIBUTES { nLength: size_of::<SECURITY_ATTRIBUTES>() as u32, ..Default::default() };
        // SAFETY: both texts end in NUL. The descriptor is freed after its one use, and the handle is new.
        unsafe {
            // All rights for its owner, and none for anyone else. A client can have the game load code, so one that runs
            // as administrator is rightly closed to its user's other programs.
            checked(ConvertStringSecurityDescriptorToSecurityDescriptorW(
                w!("D:P(A;;GA;;;OW)"),
                SDDL_REVISION_1,
                &mut security.lpSecurityDescriptor,
                null_mut(),
            ))?;
            let (name, local, most) = (wide(name), PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES);
            let handle = owned(CreateNamedPipeW(
                name.as_ptr(),
                mode,
                local,
                most,
                BUFFER_BYTES,
                BUFFER_BYTES,
                0,
                &security,
            ));
            LocalFree(security.lpSecurityDescriptor);
            handle.map(Self::of)
        }
    }

    /// Waits until a client has opened what was offered. It may have gone again.
    pub(super) fn await_client(&self) -> io::Result<()> {
        // SAFETY: `complete` waits for the operation to end.
        match self.complete(INFINITE, |pipe, overlapped| unsafe { ConnectNamedPipe(pipe, overlapped) }) {
            Err(error) if !is(&error, ERROR_PIPE_CONNECTED) && !is(&error, ERROR_NO_DATA) => Err(error),
            _ => Ok(()),
        }
    }

    /// A client's end.
    pub(super) fn connect(name: &Path) -> io::Result<Self> {
        let open = || Self::client_options().custom_flags(FILE_FLAG_OVERLAPPED).open(name);
        retry(BUSY_LIMIT, |error| is(error, ERROR_PIPE_BUSY), open).map(|file| Self::of(file.into()))
    }

    /// With these, a server cannot act as its client.
    pub(super) fn client_options() -> OpenOptions {
        File::options().read(true).write(true).security_qos_flags(SECURITY_IDENTIFICATION).clone()
    }

    pub fn set_read_timeout(&self, limit: Option<Duration>) -> io::Result<()> {
        self.read_limit.store(milliseconds(limit), Relaxed);
        Ok(())
    }

    pub fn set_write_timeout(&self, limit: Option<Duration>) -> io::Result<()> {
        self.write_limit.store(milliseconds(limit), Relaxed);
        Ok(())
    }

    /// Ends the connection from the server's side, and with it any wait there. A pipe cannot end in one direction.
    pub fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        // SAFETY: the handle is open.
        checked(unsafe { DisconnectNamedPipe(self.handle.as_raw_handle()) })
    }

    /// Starts an operation, and returns only once the system has done with it: how many bytes it moved.
    fn complete(&self, limit: u32, start: impl FnOnce(HANDLE, *mut OVERLAPPED) -> BOOL) -> io::Result<usize> {
        // SAFETY: the event is new. It and `overlapped` outlast the operation, as the last call waits for its end.
        unsafe {
            let (pipe, event) = (self.handle.as_raw_handle(), owned(CreateEventW(null(), 1, 0, null()))?);
            let mut overlapped = OVERLAPPED { hEvent: event.as_raw_handle(), ..Default::default() };
            let overlapped = &raw mut overlapped;
            match checked(start(pipe, overlapped)) {
                Err(error) if !is(&error, ERROR_IO_PENDING) => return Err(error),
                Err(_) if !wait(&event, limit) => {
                    CancelIoEx(pipe, overlapped);
                }
                _ => {}
            }
            let mut moved = 0;
            match checked(GetOverlappedResult(pipe, overlapped, &mut moved, 1)) {
                Err(error) if is(&error, ERROR_OPERATION_ABORTED) => Err(ErrorKind::TimedOut.into()),
                outcome => outcome.map(|()| moved as usize),
            }
        }
    }
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}

impl Read for &Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (to, room) = (buffer.as_mut_ptr(), buffer.len().try_into().unwrap_or(u32::MAX));
        // SAFETY: `complete` waits for the operation to end, and the buffer is borrowed until then.
        let read = |pipe, overlapped| unsafe { ReadFile(pipe, to, room, null_mut(), overlapped) };
        match self.complete(self.read_limit.load(Relaxed), read) {
            // These are how a pipe ends.
            Err(error) if error.kind() == ErrorKind::BrokenPipe || is(&error, ERROR_PIPE_NOT_CONNECTED) => {
                Ok(0)
            }
            outcome => outcome,
        }
    }
}

impl Write for &Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (from, length) = (bytes.as_ptr(), bytes.len().try_into().unwrap_or(u32::MAX));
        // SAFETY: `complete` waits for the operation to end, and the bytes are borrowed until then.
        let write = |pipe, overlapped| unsafe { WriteFile(pipe, from, length, null_mut(), overlapped) };
        self.complete(self.write_limit.load(Relaxed), write)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&*self).read(buffer)
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
