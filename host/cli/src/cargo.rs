//! Builds a kit with Cargo.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::env::{self, consts::DLL_EXTENSION};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Builds the crate in `folder`, and returns its library. The compiler's messages go to stderr.
pub fn build_kit(folder: &Path) -> Result<PathBuf> {
    let manifest = folder.join("Cargo.toml").canonicalize();
    let manifest =
        manifest.with_context(|| format!("cannot build {}: it has no Cargo.toml", folder.display()))?;
    let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["build", "--lib", "--message-format=json-render-diagnostics"])
        .current_dir(folder)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the kit in {} did not build", folder.display());

    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map_while(Result::ok);
    let ours = |message: &Value| {
        let built = message["manifest_path"].as_str().and_then(|path| Path::new(path).canonicalize().ok());
        message["reason"] == "compiler-artifact" && built.as_ref() == Some(&manifest)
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
