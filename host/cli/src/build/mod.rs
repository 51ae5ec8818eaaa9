//! Builds a kit from its folder: with Cargo if that has a `Cargo.toml`, and otherwise from its C and C++ files.

mod c;
mod cargo;
mod flags;
mod target;
mod toolchain;
mod watch;

pub use target::Target;
pub use watch::rebuild_on_save;

use anyhow::{Context, Result, anyhow, ensure};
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
pub fn build(folder: &Path, target: &Target, purpose: Purpose) -> Result<PathBuf> {
    let real = camkit::real_path(folder).with_context(|| format!("cannot build {}", folder.display()))?;
    let build = if real.join("Cargo.toml").exists() { cargo::build } else { c::build };
    let library = build(&real, target, purpose)?;
    // The linker takes a call for a file or the time, which the sandbox does not.
    if camkit::is_sandboxed(&library) {
        camkit::validate::inspect(&library)
            .map_err(|cause| anyhow!("{} would be refused: {cause}", library.display()))?;
    }
    Ok(library)
}

/// Runs a compiler in a kit's folder, and returns its stdout.
fn compile(command: &mut Command, folder: &Path, purpose: Purpose) -> Result<Vec<u8>> {
    let messages = if purpose == Purpose::Reload { Stdio::piped() } else { Stdio::inherit() };
    let output = command.current_dir(folder).stdin(Stdio::null()).stderr(messages).output();
    let output = output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let mut messages = String::from_utf8_lossy(&output.stderr);
    // MSVC puts its messages on stdout, and prints there even when it has none.
    let said = String::from_utf8_lossy(&output.stdout);
    if toolchain::is_like_msvc(command) && (!output.status.success() || said.contains("warning")) {
        match purpose {
            Purpose::Reload => messages += said,
            _ => crate::print::aside(said.trim_end()),
        }
    }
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
    folders.iter().map(|folder| build(folder, &Target::default(), Purpose::Play)).collect()
}
