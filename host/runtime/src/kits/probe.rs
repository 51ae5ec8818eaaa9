//! Tries a library in a child process first, so that one that crashes, hangs or exits as it loads takes only the
//! child with it. This is no sandbox: the child runs with the host's rights.

use super::Build;
use super::library::Library;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};
use wait_timeout::ChildExt;

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// A constructor can call `exit(0)`, so success is this verdict and not the exit status.
const PASSED: &str = "passed";

/// A program that runs [`probe_here`] when given `probe LIBRARY`.
#[derive(Clone, Debug)]
pub enum Prober {
    /// The running program, which is `camkit` itself.
    ThisProgram,
    /// A `camkit` binary.
    Program(PathBuf),
}

fn verdict_path(library: &Path) -> PathBuf {
    library.with_added_extension("verdict")
}

/// The child's side: loads a library, and writes the verdict beside it.
pub fn probe_here(library: &Path) -> io::Result<()> {
    let outcome = Library::load(library, None, Default::default()).and_then(Build::new);
    fs::write(verdict_path(library), outcome.err().as_deref().unwrap_or(PASSED))
}

impl Prober {
    pub(super) fn probe(&self, library: &Path) -> Result<(), String> {
        let status = self.run(library).map_err(|error| format!("it could not be probed: {error}"))?;
        match (status, fs::read_to_string(verdict_path(library))) {
            (None, _) => {
                Err(format!("it hung while loading, for more than {} seconds", TIME_LIMIT.as_secs()))
            }
            (Some(status), Ok(verdict)) if status.success() && verdict == PASSED => Ok(()),
            (_, Ok(cause)) if cause != PASSED => Err(cause),
            (Some(status), _) => Err(format!("it crashed or exited while loading ({status})")),
        }
    }

    fn run(&self, library: &Path) -> io::Result<Option<std::process::ExitStatus>> {
        let mut command = Command::new(match self {
            Self::ThisProgram => crate::platform::own_program()?,
            Self::Program(path) => path.clone(),
        });
        let mut child = command
            .arg("probe")
            .arg(library)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let status = child.wait_timeout(TIME_LIMIT)?;
        if status.is_none() {
            child.kill()?;
            child.wait()?;
        }
        Ok(status)
    }
}
