//! Builds a kit with Cargo.

use super::target::{System, Target};
use super::toolchain::{Language, is_installed, usual};
use super::{Purpose, compile};
use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The sandbox interprets each instruction, and no debugger reaches into it.
const FOR_WASM: [&str; 5] = [
    "rustc",
    "--crate-type=cdylib",
    "--config=profile.release.lto=true",
    "--config=profile.release.codegen-units=1",
    "--config=profile.release.strip=true",
];

pub fn build(folder: &Path, target: &Target, purpose: Purpose) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    ensure!(
        is_installed(&cargo),
        "a Rust kit is built with Cargo, which cannot be run: install Rust, with rustup"
    );
    let is_wasm = target.system() == System::Wasm;
    // Cargo optimises across crates only when it builds no `rlib` beside the library.
    cargo.args(if is_wasm { &FOR_WASM[..] } else { &["build"] });
    cargo.args(["--lib", "--message-format=json-render-diagnostics"]);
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
    let library = library.with_context(|| {
        format!(
            "{} built no dynamic library: it needs `crate-type = [\"cdylib\"]` under `[lib]`",
            folder.display()
        )
    })?;
    if is_wasm { name_for_kit(&library) } else { Ok(library) }
}

/// Copies `camkit_ride.wasm` to `ride.wasm`.
fn name_for_kit(module: &Path) -> Result<PathBuf> {
    let name = module.file_name().unwrap_or_default().to_string_lossy();
    let Some(named) = name.strip_prefix("camkit_").map(|name| module.with_file_name(name)) else {
        return Ok(module.to_owned());
    };
    let copy = || camkit::Draft::displacing(&named, &std::fs::read(module)?)?.commit();
    copy().with_context(|| format!("cannot write {}", named.display()))?;
    Ok(named)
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
    // Rust has its own linker for the sandbox.
    if target.system() == System::Wasm {
        let api = folder.join("camkit-api");
        let is_old = api.exists() && !api.join("src/wire").exists();
        needs.extend(
            is_old.then(|| "replace its `camkit-api` folder with one from `camkit kit new`".to_owned()),
        );
        return needs;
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
