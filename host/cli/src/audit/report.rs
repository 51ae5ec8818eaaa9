//! What an audit found. This is the JSON, which `docs/audit.md` describes.

use super::files::MARK;
use super::measure::{Limits, Measure};
use super::plot::Series;
use camkit::one_line;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

const FORMAT: u32 = 1;
/// The share by which rounding may carry a value past its limit.
const ROUNDING: f64 = 1e-6;

#[derive(Serialize)]
pub struct Report {
    kind: &'static str,
    format: u32,
    pub source: String,
    pub seconds: f64,
    pub passed: bool,
    pub failures: Vec<String>,
    pub warnings: Vec<String>,
    pub views: Vec<ViewReport>,
}

#[derive(Default, Serialize)]
pub struct ViewReport {
    pub channel: Option<u32>,
    pub name: Option<String>,
    pub core: Arc<str>,
    /// The time that it was on the screen, and how much of that it had a target.
    pub seconds: f64,
    pub target_seconds: f64,
    pub warps: u64,
    #[serde(flatten)]
    pub findings: BTreeMap<Measure, Finding>,
}

/// One measure of one view.
#[derive(Default, Serialize)]
pub struct Finding {
    pub value: f64,
    pub worst: Option<Moment>,
    pub limit: Option<f64>,
    pub passed: bool,
    #[serde(skip)]
    pub series: Series,
}

/// The longest spell, the shortest shot that a cut ended, or a peak.
#[derive(Clone, Serialize)]
pub struct Moment {
    pub time: f64,
    pub value: f64,
    pub camera: Arc<str>,
}

impl Report {
    pub fn new(
        source: String,
        seconds: f64,
        mut views: Vec<ViewReport>,
        limits: &Limits,
        warnings: Vec<String>,
    ) -> Self {
        let failures: Vec<_> = views.iter_mut().flat_map(|view| view.judge(limits)).collect();
        Self {
            kind: MARK,
            format: FORMAT,
            source,
            seconds,
            passed: failures.is_empty(),
            failures,
            warnings,
            views,
        }
    }

    pub fn has_limits(&self) -> bool {
        self.views.iter().flat_map(|view| view.findings.values()).any(|finding| finding.limit.is_some())
    }
}

impl ViewReport {
    /// What people call it.
    pub fn label(&self) -> String {
        match (self.channel, &self.name) {
            (Some(channel), Some(name)) => {
                format!("channel {channel} ({})", one_line(name))
            }
            (Some(channel), None) => format!("channel {channel}"),
            (None, _) => self.core.to_string(),
        }
    }

    /// Holds each finding to its limit, and says which are past theirs.
    fn judge(&mut self, limits: &Limits) -> Vec<String> {
        let (label, mut failures) = (self.label(), Vec::new());
        for (&measure, finding) in &mut self.findings {
            let limit = limits.on(measure);
            let broken = limit.filter(|(_, limit)| finding.value > limit + ROUNDING * limit.max(1.0));
            (finding.limit, finding.passed) = (limit.map(|(_, limit)| limit), broken.is_none());
            failures.extend(broken.map(|(flag, limit)| {
                let (what, amount) = (measure.label(), measure.amount(finding.value));
                format!("{label}: {what} {amount}, over {flag} {limit}; {}", finding.worst_in_words(measure))
            }));
        }
        failures
    }
}

impl Finding {
    /// Empty if there is no worst moment.
    pub fn worst_in_words(&self, measure: Measure) -> String {
        self.worst.as_ref().map_or_else(String::new, |Moment { time, value, camera }| match measure {
            Measure::Cuts => format!("soonest after {value:.2} s, at {time:.2} s to {camera}"),
            _ if measure.is_peak() => format!("at {time:.2} s in {camera}"),
            _ => format!("longest for {value:.2} s, from {time:.2} s in {camera}"),
        })
    }
}
