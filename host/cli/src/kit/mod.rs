//! `camkit kit`: the kit author's tools.

mod check;
mod folder;
mod new;

use crate::{build, print};
use anyhow::Result;
use clap::Subcommand;
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum Kit {
    /// Write a new kit, with a config to play it in
    New(new::New),
    /// Build the kit in a folder for shipping, and print where its library is
    Build {
        #[arg(value_name = "KIT_DIR")]
        folder: PathBuf,
        /// The system to build for: `linux`, `windows`, `macos`, a triple, or `wasm` for them all [default: this one]
        #[arg(long, value_name = "SYSTEM")]
        target: Option<build::Target>,
    },
    /// Put a library's every registration through its paces
    Check(check::Check),
    /// Check a library, and copy it into a kit folder
    Install(folder::Install),
    /// Show what each library in a kit folder registers, or why it is refused
    List(folder::List),
    /// Delete a kit from a kit folder
    Remove(folder::Remove),
}

impl Kit {
    pub fn run(self) -> Result<()> {
        match self {
            Self::New(new) => new.run(),
            Self::Build { folder, target } => Ok(print::line(
                build::build(&folder, &target.unwrap_or_default(), build::Purpose::Ship)?.display(),
            )?),
            Self::Check(check) => check.run(),
            Self::Install(install) => install.run(),
            Self::List(list) => list.run(),
            Self::Remove(remove) => remove.run(),
        }
    }
}
