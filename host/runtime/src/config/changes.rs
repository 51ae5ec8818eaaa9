//! What an edit changed, in a designer's words.

use serde_json::Value;

/// The longest value that is shown whole.
const MAX_SHOWN: usize = 60;

/// A line for each key that differs between two configs.
pub fn changes(old: &Value, new: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    compare("", Some(old), Some(new), &mut lines);
    lines
}

fn compare(path: &str, old: Option<&Value>, new: Option<&Value>, lines: &mut Vec<String>) {
    match (old, new) {
        _ if old == new => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                compare(&path, old.get(key), new.get(key), lines);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if old.iter().chain(new).all(Value::is_object) => {
            for index in 0..old.len().max(new.len()) {
                compare(&format!("{path}[{index}]"), old.get(index), new.get(index), lines);
            }
        }
        _ => lines.push(match (old.map(brief), new.map(brief)) {
            (Some(Some(old)), Some(Some(new))) => format!("{path} went from {old} to {new}"),
            (_, Some(Some(new))) => format!("{path} is now {new}"),
            (None, _) => format!("{path} was added"),
            (_, None) => format!("{path} was removed"),
            _ => format!("{path} changed"),
        }),
    }
}

fn brief(value: &Value) -> Option<String> {
    Some(value.to_string()).filter(|text| text.len() <= MAX_SHOWN)
}
