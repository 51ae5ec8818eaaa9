//! Builds a kit with Cargo.

use super::target::{System, Target};
use super::toolchain::{Language, is_installed, usual};
use super::{Purpose, compile};
use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn build(folder: &Path, target: &Target, purpose: Purpose) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    ensure!(
        is_installed(&cargo),
        "a Rust kit is built with Cargo, which cannot be run: install Rust, with rustup"
    );
    cargo.args(["build", "--lib", "--message-format=json-render-diagnostics"]);
    cargo.args(match purpose {
        Purpose::Play => None,
        Purpose::Reload => Some("--quiet"),
        Purpose::Ship => Some("--release"),
    });
    cargo.args(target.triple.iter().flat_map(|triple| ["--target", triple]));
    let stdout =
        compile(&mut cargo, folder, purpose).map_err(|error| match needs(folder, target).join(", and ") {
            needs if needs.is_empty() => error,
            needs => anyhow!("{error:#}; for {target}, {needs}"),
        })?;

    let messages = serde_json::Deserializer::from_slice(&stdout).into_iter::<Value>().map_while(Result::ok);
    let ours = |message: &Value| {
        let built = message["manifest_path"]
            .as_str()
            .and_then(|manifest| camkit::real_path(Path::new(manifest).parent()?).ok());
        message["reason"] == "compiler-artifact" && built.as_deref() == Some(folder)
    };
    let files = messages
        .filter(ours)
        .flat_map(|message| message["filenames"].as_array().cloned().unwrap_or_default());
    let library = files
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .find(|file| file.extension() == Some(target.system().affixes().1.as_ref()));
    library.with_context(|| {
        format!(
            "{} built no dynamic library: it needs `crate-type = [\"cdylib\"]` under `[lib]`",
            folder.display()
        )
    })
}

/// What this machine seems to lack to build for another. It is asked only after a failure, since Cargo's own settings
/// may make up for any of it.
fn needs(folder: &Path, target: &Target) -> Vec<String> {
    let (Some(triple), Some(variable)) = (&target.triple, target.in_variable()) else { return Vec::new() };
    let mut needs = Vec::new();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    match rustc.args(["--print", "target-libdir", "--target", triple]).current_dir(folder).output() {
        Ok(said) if !said.status.success() => {
            return vec!["see `rustc --print target-list`, which lacks it".to_owned()];
        }
        Ok(said) if !Path::new(String::from_utf8_lossy(&said.stdout).trim_end()).is_dir() => {
            needs.push(format!("install Rust's library with `rustup target add {triple}`"));
        }
        _ => {}
    }
    let (linker, source) = usual(Language::C, target);
    let setting = format!("CARGO_TARGET_{}_LINKER", variable.to_uppercase());
    // Rust finds MinGW's linker, and those of Apple and Microsoft on their own systems.
    let is_found = target.is_here()
        || (target.system() == System::Windows && target.toolchain() == Some("gnu"))
        || (target.system() == System::HERE && target.system() != System::Linux);
    if !is_found && env::var_os(&setting).is_none() {
        needs.push(format!("install {source}, and name its linker in {setting}"));
    } else if is_found && !linker.is_some_and(|linker| is_installed(&linker)) {
        needs.push(format!("install {source}"));
    }
    needs
}
