//! The control socket, as a named pipe.
//!
//! Pipes are the whole machine's, and listing them is not documented. So a game that clients are to find keeps an
//! empty file, named for its pipe, in a folder of the user's. The system deletes that however the game ends.

use super::pipe::{PIPES, Pipe};
use super::retry::retry;
use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, mem};
use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;

/// How the pipes begin that clients find by themselves.
const PREFIX: &str = "camkit-game-";
/// How long the threads of a host that has just closed may keep its name.
const RELEASE_LIMIT: Duration = Duration::from_millis(500);

/// An MCP client starts its servers with most of the environment left out, but not this variable.
fn games_folder() -> PathBuf {
    env::var_os("LOCALAPPDATA").map_or_else(env::temp_dir, PathBuf::from).join(r"camkit\games")
}

/// A pipe's name. Any other path stands for a pipe too, in whichever case it is written.
fn name_of(path: &Path) -> io::Result<String> {
    let path = std::path::absolute(path)?.to_string_lossy().to_lowercase();
    let hashed = || format!("camkit-path-{:.32}", blake3::hash(path.as_bytes()).to_hex());
    Ok(path.strip_prefix(PIPES).map_or_else(hashed, str::to_owned))
}

fn pipe_called(name: &str) -> PathBuf {
    format!("{PIPES}{name}").into()
}

/// Where this user's games may be listening.
pub fn find_sockets() -> Vec<PathBuf> {
    let signs = fs::read_dir(games_folder()).into_iter().flatten().flatten();
    signs.map(|sign| pipe_called(&sign.file_name().to_string_lossy())).collect()
}

/// A socket of this name that clients will find.
pub fn default_socket(name: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(games_folder())?;
    Ok(pipe_called(&format!("{PREFIX}{name}")))
}

pub fn is_socket(path: &Path) -> bool {
    connect(path).is_ok()
}

pub fn connect(path: &Path) -> io::Result<Pipe> {
    Pipe::connect(&pipe_called(&name_of(path)?))
}

/// A pipe goes with its last handle.
pub fn remove_socket(_: &Path) {}

pub struct Listener {
    pipe: PathBuf,
    /// What the next client will open.
    offered: Pipe,
    _sign: Option<File>,
}

impl Listener {
    /// Listens for this user alone.
    pub fn at(path: &Path) -> io::Result<Self> {
        let name = name_of(path)?;
        let pipe = pipe_called(&name);
        let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::PermissionDenied;
        // Windows refuses a second claim by itself, and Wine 8 does not.
        let claim = || match Pipe::connect(&pipe) {
            Ok(_) => Err(io::ErrorKind::PermissionDenied.into()),
            Err(_) => Pipe::offer(&pipe, true),
        };
        let offered = retry(RELEASE_LIMIT, is_taken, claim)
            .map_err(|error| if is_taken(&error) { io::ErrorKind::AddrInUse.into() } else { error })?;
        let mut sign = File::options();
        sign.write(true).create(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        let _sign = name.starts_with(PREFIX).then(|| sign.open(games_folder().join(&name))).transpose()?;
        Ok(Self { pipe, offered, _sign })
    }

    pub fn accept(&mut self) -> io::Result<Pipe> {
        self.offered.await_client()?;
        Ok(mem::replace(&mut self.offered, Pipe::offer(&self.pipe, false)?))
    }
}
