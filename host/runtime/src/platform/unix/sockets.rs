//! The control socket, as a Unix socket.

use super::files::is_ours;
use interprocess::local_socket::{self, GenericFilePath, ListenerOptions, ToFsName};
use interprocess::os::unix::local_socket::ListenerOptionsExt;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const EXTENSION: &str = "sock";

/// The folders in which this user's games may listen, with the one that a game here would use first.
fn candidates() -> Vec<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    match env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from).filter(|folder| folder.is_dir()) {
        Some(runtime) => vec![runtime.join("camkit")],
        // An MCP client starts its servers with most of the environment left out.
        None => {
            vec![env::temp_dir().join(format!("camkit-{user}")), format!("/run/user/{user}/camkit").into()]
        }
    }
}

/// In a shared temporary folder, someone else could have made this one first.
fn is_private(folder: &Path) -> bool {
    fs::symlink_metadata(folder)
        .is_ok_and(|folder| folder.is_dir() && is_ours(&folder) && folder.mode() & 0o077 == 0)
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
    candidates().iter().filter(|folder| is_private(folder)).flat_map(|folder| sockets_in(folder)).collect()
}

/// A socket of this name in the user's own folder, from which what crashed games left is first cleared.
pub fn default_socket(name: &str) -> io::Result<PathBuf> {
    let folder = candidates().swap_remove(0);
    fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
    if !is_private(&folder) {
        return Err(io::Error::other(format!("{} is open to other users", folder.display())));
    }
    sockets_in(&folder).filter(|path| is_abandoned(path)).for_each(|path| remove_socket(&path));
    Ok(folder.join(name).with_extension(EXTENSION))
}

pub fn is_socket(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|file| file.file_type().is_socket())
}

pub fn connect(path: &Path) -> io::Result<UnixStream> {
    UnixStream::connect(path)
}

pub fn remove_socket(path: &Path) {
    fs::remove_file(path).ok();
}

pub struct Listener(UnixListener);

impl Listener {
    /// Listens for this user alone.
    pub fn at(path: &Path) -> io::Result<Self> {
        if is_abandoned(path) {
            fs::remove_file(path)?;
        }
        let options = ListenerOptions::new().name(path.to_fs_name::<GenericFilePath>()?).reclaim_name(false);
        // Only Linux can give a socket its permissions before it is a file.
        let options = if cfg!(target_os = "linux") { options.mode(0o600) } else { options };
        let local_socket::Listener::UdSocket(listener) = options.create_sync()?;
        fs::set_permissions(path, fs::Permissions::from_mode(0o600))?;
        Ok(Self(OwnedFd::from(listener).into()))
    }

    pub fn accept(&mut self) -> io::Result<UnixStream> {
        Ok(self.0.accept()?.0)
    }
}
