//! All that differs between operating systems.

use object::BinaryFormat;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The format of this system's libraries.
pub const LIBRARY_FORMAT: BinaryFormat = if cfg!(windows) {
    BinaryFormat::Pe
} else if cfg!(target_vendor = "apple") {
    BinaryFormat::MachO
} else {
    BinaryFormat::Elf
};

/// Whether the watcher says when a writer closes a file, so that a half-written one can be waited for.
pub const REPORTS_CLOSE: bool = cfg!(target_os = "linux");

/// Whether a file is a library by its name. Hidden files are what copying tools write before they rename.
pub fn is_library_name(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden && path.extension().is_some_and(|extension| extension == std::env::consts::DLL_EXTENSION)
}

/// Opens a library and resolves all its symbols now, so that a missing one is an error and not a later crash.
///
/// # Safety
/// It runs the library's constructors.
#[allow(unsafe_code)]
pub unsafe fn open_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller's promise.
    unsafe {
        #[cfg(unix)]
        {
            use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
            Library::open(Some(path), RTLD_NOW | RTLD_LOCAL).map(Into::into)
        }
        #[cfg(not(unix))]
        libloading::Library::new(path)
    }
}

/// Whether a loaded library's file can be deleted, which leaves nothing behind if the host is killed.
pub const DELETES_LOADED_FILES: bool = cfg!(unix);

/// This program, even after a rebuild has replaced its file.
pub fn own_program() -> std::io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

/// Changes whenever a file does, without reading it.
#[derive(Clone, Copy, PartialEq)]
pub struct Fingerprint(u64, Option<SystemTime>, (u64, i64, i64));

impl Fingerprint {
    pub fn of(file: &Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (0, 0, 0);
        Self(file.len(), file.modified().ok(), identity)
    }
}

pub use sockets::*;

#[cfg(unix)]
mod sockets {
    use interprocess::local_socket::ListenerOptions;
    use interprocess::os::unix::local_socket::ListenerOptionsExt;
    use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt};
    use std::path::{Path, PathBuf};
    use std::{env, fs, io};

    fn user() -> u32 {
        rustix::process::geteuid().as_raw()
    }

    /// The folders in which this user's games may listen, with the one that a game here would use first.
    fn candidates() -> Vec<PathBuf> {
        match env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from).filter(|folder| folder.is_dir()) {
            Some(runtime) => vec![runtime.join("camkit")],
            // An MCP client starts its servers with most of the environment left out.
            None => vec![
                env::temp_dir().join(format!("camkit-{}", user())),
                format!("/run/user/{}/camkit", user()).into(),
            ],
        }
    }

    /// In a shared temporary folder, someone else could have made this one first.
    fn is_private(folder: &Path) -> bool {
        fs::symlink_metadata(folder)
            .is_ok_and(|folder| folder.is_dir() && folder.uid() == user() && folder.mode() & 0o077 == 0)
    }

    /// Where a client looks for games.
    pub fn socket_folders() -> Vec<PathBuf> {
        candidates().into_iter().filter(|folder| is_private(folder)).collect()
    }

    /// Where a game listens.
    pub fn make_socket_folder() -> io::Result<PathBuf> {
        let folder = candidates().swap_remove(0);
        fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        if is_private(&folder) {
            Ok(folder)
        } else {
            Err(io::Error::other(format!("{} is open to other users", folder.display())))
        }
    }

    pub fn is_socket(path: &Path) -> bool {
        fs::symlink_metadata(path).is_ok_and(|file| file.file_type().is_socket())
    }

    /// Only Linux can give a socket its own permissions. Elsewhere, those of its folder have to do.
    pub fn for_this_user_alone(options: ListenerOptions<'_>) -> ListenerOptions<'_> {
        if cfg!(target_os = "linux") { options.mode(0o600) } else { options }
    }
}

/// A named pipe has no folder, so a game and its clients must be given one by name.
#[cfg(not(unix))]
mod sockets {
    use interprocess::local_socket::ListenerOptions;
    use std::io;
    use std::path::{Path, PathBuf};

    pub fn socket_folders() -> Vec<PathBuf> {
        Vec::new()
    }

    pub fn make_socket_folder() -> io::Result<PathBuf> {
        Err(io::Error::other(r"name a pipe, such as \\.\pipe\camkit"))
    }

    pub fn is_socket(_: &Path) -> bool {
        false
    }

    pub fn for_this_user_alone(options: ListenerOptions<'_>) -> ListenerOptions<'_> {
        options
    }
}

pub use processes::*;

#[cfg(unix)]
mod processes {
    use std::io;
    use std::os::fd::OwnedFd;
    use std::process::Stdio;

    /// A two-way link to a child, with time limits.
    pub type Channel = std::os::unix::net::UnixStream;

    /// The parent's end of a link, and the child's.
    pub fn channel() -> io::Result<(Channel, Stdio)> {
        Channel::pair().map(|(ours, theirs)| (ours, OwnedFd::from(theirs).into()))
    }

    /// Ends this process at once. An orderly exit would wait for a library that is stuck while loading.
    pub(super) fn vanish() {
        rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::KILL).ok();
    }
}

#[cfg(not(unix))]
mod processes {
    use std::io;

    /// It is never made: it stands in for a socket that has the same methods.
    pub type Channel = std::net::TcpStream;

    pub fn channel() -> io::Result<(Channel, std::process::Stdio)> {
        Err(io::Error::other("isolation needs a Unix system"))
    }

    pub(super) fn vanish() {
        std::process::abort()
    }
}

/// Ends this process when its parent does, whatever its other threads are doing. The parent holds the other end of
/// its stdin and never writes there, so that ends only with the parent, even one that was killed.
pub fn die_with_parent() {
    std::thread::spawn(|| {
        std::io::copy(&mut std::io::stdin(), &mut std::io::sink()).ok();
        processes::vanish();
    });
}

/// Keeps a child on the core that this thread is on, which is about to wait for it. Waking an idle core takes far
/// longer than the call itself. `core` remembers where it was last put.
#[allow(unused_variables, reason = "only Linux can do this")]
pub fn draw_to_this_core(child: &std::process::Child, core: &mut Option<usize>) {
    #[cfg(target_os = "linux")]
    {
        use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
        let here = sched_getcpu();
        if core.replace(here) != Some(here) && here < CpuSet::MAX_CPU {
            let mut only_here = CpuSet::new();
            only_here.set(here);
            // Where this is not allowed, calls are just slower.
            sched_setaffinity(Some(rustix::process::Pid::from_child(child)), &only_here).ok();
        }
    }
}
