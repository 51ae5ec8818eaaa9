//! A child process, in a job that the system ends when the game's handle to it closes.
//!
//! The standard library cannot start one in a job, and would hand it every file that a C game has open. The game could
//! then neither rename nor delete those.

use super::handles::{checked, milliseconds, owned, wait, wide};
use super::pipe::{PIPES, Pipe};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::os::windows::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::Foundation::{
    HANDLE, HANDLE_FLAG_INHERIT, STATUS_ACCESS_VIOLATION, STATUS_DLL_INIT_FAILED, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW, SetHandleInformation,
};
use windows_sys::Win32::System::Console::GetConsoleCP;
use windows_sys::Win32::System::Diagnostics::Debug::{
    CheckRemoteDebuggerPresent, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, CreateProcessW, DeleteProcThreadAttributeList,
    EXTENDED_STARTUPINFO_PRESENT, GetExitCodeProcess, GetProcessId, InitializeProcThreadAttributeList,
    PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION,
    STARTF_FORCEOFFFEEDBACK, STARTF_USESTDHANDLES, STARTUPINFOEXW, TerminateProcess,
    UpdateProcThreadAttribute,
};

pub struct Process {
    handle: OwnedHandle,
    _job: OwnedHandle,
}

impl Process {
    pub fn spawn(
        program: &Path,
        args: &[&OsStr],
        stdout: Option<File>,
        stderr: Option<File>,
    ) -> io::Result<Self> {
        // A game with a window may have no stderr.
        let stderr = stderr.or_else(|| {
            let ours = io::stderr().as_handle().try_clone_to_owned().ok();
            ours.filter(|handle| !handle.as_raw_handle().is_null()).map(File::from)
        });
        let files = [inheritable(None)?, inheritable(stdout)?, inheritable(stderr)?];
        let (job, stdio) = (new_job()?, files.each_ref().map(File::as_raw_handle));
        let jobs = [job.as_raw_handle()];

        let mut startup = STARTUPINFOEXW::default();
        let basics = &mut startup.StartupInfo;
        basics.cb = size_of::<STARTUPINFOEXW>() as u32;
        // The second keeps the pointer from turning busy.
        basics.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
        [basics.hStdInput, basics.hStdOutput, basics.hStdError] = stdio;
        // It shares the game's console if there is one, so that what a kit prints is seen. Otherwise it would be given
        // a new one, with a window. In a group of its own it ignores Ctrl-C.
        // SAFETY: it takes no arguments.
        let console = if unsafe { GetConsoleCP() } == 0 { CREATE_NO_WINDOW } else { 0 };
        let flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_NEW_PROCESS_GROUP | console;

        let attributes =
            [(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &stdio[..]), (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs)];
        let (mut line, mut started) =
            (command_line(&on_path(program)?, args), PROCESS_INFORMATION::default());
        with_attributes(&attributes, |list| {
            startup.lpAttributeList = list;
            let (line, startup) = (line.as_mut_ptr(), (&raw const startup).cast());
            // SAFETY: the line ends in NUL and may be written to, and all that `startup` refers to is alive.
            checked(unsafe {
                CreateProcessW(null(), line, null(), null(), 1, flags, null(), null(), startup, &mut started)
            })
        })?;
        // SAFETY: both handles are new.
        let (_thread, handle) = unsafe { (owned(started.hThread), owned(started.hProcess)?) };
        Ok(Self { handle, _job: job })
    }

    /// Its status, if it ends within the limit. Its files have then been closed.
    pub fn reap(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        if !wait(&self.handle, milliseconds(Some(limit))) {
            return Ok(None);
        }
        let mut code = 0;
        // SAFETY: the handle is open, and `code` can be written to.
        checked(unsafe { GetExitCodeProcess(self.handle.as_raw_handle(), &mut code) })?;
        Ok(Some(ExitStatus::from_raw(code)))
    }

    pub fn kill(&mut self) -> io::Result<()> {
        // SAFETY: the handle is open.
        checked(unsafe { TerminateProcess(self.handle.as_raw_handle(), 1) })
    }

    pub fn id(&self) -> u32 {
        // SAFETY: the handle is open.
        unsafe { GetProcessId(self.handle.as_raw_handle()) }
    }

    pub fn is_debugged(&self) -> bool {
        let mut is_present = 0;
        // SAFETY: the handle is open, and `is_present` can be written to.
        unsafe {
            CheckRemoteDebuggerPresent(self.handle.as_raw_handle(), &mut is_present) != 0 && is_present != 0
        }
    }
}

/// A child here makes no crash report.
pub fn is_dumping_core(_: u32) -> bool {
    false
}

pub fn left_a_core(_: ExitStatus) -> bool {
    false
}

