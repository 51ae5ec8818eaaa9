//! The C and C++ compilers. On Windows they are MinGW's.

use crate::{printed, repository};
use std::path::Path;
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
