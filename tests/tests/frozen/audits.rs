//! The form of a release's audit report.

use crate::sessions::{ANY, loss};
use crate::{project_from, read, releases};
use camkit_tests::*;
use std::path::Path;

pub fn report(release: &Path) -> Value {
    project_from(&release.join("configs")).audit("rooms.toml --seconds 5 --max-inside 0")
}

/// Its fields, without what was measured.
pub fn form_of(report: Value) -> Value {
    let field = |(key, value): (String, Value)| match key.as_str() {
        "kind" | "format" => (key, value),
        _ => (key, form_of(value)),
    };
    match report {
        Value::Object(fields) => fields.into_iter().map(field).collect(),
        Value::Array(items) => items.into_iter().map(form_of).collect(),
        _ => ANY.into(),
    }
}

#[test]
fn a_report_has_every_field_that_it_had() {
    for release in &releases()[1..] {
        let then = serde_json::from_str(&read(release.join("audit.json"))).unwrap();
        assert_eq!(loss(&then, &report(release)), None);
    }
}
