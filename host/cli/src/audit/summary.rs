//! A report as text for a terminal.

use super::files::Files;
use super::report::Report;

pub fn of(report: &Report, files: &Files) -> String {
    let mut lines = vec![format!("{}: {:.1} s of play", report.source, report.seconds)];
    for view in &report.views {
        lines.push(format!("\n{}, on screen for {:.1} s", view.label(), view.seconds));
        for (&measure, finding) in &view.findings {
            let verdict = finding.limit.map_or("", |_| if finding.passed { "ok" } else { "OVER" });
            let (label, amount, worst) =
                (measure.label(), measure.amount(finding.value), finding.worst_in_words(measure));
            lines.push(format!("  {label:<18}{amount:>12}  {verdict:<4}  {worst}").trim_end().to_owned());
        }
    }
    lines.push(format!("\nWrote {} and {}\n", files.page.display(), files.json.display()));
    lines.join("\n")
}
