//! `camkit serve`.

use crate::RunArgs;
use anyhow::Result;
use clap::Args;
use std::fs::File;
use std::io;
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
        let replies = take_stdout()?;
        let mut host = self.run.host(&[]);
        host.load(&self.config)?;
        if !self.lobby {
            host.start()?;
        }
        self.record.iter().try_for_each(|file| host.record(file))?;
        Ok(camkit::protocol::serve(&mut host, io::stdin().lock(), replies)?)
    }
}

/// Keeps stdout for the protocol alone. Anything else that prints there, such as a kit, goes to stderr.
pub fn take_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let replies = {
        let replies = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        rustix::stdio::dup2_stdout(io::stderr())?;
        replies
    };
    #[cfg(windows)]
    let replies = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    Ok(replies.into())
}
