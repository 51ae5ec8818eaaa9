//! The ways in which one edit can change a config.

use camkit_tests::{Value, json};

/// A place in a config, as a JSON pointer, and what goes there.
pub type Edit = (String, Value);

/// Every value in a config, with its place.
pub fn parts(value: &Value) -> Vec<(String, &Value)> {
    let children: Vec<_> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(table) => table.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    let within = children.into_iter().flat_map(|(key, child)| {
        parts(child).into_iter().map(move |(place, part)| (format!("/{key}{place}"), part))
    });
    [(String::new(), value)].into_iter().chain(within).collect()
}

/// Every edit of a config. Its tables borrow keys from those of their kind among the `others`.
pub fn all(config: &Value, others: &[(String, &Value)]) -> Vec<Edit> {
    let edit = |(place, part): (String, &Value)| {
        let mut values = match part {
            Value::Bool(flag) => vec![json!(!flag)],
            Value::Number(_) => numbers(),
            Value::String(_) => words().into_iter().map(Value::from).collect(),
            Value::Array(items) => resized(items),
            _ => rekeyed(
                part,
                others.iter().filter(|(other, _)| kind(other) == kind(&place)).map(|other| other.1),
            ),
        };
        if !place.is_empty() {
            values.extend([json!(true), json!(2), json!("a"), json!([]), json!({})]);
        }
        values.into_iter().map(move |value| (place.clone(), value))
    };
    parts(config).into_iter().flat_map(edit).collect()
}

/// What a table is: the key of its place, or of the place that holds it under a one-letter name or an index.
fn kind(place: &str) -> Option<&str> {
    place.rsplit('/').find(|key| key.len() > 1).map(|key| if key == "colliders" { "zones" } else { key })
}

/// Those on each side of every limit.
fn numbers() -> Vec<Value> {
    let floats = [-1.1e12, -1e12, -1e-7, 0.0009, 0.001, 1.0, 1.01, 179.9, 3600.0, 3601.0, 1e12, 1.1e12, 1e19];
    let wholes = [
        -(1_i64 << 31) - 1,
        -(1 << 31),
        -1,
        0,
        180,
        65_535,
        65_536,
        (1 << 31) - 1,
        1 << 31,
        (1 << 32) - 1,
        1 << 32,
    ];
    floats.map(Value::from).into_iter().chain(wholes.map(Value::from)).collect()
}

fn words() -> Vec<String> {
    let short = [
        "",
        "*",
        "a/b",
        "a:b",
        "a\n",
        "a\0",
        "\u{85}",
        "core",
        "pick",
        "score",
        "é ü",
        "local",
        "camkit:fixed",
    ];
    let long = [63, 64, 256, 257].map(|length| "n".repeat(length));
    short.map(str::to_owned).into_iter().chain(long).chain(["é".repeat(129)]).collect()
}

fn resized(items: &[Value]) -> Vec<Value> {
    let repeated = |count| items.iter().cycle().take(count).cloned().collect();
    let reversed = items.iter().rev().cloned().collect();
    [items.len().saturating_sub(1), items.len() + 1].map(repeated).into_iter().chain([reversed]).collect()
}

/// A table with a key dropped, renamed or added.
fn rekeyed<'a>(table: &Value, others: impl Iterator<Item = &'a Value>) -> Vec<Value> {
    let own = table.as_object().unwrap();
    let with = |table: &Value, key: &str, value: &Value| {
        let mut table = table.clone();
        table[key] = value.clone();
        table
    };
    let mut tables = vec![with(table, "unknown", &json!(1))];
    for (key, value) in own {
        let without: Value = own.clone().into_iter().filter(|(other, _)| other != key).collect();
        if key.len() == 1 {
            tables.extend(words().iter().map(|name| with(&without, name, value)));
        }
        tables.push(without);
    }
    let borrowed = others.filter_map(Value::as_object).flatten().filter(|(key, _)| !own.contains_key(*key));
    tables.extend(borrowed.map(|(key, value)| with(table, key, value)));
    tables
}
