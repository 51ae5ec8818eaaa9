//! `camkit new` and `camkit schema`.

use crate::KitArgs;
use anyhow::{Context, Result, ensure};
use camkit::{Host, Options};
use clap::Args;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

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
        let files = [(self.folder.join(CONFIG), STARTER), (self.folder.join(SCHEMA), &schema)];
        for (path, _) in &files {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} already exists, so nothing was written",
                path.display()
            );
        }
        let kits = self.folder.join("kits");
        fs::create_dir_all(&kits).with_context(|| format!("cannot make {}", kits.display()))?;
        for (path, contents) in &files {
            fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(writeln!(
            io::stdout(),
            "Wrote {}. Give it to `camkit play`, and edit it while it runs.",
            files[0].0.display()
        )?)
    }
}

#[derive(Args)]
pub struct Schema {
    /// Include the types of this config's kits [default: those in ./kits]
    config: Option<PathBuf>,
    #[command(flatten)]
    kits: KitArgs,
}

impl Schema {
    pub fn run(self) -> Result<()> {
        let mut host = Host::new(self.kits.options().watch(false));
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
