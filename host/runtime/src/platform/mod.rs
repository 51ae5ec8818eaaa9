//! All that differs between operating systems.

#[cfg(feature = "load-kits")]
mod child;
#[cfg(any(feature = "watch", feature = "control"))]
mod signals;

#[cfg(feature = "load-kits")]
pub use child::{Child, become_child};
#[cfg(any(feature = "watch", feature = "control"))]
pub use signals::without_signals;

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The format of this system's libraries.
#[cfg(feature = "load-kits")]
pub const LIBRARY_FORMAT: object::BinaryFormat = if cfg!(windows) {
    object::BinaryFormat::Pe
} else if cfg!(target_vendor = "apple") {
    object::BinaryFormat::MachO
} else {
    object::BinaryFormat::Elf
};

/// Whether the watcher says when a writer closes a file, so that a half-written one can be waited for.
pub const REPORTS_CLOSE: bool = cfg!(target_os = "linux");

/// Whether a file is a library by its name. Hidden files are what copying tools write before they rename.
pub fn is_library_name(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden
        && path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(std::env::consts::DLL_EXTENSION))
}

/// Opens a library and resolves all its symbols now, so that a missing one is an error and not a later crash.
///
/// # Safety
/// It runs the library's constructors.
#[cfg(feature = "load-kits")]
#[allow(unsafe_code)]
pub unsafe fn open_library(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller's promise.
    unsafe {
        #[cfg(unix)]
        {
            use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
            /// It has room for any system's `fenv_t`.
            type FloatMode = [u64; 32];
            unsafe extern "C" {
                fn fegetenv(mode: *mut FloatMode) -> std::ffi::c_int;
                fn fesetenv(mode: *const FloatMode) -> std::ffi::c_int;
            }
            // A library that was linked with `-ffast-math` has the thread that loads it flush small numbers to zero.
            let mut mode = FloatMode::default();
            fegetenv(&mut mode);
            let library = Library::open(Some(path), RTLD_NOW | RTLD_LOCAL);
            fesetenv(&mode);
            library.map(Into::into)
        }
        #[cfg(not(unix))]
        libloading::Library::new(path)
    }
}

/// Whether a folder is mounted so that no library in it can load.
#[cfg(feature = "load-kits")]
#[allow(unused_variables, reason = "only Linux is asked")]
pub fn forbids_code(folder: &Path) -> bool {
    #[cfg(target_os = "linux")]
    return rustix::fs::statvfs(folder)
        .is_ok_and(|mount| mount.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC));
    #[cfg(not(target_os = "linux"))]
    false
}

/// Whether a loaded library's file can be deleted, which leaves nothing behind if the host is killed.
pub const DELETES_LOADED_FILES: bool = cfg!(unix);

/// Whether a file is this user's. Outside Unix, each user has a temporary folder of their own.
#[allow(unused_variables, reason = "only Unix has to ask")]
pub fn is_ours(file: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::uid(file) == rustix::process::geteuid().as_raw();
    #[cfg(not(unix))]
    true
}

/// Gives a new file the owner of an old one, and returns whether it can then stand for that in every way. It cannot if
/// this user may not give it away, or if the old one has other names.
#[allow(unused_variables, reason = "only Unix tells")]
pub fn take_identity(new: &std::fs::File, old: &Metadata) -> bool {
    #[cfg(unix)]
    return {
        use std::os::unix::fs::{MetadataExt, fchown};
        let is_alike = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
        (is_alike || fchown(new, Some(old.uid()), Some(old.gid())).is_ok()) && old.nlink() == 1
    };
    #[cfg(not(unix))]
    true
}

/// Gives a new file the extended attributes of an old one, which on Linux hold its access list.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn take_attributes(new: &std::fs::File, old: &Path) -> std::io::Result<()> {
    use rustix::fs::{XattrFlags, fsetxattr, getxattr, listxattr};
    const MAX_BYTES: usize = 1 << 16;
    let (mut names, mut value) = (vec![0u8; MAX_BYTES], vec![0u8; MAX_BYTES]);
    // Some file systems have none.
    let length = listxattr(old, &mut names[..]).unwrap_or(0);
    for name in names[..length].split(|byte| *byte == 0).filter(|name| !name.is_empty()) {
        let length = getxattr(old, name, &mut value[..])?;
        fsetxattr(new, name, &value[..length], XattrFlags::empty())?;
    }
    Ok(())
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn take_attributes(_: &std::fs::File, _: &Path) -> std::io::Result<()> {
    Ok(())
}

/// Makes a folder that no other user can enter.
pub fn create_private_folder(path: &Path) -> std::io::Result<()> {
    let builder = &mut std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    builder.create(path)
}

/// Whether a kit can run in a process of its own.
pub const CAN_ISOLATE: bool = cfg!(unix);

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

#[cfg(feature = "control")]
pub use sockets::*;

/// The process's id, with a count after it for each socket but the first.
#[cfg(feature = "control")]
fn new_socket_name() -> String {
    use std::sync::atomic::{AtomicU32, Ordering};
    static NAMED: AtomicU32 = AtomicU32::new(0);
    match NAMED.fetch_add(1, Ordering::Relaxed) {
        0 => std::process::id().to_string(),
        earlier => format!("{}-{earlier}", std::process::id()),
    }
}

