//! Tries a library in a child process first, so that one that crashes, hangs or exits as it loads takes only the
//! child with it. This is no sandbox: the child runs with the host's rights.

use crate::platform::{self, Child};
use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

const TIME_LIMIT: Duration = Duration::from_secs(5);

/// The `camkit` program, whose hidden commands do a host's work in a child process.
#[derive(Clone, Debug)]
pub enum Prober {
    /// The running program, which is `camkit` itself.
    ThisProgram,
    /// A `camkit` binary.
    Program(PathBuf),
}

/// A constructor can call `exit(0)`, so a child answers in a file beside the library, and not by its exit status.
fn answer_path(library: &Path) -> PathBuf {
    library.with_added_extension("answer")
}

/// The child's side of [`Prober::ask`].
pub fn answer(library: &Path, text: &str) -> io::Result<()> {
    fs::write(answer_path(library), text)
}

impl Prober {
    /// Returns the kit's name.
    pub(super) fn probe(&self, library: &Path) -> Result<String, String> {
        let unable = |error| format!("it could not be probed: {error}");
        let answer = self.ask("probe", library, &[], TIME_LIMIT).map_err(unable)?;
        serde_json::from_str(&answer.map_err(|mishap| format!("while loading, it {mishap}"))?)
            .map_err(|error| unable(error.into()))?
    }

    /// Starts one of the hidden commands on a library.
    pub(super) fn spawn(
        &self,
        verb: &str,
        library: &Path,
        args: &[&str],
        stdout: Option<File>,
        stderr: Option<File>,
    ) -> io::Result<Child> {
        let program = match self {
            Self::ThisProgram => platform::own_program()?,
            Self::Program(path) => path.clone(),
        };
        let args = Vec::from_iter(
            [verb.as_ref(), library.as_os_str()].into_iter().chain(args.iter().map(OsStr::new)),
        );
        Child::spawn(&program, &args, stdout, stderr).map_err(|error| {
            io::Error::other(format!("cannot run the prober {}: {error}", program.display()))
        })
    }

    /// Runs a child to its end, and returns its answer or what befell it.
    pub(crate) fn ask(
        &self,
        verb: &str,
        library: &Path,
        args: &[&str],
        limit: Duration,
    ) -> io::Result<Result<String, String>> {
        let printed = tempfile::NamedTempFile::new_in(library.parent().unwrap_or(library))?;
        let mut child = self.spawn(verb, library, args, None, Some(printed.reopen()?))?;
        let ending = child.wait(limit);
        child.kill();
        let answer = fs::read_to_string(answer_path(library));
        fs::remove_file(answer_path(library)).ok();
        Ok(match (ending, answer) {
            (None, _) => Err(format!("hung for more than {} seconds", limit.as_secs())),
            (Some(ending), Ok(answer)) if !ending.is_failure() => Ok(answer),
            (Some(ending), _) => Err(format!("crashed or exited{ending}{}", last_words(printed.path()))),
        })
    }
}

/// The last line that a child printed, such as a failed assertion.
fn last_words(printed: &Path) -> String {
    let printed = fs::read(printed).unwrap_or_default();
    let last = String::from_utf8_lossy(&printed)
        .lines()
        .rfind(|line| !line.trim().is_empty())
        .map(|line| line.chars().take(200).collect::<String>());
    last.map(|line| format!(", after printing: {line}")).unwrap_or_default()
}
