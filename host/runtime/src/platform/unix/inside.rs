//! The child's own side.

#![allow(unsafe_code)]

use rustix::process::{Signal, getpid, kill_process};
use std::sync::Barrier;
use std::{io, thread};

/// The first thing that a child does. It lets go of what it has inherited, and will end when its parent does,
/// whatever its other threads are doing.
pub fn become_child() {
    close_inherited_files();
    unblock_signals();
    // A thread needs the loader's lock to start, and a library that hangs as it loads holds that for good.
    static STARTED: Barrier = Barrier::new(2);
    thread::spawn(|| {
        // The parent holds the other end and never writes there, so it ends only with the parent, even a killed one.
        let mut lifeline = io::stdin();
        STARTED.wait();
        io::copy(&mut lifeline, &mut io::sink()).ok();
        // An orderly exit would wait for a library that is stuck while loading.
        kill_process(getpid(), Signal::KILL).ok();
        std::process::abort()
    });
    STARTED.wait();
}

/// A C game seldom marks its files close-on-exec. Held here, its port would stay bound and its pipe never end.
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

/// A process starts with the mask of the thread that made it, and the watcher's blocks nearly everything.
fn unblock_signals() {
    // SAFETY: a set is plain data.
    unsafe {
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::pthread_sigmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}
