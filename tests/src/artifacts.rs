//! The binary and the libraries under test. `cargo test` builds neither, so this does.

use serde_json::Value;
use std::collections::HashMap;
use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

static BUILT: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--lib", "--bins", "--examples", "--message-format=json-render-diagnostics"]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    let output = cargo.current_dir(repository()).output().expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let artifact = |message: Value| {
        let files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
        let file = message["executable"]
            .as_str()
            .or(files.into_iter().find(|file| file.ends_with(DLL_EXTENSION)))?;
        Some((message["target"]["name"].as_str()?.to_owned(), PathBuf::from(file)))
    };
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().filter_map(artifact).collect()
});

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are in the repository")
}

/// The `camkit` command, ready for its arguments.
pub fn camkit() -> Command {
    Command::new(&BUILT["camkit"])
}

/// A built library: a kit such as `camkit_ride` or one from `tests/kits`, or the C library, `camkit_host`.
pub fn library(name: &str) -> &'static Path {
    &BUILT[name]
}

/// Compiles one of the repository's C files into a library, with no warning, and returns its bytes.
pub fn compile_c(source: &str, flags: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-O1", "-Wall", "-Werror", "-o", "kit"])
        .args(flags)
        .arg(repository().join(source))
        .arg("-lm");
    crate::printed(cc.current_dir(&folder).output().unwrap());
    std::fs::read(folder.path().join("kit")).unwrap()
}
