//! `camkit serve`.

use crate::RunArgs;
use crate::platform::{take_stdin, take_stdout};
use anyhow::Result;
use clap::Args;
use std::io::BufReader;
use std::path::PathBuf;

#[derive(Args)]
pub struct Serve {
    /// The config to run
    config: PathBuf,
    /// Hold startup until the `start` call
    #[arg(long)]
    lobby: bool,
    /// Save the calls and config edits to this file, for `camkit replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let (requests, replies) = (take_stdin()?, take_stdout()?);
        let mut host = camkit::Host::new(self.run.options());
        host.load(&self.config)?;
        if !self.lobby {
            host.start()?;
        }
        self.record.iter().try_for_each(|file| host.record(file))?;
        Ok(camkit::protocol::serve(&mut host, BufReader::new(requests), replies)?)
    }
}