#[cfg(all(feature = "control", unix))]
mod sockets {
    use interprocess::local_socket::{GenericFilePath, Listener, ListenerOptions, Stream, prelude::*};
    use interprocess::os::unix::local_socket::ListenerOptionsExt;
    use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, PermissionsExt};
    use std::path::{Path, PathBuf};
    use std::{env, fs, io};

    const EXTENSION: &str = "sock";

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

    fn sockets_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
    }

    /// Whether a socket is there with nobody behind it, as a game that crashed leaves one.
    fn is_abandoned(path: &Path) -> bool {
        is_socket(path) && connect(path).is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused)
    }

    /// Where this user's games may be listening.
    pub fn find_sockets() -> Vec<PathBuf> {
        candidates()
            .iter()
            .filter(|folder| is_private(folder))
            .flat_map(|folder| sockets_in(folder))
            .collect()
    }

    /// A new name in the user's own folder, from which what crashed games left is first cleared.
    pub fn default_socket() -> io::Result<PathBuf> {
        let folder = candidates().swap_remove(0);
        fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        if !is_private(&folder) {
            return Err(io::Error::other(format!("{} is open to other users", folder.display())));
        }
        sockets_in(&folder).filter(|path| is_abandoned(path)).for_each(|path| remove_socket(&path));
        Ok(folder.join(super::new_socket_name()).with_extension(EXTENSION))
    }

    pub fn is_socket(path: &Path) -> bool {
        fs::symlink_metadata(path).is_ok_and(|file| file.file_type().is_socket())
    }

    pub fn connect(path: &Path) -> io::Result<Stream> {
        Stream::connect(path.to_fs_name::<GenericFilePath>()?)
    }

    /// Listens for this user alone.
    pub fn listen(path: &Path) -> io::Result<Listener> {
        if is_abandoned(path) {
            fs::remove_file(path)?;
        }
        let options = ListenerOptions::new().name(path.to_fs_name::<GenericFilePath>()?).reclaim_name(false);
        if cfg!(target_os = "linux") {
            return options.mode(0o600).create_sync();
        }
        // Elsewhere a socket can be given its permissions only once it is a file.
        let listener = options.create_sync()?;
        fs::set_permissions(path, fs::Permissions::from_mode(0o600))?;
        Ok(listener)
    }

    pub fn remove_socket(path: &Path) {
        fs::remove_file(path).ok();
    }

    /// Ends a connection, and so wakes a thread that is waiting to read or write there.
    pub fn hang_up(Stream::UdSocket(stream): &Stream) {
        stream.inner().shutdown(std::net::Shutdown::Both).ok();
    }
}

/// Named pipes, which all lie in one folder of their own, and go with their process.
#[cfg(all(feature = "control", windows))]
mod sockets {
    use interprocess::local_socket::{GenericFilePath, Listener, ListenerOptions, Name, Stream, prelude::*};
    use interprocess::os::windows::local_socket::ListenerOptionsExt;
    use interprocess::os::windows::security_descriptor::SecurityDescriptor;
    use std::path::{Path, PathBuf};
    use std::{env, fs, io};

    const PIPES: &str = r"\\.\pipe\";

    fn our_prefix() -> String {
        format!("{PIPES}camkit-{}-", env::var("USERNAME").unwrap_or_default())
    }

    /// Any other path stands for a pipe that is named after it.
    fn pipe(path: &Path) -> io::Result<Name<'static>> {
        let path = std::path::absolute(path)?.to_string_lossy().into_owned();
        let pipe = if path.starts_with(PIPES) { path } else { format!("{PIPES}{}", path.replace('\\', "-")) };
        PathBuf::from(pipe).to_fs_name::<GenericFilePath>()
    }

    pub fn find_sockets() -> Vec<PathBuf> {
        let pipes = fs::read_dir(PIPES).into_iter().flatten().flatten();
        let paths = pipes.map(|pipe| format!("{PIPES}{}", pipe.file_name().display()));
        let prefix = our_prefix();
        paths.filter(|path| path.starts_with(&prefix)).map(PathBuf::from).collect()
    }

    pub fn default_socket() -> io::Result<PathBuf> {
        Ok(format!("{}{}", our_prefix(), super::new_socket_name()).into())
    }

    pub fn is_socket(path: &Path) -> bool {
        connect(path).is_ok()
    }

    pub fn connect(path: &Path) -> io::Result<Stream> {
        Stream::connect(pipe(path)?)
    }

    pub fn listen(path: &Path) -> io::Result<Listener> {
        // All rights for its owner, and none for anyone else.
        let owner_alone = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
        let listener =
            ListenerOptions::new().name(pipe(path)?).security_descriptor(owner_alone).create_sync();
        // This is how the system says that the name is taken.
        listener.map_err(|error| match error.kind() {
            io::ErrorKind::PermissionDenied if is_socket(path) => io::ErrorKind::AddrInUse.into(),
            _ => error,
        })
    }

    pub fn remove_socket(_: &Path) {}

    /// A pipe has no such call, so its thread lasts until the client leaves.
    pub fn hang_up(_: &Stream) {}
}

#[cfg(feature = "load-kits")]
pub use processes::*;

#[cfg(all(feature = "load-kits", unix))]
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
}

#[cfg(all(feature = "load-kits", windows))]
mod processes {
    use std::io;

    /// It is never made: it stands in for a socket that has the same methods.
    pub type Channel = std::net::TcpStream;

    pub fn channel() -> io::Result<(Channel, std::process::Stdio)> {
        Err(io::Error::other("isolation needs a Unix system"))
    }
}
