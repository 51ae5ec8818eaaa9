//! The binary and the libraries under test. `cargo test` builds neither, so this does.

use serde_json::Value;
use std::collections::{BTreeSet, HashMap};
use std::env::consts::DLL_EXTENSION;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// What Cargo says of each thing that it has built.
static MESSAGES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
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

/// A sandboxed kit: the frozen one, or the one in the folder that `CAMKIT_WASM_KITS` names.
pub fn wasm_kit(name: &str) -> Vec<u8> {
    let folder = std::env::var_os("CAMKIT_WASM_KITS").unwrap_or_else(|| "tests/wire-1".into());
    std::fs::read(repository().join(folder).join(name).with_extension("wasm")).unwrap()
}

/// The linker's flags for a game in this folder to use the shared C library. On Windows, it gets a copy beside it.
pub fn link_to_c_library(folder: &Path) -> Vec<String> {
    let library = library("camkit_host");
    let built = library.parent().unwrap().display();
    if cfg!(windows) {
        std::fs::copy(library, folder.join(library.file_name().unwrap())).unwrap();
    }
    let rpath = cfg!(unix).then(|| format!("-Wl,-rpath,{built}"));
    [format!("-L{built}"), "-lcamkit_host".to_owned()].into_iter().chain(rpath).collect()
}

/// `rustc`, with these crates of the workspace's build at hand. Each is a name and how its version begins, as in `serde@1.`.
pub fn rustc(crates: &[&str]) -> Command {
    let mut rustc = Command::new("rustc");
    rustc.arg("--edition=2024");
    rustc.args(std::env::var("CARGO_BUILD_TARGET").map(|target| format!("--target={target}")));
    // In a build for another system, macros lie apart from the rest.
    let files = MESSAGES.iter().filter_map(|message| message["filenames"][0].as_str());
    let folders = BTreeSet::from_iter(
        files.filter_map(|file| Path::new(file).parent()).filter(|at| at.ends_with("deps")),
    );
    rustc.args(folders.iter().map(|folder| format!("-Ldependency={}", folder.display())));
    // Some crates bring import libraries for Windows.
    let linked = MESSAGES.iter().filter_map(|message| message["linked_paths"].as_array()).flatten();
    rustc.args(linked.filter_map(Value::as_str).map(|folder| format!("-L{folder}")));
    for wanted in crates {
        let is_wanted = |message: &&Value| message["package_id"].to_string().contains(&format!("#{wanted}"));
        let mut files = MESSAGES.iter().filter(is_wanted).filter_map(|message| file_in(message, "rlib"));
        let file = files.find(|file| file.starts_with(BUILT["camkit"].parent().unwrap()));
        let file = file.unwrap_or_else(|| panic!("the workspace does not build {wanted}"));
        let name = wanted.split_once('@').unwrap().0.replace('-', "_");
        rustc.arg(format!("--extern={name}={}", file.display()));
    }
    rustc
}
