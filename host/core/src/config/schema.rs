//! What the derived JSON Schemas share: the rules for names, and the limits of every number.

use crate::base::{NUMBER_LIMIT, names};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

/// A type's schema, with its tables inline. It is in draft 7, which is what TOML editors read.
pub fn of<T: JsonSchema>() -> Schema {
    let settings =
        SchemaSettings::draft07().with(|all| (all.inline_subschemas, all.meta_schema) = (true, None));
    settings.with_transform(RecursiveTransform(as_read)).into_generator().into_root_schema_for::<T>()
}

/// Fits one part of a schema to TOML, which has no null, and to the limits that reading puts on every value.
pub fn as_read(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    if let Some(kind @ Value::Array(_)) = keywords.get_mut("type") {
        *kind = kind[0].take();
    }
    keywords.retain(|keyword, value| keyword != "default" || !holds_null(value));
    if keywords.get("oneOf").is_some_and(|choices| choices[0]["const"].is_string()) {
        let choices = keywords.remove("oneOf").unwrap_or_default();
        let names = choices.as_array().into_iter().flatten().map(|choice| choice["const"].clone());
        keywords.insert("enum".into(), names.collect());
    }
    if keywords.get("additionalProperties").is_some_and(Value::is_object) {
        keywords.entry("propertyNames").or_insert_with(name);
    }
    let [least, most] = match keywords.shift_remove("format").as_ref().and_then(Value::as_str) {
        Some("int32") => [json!(i32::MIN), json!(i32::MAX)],
        Some("uint32") => [json!(0), json!(u32::MAX)],
        _ if keywords.get("type") == Some(&json!("number")) => [json!(-NUMBER_LIMIT), json!(NUMBER_LIMIT)],
        _ => return,
    };
    keywords.entry("minimum").or_insert(least);
    keywords.entry("maximum").or_insert(most);
}

fn holds_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_null),
        Value::Object(table) => table.values().any(holds_null),
        _ => value.is_null(),
    }
}

/// What [`names::check_word`] takes, but that a schema counts characters and not bytes.
pub fn word() -> Value {
    let forbidden = json!({ "pattern": r"[/*:\x00-\x1f\x7f-\x9f]" });
    json!({ "type": "string", "minLength": 1, "maxLength": names::MAX_BYTES, "not": forbidden })
}

/// What [`names::check`] takes.
pub fn name() -> Value {
    let mut name = word();
    name["not"] = json!({ "anyOf": [name["not"], { "enum": [names::CORE, names::PICK] }] });
    name
}

/// Holds a value to more rules.
pub fn is(rules: Value) -> impl FnMut(&mut Schema) {
    move |schema| schema.ensure_object().extend(rules.as_object().cloned().unwrap_or_default())
}

/// Lets a value take another form too.
pub fn or(other: Value) -> impl FnMut(&mut Schema) {
    move |schema| {
        let notes = ["description", "default"].map(|key| Some((key.to_owned(), schema.remove(key)?)));
        *schema = schemars::json_schema!({ "anyOf": [other, schema] });
        schema.ensure_object().extend(notes.into_iter().flatten());
    }
}

/// Lets each key of a table take another form too.
pub fn each_key_or(table: &mut Schema, other: Value) {
    let keys = table.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    keys.filter_map(|(_, key)| key.try_into().ok()).for_each(or(other));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_optional_number_is_never_null_and_has_the_limits_of_its_kind() {
        let limits =
            |schema: Schema| ["type", "minimum", "maximum"].map(|key| schema.as_value()[key].clone());
        assert_eq!(limits(of::<Option<f64>>()), [json!("number"), json!(-1e12), json!(1e12)]);
        assert_eq!(limits(of::<Option<u32>>()), [json!("integer"), json!(0), json!(u32::MAX)]);
    }

    #[test]
    fn help_stays_with_a_value_that_takes_another_form() {
        let mut schema = schemars::json_schema!({ "type": "array", "description": "Help." });
        or(json!({ "type": "number" }))(&mut schema);
        assert_eq!(
            schema,
            json!({ "anyOf": [{ "type": "number" }, { "type": "array" }], "description": "Help." })
        );
    }
}
