//! A child process, in a game that may ignore SIGCHLD or reap every child itself.
//!
//! Such a game takes the child's exit status, and frees its id for another process. So on Linux a child is known by
//! a pidfd, which never comes to stand for another. A Windows handle is as good. Elsewhere there is only the id.

use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

/// How long a killed child may take to go.
const KILL_LIMIT: Duration = Duration::from_secs(5);
/// The time between two looks at a child that has no pidfd.
const NAP: Duration = Duration::from_millis(1);

/// It is killed when this is dropped.
pub struct Child {
    process: std::process::Child,
    #[cfg(target_os = "linux")]
    pidfd: Option<pidfd::Pidfd>,
    ending: Option<Ending>,
    /// The processor core that it was last drawn to.
    #[cfg(target_os = "linux")]
    core: Option<usize>,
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
        let process = command.stdin(std::process::Stdio::piped()).spawn()?;
        Ok(Self {
            #[cfg(target_os = "linux")]
            pidfd: pidfd::Pidfd::of(&process),
            process,
            ending: None,
            #[cfg(target_os = "linux")]
            core: None,
        })
    }

    /// How it ended, if it does within the limit.
    pub fn wait(&mut self, limit: Duration) -> Option<Ending> {
        let until = Instant::now() + limit;
        while self.ending.is_none() {
            let left = until.saturating_duration_since(Instant::now());
            // The one error is that there is no such child any more.
            self.ending = self.reap(left).transpose().map(|status| Ending(status.ok()));
            if left.is_zero() {
                break;
            }
        }
        self.ending
    }

    /// It waits for no longer than the limit, and may give up sooner.
    fn reap(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        #[cfg(target_os = "linux")]
        if let Some(pidfd) = &self.pidfd {
            return pidfd.reap(limit);
        }
        thread::sleep(limit.min(NAP));
        self.process.try_wait()
    }

    /// Ends it, if it still runs.
    pub fn kill(&mut self) {
        if self.wait(Duration::ZERO).is_none() {
            self.send_kill().ok();
            self.wait(KILL_LIMIT);
        }
    }

    fn send_kill(&mut self) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        if let Some(pidfd) = &self.pidfd {
            return pidfd.kill();
        }
        self.process.kill()
    }

    /// Keeps it on the core that this thread is on, which is about to wait for it. Waking an idle core takes far
    /// longer than the call itself.
    pub fn draw_to_this_core(&mut self) {
        #[cfg(target_os = "linux")]
        {
            use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
            let here = sched_getcpu();
            let has_moved = self.core.replace(here) != Some(here);
            // This call takes an id, so that must still be the child's.
            if has_moved && here < CpuSet::MAX_CPU && self.wait(Duration::ZERO).is_none() {
                let mut only_here = CpuSet::new();
                only_here.set(here);
                // Where this is not allowed, calls are just slower.
                sched_setaffinity(Some(rustix::process::Pid::from_child(&self.process)), &only_here).ok();
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(target_os = "linux")]
mod pidfd {
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions, WaitIdStatus};
    use std::io;
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, ExitStatus};
    use std::time::Duration;

    pub struct Pidfd(OwnedFd);

    impl Pidfd {
        /// There is none for a child that is already reaped, or before Linux 5.4.
        pub fn of(child: &Child) -> Option<Self> {
            let pidfd = Self(process::pidfd_open(Pid::from_child(child), PidfdFlags::empty()).ok()?);
            pidfd.status(WaitIdOptions::NOWAIT).is_ok().then_some(pidfd)
        }

        fn status(&self, options: WaitIdOptions) -> io::Result<Option<WaitIdStatus>> {
            let options = options | WaitIdOptions::EXITED | WaitIdOptions::NOHANG;
            Ok(process::waitid(WaitId::PidFd(self.0.as_fd()), options)?)
        }

        pub fn reap(&self, limit: Duration) -> io::Result<Option<ExitStatus>> {
            // One of the game's signals may cut this short.
            poll(&mut [PollFd::new(&self.0, PollFlags::IN)], limit.try_into().ok().as_ref()).ok();
            let as_wait_gives_it = |status: WaitIdStatus| {
                status.terminating_signal().unwrap_or(status.exit_status().unwrap_or(0) << 8)
            };
            Ok(self.status(WaitIdOptions::empty())?.map(as_wait_gives_it).map(ExitStatus::from_raw))
        }

        pub fn kill(&self) -> io::Result<()> {
            Ok(process::pidfd_send_signal(&self.0, Signal::KILL)?)
        }
    }
}

/// The first thing that a [`Child`] does. It lets go of what it has inherited, and will end when its parent does,
/// whatever its other threads are doing.
pub fn become_child() {
    #[cfg(unix)]
    {
        close_inherited_files();
        super::signals::unblock_all();
    }
    // A thread needs the loader's lock to start, and a library that hangs as it loads holds that for good.
    static STARTED: std::sync::Barrier = std::sync::Barrier::new(2);
    thread::spawn(|| {
        // The parent holds the other end and never writes there, so it ends only with the parent, even a killed one.
        let mut lifeline = io::stdin();
        STARTED.wait();
        io::copy(&mut lifeline, &mut io::sink()).ok();
        // An orderly exit would wait for a library that is stuck while loading.
        #[cfg(unix)]
        rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::KILL).ok();
        std::process::abort()
    });
    STARTED.wait();
}

/// A C game seldom marks its files close-on-exec. Held here, its port would stay bound and its pipe would never end.
#[cfg(unix)]
#[allow(unsafe_code)]
fn close_inherited_files() {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let files: Vec<i32> = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for file in files.into_iter().filter(|file| *file > libc::STDERR_FILENO) {
        // SAFETY: all that Rust opens is close-on-exec, so nothing here owns a file that is not.
        unsafe {
            if libc::fcntl(file, libc::F_GETFD) == 0 {
                libc::close(file);
            }
        }
    }
}
