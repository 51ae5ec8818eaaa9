//! Props between the JSON that people write and the values that registrations read.

use crate::base::json::{self, Table};
use crate::base::{At, Error, ErrorKind, Result, check_count, ensure, names};
use crate::config::MAX_LAYERS;
use crate::config::drive::{Drive, Results};
use camkit_api::abi::{UNIT_LAYER, UNIT_VALUE};
use camkit_api::driver::with_layers;
use camkit_api::props::{Kind, Place, Prop, Value};
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// Turns the name of a target, track or camera into its index. The name of a value comes as a `Float`.
pub type Bind<'a> = dyn FnMut(&Kind, &str) -> Result<u32> + 'a;

/// Checks what was given against the declarations, and fills in the defaults.
pub fn check(declared: &[Prop], given: &Table, bind: &mut Bind) -> Result<Value> {
    given.keys().try_for_each(|name| place_of(declared, name).map(drop))?;
    let values =
        declared.iter().map(|prop| value_of(prop, given.get(&prop.name).unwrap_or(&Json::Null), bind));
    values.collect::<Result<_>>().map(Value::List)
}

/// Checks one prop, and returns its place among the declared ones and its value.
pub fn check_one(declared: &[Prop], name: &str, given: &Json, bind: &mut Bind) -> Result<(usize, Value)> {
    let place = place_of(declared, name)?;
    Ok((place, value_of(&declared[place], given, bind)?))
}

/// Lays changes over a table, which stops being shared if it was.
pub fn change(table: &mut Arc<Table>, changes: &[(&str, &Json)]) {
    for &(name, value) in changes {
        let table = Arc::make_mut(table);
        match table.get_mut(name) {
            Some(held) => held.clone_from(value),
            None => drop(table.insert(name.to_owned(), value.clone())),
        }
    }
}

fn place_of(declared: &[Prop], name: &str) -> Result<usize> {
    let place = declared.iter().position(|prop| prop.name == name);
    place.ok_or_else(|| Error::unknown("prop", name, declared.iter().map(|prop| &prop.name)).at(name))
}

fn value_of(prop: &Prop, given: &Json, bind: &mut Bind) -> Result<Value> {
    if given.is_null() {
        default_of(prop, bind)
    } else {
        check_value(prop, &prop.kind, given, bind).at(&prop.name)
    }
}

fn default_of(prop: &Prop, bind: &mut Bind) -> Result<Value> {
    match (&prop.default, &prop.kind) {
        (Value::None, Kind::Optional(_)) => Ok(Value::None),
        (Value::None, Kind::List(_)) => Ok(Value::List(Vec::new())),
        (Value::None, Kind::Record(fields)) => check(fields, &Table::new(), bind).at(&prop.name),
        (Value::None, _) => Err(Error::new(format!("the prop `{}` is missing", prop.name))),
        (default, kind) => check_value(prop, kind, &to_json(kind, default), bind).at(&prop.name),
    }
}

