//! A number or a vector that follows a value: a table of `by`, `curve`, `smooth` and `half_life`.

use super::limits::MAX_ENTRIES;
use crate::base::json::{self, Table};
use crate::base::{At, Error, ErrorKind, NUMBER_LIMIT, Result, check_count, check_range, ensure};
use camkit_api::Curve;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const SOURCES: [(&str, Source); 6] = [
    ("target:speed", Source::Speed),
    ("target:climb", Source::Climb),
    ("target:radius", Source::Radius),
    ("camera:time", Source::Time),
    ("camera:distance", Source::Distance),
    ("camera:pitch", Source::Pitch),
];

/// Stands for a number or a vector that follows something in play.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DriveDef {
    /// One of `[values]`, or `target:speed`, `target:climb`, `target:radius`, `camera:time`, `camera:distance` or
    /// `camera:pitch`.
    by: String,
    /// Keys of `[input, result]`, in rising order. Without this the result is the input.
    #[schemars(with = "Option<Vec<(f64, KeyResult)>>", length(min = 1, max = MAX_ENTRIES))]
    curve: Option<Value>,
    /// Whether the curve is a cubic that never overshoots a key, or straight between them.
    #[serde(default)]
    smooth: bool,
    /// The seconds in which it takes up half of a change in the input.
    #[serde(default)]
    #[schemars(range(min = 0))]
    half_life: f64,
}

#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum KeyResult {
    Number(f64),
    Vector(Vec<f64>),
}

/// What a drive follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// By the index of its name.
    Value(u32),
    Speed,
    Climb,
    Radius,
    Time,
    Distance,
    Pitch,
}

/// What a drive's results must be like.
#[derive(Clone, Copy)]
pub struct Results {
    /// How many numbers each may be, the most last.
    pub sizes: &'static [usize],
    pub range: [f64; 2],
}

impl Results {
    pub const ANY_NUMBER: Self = Self { sizes: &[1], range: [-NUMBER_LIMIT, NUMBER_LIMIT] };

    pub fn check(&self, number: f64) -> Result<()> {
        let [least, most] = self.range;
        check_range(number, number >= least, format_args!("{least} or more"))?;
        check_range(number, number <= most, format_args!("{most} or less"))
    }

    /// One number stands for all three.
    fn read(&self, given: &Value) -> Result<[f64; 3]> {
        let size = self.sizes[self.sizes.len() - 1];
        let mut result = [0.0; 3];
        match given.as_array() {
            Some(parts) if size > 1 && parts.len() == size => {
                result[..size].copy_from_slice(&json::read::<Vec<f64>>(given)?);
                result[..size].iter().try_for_each(|part| self.check(*part))?;
            }
            _ if self.sizes[0] == 1 => {
                result = [json::read(given).and_then(|all| self.check(all).map(|()| all))?; 3]
            }
            _ => return Err(json::mismatch(&format!("a list of {size} numbers"), given)),
        }
        Ok(result)
    }

    /// Reads a list of keys into a curve for each part of the result.
    pub fn read_curves(&self, given: &Value) -> Result<Vec<Curve>> {
        let listed =
            given.as_array().ok_or_else(|| json::mismatch("a list of `[input, result]` keys", given))?;
        ensure!(!listed.is_empty(), "a curve needs at least one `[input, result]` key")?;
        check_count(listed.len(), MAX_ENTRIES, "a curve", "keys")?;
        let mut keys: Vec<(f64, [f64; 3])> = Vec::new();
        for (index, key) in listed.iter().enumerate() {
            let Some([input, result]) = key.as_array().map(Vec::as_slice) else {
                return Err(json::mismatch("a key of `[input, result]`", key).at(index));
            };
            let (input, last) =
                (json::read(input).at(0).at(index)?, keys.last().map_or(f64::NEG_INFINITY, |key| key.0));
            ensure!(input > last, "a curve's inputs must rise, and {input} comes after {last}").at(index)?;
            keys.push((input, self.read(result).at(1).at(index)?));
        }
        let curve =
            |part: usize| Curve::new(keys.iter().map(|(input, result)| [*input, result[part]]).collect());
        Ok((0..self.sizes[self.sizes.len() - 1]).filter_map(curve).collect())
    }
}

/// A drive that has been checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Drive {
    pub source: Source,
    pub half_life: f64,
    curves: Vec<Curve>,
    smooth: bool,
    range: [f64; 2],
}

impl Drive {
    /// `bind` gives the index of a value's name.
    pub fn read(given: &Value, results: Results, bind: &mut dyn FnMut(&str) -> Result<u32>) -> Result<Self> {
        let DriveDef { by, curve, smooth, half_life } = json::read(given)?;
        check_range(half_life, half_life >= 0.0, "0 or more").at("half_life")?;
        let curves =
            curve.map(|keys| results.read_curves(&keys)).transpose().at("curve")?.unwrap_or_default();
        let range = [results.range[0].max(-NUMBER_LIMIT), results.range[1].min(NUMBER_LIMIT)];
        Ok(Self { source: Source::named(&by, bind).at("by")?, half_life, curves, smooth, range })
    }

    /// The result for an input. A number is the first of the three.
    #[inline]
    pub fn at(&self, input: f64) -> [f64; 3] {
        let along = |curve: &Curve| if self.smooth { curve.smooth_at(input) } else { curve.at(input) };
        match &self.curves[..] {
            [] => [input.max(self.range[0]).min(self.range[1]); 3],
            [only] => [along(only); 3],
            [x, y, rest @ ..] => [along(x), along(y), rest.first().map_or(0.0, along)],
        }
    }
}

impl Source {
    pub fn named(name: &str, bind: &mut dyn FnMut(&str) -> Result<u32>) -> Result<Self> {
        if let Some((_, source)) = SOURCES.iter().find(|(known, _)| *known == name) {
            return Ok(*source);
        } else if name.contains(':') {
            return Err(Error::unknown("value", name, SOURCES.map(|(known, _)| known)));
        }
        bind(name).map(Self::Value).map_err(|error| {
            let meant =
                SOURCES.iter().find(|(known, _)| known.split_once(':').is_some_and(|(_, bare)| bare == name));
            meant.map_or(error, |(known, _)| {
                ErrorKind::NotFound.because(format!("unknown value `{name}`. Did you mean `{known}`?"))
            })
        })
    }

    /// Whether it is read off the camera's own pose.
    pub fn is_of_pose(self) -> bool {
        matches!(self, Self::Distance | Self::Pitch)
    }
}

/// Whether a table has the keys of a drive, and no others.
pub fn is_drive(table: &Table) -> bool {
    table.contains_key("by")
        && table.keys().all(|key| ["by", "curve", "smooth", "half_life"].contains(&key.as_str()))
}

/// Whether there is a drive anywhere in a value.
pub fn holds_drive(value: &Value) -> bool {
    match value {
        Value::Object(table) => is_drive(table) || table.values().any(holds_drive),
        Value::Array(items) => items.iter().any(holds_drive),
        _ => false,
    }
}

/// What stands for a drive in a schema.
pub fn reference() -> Value {
    json!({ "$ref": "#/definitions/drive" })
}
