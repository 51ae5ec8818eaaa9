//! `camkit audit`.

#[derive(clap::Args)]
pub struct Audit {}

impl Audit {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this build has no audit")
    }
}
