//! A child process, in a game that may ignore SIGCHLD or reap every child itself. Nothing here needs that signal, or
//! an exit status.

mod inside;
#[cfg(target_os = "linux")]
mod linux;
mod portable;

pub use inside::become_child;

#[cfg(target_os = "linux")]
use linux::Process;
#[cfg(not(target_os = "linux"))]
use portable::Process;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, io};

/// How long a killed child may take to go.
const KILL_LIMIT: Duration = Duration::from_secs(5);

/// It is killed when this is dropped.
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
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.map_or(Ok(()), |status| write!(f, " ({status})"))
    }
}

impl Child {
    /// Starts a program that calls [`become_child`].
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // Ctrl-C goes to a whole group, and the game may mean to live through it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self { process: Process::new(command.stdin(Stdio::piped()).spawn()?), ending: None })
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
