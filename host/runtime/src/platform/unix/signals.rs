//! Keeps camkit's threads out of the way of the game's signals.
//!
//! The system hands a process's signal to any thread that does not block it. A game that blocks one, to take it with
//! `sigwait` or a signalfd, would be ended by its arrival on a thread of ours.

#![allow(unsafe_code)]

/// Runs code that starts threads. They, and any that they start, block every signal but those of their own faults.
pub fn without_signals<T>(start_threads: impl FnOnce() -> T) -> T {
    let _blocked = Blocked::all_but_faults();
    start_threads()
}

/// Holds the mask that this thread gets back.
struct Blocked(libc::sigset_t);

impl Blocked {
    fn all_but_faults() -> Self {
        use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
        // SAFETY: a set is plain data, and each call writes only to the one that it is given.
        unsafe {
            let (mut blocked, mut before) = std::mem::zeroed();
            libc::sigfillset(&mut blocked);
            for fault in [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP] {
                libc::sigdelset(&mut blocked, fault);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut before);
            Self(before)
        }
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        // SAFETY: it only reads the set.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, std::ptr::null_mut()) };
    }
}