/// Whether a write to a link can be tried again after it has timed out. One that was cancelled may have partly gone.
pub const RESUMES_WRITES: bool = false;

/// Where a program is. Left to itself, Windows would look for a bare name in the working directory first.
fn on_path(program: &Path) -> io::Result<PathBuf> {
    if program.components().count() > 1 {
        return Ok(program.to_owned());
    }
    let (file, path) = (program.with_extension("exe"), std::env::var_os("PATH").unwrap_or_default());
    let mut places = std::env::split_paths(&path).map(|folder| folder.join(&file));
    places.find(|place| place.is_absolute() && place.is_file()).ok_or(io::ErrorKind::NotFound.into())
}

/// A file for a child to have, which by default is the null device.
fn inheritable(file: Option<File>) -> io::Result<File> {
    let file = file.map_or_else(|| File::options().read(true).write(true).open(r"\\.\NUL"), Ok)?;
    // SAFETY: the handle is open.
    checked(unsafe { SetHandleInformation(file.as_raw_handle(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) })?;
    Ok(file)
}

/// A job whose processes end when it is closed, and show no dialog when they crash.
fn new_job() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (from, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
    // SAFETY: the handle is new, and `limits` is the struct that this class stands for.
    unsafe {
        let job = owned(CreateJobObjectW(null(), null()))?;
        checked(SetInformationJobObject(job.as_raw_handle(), JobObjectExtendedLimitInformation, from, size))?;
        Ok(job)
    }
}

/// Lends a list of a new process's attributes, each of which is some handles.
fn with_attributes(
    attributes: &[(u32, &[HANDLE])],
    create: impl FnOnce(*mut std::ffi::c_void) -> io::Result<()>,
) -> io::Result<()> {
    let (count, mut size) = (attributes.len() as u32, 0);
    // SAFETY: the first call only measures the list, which is then given that much room. The handles outlast it.
    unsafe {
        InitializeProcThreadAttributeList(null_mut(), count, 0, &mut size);
        let mut room = vec![0usize; size.div_ceil(size_of::<usize>())];
        let list = room.as_mut_ptr().cast();
        checked(InitializeProcThreadAttributeList(list, count, 0, &mut size))?;
        let filled = attributes.iter().try_for_each(|&(kind, handles)| {
            let (from, size) = (handles.as_ptr().cast(), size_of_val(handles));
            checked(UpdateProcThreadAttribute(list, 0, kind as usize, from, size, null_mut(), null()))
        });
        let outcome = filled.and_then(|()| create(list));
        DeleteProcThreadAttributeList(list);
        outcome
    }
}

/// Each argument is a word of camkit's or the path of a file, so none holds a quote or ends in a backslash.
fn command_line(program: &Path, args: &[&OsStr]) -> Vec<u16> {
    let quoted = |word| ["\"".as_ref(), word, "\" ".as_ref()];
    wide([program.as_os_str()].iter().chain(args).copied().flat_map(quoted).collect::<OsString>())
}

/// The first thing that a child does. It will crash with no dialog, which nobody might be there to close.
pub fn become_child() {
    // SAFETY: it takes only flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    // A failed `assert` has a dialog of its own, in whichever C runtime the kit uses.
    const OUT_TO_STDERR: i32 = 1;
    for name in ["ucrtbase.dll", "msvcrt.dll"] {
        // SAFETY: these are the system's own libraries, and in both the function has this type.
        unsafe {
            if let Ok(runtime) = libloading::Library::new(name) {
                runtime
                    .get::<extern "C" fn(i32) -> i32>("_set_error_mode")
                    .map(|set| set(OUT_TO_STDERR))
                    .ok();
                std::mem::forget(runtime);
            }
        }
    }
}

/// A process that crashes, or cannot start, exits with a code that says why.
pub fn describe_status(status: ExitStatus) -> String {
    let cause = match status.code().unwrap_or_default() {
        STATUS_ACCESS_VIOLATION => "an access violation",
        STATUS_STACK_OVERFLOW => "a stack overflow",
        STATUS_STACK_BUFFER_OVERRUN => "an abort",
        STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        STATUS_DLL_INIT_FAILED => "a failure of Windows to start it, before it loaded the kit",
        _ => return status.to_string(),
    };
    format!("{status}, {cause}")
}

/// The parent's end of a two-way link, and the child's.
pub fn link() -> io::Result<(Pipe, File)> {
    let name = format!("{PIPES}camkit-link-{:016x}", getrandom::u64().map_err(io::Error::other)?);
    Ok((Pipe::offer(name.as_ref(), true)?, Pipe::client_options().open(name)?))
}

/// This program. Its file cannot be written to while it runs.
pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}