fn check_value(prop: &Prop, kind: &Kind, given: &Json, bind: &mut Bind) -> Result<Value> {
    Ok(match kind {
        Kind::Bool => Value::Bool(json::read(given)?),
        Kind::Text if prop.unit == UNIT_VALUE => {
            bind(&Kind::Float, json::read(given)?)?;
            Value::Text(json::read(given)?)
        }
        Kind::Text if prop.unit == UNIT_LAYER => {
            let name: &str = json::read(given)?;
            with_layers([name].into_iter(), |_| ()).map_err(Error::new)?;
            Value::Text(name.to_owned())
        }
        Kind::Text => Value::Text(json::read(given)?),
        Kind::Int => Value::Int(
            json::read(given).and_then(|int: i64| results_of(prop, kind).check(int as f64).map(|()| int))?,
        ),
        // Until a step sets it, it has a result that is in range.
        Kind::Float | Kind::Vector | Kind::PerAxis if given.is_object() => {
            let result = read_drive(prop, kind, given, bind)?.at(0.0);
            if *kind == Kind::Float { Value::Float(result[0]) } else { Value::Vector(result) }
        }
        Kind::PerAxis => {
            check_value(prop, if given.is_array() { &Kind::Vector } else { &Kind::Float }, given, bind)?
        }
        Kind::Float => Value::Float(check_float(prop, given)?),
        Kind::Vector => {
            let parts = given.as_array().filter(|parts| parts.len() == 3);
            let mut vector = [0.0; 3];
            for (axis, part) in
                parts.ok_or_else(|| json::mismatch("a list of 3 numbers", given))?.iter().enumerate()
            {
                vector[axis] = match part.is_object() {
                    true => read_drive(prop, &Kind::Float, part, bind).at(axis)?.at(0.0)[0],
                    false => json::read(part).at(axis)?,
                };
                results_of(prop, kind).check(vector[axis])?;
            }
            Value::Vector(vector)
        }
        Kind::Curve => {
            let keys = results_of(prop, kind).read_curves(given)?.remove(0);
            Value::List(keys.keys().iter().map(|key| Value::List(key.map(Value::Float).into())).collect())
        }
        Kind::Choice(names) => {
            let name: &str = json::read(given)?;
            let index = names.iter().position(|known| known == name);
            let refuse = || Error::unknown("name", name, names).of_kind(ErrorKind::Invalid);
            Value::Index(index.ok_or_else(refuse)? as u32)
        }
        Kind::Target | Kind::Track | Kind::Camera => Value::Index(bind(kind, json::read(given)?)?),
        Kind::Optional(_) if given.is_null() => Value::None,
        Kind::Optional(kind) => check_value(prop, kind, given, bind)?,
        Kind::List(kind) => {
            let items = given.as_array().ok_or_else(|| json::mismatch("a list", given))?.iter().enumerate();
            if prop.unit == UNIT_LAYER {
                check_count(items.len(), MAX_LAYERS, "a cast", "layers")?;
            }
            Value::List(
                items
                    .map(|(index, item)| check_value(prop, kind, item, bind).at(index))
                    .collect::<Result<_>>()?,
            )
        }
        Kind::Record(fields) => {
            check(fields, given.as_object().ok_or_else(|| json::mismatch("a table", given))?, bind)?
        }
    })
}

fn check_float(prop: &Prop, given: &Json) -> Result<f64> {
    json::read(given).and_then(|float| results_of(prop, &Kind::Float).check(float).map(|()| float))
}

fn results_of(prop: &Prop, kind: &Kind) -> Results {
    let sizes: &[_] = match kind {
        Kind::Vector => &[3],
        Kind::PerAxis => &[1, 3],
        _ => &[1],
    };
    Results { sizes, range: [prop.min, prop.max] }
}

pub(super) fn read_drive(prop: &Prop, kind: &Kind, given: &Json, bind: &mut Bind) -> Result<Drive> {
    Drive::read(given, results_of(prop, kind), &mut |name| bind(&Kind::Float, name))
}

/// Checks that names are distinct, and that each default is a value that a config could give.
pub fn check_declarations(declared: &[Prop]) -> Result<()> {
    for (index, prop) in declared.iter().enumerate() {
        let repeated = declared[..index].iter().any(|earlier| earlier.name == prop.name);
        ensure!(!prop.name.is_empty() && !repeated, "the prop name {:?} is empty or used twice", prop.name)?;
        ensure!(prop.min <= prop.max, "its range is empty").at(&prop.name)?;
        if let Some(place) = prop.place {
            let (kind, words) = match place {
                Place::Point => (Kind::Vector, "a place must be a vector"),
                _ => (Kind::Float, "a coordinate of a place must be a float"),
            };
            ensure!(*innermost(&prop.kind) == kind, "{words}").at(&prop.name)?;
        }
        if prop.default != Value::None {
            default_of(prop, &mut |_, name| names::check(name).map(|()| 0))?;
        }
        if let Kind::Record(fields) = innermost(&prop.kind) {
            check_declarations(fields).at(&prop.name)?;
        }
    }
    Ok(())
}

/// What a list or an option holds, however deep.
pub(super) fn innermost(kind: &Kind) -> &Kind {
    if let Kind::Optional(inner) | Kind::List(inner) = kind { innermost(inner) } else { kind }
}

