//! The control socket, through which tools steer a running game.
//!
//! Each client has a thread that reads, parses and writes for it. The frame's thread only answers requests that
//! are already whole, one for each client at most, so no client can make it wait.

mod client;
mod server;

pub use client::{CallError, Client};
pub(crate) use server::{Request, Server};

use crate::platform;
use interprocess::local_socket::{GenericFilePath, Stream, prelude::*};
use std::io;
use std::path::{Path, PathBuf};

/// The environment variable that chooses a socket, for games and clients alike.
const SOCKET_VARIABLE: &str = "CAMKIT_SOCKET";
const EXTENSION: &str = "sock";

fn chosen_socket(given: Option<&Path>) -> Option<PathBuf> {
    given
        .map(Path::to_owned)
        .or_else(|| std::env::var_os(SOCKET_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from))
}

fn connect(path: &Path) -> io::Result<Stream> {
    Stream::connect(path.to_fs_name::<GenericFilePath>()?)
}

/// Whether a socket is there with nobody behind it, as a game that crashed leaves one.
fn is_abandoned(path: &Path) -> bool {
    platform::is_socket(path)
        && connect(path).is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused)
}

/// The sockets in a folder.
fn sockets_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
}
