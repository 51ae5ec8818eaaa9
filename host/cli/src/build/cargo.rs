//! Builds a kit with Cargo.

use super::{Purpose, compile};
use anyhow::{Context, Result};
use serde_json::Value;
use std::env::{self, consts::DLL_EXTENSION};
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn build(folder: &Path, purpose: Purpose) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--lib", "--message-format=json-render-diagnostics"]);
    cargo.args(match purpose {
        Purpose::Play => None,
        Purpose::Reload => Some("--quiet"),
        Purpose::Ship => Some("--release"),
    });
    let stdout = compile(&mut cargo, folder, purpose)?;

    let messages = serde_json::Deserializer::from_slice(&stdout).into_iter::<Value>().map_while(Result::ok);
    let ours = |message: &Value| {
        let built = message["manifest_path"]
            .as_str()
            .and_then(|manifest| Path::new(manifest).parent()?.canonicalize().ok());
        message["reason"] == "compiler-artifact" && built.as_deref() == Some(folder)
    };
    let files = messages
        .filter(ours)
        .flat_map(|message| message["filenames"].as_array().cloned().unwrap_or_default());
    let library = files
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .find(|file| file.extension() == Some(DLL_EXTENSION.as_ref()));
    library.with_context(|| {
        format!(
            "{} built no dynamic library: it needs `crate-type = [\"cdylib\"]` under `[lib]`",
            folder.display()
        )
    })
}
