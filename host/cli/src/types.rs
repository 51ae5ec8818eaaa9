//! `--types`, by which a command knows a game's own types.

use crate::KitArgs;
use anyhow::{Context, Result, ensure};
use camkit::Host;
use clap::Args;
use std::fs;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 32 << 20;

/// The flags of the commands that read a config's types, and need not run them.
#[derive(Args)]
pub struct TypeArgs {
    #[command(flatten)]
    kits: KitArgs,
    /// Also know the types that a game has exported to this file
    #[arg(long = "types", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl TypeArgs {
    /// A host that has those types, and no config yet.
    pub fn host(&self) -> Result<Host> {
        let mut host = Host::new(self.kits.options().watch(false));
        for file in &self.files {
            import(&mut host, file).with_context(|| format!("cannot take types from {}", file.display()))?;
        }
        Ok(host)
    }
}

fn import(host: &mut Host, file: &Path) -> Result<()> {
    let about = fs::metadata(file)?;
    ensure!(about.is_file(), "it is not a file");
    ensure!(about.len() <= MAX_BYTES, "it is limited to {} MiB", MAX_BYTES >> 20);
    let text = fs::read_to_string(file)?;
    let exported = serde_json::from_str(text.trim_start_matches('\u{feff}')).context("it is not JSON")?;
    Ok(host.import_types(&exported)?)
}
