//! Builds a kit from its folder: with Cargo if that has a `Cargo.toml`, and otherwise from its C and C++ files.

mod c;
mod cargo;
mod watch;

pub use watch::rebuild_on_save;

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Before play. The compiler's messages go straight to stderr.
    Play,
    /// During play. They become the error, so that the window can show them.
    Reload,
    /// Optimised, for others to use.
    Ship,
}

/// Returns the library.
pub fn build(folder: &Path, purpose: Purpose) -> Result<PathBuf> {
    let real = folder.canonicalize().with_context(|| format!("cannot build {}", folder.display()))?;
    if real.join("Cargo.toml").exists() { cargo::build(&real, purpose) } else { c::build(&real, purpose) }
}

/// Runs a compiler in a kit's folder, and returns its stdout.
fn compile(command: &mut Command, folder: &Path, purpose: Purpose) -> Result<Vec<u8>> {
    let messages = if purpose == Purpose::Reload { Stdio::piped() } else { Stdio::inherit() };
    let output = command.current_dir(folder).stdin(Stdio::null()).stderr(messages).output();
    let output = output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{}",
        format!("the kit in {} did not build\n{messages}", camkit::one_line(folder.display())).trim_end()
    );
    if !messages.is_empty() {
        tracing::warn!("{}", messages.trim_end());
    }
    Ok(output.stdout)
}

/// Builds the kit in each folder that `--build` names, and returns their libraries.
pub fn build_for_play(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    folders.iter().map(|folder| build(folder, Purpose::Play)).collect()
}
