//! What the command needs of its own process, so that it can run others.

/// Undoes an ignored SIGCHLD, as `trap '' CHLD` hands down. The system would throw away every child's exit status, so
/// a compiler's success could not be told from its failure.
#[allow(unsafe_code)]
pub fn keep_exit_statuses() {
    #[cfg(unix)]
    // SAFETY: it sets no handler.
    unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
    }
}
