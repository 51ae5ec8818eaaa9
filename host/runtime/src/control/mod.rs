//! The control socket, through which tools steer a running game.
//!
//! Each client has a thread that reads, parses and writes for it. The frame's thread only answers requests that
//! are already whole, one for each client at most, so no client can make it wait.

mod client;
mod server;

pub use client::{CallError, Client};
pub(crate) use server::{Request, Server};

use std::path::{Path, PathBuf};

/// The environment variable that chooses a socket, for games and clients alike.
const SOCKET_VARIABLE: &str = "CAMKIT_SOCKET";

fn chosen_socket(given: Option<&Path>) -> Option<PathBuf> {
    given
        .map(Path::to_owned)
        .or_else(|| std::env::var_os(SOCKET_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from))
}
