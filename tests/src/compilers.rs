//! The C and C++ compilers. On Windows they are MinGW's.

use crate::{Project, printed, repository};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The C compiler.
pub fn cc() -> Command {
    Command::new(if cfg!(windows) { "gcc" } else { "cc" })
}

/// The C++ compiler.
pub fn cxx() -> Command {
    Command::new(if cfg!(windows) { "g++" } else { "c++" })
}

/// Compiles a C file into a library, with no warning, and returns its bytes. A relative path is from the repository.
pub fn compile_c(source: impl AsRef<Path>, flags: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut cc = cc();
    cc.args(["-shared", "-O1", "-Wall", "-Werror", "-o", "kit.out"])
        .arg(repository().join(source))
        .args(flags);
    cc.args(if cfg!(windows) { ["-static", "-pthread"] } else { ["-fPIC", "-lm"] });
    printed(cc.current_dir(&folder).output().unwrap());
    std::fs::read(folder.path().join("kit.out")).unwrap()
}

/// Compiles a C kit of the repository's into an object file in the project, with this name for its entry.
pub fn compile_kit_to_link(project: &Project, source: &str, entry: &str) -> PathBuf {
    let (mut cc, object) = (cc(), project.path(format!("{entry}.o")));
    cc.args(["-c", "-O1", "-Wall", "-Werror", &format!("-Dcamkit_kit={entry}")])
        .args(cfg!(unix).then_some("-fPIC"));
    cc.arg("-I").arg(repository().join("kit-api/include")).arg(repository().join(source));
    printed(cc.arg("-o").arg(&object).output().unwrap());
    object
}
