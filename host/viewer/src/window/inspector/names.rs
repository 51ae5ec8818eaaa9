//! What a config has that a prop may name.

use crate::window::look::entries;
use serde_json::Value;
use std::collections::BTreeSet;

const SOURCES: [&str; 6] =
    ["target:speed", "target:climb", "target:radius", "camera:time", "camera:distance", "camera:pitch"];

/// Those of one kind of prop, in order. Those of the kind `value` are what a drive may follow.
pub fn names_in(document: &Value, kind: &str) -> Vec<String> {
    let world = &document["world"];
    let tables = match kind {
        "target" => vec![&world["targets"], &world["groups"]],
        "track" => vec![&world["tracks"]],
        "camera" => entries(&document["rigs"])
            .map(|(_, rig)| rig)
            .chain([&document["level"]])
            .map(|holder| &holder["cameras"])
            .collect(),
        "value" => vec![&document["values"]],
        _ => Vec::new(),
    };
    let names = BTreeSet::from_iter(tables.into_iter().flat_map(entries).map(|(name, _)| name.as_str()));
    names.into_iter().chain(SOURCES.into_iter().filter(|_| kind == "value")).map(str::to_owned).collect()
}

/// Hands over every table within a value.
pub fn visit_tables<'a>(value: &'a Value, visit: &mut impl FnMut(&'a Value)) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| visit_tables(item, visit)),
        Value::Object(table) => {
            visit(value);
            table.values().for_each(|value| visit_tables(value, visit));
        }
        _ => {}
    }
}
