//! What debuggers and core dumps do to a child.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// Whether a field of Linux's account of a process is there, and not 0.
fn has_status(process: u32, field: &str) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    status.lines().filter_map(|line| line.strip_prefix(field)).any(|value| value.trim() != "0")
}

#[cfg(not(target_os = "macos"))]
pub fn is_debugged(process: u32) -> bool {
    has_status(process, "TracerPid:")
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
pub fn is_debugged(process: u32) -> bool {
    /// From `sys/proc_info.h`.
    const PROC_FLAG_TRACED: u32 = 2;
    let size = size_of::<libc::proc_bsdinfo>() as i32;
    // SAFETY: the struct is plain data, and is as large as the call is told.
    unsafe {
        let mut info: libc::proc_bsdinfo = std::mem::zeroed();
        libc::proc_pidinfo(process as i32, libc::PROC_PIDTBSDINFO, 0, (&raw mut info).cast(), size) == size
            && info.pbi_flags & PROC_FLAG_TRACED != 0
    }
}

/// Only Linux says so.
pub fn is_dumping_core(process: u32) -> bool {
    has_status(process, "CoreDumping:")
}

pub fn left_a_core(status: ExitStatus) -> bool {
    status.core_dumped()
}
