//! Reads declarations back from what `list_types` makes of them.

use camkit_api::props::{Kind, Place, Prop, Value};
use camkit_core::json::{self, Table};
use camkit_core::{At, Error, Result};
use serde::Deserialize;
use serde_json::Value as Json;

const KINDS: [&str; 12] = [
    "bool", "integer", "float", "string", "vector", "target", "track", "camera", "enum", "list", "record",
    "curve",
];

/// A prop, or with only its kind a list's item.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Described {
    kind: String,
    optional: bool,
    per_axis: bool,
    choices: Vec<String>,
    item: Json,
    fields: Table,
    default: Json,
    help: String,
    min: Option<f64>,
    max: Option<f64>,
    unit: String,
    place: Option<Place>,
}

/// The props that `list_types` has described.
pub fn read_props(described: &Table) -> Result<Vec<Prop>> {
    described.iter().map(|(name, prop)| read_prop(name, prop).at(name)).collect()
}

fn read_prop(name: &str, described: &Json) -> Result<Prop> {
    let described: Described = json::read(described)?;
    let mut prop = Prop::new(name, &described.help, read_kind(&described)?);
    prop.default = read_default(&prop.kind, &described.default).at("default")?;
    (prop.min, prop.max) = (described.min.unwrap_or(prop.min), described.max.unwrap_or(prop.max));
    (prop.unit, prop.place) = (described.unit, described.place);
    Ok(prop)
}

fn read_kind(described: &Described) -> Result<Kind> {
    let kind = match described.kind.as_str() {
        "bool" => Kind::Bool,
        "integer" => Kind::Int,
        "float" if described.per_axis => Kind::PerAxis,
        "curve" => Kind::Curve,
        "float" => Kind::Float,
        "string" => Kind::Text,
        "vector" => Kind::Vector,
        "target" => Kind::Target,
        "track" => Kind::Track,
        "camera" => Kind::Camera,
        "enum" => Kind::Choice(described.choices.clone()),
        "list" => {
            Kind::List(json::read(&described.item).and_then(|item| read_kind(&item)).at("item")?.into())
        }
        "record" => Kind::Record(read_props(&described.fields).at("fields")?),
        other => return Err(Error::unknown("kind", other, KINDS).at("kind")),
    };
    Ok(if described.optional { Kind::Optional(kind.into()) } else { kind })
}

fn read_default(kind: &Kind, given: &Json) -> Result<Value> {
    Ok(match kind {
        _ if given.is_null() => Value::None,
        Kind::Bool => Value::Bool(json::read(given)?),
        Kind::Int => Value::Int(json::read(given)?),
        Kind::PerAxis if given.is_array() => Value::Vector(json::read(given)?),
        Kind::Float | Kind::PerAxis => Value::Float(json::read(given)?),
        Kind::Curve => read_default(&Kind::List(Kind::List(Kind::Float.into()).into()), given)?,
        Kind::Vector => Value::Vector(json::read(given)?),
        Kind::Text | Kind::Target | Kind::Track | Kind::Camera => Value::Text(json::read(given)?),
        Kind::Choice(names) => {
            let name: &str = json::read(given)?;
            let index = names.iter().position(|known| known == name);
            Value::Index(index.ok_or_else(|| Error::unknown("name", name, names))? as u32)
        }
        Kind::Optional(kind) => read_default(kind, given)?,
        Kind::List(kind) => {
            let items: Vec<Json> = json::read(given)?;
            Value::List(items.iter().map(|item| read_default(kind, item)).collect::<Result<_>>()?)
        }
        // Its fields have their own.
        Kind::Record(_) => Value::None,
    })
}
