//! The command's own process, on Unix.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

/// Undoes an ignored SIGCHLD, as `trap '' CHLD` hands down. The system would throw away every child's exit status, so
/// a compiler's success could not be told from its failure.
pub fn keep_exit_statuses() {
    // SAFETY: it sets no handler.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// Keeps stdin for the protocol alone. Anything else that reads there finds it empty.
pub fn take_stdin() -> io::Result<File> {
    let requests = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(requests.into())
}

/// Keeps stdout for the protocol alone. Anything else that prints there, such as a kit, goes to stderr.
pub fn take_stdout() -> io::Result<File> {
    let replies = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(replies.into())
}
