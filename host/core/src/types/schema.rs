//! The config's JSON Schema, narrowed to the registered types and their props.

use super::catalog::Catalog;
use super::props;
use crate::base::NUMBER_LIMIT;
use crate::config::drive::{self, DriveDef};
use crate::config::{CameraDef, Config, StageDef, Use, schema};
use camkit_api::driver::Role;
use camkit_api::props::{self as declared, Kind, Prop};
use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Value, json};

/// The definition that stands for a use of each role, and where a table holds one.
const USES: [(&str, &str); 3] = [
    ("any_camera", "/properties/cameras/additionalProperties"),
    ("stage", "/properties/stages/items"),
    ("mover", "/properties/mover"),
];

/// The schema, with one definition for each role.
pub fn config_schema(catalog: &Catalog) -> Value {
    let mut config = with_references(schema::of::<Config>());
    config["$schema"] = json!(schemars::consts::meta_schemas::DRAFT07);
    for role in Role::ALL {
        let table = match role {
            Role::Camera => schema::of::<CameraDef>(),
            Role::Stage => schema::of::<StageDef>(),
            Role::Mover | Role::Arbiter => schema::of::<Use>(),
        };
        config["definitions"][role.noun()] = typed(with_references(table), role, catalog);
    }
    config["definitions"]["drive"] = schema::of::<DriveDef>().into();
    allow_for_extends(&mut config);
    let mut config = Schema::try_from(config).unwrap_or_default();
    RecursiveTransform(without_null).transform(&mut config);
    config.to_value()
}

/// TOML has no null for an optional key to be.
fn without_null(schema: &mut Schema) {
    if let Some(Value::Array(forms)) = schema.get_mut("anyOf") {
        forms.retain(|form| form["type"] != "null");
    }
}

/// A preset, and whatever extends anything, is only part of a camera. Its keys are held to their shapes alone. The whole
/// camera is the other choice, from which an editor takes its help.
fn allow_for_extends(config: &mut Value) {
    let mut part = schema::of::<CameraDef>();
    ["if", "then"].iter().for_each(|rule| _ = part.remove(*rule));
    let to = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    let definitions = &mut config["definitions"];
    definitions["preset"] = json!({ "anyOf": [to("camera"), part] });
    definitions["any_camera"] =
        json!({ "if": { "required": ["extends"] }, "then": to("preset"), "else": to("camera") });

    let rig = &mut config["properties"]["rigs"]["additionalProperties"];
    let each = |name| json!({ "properties": { "cameras": { "additionalProperties": to(name) } } });
    rig["properties"]["cameras"]["additionalProperties"] = to("preset");
    (rig["if"], rig["else"]) = (json!({ "required": ["extends"] }), each("any_camera"));
}

fn with_references(mut schema: Schema) -> Value {
    let refer = |table: &mut Schema| {
        for (definition, place) in USES {
            let Some(Value::Object(used)) = table.pointer_mut(place) else { continue };
            used.retain(|keyword, _| keyword == "description");
            used.insert("allOf".into(), json!([{ "$ref": format!("#/definitions/{definition}") }]));
        }
    };
    RecursiveTransform(refer).transform(&mut schema);
    schema.to_value()
}

/// Narrows a table's `type` to those registered, and its `props` to that type's.
fn typed(mut table: Value, role: Role, catalog: &Catalog) -> Value {
    let (mut choices, mut cases) = (Vec::new(), Vec::new());
    for kind in catalog.of_role(role) {
        let declaration = catalog.declaration(kind);
        let qualified = format!("{}:{}", catalog.owner(kind).prefix(), declaration.name);
        let mut names = vec![&**catalog.label(kind), &qualified];
        names.dedup();
        choices.extend(
            names.iter().map(|name| json!({ "const": name, "description": declaration.description })),
        );
        let mut case = json!({
            "if": { "properties": { "type": { "enum": names } } },
            "then": { "properties": { "props": record(&declaration.props, matches!(role, Role::Camera | Role::Stage)) } },
        });
        if table["properties"]["type"]["default"] != names[0] {
            case["if"]["required"] = json!(["type"]);
        }
        if declaration.props.iter().any(is_required) {
            case["then"]["required"] = json!(["props"]);
        }
        if role == Role::Camera {
            // A plane that is left out is the type's own.
            let camkit_api::Lens { near, far, .. } = declaration.lens;
            let alone = json!({ "near": { "exclusiveMaximum": far }, "far": { "exclusiveMinimum": near } });
            case["then"]["properties"]["lens"] =
                json!({ "if": { "required": ["near", "far"] }, "else": { "properties": alone } });
        }
        cases.push(case);
    }
    // Neither list may be empty.
    if cases.is_empty() {
        table["not"] = json!({});
    } else {
        (table["properties"]["type"]["anyOf"], table["allOf"]) = (choices.into(), cases.into());
    }
    table["title"] = json!(role.noun());
    table
}

fn is_required(prop: &Prop) -> bool {
    match (&prop.default, &prop.kind) {
        (declared::Value::None, Kind::Record(fields)) => fields.iter().any(is_required),
        (declared::Value::None, kind) => !matches!(kind, Kind::Optional(_) | Kind::List(_)),
        _ => false,
    }
}

fn record(fields: &[Prop], takes_drives: bool) -> Value {
    let required: Vec<_> = fields.iter().filter(|prop| is_required(prop)).map(|prop| &prop.name).collect();
    let mut table =
        json!({ "type": "object", "properties": {}, "required": required, "additionalProperties": false });
    for (prop, (name, default)) in fields.iter().zip(props::with_defaults(fields, &Default::default())) {
        let unit = if prop.unit.is_empty() { String::new() } else { format!(" ({})", prop.unit) };
        let mut field =
            schemars::json_schema!({ "description": prop.help.clone() + &unit, "default": default });
        schema::as_read(&mut field);
        schema::is(of_kind(prop, &prop.kind, takes_drives))(&mut field);
        table["properties"][name] = field.to_value();
    }
    table
}

fn of_kind(prop: &Prop, kind: &Kind, takes_drives: bool) -> Value {
    let (least, most) = (prop.min.max(-NUMBER_LIMIT), prop.max.min(NUMBER_LIMIT));
    let of = |kind| of_kind(prop, kind, takes_drives);
    let or_drive = |plain| if takes_drives { json!({ "anyOf": [plain, drive::reference()] }) } else { plain };
    let number = json!({ "type": "number", "minimum": least, "maximum": most });
    match kind {
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Int => {
            json!({ "type": "integer", "minimum": prop.min.ceil() as i64, "maximum": prop.max.floor() as i64 })
        }
        Kind::Float => or_drive(number),
        Kind::Vector => {
            or_drive(json!({ "type": "array", "items": of(&Kind::Float), "minItems": 3, "maxItems": 3 }))
        }
        Kind::PerAxis => json!({ "anyOf": [number, of(&Kind::Vector)] }),
        Kind::Curve => {
            let key = json!({ "type": "array", "items": [{ "type": "number" }, number], "minItems": 2, "maxItems": 2 });
            json!({ "type": "array", "items": key, "minItems": 1 })
        }
        Kind::Text => json!({ "type": "string" }),
        Kind::Target | Kind::Track | Kind::Camera => schema::name(),
        Kind::Choice(names) => json!({ "enum": names }),
        Kind::Optional(kind) => of(kind),
        Kind::List(kind) => json!({ "type": "array", "items": of(kind) }),
        Kind::Record(fields) => record(fields, takes_drives),
    }
}
