//! What an edit changed, in a designer's words.

use serde_json::Value;

/// The longest value that is shown whole.
const MAX_SHOWN: usize = 60;

/// Hands over a line for each key that differs between two configs.
pub fn changes(old: &Value, new: &Value, mut note: impl FnMut(String)) {
    compare("", Some(old), Some(new), &mut note);
}

fn compare(path: &str, old: Option<&Value>, new: Option<&Value>, note: &mut dyn FnMut(String)) {
    match (old, new) {
        _ if old == new => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                compare(&path, old.get(key), new.get(key), note);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if old.iter().chain(new).all(Value::is_object) => {
            for index in 0..old.len().max(new.len()) {
                compare(&format!("{path}[{index}]"), old.get(index), new.get(index), note);
            }
        }
        _ => note(match (old.map(brief), new.map(brief)) {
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
