//! A report as one HTML page, with no script and nothing to fetch. The template escapes all that it is given.

use super::files::MARK;
use super::measure::Measure;
use super::plot;
use super::report::{Finding, Report};
use anyhow::Result;
use camkit::one_line;
use minijinja::{AutoEscape, Environment, Value, context};

/// How much higher a plot reaches than its peak or its limit.
const HEADROOM: f64 = 1.1;

pub fn render(report: &Report) -> Result<String> {
    let views = report.views.iter().map(|view| {
        let rows = view.findings.iter().map(|(measure, finding)| row(*measure, finding, report.seconds));
        context! {
            label => view.label(),
            seconds => format!("{:.1}", view.seconds),
            warps => view.warps,
            rows => rows.collect::<Value>(),
        }
    });
    let ticks = plot::ticks(report.seconds)
        .map(|tick| context! { label => tick.to_string(), at => percent(tick / report.seconds) });
    let page = context! {
        mark => MARK,
        source => one_line(&report.source).to_string(),
        seconds => format!("{:.1}", report.seconds),
        has_limits => report.has_limits(),
        failures => report.failures,
        warnings => report.warnings,
        size => plot::SIZE,
        ticks => ticks.collect::<Value>(),
        views => views.collect::<Value>(),
    };
    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    Ok(templates.render_str(include_str!("page.html"), page)?)
}

fn row(measure: Measure, finding: &Finding, seconds: f64) -> Value {
    let line = finding.limit.filter(|_| measure.is_peak());
    let highest = finding.value.max(line.unwrap_or(0.0)).max(1.0);
    let top = if measure.is_peak() { (highest * HEADROOM).min(f64::MAX) } else { 1.0 };
    context! {
        label => measure.label(),
        amount => measure.amount(finding.value),
        limit => finding.limit.map(|limit| measure.amount(limit)),
        passed => finding.passed,
        worst => finding.worst_in_words(measure),
        worst_at => finding.worst.as_ref().map(|worst| percent(worst.time / seconds)),
        is_peak => measure.is_peak(),
        top => measure.amount(top),
        line => line.map(|limit| percent(1.0 - limit / top)),
        outline => finding.series.outline(seconds, top),
    }
}

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}
