//! `camkit new` and `camkit schema`.

use crate::files;
use crate::print::{self, say};
use crate::types::TypeArgs;
use anyhow::Result;
use camkit::{Host, Options};
use clap::Args;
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
        let starter = [(CONFIG.into(), STARTER.to_owned()), (SCHEMA.into(), schema)];
        files::write_new(&self.folder, &starter, &["kits"])?;
        let config = self.folder.join(CONFIG);
        Ok(say!("Wrote {}. Give it to `camkit play`, and edit it while it runs.", config.display())?)
    }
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
                print::warning(message);
            }
        }
        Ok(print::json(&host.config_schema())?)
    }
}
