//! Builds a kit from the C files in a folder, into its `build` folder.

use super::{Purpose, compile};
use anyhow::{Context, Result, ensure};
use std::env::{self, consts::DLL_PREFIX, consts::DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn build(folder: &Path, purpose: Purpose) -> Result<PathBuf> {
    let names = fs::read_dir(folder)
        .with_context(|| format!("cannot build {}", folder.display()))?
        .flatten()
        .map(|entry| entry.file_name());
    // Editors keep hidden copies beside a file. The `./` keeps a name from reading as a flag.
    let visible =
        names.filter(|name| !name.as_encoded_bytes().starts_with(b".")).map(|name| Path::new(".").join(name));
    let mut sources: Vec<_> = visible.filter(|path| path.extension() == Some("c".as_ref())).collect();
    ensure!(!sources.is_empty(), "cannot build {}: it has no Cargo.toml and no C files", folder.display());
    sources.sort();

    // A build that fails must leave the last good library in place.
    let (output, name) = (folder.join("build"), folder.file_name().unwrap_or_default().to_string_lossy());
    let (draft, library) =
        (output.join(format!(".{name}")), output.join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")));
    fs::create_dir_all(&output).with_context(|| format!("cannot make {}", output.display()))?;
    let compiler = env::var("CC").unwrap_or_default();
    let mut words = compiler.split_whitespace();
    let mut cc = Command::new(words.next().unwrap_or("cc"));
    cc.args(words)
        .args(["-shared", "-fPIC", "-O2", "-g", "-Wall", "-o"])
        .arg(&draft)
        .args(sources)
        .arg("-lm");
    cc.args(cfg!(target_os = "linux").then_some("-Wl,--no-undefined"));
    compile(&mut cc, folder, purpose)?;
    fs::rename(draft, &library).with_context(|| format!("cannot write {}", library.display()))?;
    Ok(library)
}
