//! Processes and sockets on Unix. Those that read `/proc` serve on Linux alone.

use std::fs;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;

/// How a message names the end of a process that wrote through a null pointer.
pub const SEGFAULT: &str = "SIGSEGV";
/// The same, for one that called `abort`.
pub const ABORT: &str = "SIGABRT";

#[track_caller]
fn signal(process: u32, name: &str) {
    let kill = format!("kill -s {name} {process}");
    crate::printed(Command::new("sh").args(["-c", &kill]).output().unwrap());
}

fn of_each_thread(process: u32, file: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    threads.flat_map(move |thread| fs::read_to_string(thread.path().join(file)))
}

/// Stops every thread of a process that the test has started.
pub fn suspend(process: u32) {
    signal(process, "STOP");
    crate::wait_until("every thread has stopped", || {
        of_each_thread(process, "stat").all(|stat| stat.contains(") T "))
    });
}

/// Undoes [`suspend`].
pub fn resume(process: u32) {
    signal(process, "CONT");
}

/// The processes that this one has started.
pub fn children(process: u32) -> Vec<u32> {
    String::from_iter(of_each_thread(process, "children")).split_whitespace().flat_map(str::parse).collect()
}

/// One that nobody has reaped yet has ended all the same.
pub fn is_running(process: u32) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// The paths of the files that a process has loaded.
pub fn loaded_files(process: u32) -> Vec<String> {
    let maps = fs::read_to_string(format!("/proc/{process}/maps")).unwrap();
    maps.lines().filter_map(|map| Some(map[map.find('/')?..].to_owned())).collect()
}

/// A bare connection to the socket that a game has chosen for itself.
pub fn connect(socket: &Path) -> UnixStream {
    UnixStream::connect(socket).unwrap()
}
