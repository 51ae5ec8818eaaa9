//! Pairs of props that are a lower and an upper limit. They are known by their names, so a kit need declare nothing.

use super::props::innermost;
use crate::base::json::Table;
use camkit_api::props::{Kind, Prop, Value};
use serde_json::Value as Json;
use std::fmt::{self, Display};

/// The words of a lower limit's name, and those that stand in their place in the upper one's.
const PAIRS: [(&str, &str); 4] =
    [("min", "max"), ("dead", "soft"), ("inner_radius", "radius"), ("inner_radius", "outer_radius")];

/// A lower limit that is above its upper one.
pub struct Crossing {
    /// The way to each from the top of the props, such as `rooms[2].min_zoom`.
    pub names: [String; 2],
    values: [f64; 2],
}

impl Display for Crossing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { names: [lower, upper], values: [low, high] } = self;
        write!(f, "has crossed limits: `{lower}` is {low}, which is above `{upper}`, {high}")
    }
}

/// Whether giving a prop this value could cross any limits, or uncross them. It is a quick first look.
pub fn may_cross(name: &str, value: &Json) -> bool {
    value.is_object()
        || value.get(0).is_some_and(|item| !item.is_number())
        || PAIRS.iter().any(|(lower, upper)| name.contains(lower) || name.contains(upper))
}

/// The limits that checked props cross, with their defaults. It allocates nothing if there are none.
pub fn crossings(declared: &[Prop], given: &Table) -> Vec<Crossing> {
    let mut found = Vec::new();
    if !given.iter().any(|(name, value)| may_cross(name, value)) {
        return found;
    }
    for prop in declared {
        if let (Kind::Record(fields), Some(value)) = (innermost(&prop.kind), given.get(&prop.name)) {
            found.extend(under(&prop.name, crossings_within(fields, value)));
        }
        for upper in uppers_of(prop, declared) {
            let sides = numbers(prop, given).into_iter().zip(numbers(upper, given));
            let crossed = sides.filter_map(|(low, high)| Some([low?, high?])).find(|[low, high]| low > high);
            found.extend(
                crossed.map(|values| Crossing { names: [prop.name.clone(), upper.name.clone()], values }),
            );
        }
    }
    found
}

/// Those in a table, or in the first table of a list that has any.
fn crossings_within(fields: &[Prop], given: &Json) -> Vec<Crossing> {
    match given {
        Json::Object(table) => under(".", crossings(fields, table)),
        Json::Array(items) => {
            let mut each = items.iter().map(|item| crossings_within(fields, item)).enumerate();
            let first = each.find(|(_, found)| !found.is_empty());
            first.map_or_else(Vec::new, |(index, found)| under(&format!("[{index}]"), found))
        }
        _ => Vec::new(),
    }
}

fn under(prefix: &str, mut found: Vec<Crossing>) -> Vec<Crossing> {
    found.iter_mut().flat_map(|crossing| &mut crossing.names).for_each(|name| name.insert_str(0, prefix));
    found
}

/// The props beside it that are its upper limit. The two names differ in whole words, at the start or the end.
fn uppers_of<'a>(prop: &'a Prop, declared: &'a [Prop]) -> impl Iterator<Item = &'a Prop> {
    let rests = |name: &'a str, words: &str| {
        let after = name.strip_prefix(words).filter(|rest| rest.is_empty() || rest.starts_with('_'));
        after.or(name.strip_suffix(words).filter(|rest| rest.ends_with('_')))
    };
    let pairs = PAIRS.iter().filter_map(move |(lower, upper)| Some((rests(&prop.name, lower)?, upper)));
    pairs.filter_map(move |(rest, upper)| {
        declared.iter().find(|other| rests(&other.name, upper) == Some(rest) && other.unit == prop.unit)
    })
}

/// A number, or a vector's three.
fn numbers(prop: &Prop, given: &Table) -> [Option<f64>; 3] {
    match (given.get(&prop.name).filter(|value| !value.is_null()), &prop.default) {
        (Some(Json::Array(parts)), _) => [0, 1, 2].map(|axis| parts.get(axis)?.as_f64()),
        (Some(number), _) => [number.as_f64(); 3],
        (None, Value::Vector(parts)) => parts.map(Some),
        (None, Value::Float(number)) => [Some(*number); 3],
        (None, Value::Int(number)) => [Some(*number as f64); 3],
        (None, _) => [None; 3],
    }
}
