//! `camkit new` and `camkit schema`.

use crate::types::TypeArgs;
use anyhow::{Context, Result, ensure};
use camkit::{Host, Options};
use clap::Args;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The starter project's config, which is also what `camkit play` runs when it is given none.
pub const STARTER: &str = include_str!("starter.toml");
const CONFIG: &str = "camkit.toml";
/// The starter's first line points here.
const SCHEMA: &str = "camkit.schema.json";

#[derive(Args)]
pub struct New {
    /// The folder to write it in, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub fn run(self) -> Result<()> {
        let schema = format!("{:#}\n", Host::new(Options::default()).config_schema());
        write_new_files(&self.folder, &[(CONFIG.into(), STARTER.to_owned()), (SCHEMA.into(), schema)])?;
        let (kits, config) = (self.folder.join("kits"), self.folder.join(CONFIG));
        fs::create_dir_all(&kits).with_context(|| format!("cannot make {}", kits.display()))?;
        Ok(writeln!(
            io::stdout(),
            "Wrote {}. Give it to `camkit play`, and edit it while it runs.",
            config.display()
        )?)
    }
}

/// Writes files under a folder, or none at all if any of them exists.
pub fn write_new_files(folder: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    let files = files.iter().map(|(path, contents)| (folder.join(path), contents));
    for (path, _) in files.clone() {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists, so nothing was written",
            path.display()
        );
    }
    for (path, contents) in files {
        let written =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, contents));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

#[derive(Args)]
pub struct Schema {
    /// Include the types of this config's kits [default: those in ./kits]
    config: Option<PathBuf>,
    #[command(flatten)]
    types: TypeArgs,
}

impl Schema {
    pub fn run(self) -> Result<()> {
        let mut host = self.types.host()?;
        match &self.config {
            Some(config) => host.load(config),
            None => host.load_str("kits.folders = ['kits']"),
        }?;
        for event in host.pending_events() {
            if let camkit::Event::KitRejected { message, .. } = event {
                eprintln!("warning: {message}");
            }
        }
        Ok(writeln!(io::stdout(), "{:#}", host.config_schema())?)
    }
}
