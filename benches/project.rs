//! A game's files, and the libraries that go in them.

use camkit::serde_json::{Deserializer, Value};
use camkit::{Host, Options};
use std::collections::HashMap;
use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;

/// `cargo bench` builds no examples, so this does.
static BUILT: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| build(&["--examples"]));

/// Builds these targets for release, and returns each program and library by its name.
fn build(targets: &[&str]) -> HashMap<String, PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--message-format=json-render-diagnostics"]).args(targets);
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let artifact = |message: Value| {
        let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
        let file = message["executable"].as_str().or(files.find(|file| file.ends_with(DLL_EXTENSION)))?;
        Some((message["target"]["name"].as_str()?.to_owned(), PathBuf::from(file)))
    };
    Deserializer::from_slice(&output.stdout).into_iter().flatten().filter_map(artifact).collect()
}

/// A release build of the `camkit` command, or the one that `CAMKIT` names.
pub fn built_command() -> Command {
    let built = || build(&["--manifest-path=../Cargo.toml", "--bin=camkit"])["camkit"].clone();
    Command::new(std::env::var_os("CAMKIT").map_or_else(built, PathBuf::from))
}

/// A release build of the library `camkit_ride`, or of one of this package's examples.
pub fn built(name: &str) -> &'static Path {
    &BUILT[name]
}

/// The ride kit, built for the sandbox.
pub fn built_ride_wasm() -> Vec<u8> {
    let mut build = built_command();
    build.args(["kit", "build", "../kits/ride", "--target", "wasm"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let output = build.output().expect("camkit runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(String::from_utf8_lossy(&output.stdout).trim_end()).unwrap()
}

/// A scratch folder with a config and a kit folder in it.
pub struct Project(TempDir);

impl Project {
    /// A project with this config, and these built kits.
    pub fn new(config: &str, kits: &[&str]) -> Self {
        Self::within(&std::env::temp_dir(), config, kits)
    }

    /// The same, in that folder.
    pub fn within(folder: &Path, config: &str, kits: &[&str]) -> Self {
        let project = Self(tempfile::tempdir_in(folder).unwrap());
        fs::create_dir(project.kit_folder()).unwrap();
        for kit in kits {
            fs::copy(built(kit), project.kit_path(kit)).unwrap();
        }
        project.save(config);
        project
    }

    /// Writes the config in place.
    pub fn save(&self, config: &str) {
        fs::write(self.config_path(), config).unwrap();
    }

    /// Where its config is.
    pub fn config_path(&self) -> PathBuf {
        self.0.path().join("camkit.toml")
    }

    /// Where its kits are.
    pub fn kit_folder(&self) -> PathBuf {
        self.0.path().join("kits")
    }

    /// Where the library of that name goes.
    pub fn kit_path(&self, name: &str) -> PathBuf {
        self.kit_folder().join(format!("{DLL_PREFIX}{name}.{DLL_EXTENSION}"))
    }

    /// Starts a game that has a prober.
    pub fn play(&self, options: Options) -> Host {
        let mut host = Host::new(options.prober(built("prober")));
        host.load(self.config_path()).unwrap();
        host.start().unwrap();
        host
    }
}
