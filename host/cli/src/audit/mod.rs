//! `camkit audit`: plays a run, measures each view's shots, and holds them to limits.

mod files;
mod measure;
mod page;
mod plot;
mod progress;
mod report;
mod sight;
mod source;
mod summary;
mod tally;
mod watch;

use crate::KitArgs;
use crate::build::build_for_play;
use crate::play::parse_amount;
use crate::print::{self, Listed};
use crate::shot::warning_in;
use anyhow::{Result, ensure};
use camkit::{Host, Options, one_line};
use clap::Args;
use files::Files;
use measure::Limits;
use progress::Progress;
use report::Report;
use sight::Framing;
use source::SourceArgs;
use std::path::PathBuf;
use watch::Watches;

/// How many different warnings a report keeps.
const MAX_WARNINGS: usize = 50;

#[derive(Args)]
pub struct Audit {
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    kits: KitArgs,
    /// Build the kit in this folder, and load it
    #[arg(long, value_name = "KIT_DIR")]
    build: Vec<PathBuf>,
    /// Look for this target or group in every view [default: each camera's own]
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// How tall a target is. It is seen if its feet, middle or head is
    #[arg(long, value_name = "METRES", default_value_t = 1.7, value_parser = parse_amount)]
    target_height: f64,
    /// Leave noise and impulses out of the acceleration and the turn rate
    #[arg(long)]
    ignore_shake: bool,
    /// The page to write. The JSON goes beside it, as FILE.json
    #[arg(long, value_name = "FILE.html", default_value = "audit.html", value_parser = files::parse_page)]
    out: PathBuf,
    /// Print the JSON in place of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Audit {
    pub fn run(self) -> Result<()> {
        let files = Files::prepare(&self.out)?;
        let report = self.play()?;
        let json = serde_json::to_string_pretty(&report)?;
        files.write(&page::render(&report)?, &format!("{json}\n"))?;

        let printed = if self.json { print::lines(json) } else { summary::print(&report, &files) };
        report.warnings.iter().for_each(print::warning);
        // A reader that has left must not turn a failure into a pass.
        ensure!(report.passed, Listed("the run is past its limits".to_owned(), report.failures));
        Ok(printed?)
    }

    fn play(&self) -> Result<Report> {
        let libraries = build_for_play(&self.build)?;
        let mut host = Host::new(libraries.iter().fold(self.kits.options(), Options::kits).watch(false));
        let mut source = self.source.open(&mut host)?;
        let framing = Framing { target: self.target.clone(), height: self.target_height };
        let mut watches = Watches::new(framing, self.ignore_shake);
        let (mut progress, mut warnings) = (Progress::new()?, Vec::new());
        while source.step(&mut host)? {
            watches.observe(&host, source.seconds(&host), source.has_loaded());
            for warning in host.frame().events.iter().filter_map(warning_in) {
                if warnings.len() < MAX_WARNINGS && !warnings.iter().any(|known| known == warning) {
                    warnings.push(warning.to_owned());
                }
            }
            progress.show(source.share_played(), source.seconds(&host));
        }
        drop(progress);

        warnings.extend(source.warnings().iter().map(|warning| one_line(warning).to_string()));
        let views = watches.finish();
        ensure!(!views.is_empty(), "there is nothing to audit: no view showed a camera while time passed");
        if let Some(name) =
            self.target.as_ref().filter(|_| views.iter().all(|view| view.target_seconds == 0.0))
        {
            host.describe_entity(&format!("world/{name}"))?;
        }
        for view in views.iter().filter(|view| view.target_seconds == 0.0) {
            warnings
                .push(format!("{} never had a target, so none could be hidden or off screen", view.label()));
        }
        let world = host.describe_world();
        let has_colliders =
            ["colliders", "planes", "meshes"].iter().any(|solids| world[solids].get(0).is_some());
        if self.limits.need_colliders() && !has_colliders {
            warnings.push(
                "the config has no colliders, so nothing can hide a target or hold a camera".to_owned(),
            );
        }
        Ok(Report::new(self.source.name(), source.seconds(&host), views, &self.limits, warnings))
    }
}
