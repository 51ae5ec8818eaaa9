//! `camkit kit check`.

use crate::print::{self, say};
use anyhow::{Result, ensure};
use camkit::validate::{self, Outcome, Verdict};
use clap::Args;
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// The kit's library
    library: PathBuf,
    /// Print the verdicts as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let mut verdicts = Vec::<Verdict>::new();
        let about = validate::check(&self.library, |verdict| {
            // The exit status must tell of a failure even if nobody is reading.
            if !self.json {
                if verdicts.last().is_none_or(|last| last.subject != verdict.subject) {
                    say!("{}", verdict.subject).ok();
                }
                print::lines(format_args!("  {}", line(&verdict))).ok();
            }
            verdicts.push(verdict);
        })?;
        let failures = verdicts.iter().filter(|verdict| verdict.verdict == Outcome::Fail).count();
        if self.json {
            print::json(&json!({ "kit": about, "passed": failures == 0, "checks": verdicts })).ok();
        }
        ensure!(failures == 0, "{} failed {failures} of {} checks", self.library.display(), verdicts.len());
        Ok(())
    }
}

pub fn line(verdict: &Verdict) -> String {
    let word = match verdict.verdict {
        Outcome::Pass => "pass",
        Outcome::Fail => "FAIL",
        Outcome::Skip => "skip",
    };
    format!("{word}  {:14}  {}", verdict.check, verdict.reason)
}
