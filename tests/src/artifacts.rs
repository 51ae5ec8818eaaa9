//! The binary and the libraries under test. `cargo test` builds neither, so this does.

use serde_json::Value;
use std::collections::HashMap;
use std::env::consts::DLL_EXTENSION;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// What Cargo says of each thing that it has built.
static MESSAGES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--lib", "--bins", "--examples", "--message-format=json-render-diagnostics"]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    let output = cargo.current_dir(repository()).output().expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect()
});

static BUILT: LazyLock<HashMap<&str, &Path>> = LazyLock::new(|| {
    let artifact = |message: &'static Value| {
        let file = message["executable"].as_str().map(Path::new).or(file_in(message, DLL_EXTENSION))?;
        Some((message["target"]["name"].as_str()?, file))
    };
    MESSAGES.iter().filter_map(artifact).collect()
});

fn file_in<'a>(message: &'a Value, extension: &str) -> Option<&'a Path> {
    let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
    files.find(|file| file.ends_with(extension)).map(Path::new)
}

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are in the repository")
}

/// The `camkit` command, ready for its arguments.
pub fn camkit() -> Command {
    Command::new(BUILT["camkit"])
}

/// A built library: a kit such as `camkit_ride` or one from `tests/kits`, or the C library, `camkit_host`.
pub fn library(name: &str) -> &'static Path {
    BUILT[name]
}

/// The linker's flag with which a game finds the shared C library as it starts.
pub fn rpath_to_c_library() -> String {
    format!("-Wl,-rpath,{}", library("camkit_host").parent().unwrap().display())
}

/// `rustc`, with these crates of the workspace's build at hand. Each is a name and how its version begins, as in `serde@1.`.
pub fn rustc(crates: &[&str]) -> Command {
    let mut rustc = Command::new("rustc");
    let dependencies = BUILT["camkit"].with_file_name("deps");
    rustc.args(["--edition=2024", "-L"]).arg(format!("dependency={}", dependencies.display()));
    for wanted in crates {
        let is_wanted = |message: &&Value| message["package_id"].to_string().contains(&format!("#{wanted}"));
        let file = MESSAGES.iter().filter(is_wanted).find_map(|message| file_in(message, "rlib"));
        let file = file.unwrap_or_else(|| panic!("the workspace does not build {wanted}"));
        let name = wanted.split_once('@').unwrap().0.replace('-', "_");
        rustc.arg(format!("--extern={name}={}", file.display()));
    }
    rustc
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
