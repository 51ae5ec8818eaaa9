//! A report as text for a terminal.

use super::files::Files;
use super::report::Report;
use crate::print::{self, say};
use std::io;

pub fn print(report: &Report, files: &Files) -> io::Result<()> {
    say!("{}: {:.1} s of play", report.source, report.seconds)?;
    for view in &report.views {
        say!("")?;
        say!("{}, on screen for {:.1} s", view.label(), view.seconds)?;
        for (&measure, finding) in &view.findings {
            let verdict = finding.limit.map_or("", |_| if finding.passed { "ok" } else { "OVER" });
            let (label, amount, worst) =
                (measure.label(), measure.amount(finding.value), finding.worst_in_words(measure));
            print::line(format!("  {label:<18}{amount:>12}  {verdict:<4}  {worst}").trim_end())?;
        }
    }
    say!("")?;
    say!("Wrote {} and {}", files.page.display(), files.json.display())
}
