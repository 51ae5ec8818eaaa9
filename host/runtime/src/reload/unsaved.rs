//! Edits that play in a config before they are in its files, and how they outlast a change to those files.

use camkit_core::json::{Table, same};
use serde_json::Value;

/// Makes in `theirs` the changes that `mine` has made to `base`. Where both have changed something, `theirs` stands.
pub fn merge_edits(base: &Value, mine: &Value, theirs: &Value) -> Value {
    match (base, mine, theirs) {
        _ if same(base, mine) => theirs.clone(),
        _ if same(base, theirs) => mine.clone(),
        // An edit to the props of one type is no edit to another's.
        (Value::Object(_), ..) if base["type"] != theirs["type"] => theirs.clone(),
        (Value::Object(_) | Value::Null, Value::Object(_) | Value::Null, Value::Object(table)) => {
            let added = mine.as_object().into_iter().flatten().filter(|(key, _)| !table.contains_key(*key));
            let keys = table.keys().chain(added.map(|(key, _)| key));
            let merged = keys.map(|key| (key.clone(), merge_edits(&base[key], &mine[key], &theirs[key])));
            Table::from_iter(merged.filter(|(_, value)| !value.is_null())).into()
        }
        // Items are known by their places, so those must not have moved.
        (Value::Array(was), Value::Array(own), Value::Array(now))
            if was.len() == now.len() && own.len() >= now.len() =>
        {
            (0..own.len()).map(|place| merge_edits(&base[place], &mine[place], &theirs[place])).collect()
        }
        _ => theirs.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn each_side_keeps_what_only_it_changed_and_theirs_wins_a_clash() {
        let base = json!({ "a": 1, "b": 1, "c": 1, "gone": 1 });
        let mine = json!({ "a": 2, "b": 1, "c": 2, "props": { "x": 2 } });
        let theirs = json!({ "a": 1, "b": 3, "c": 3, "gone": 1, "props": { "y": 3 } });
        assert_eq!(
            merge_edits(&base, &mine, &theirs),
            json!({ "a": 2, "b": 3, "c": 3, "props": { "y": 3, "x": 2 } })
        );
    }

    #[test]
    fn an_edit_never_lands_on_another_stage() {
        let [noise, collide] = ["noise", "collide"].map(|kind| json!({ "type": kind }));
        let (base, mine) = (json!([noise, collide]), json!([{ "type": "noise", "enabled": false }, collide]));
        for theirs in [json!([collide, noise]), json!([collide]), json!([collide, noise, collide])] {
            assert_eq!(merge_edits(&base, &mine, &theirs), theirs);
        }
    }
}