/// A declared default as a config would give it.
fn to_json(kind: &Kind, value: &Value) -> Json {
    match (kind, value) {
        (Kind::Optional(kind), _) => to_json(kind, value),
        (Kind::Choice(names), Value::Index(index)) => json!(names.get(*index as usize)),
        (Kind::List(kind), Value::List(items)) => items.iter().map(|item| to_json(kind, item)).collect(),
        (Kind::Curve, Value::List(items)) => items.iter().map(|item| to_json(kind, item)).collect(),
        (Kind::Record(fields), Value::List(items)) => fields
            .iter()
            .zip(items)
            .map(|(field, item)| (field.name.clone(), to_json(&field.kind, item)))
            .collect(),
        (Kind::List(_), Value::None) => json!([]),
        (Kind::Record(fields), Value::None) => with_defaults(fields, &Table::new()).into(),
        (_, Value::Bool(flag)) => json!(flag),
        (_, Value::Int(int)) => json!(int),
        (_, Value::Float(float)) => json!(float),
        (_, Value::Text(text)) => json!(text),
        (_, Value::Vector(vector)) => json!(vector),
        (_, Value::None | Value::Index(_) | Value::List(_)) => Json::Null,
    }
}

/// Every prop's value, whether given or not.
pub fn with_defaults(declared: &[Prop], given: &Table) -> Table {
    let shown = |prop: &Prop| match (&prop.kind, given.get(&prop.name)) {
        (Kind::Record(fields), Some(Json::Object(given))) => with_defaults(fields, given).into(),
        (Kind::Optional(_), None | Some(Json::Null)) if prop.default == Value::None => Json::Null,
        (kind, None | Some(Json::Null)) => to_json(kind, &prop.default),
        (_, Some(given)) => given.clone(),
    };
    declared.iter().map(|prop| (prop.name.clone(), shown(prop))).collect()
}

/// Visits the name of each target that props refer to.
pub fn visit_targets(declared: &[Prop], given: &Table, visit: &mut dyn FnMut(&str)) {
    fn within(kind: &Kind, given: &Json, visit: &mut dyn FnMut(&str)) {
        match (innermost(kind), given) {
            (_, Json::Array(items)) => items.iter().for_each(|item| within(kind, item, visit)),
            (Kind::Record(fields), Json::Object(table)) => visit_targets(fields, table, visit),
            (Kind::Target, Json::String(name)) => visit(name),
            _ => {}
        }
    }
    for prop in declared.iter().filter(|prop| matches!(innermost(&prop.kind), Kind::Target | Kind::Record(_)))
    {
        match given.get(&prop.name).filter(|value| !value.is_null()) {
            Some(value) => within(&prop.kind, value, visit),
            None if prop.default != Value::None => {
                within(&prop.kind, &to_json(&prop.kind, &prop.default), visit)
            }
            None => {}
        }
    }
}

/// The declarations, by name, for a tool to read.
pub fn describe(declared: &[Prop]) -> Table {
    let describe_one = |(prop, (name, default)): (&Prop, (String, Json))| {
        let mut described = describe_kind(&prop.kind);
        described["default"] = default;
        described["help"] = json!(prop.help);
        for (key, bound) in
            [("min", prop.min), ("max", prop.max)].into_iter().filter(|(_, bound)| bound.is_finite())
        {
            described[key] = json!(bound);
        }
        if !prop.unit.is_empty() {
            described["unit"] = json!(prop.unit);
        }
        if let Some(place) = prop.place {
            described["place"] = json!(place);
        }
        (name, described)
    };
    declared.iter().zip(with_defaults(declared, &Table::new())).map(describe_one).collect()
}

fn describe_kind(kind: &Kind) -> Json {
    match kind {
        Kind::Bool => json!({ "kind": "bool" }),
        Kind::Int => json!({ "kind": "integer" }),
        Kind::Float => json!({ "kind": "float" }),
        Kind::Text => json!({ "kind": "string" }),
        Kind::Vector => json!({ "kind": "vector" }),
        Kind::PerAxis => json!({ "kind": "float", "per_axis": true }),
        Kind::Curve => json!({ "kind": "curve" }),
        Kind::Target => json!({ "kind": "target" }),
        Kind::Track => json!({ "kind": "track" }),
        Kind::Camera => json!({ "kind": "camera" }),
        Kind::Choice(names) => json!({ "kind": "enum", "choices": names }),
        Kind::List(item) => json!({ "kind": "list", "item": describe_kind(item) }),
        Kind::Record(fields) => json!({ "kind": "record", "fields": describe(fields) }),
        Kind::Optional(kind) => {
            let mut described = describe_kind(kind);
            described["optional"] = json!(true);
            described
        }
    }
}
