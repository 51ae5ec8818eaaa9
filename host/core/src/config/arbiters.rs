//! The `arbiter` key: one arbiter, or a list of them.

use super::camera::Use;
use super::limits::MAX_ARBITERS;
use crate::base::{At, Result, check_count};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::borrow::Cow;
use std::fmt;

/// Each takes the choice of those after it as the standard one.
#[derive(Clone, Debug, PartialEq)]
pub struct Arbiters {
    pub list: Vec<Use>,
    is_written_as_list: bool,
}

impl Arbiters {
    /// Checks each, with any error at its place.
    pub(crate) fn check_each(&self, check: impl Fn(&Use) -> Result<()>) -> Result<()> {
        check_count(self.list.len(), MAX_ARBITERS, "a list", "arbiters")?;
        let mut checked = self.list.iter().map(check).enumerate();
        checked.try_for_each(
            |(index, outcome)| if self.is_written_as_list { outcome.at(index) } else { outcome },
        )
    }
}

struct OneOrMany;

impl<'de> Visitor<'de> for OneOrMany {
    type Value = Arbiters;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table, or a list of them")
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Arbiters, A::Error> {
        Ok(Arbiters {
            list: vec![Use::deserialize(MapAccessDeserializer::new(table))?],
            is_written_as_list: false,
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Arbiters, A::Error> {
        Ok(Arbiters { list: Vec::deserialize(SeqAccessDeserializer::new(items))?, is_written_as_list: true })
    }
}

impl<'de> Deserialize<'de> for Arbiters {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(OneOrMany)
    }
}

impl JsonSchema for Arbiters {
    fn schema_name() -> Cow<'static, str> {
        "Arbiters".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let one = json_schema!({ "$ref": "#/definitions/arbiter" });
        json_schema!({ "anyOf": [one, { "type": "array", "items": one, "maxItems": MAX_ARBITERS }] })
    }
}
