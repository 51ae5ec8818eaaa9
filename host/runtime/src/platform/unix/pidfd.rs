//! A process by its pidfd. A game that reaps it frees its id for another, but a pidfd never comes to stand for another.

use super::process as plain;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

pub struct Process {
    id: Pid,
    /// There is none for a child that was reaped at once, in some sandboxes, or before Linux 5.4.
    pidfd: Option<OwnedFd>,
    fallback: plain::Process,
    /// The processor core that it was last drawn to.
    core: Option<usize>,
}

impl Process {
    pub fn spawn(
        program: &Path,
        args: &[&OsStr],
        stdout: Option<File>,
        stderr: Option<File>,
    ) -> io::Result<Self> {
        let fallback = plain::Process::spawn(program, args, stdout, stderr)?;
        let id = Pid::from_child(&fallback.0);
        let pidfd = process::pidfd_open(id, PidfdFlags::empty()).ok();
        let pidfd = pidfd.filter(|pidfd| status(pidfd, WaitIdOptions::NOWAIT).is_ok());
        Ok(Self { id, pidfd, fallback, core: None })
    }

    pub fn reap(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        let Some(pidfd) = &self.pidfd else { return self.fallback.reap(limit) };
        // One of the game's signals may cut this short.
        poll(&mut [PollFd::new(pidfd, PollFlags::IN)], limit.try_into().ok().as_ref()).ok();
        status(pidfd, WaitIdOptions::empty())
    }

    pub fn kill(&mut self) -> io::Result<()> {
        let Some(pidfd) = &self.pidfd else { return self.fallback.kill() };
        Ok(process::pidfd_send_signal(pidfd, Signal::KILL)?)
    }

    pub fn id(&self) -> u32 {
        self.fallback.id()
    }

    pub fn is_debugged(&self) -> bool {
        self.fallback.is_debugged()
    }

    pub fn draw_to_this_core(&mut self) {
        let here = sched_getcpu();
        let has_moved = self.core.replace(here) != Some(here);
        if has_moved && here < CpuSet::MAX_CPU && self.has_its_id() {
            let mut only_here = CpuSet::new();
            only_here.set(here);
            // Where this is not allowed, calls are just slower.
            sched_setaffinity(Some(self.id), &only_here).ok();
        }
    }

    fn has_its_id(&mut self) -> bool {
        let Some(pidfd) = &self.pidfd else { return matches!(self.fallback.reap(Duration::ZERO), Ok(None)) };
        status(pidfd, WaitIdOptions::NOWAIT).is_ok()
    }
}

fn status(pidfd: &OwnedFd, options: WaitIdOptions) -> io::Result<Option<ExitStatus>> {
    let options = options | WaitIdOptions::EXITED | WaitIdOptions::NOHANG;
    Ok(process::waitid(WaitId::PidFd(pidfd.as_fd()), options)?.map(|status| {
        // This is how `wait` packs them.
        let signal =
            status.terminating_signal().map(|signal| signal | if status.dumped() { 0x80 } else { 0 });
        ExitStatus::from_raw(signal.unwrap_or(status.exit_status().unwrap_or(0) << 8))
    }))
}
