//! `docs/reference.md` is generated from the declarations. `CAMKIT_UPDATE=1 cargo test --test reference` writes it.

use camkit_tests::*;
use std::fs;

const PREFACE: &str = "\
<!-- Generated from the declarations by `CAMKIT_UPDATE=1 cargo test --test reference`. Do not edit it. -->

# Reference: types and props

Every built-in type, and those of the kits in `kits/`. A running game gives the same for its own through `list_types`.
A prop with a dot in its name is a key of that table, and `[]` marks a list of tables.
";

const ROLES: [(&str, &str); 4] =
    [("camera", "Cameras"), ("stage", "Stages"), ("mover", "Movers"), ("arbiter", "Arbiters")];

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A value as a config would give it.
fn literal(value: &Value) -> String {
    match value {
        Value::Number(number) => number.as_f64().unwrap().to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

fn kind(prop: &Value) -> String {
    match text(&prop["kind"]) {
        "enum" => {
            let choices =
                prop["choices"].as_array().unwrap().iter().map(|choice| format!("`{}`", text(choice)));
            choices.collect::<Vec<_>>().join(", ")
        }
        "list" => format!("list of {}", kind(&prop["item"])),
        "record" => "table".to_owned(),
        other => other.to_owned(),
    }
}

fn default(prop: &Value) -> String {
    match &prop["default"] {
        Value::Null if prop["optional"] == true => "none".to_owned(),
        Value::Null => "required".to_owned(),
        Value::Object(_) => String::new(),
        value => format!("`{}`", literal(value)),
    }
}

fn range(prop: &Value) -> String {
    match (prop.get("min").map(literal), prop.get("max").map(literal)) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("≥ {min}"),
        (None, Some(max)) => format!("≤ {max}"),
        (None, None) => String::new(),
    }
}

/// A row for each prop, followed by those of its own fields.
fn rows(props: &Value, prefix: &str) -> String {
    let row = |(name, prop): (&String, &Value)| {
        assert_ne!(text(&prop["help"]), "", "`{prefix}{name}` has no help");
        let (unit, help) = (text(&prop["unit"]), text(&prop["help"]).replace('|', "\\|"));
        let unit = if prop["place"].is_null() { unit.to_owned() } else { format!("{unit}, a place") };
        format!(
            "| `{prefix}{name}` | {} | {} | {} | {unit} | {help} |\n",
            kind(prop),
            default(prop),
            range(prop)
        ) + &rows(&prop["fields"], &format!("{prefix}{name}."))
            + &rows(&prop["item"]["fields"], &format!("{prefix}{name}[]."))
    };
    props.as_object().into_iter().flatten().map(row).collect()
}

fn section(declared: &Value) -> String {
    let facts = [
        Some(format!("{}.", text(&declared["description"]))),
        declared["kit"].as_str().map(|kit| format!("From the {kit} kit.")),
        declared["phase"].as_str().map(|phase| format!("It runs in the {phase} phase.")),
        declared["lens"].get("fov").map(|fov| format!("Its `fov` is {}°.", literal(fov))),
    ];
    let table = match rows(&declared["props"], "") {
        rows if rows.is_empty() => "It has no props.\n".to_owned(),
        rows => {
            format!("| Prop | Kind | Default | Range | Unit | Meaning |\n|---|---|---|---|---|---|\n{rows}")
        }
    };
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    format!("\n### `{}`\n\n{}\n\n{table}", text(&declared["name"]), facts.join(" "))
}

fn generate() -> String {
    let types = Project::new("").with_every_kit().serve(&["--no-watch"]).call("list_types", json!({}));
    let (mut contents, mut sections) = ("\n| Kind | Types |\n|---|---|\n".to_owned(), String::new());
    for (role, title) in ROLES {
        let mut listed: Vec<_> = types.as_array().unwrap().iter().filter(|one| one["role"] == role).collect();
        listed.sort_by_key(|declared| text(&declared["kit"]));
        let links: Vec<_> = listed.iter().map(|one| format!("[`{0}`](#{0})", text(&one["name"]))).collect();
        contents += &format!("| {title} | {} |\n", links.join(", "));
        sections += &format!("\n## {title}\n");
        sections.extend(listed.into_iter().map(section));
    }
    [PREFACE, &contents, &sections].concat()
}

#[test]
fn the_reference_page_is_current() {
    let (path, page) = (repository().join("docs/reference.md"), generate());
    if std::env::var_os("CAMKIT_UPDATE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == page,
        "reference.md is stale; `CAMKIT_UPDATE=1 cargo test --test reference` writes it"
    );
}
