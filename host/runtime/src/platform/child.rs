//! A child process, in a game that may ignore SIGCHLD or reap every child itself. Nothing here needs that signal, or
//! an exit status.

#[cfg(unix)]
use super::unix::{Process, describe_status, is_dumping_core, left_a_core};
#[cfg(windows)]
use super::windows::{Process, describe_status, is_dumping_core, left_a_core};
use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{fmt, io};

/// How long a killed child may take to go.
const KILL_LIMIT: Duration = Duration::from_secs(5);

/// It is killed when this is dropped, and when this process ends in any way.
pub struct Child {
    process: Process,
    ending: Option<Ending>,
}

/// How a child ended, unless the game has taken that. It shows as nothing, or as a space and the status in brackets.
#[derive(Clone, Copy)]
pub struct Ending(Option<ExitStatus>);

impl Ending {
    pub fn is_failure(self) -> bool {
        self.0.is_some_and(|status| !status.success())
    }

    pub fn left_a_core(self) -> bool {
        self.0.is_some_and(left_a_core)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.map_or(Ok(()), |status| write!(f, " ({})", describe_status(status)))
    }
}

impl Child {
    /// Starts a program that calls `become_child`. With no `stdout` that goes nowhere, and with no `stderr` it shares
    /// the game's.
    pub fn spawn(
        program: &Path,
        args: &[&OsStr],
        stdout: Option<File>,
        stderr: Option<File>,
    ) -> io::Result<Self> {
        Ok(Self { process: Process::spawn(program, args, stdout, stderr)?, ending: None })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Whether a debugger is attached to it.
    pub fn is_debugged(&self) -> bool {
        self.ending.is_none() && self.process.is_debugged()
    }

    /// Whether it has crashed, and the system is writing its core.
    pub fn is_dumping_core(&self) -> bool {
        self.ending.is_none() && is_dumping_core(self.id())
    }

    /// How it ended, if it does within the limit.
    pub fn wait(&mut self, limit: Duration) -> Option<Ending> {
        let until = Instant::now() + limit;
        while self.ending.is_none() {
            let left = until.saturating_duration_since(Instant::now());
            // The one error is that there is no such child any more.
            self.ending = self.process.reap(left).transpose().map(|status| Ending(status.ok()));
            if left.is_zero() {
                break;
            }
        }
        self.ending
    }

    /// Ends it, if it still runs.
    pub fn kill(&mut self) {
        if self.wait(Duration::ZERO).is_none() {
            self.process.kill().ok();
            self.wait(KILL_LIMIT);
        }
    }

    /// Keeps it on the core that this thread is on, which is about to wait for it. Waking an idle core takes far
    /// longer than the call itself.
    pub fn draw_to_this_core(&mut self) {
        #[cfg(target_os = "linux")]
        self.process.draw_to_this_core();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}
