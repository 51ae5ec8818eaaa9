//! Which way is up, and rotations as people write them.

use super::schema::{self, is, or};
use crate::base::json::{self, mismatch};
use crate::base::{Error, Result, Space, check_numbers, ensure};
use camkit_api::angle;
use glam::{DQuat, DVec3};
use schemars::transform::Transform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};
use std::borrow::Cow;

/// The way that cameras take for up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Up {
    /// A direction in the world, of any length but zero.
    Direction([f64; 3]),
    /// The target's own up.
    Target,
    /// Away from a point, such as the centre of a planet.
    AwayFrom([f64; 3]),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Centre {
    /// The point that up leads away from.
    from: [f64; 3],
}

impl Up {
    pub(crate) fn check(&self) -> Result<()> {
        match self {
            Self::Direction(way) => check_numbers(way)
                .and(ensure!(DVec3::from(*way).try_normalize().is_some(), "up cannot be all zeros")),
            Self::Target => Ok(()),
            Self::AwayFrom(centre) => check_numbers(centre),
        }
    }

    fn read(given: &Value) -> Result<Self> {
        let up = match given {
            Value::Array(_) => Self::Direction(json::read(given)?),
            Value::Object(_) => Self::AwayFrom(json::read::<Centre>(given)?.from),
            Value::String(word) if word == "target" => Self::Target,
            Value::String(word) => return Err(Error::unknown("name", word, ["target"])),
            _ => return Err(mismatch("a direction, \"target\" or `{ from = [x, y, z] }`", given)),
        };
        up.check().map(|()| up)
    }

    /// One that a call gave in the game's space, in the config's coordinates.
    pub(crate) fn taken_from(self, space: &Space, origin: DVec3) -> Self {
        match self {
            Self::Direction(way) => Self::Direction(space.direction_in(way).into()),
            Self::Target => self,
            Self::AwayFrom(centre) => Self::AwayFrom((space.offset_in(centre) + origin).into()),
        }
    }
}

impl<'de> Deserialize<'de> for Up {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        json::read_with(from, Self::read)
    }
}

impl Serialize for Up {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Direction(way) => way.serialize(writer),
            Self::Target => "target".serialize(writer),
            Self::AwayFrom(centre) => json!({ "from": centre }).serialize(writer),
        }
    }
}

impl JsonSchema for Up {
    fn schema_name() -> Cow<'static, str> {
        "Up".into()
    }

    fn json_schema(all: &mut SchemaGenerator) -> Schema {
        let mut direction = all.subschema_for::<[f64; 3]>();
        direction.insert(
            "contains".into(),
            json!({ "anyOf": [{ "exclusiveMinimum": 0 }, { "exclusiveMaximum": 0 }] }),
        );
        json_schema!({ "anyOf": [direction, { "const": "target" }, all.subschema_for::<Centre>()] })
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Angles {
    /// Degrees to the left.
    yaw: f64,
    /// Degrees upward.
    pitch: f64,
    /// Degrees that its right side is rolled down.
    roll: f64,
}

/// Reads a quaternion, or [`Angles`].
pub(super) fn read_rotation<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[f64; 4]>, D::Error> {
    json::read_with(from, |given| match given {
        Value::Object(_) => {
            let Angles { yaw, pitch, roll } = json::read(given)?;
            Ok(Some((angle::rotation(yaw, pitch) * DQuat::from_rotation_z(-roll.to_radians())).into()))
        }
        _ => json::read(given),
    })
}

/// Makes the schema of four numbers into that of a rotation.
pub(super) fn as_rotation(rotation: &mut Schema) {
    is(json!({ "not": { "items": { "exclusiveMinimum": -5e-7, "exclusiveMaximum": 5e-7 } } }))
        .transform(rotation);
    or(schema::of::<Angles>().into()).transform(rotation);
}
