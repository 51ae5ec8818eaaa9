//! Reads typed values from a JSON tree. Configs and requests both come this way.
//!
//! `serde_json` can do the reading, but its errors speak of Rust types and say nothing of where. These name
//! the key, use a designer's words and suggest the nearest name.

use super::checks::check_numbers;
use super::error::{At, Error, ErrorKind, Key, Result, excerpt};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};
use serde_json::Value;

/// A JSON object, in the order written.
pub type Table = serde_json::Map<String, Value>;

/// Reads a `T`.
pub fn read<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T> {
    T::deserialize(Reader(value))
}

/// Reads the variant of that name of an enum `T`, from what it holds.
pub(crate) fn read_variant<'a, T: Deserialize<'a>>(name: &'a str, content: &'a Value) -> Result<T> {
    T::deserialize(MapAccessDeserializer::new(MapDeserializer::new([(name, Reader(content))].into_iter())))
}

/// Reads a small value that has several forms, with a function that looks at it whole.
pub(crate) fn read_with<'a, D: de::Deserializer<'a>, T>(
    from: D,
    read: impl FnOnce(&Value) -> Result<T>,
) -> Result<T, D::Error> {
    read(&Value::deserialize(from)?).map_err(de::Error::custom)
}

/// The value that some keys lead to.
pub fn at<'a>(value: &'a Value, path: &[Key]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, key| match key {
        Key::Name(name) => value.get(name),
        Key::Index(index) => value.get(index),
    })
}

/// The value that the names among some keys lead to, which is made if need be.
pub fn entry<'a>(value: &'a mut Value, path: &[Key]) -> &'a mut Value {
    path.iter().fold(value, |table, key| if let Key::Name(name) = key { &mut table[name] } else { table })
}

/// How many of some keys lead anywhere.
pub(crate) fn depth_of(value: &Value, path: &[Key]) -> usize {
    (1..=path.len()).take_while(|depth| at(value, &path[..*depth]).is_some()).count()
}

/// How many values it is made of. Long text counts as several.
pub(crate) fn size_of(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(size_of).sum(),
        Value::Object(table) => table.iter().map(|(key, value)| key.len() / 64 + size_of(value)).sum(),
        Value::String(text) => text.len() / 64,
        _ => 0,
    }
}

/// Whether two values are alike, where 6 is the same as 6.0, and a null is as good as no key.
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(one), Value::Object(other)) => {
            one.keys().chain(other.keys()).all(|key| same(&a[key], &b[key]))
        }
        _ => a == b,
    }
}

/// The error for a value of the wrong kind.
pub(crate) fn mismatch(expected: &str, found: &Value) -> Error {
    let found = match found {
        Value::Null => "nothing".to_owned(),
        Value::Bool(_) | Value::Number(_) => found.to_string(),
        Value::String(text) => format!("the text {:?}", excerpt(text)),
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "a table".to_owned(),
    };
    Error::new(format!("expected {expected}, found {found}"))
}

impl de::Error for Error {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::new(cause.to_string())
    }

    fn invalid_type(found: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::new(match found {
            de::Unexpected::Seq => format!("expected {expected}, found a list"),
            de::Unexpected::Map => format!("expected {expected}, found a table"),
            other => format!("expected {expected}, found {other}"),
        })
    }

    fn unknown_field(key: &str, known: &[&str]) -> Self {
        Self::unknown("key", key, known).of_kind(ErrorKind::Invalid)
    }

    fn unknown_variant(name: &str, known: &[&str]) -> Self {
        Self::unknown("name", name, known).of_kind(ErrorKind::Invalid)
    }

    fn missing_field(key: &str) -> Self {
        Self::new(format!("the key `{key}` is missing"))
    }
}

struct Reader<'a>(&'a Value);

impl<'a> de::IntoDeserializer<'a, Error> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $ty:ty),*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            let whole = self.0.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i128);
            let exact = self.0.as_number().and_then(|number| number.as_i128()).or(whole);
            match exact.map(|number| <$ty>::try_from(number).map(|_| i64::try_from(number))) {
                Some(Ok(Ok(number))) => visitor.visit_i64(number),
                Some(_) => {
                    let expected = format!("a whole number from {} to {}", <$ty>::MIN, <$ty>::MAX);
                    Err(mismatch(&expected, self.0).of_kind(ErrorKind::OutOfRange))
                }
                None => Err(mismatch("a whole number", self.0)),
            }
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Array(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            Value::Object(table) => visitor.visit_map(Entries { entries: table.iter(), current: None }),
            scalar => {
                let expected = format!("{}", &visitor as &dyn de::Expected);
                scalar.deserialize_any(visitor).map_err(|_| mismatch(&expected, scalar))
            }
        }
    }

    whole_numbers!(deserialize_i32: i32, deserialize_i64: i64, deserialize_u32: u32, deserialize_u64: u64);

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| mismatch("true or false", self.0))?)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let number = self.0.as_f64().ok_or_else(|| mismatch("a number", self.0))?;
        check_numbers(&[number])?;
        visitor.visit_f64(number)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_borrowed_str(self.0.as_str().ok_or_else(|| mismatch("text in quotes", self.0))?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Array(_) => self.deserialize_any(visitor),
            Value::Object(_) => {
                Err(mismatch("a list (in TOML, `[[double brackets]]` head each table of one)", self.0))
            }
            other => Err(mismatch("a list", other)),
        }
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, len: usize, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Array(items) if items.len() == len => self.deserialize_any(visitor),
            other => Err(mismatch(&format!("a list of {len} numbers"), other)),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_object() { self.deserialize_any(visitor) } else { Err(mismatch("a table", self.0)) }
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value> {
        let name =
            self.0.as_str().ok_or_else(|| mismatch(&format!("one of {}", names.join(", ")), self.0))?;
        visitor.visit_enum(StrDeserializer::new(name))
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 u8 u16 f32 char bytes byte_buf unit unit_struct newtype_struct tuple_struct identifier ignored_any
    }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        self.0.next().map(|(index, item)| seed.deserialize(Reader(item)).at(index)).transpose()
    }
}

struct Entries<'a> {
    entries: serde_json::map::Iter<'a>,
    current: Option<(&'a String, &'a Value)>,
}

impl<'a> de::MapAccess<'a> for Entries<'a> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.current = self.entries.next();
        self.current.map(|(key, _)| seed.deserialize(StrDeserializer::new(key)).at(key)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value> {
        let (key, value) = self.current.ok_or_else(|| Error::new("a value was read before its key"))?;
        seed.deserialize(Reader(value)).at(key)
    }
}
