//! A child process as the standard library knows it, which has no wait with a time limit.

use std::ffi::OsStr;
use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{io, thread};

/// The time between two looks at it.
const NAP: Duration = Duration::from_millis(1);

pub struct Process(pub(super) Child);

impl Process {
    pub fn spawn(
        program: &Path,
        args: &[&OsStr],
        stdout: Option<File>,
        stderr: Option<File>,
    ) -> io::Result<Self> {
        let mut command = Command::new(program);
        // Ctrl-C goes to a whole group, and the game may mean to live through it.
        command.args(args).process_group(0).stdin(Stdio::piped());
        command.stdout(stdout.map_or_else(Stdio::null, Stdio::from));
        command.stderr(stderr.map_or_else(Stdio::inherit, Stdio::from)).spawn().map(Self)
    }

    /// Its status, if it has ended. This waits for no longer than the limit, and may give up sooner.
    pub fn reap(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        thread::sleep(limit.min(NAP));
        self.0.try_wait()
    }

    pub fn kill(&mut self) -> io::Result<()> {
        self.0.kill()
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn is_debugged(&self) -> bool {
        super::debugging::is_debugged(self.id())
    }
}

pub fn describe_status(status: ExitStatus) -> String {
    status.to_string()
}

/// Whether a write to a link can be tried again after it has timed out.
pub const RESUMES_WRITES: bool = true;

/// The parent's end of a two-way link, and the child's.
pub fn link() -> io::Result<(UnixStream, File)> {
    UnixStream::pair().map(|(ours, theirs)| (ours, OwnedFd::from(theirs).into()))
}

/// This program, even after a rebuild has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
