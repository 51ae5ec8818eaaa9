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
        (Value::Array(was), Value::Array(own), Value::Array(now)) if own.len() >= was.len() => {
            // A table that they have left alone is followed wherever it has gone. Other items are known by their places.
            let origin = |place: usize, item: &Value| {
                let is_same =
                    |earlier: &usize| item.is_object() && was.get(*earlier).is_some_and(|it| same(it, item));
                [place]
                    .into_iter()
                    .chain(0..was.len())
                    .find(is_same)
                    .or((was.len() == now.len()).then_some(place))
            };
            let merge = |(place, item)| {
                origin(place, item)
                    .map_or_else(|| item.clone(), |from| merge_edits(&was[from], &own[from], item))
            };
            let added = own[was.len()..]
                .iter()
                .filter(|item| (item.is_object() || was.len() == now.len()) && !now.contains(item));
            (0..).zip(now).map(merge).chain(added.cloned()).collect()
        }
        // The list is new on both sides.
        (Value::Null, Value::Array(own), Value::Array(_)) if own.iter().all(Value::is_object) => {
            merge_edits(&Value::Array(Vec::new()), mine, theirs)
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
    fn an_edit_follows_its_stage_and_never_lands_on_another() {
        let [noise, collide, tug] = ["noise", "collide", "tug"].map(|kind| json!({ "type": kind }));
        let off = json!({ "type": "noise", "enabled": false });
        let (base, mine) = (json!([noise, collide]), json!([off, collide]));
        for (theirs, merged) in [
            (json!([collide, noise]), json!([collide, off])),
            (json!([collide]), json!([collide])),
            (json!([tug, collide]), json!([tug, collide])),
            (json!([noise, collide, tug]), json!([off, collide, tug])),
        ] {
            assert_eq!(merge_edits(&base, &mine, &theirs), merged);
        }
    }
}
