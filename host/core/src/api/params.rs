//! The params that several commands share, or that take some reading. Their docs are the tools' help.

use super::values::StageKey;
use crate::base::json::{self, Table};
use crate::base::{At, Axis, Error, Result, Space};
use crate::config::{CameraDef, OnTrack};
use crate::director::Viewer;
use crate::world::Transform;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The player's channel, counted from 0.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(extend("default" = 0))]
pub struct Channel(Option<u32>);

impl Channel {
    pub fn id(&self) -> u32 {
        self.0.unwrap_or(0)
    }
}

impl From<u32> for Channel {
    fn from(id: u32) -> Self {
        Self(Some(id))
    }
}

/// A camera entity, such as `ch0/follow` or `level/finale`. `explain` and `dump` show which exist.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CameraName(pub String);

impl From<&str> for CameraName {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

/// A position in the camera's `stages`, from 0, or a type's name where only one stage has it.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum StageParam {
    Index(usize),
    Type(String),
}

impl<'de> Deserialize<'de> for StageParam {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        json::read_with(from, |given| match given {
            Value::String(name) => Ok(Self::Type(name.clone())),
            _ => json::read(given).map(|place: u32| Self::Index(place as usize)),
        })
    }
}

impl StageParam {
    pub fn key(&self) -> StageKey<'_> {
        match self {
            Self::Index(place) => StageKey::Index(*place),
            Self::Type(name) => StageKey::Type(name),
        }
    }
}

pub fn viewer<'a>(channel: &Channel, core: &'a Option<String>) -> Result<Viewer<'a>> {
    match (channel.0, core) {
        (Some(_), Some(_)) => Err(Error::new("give a `channel` or a `core`, not both")),
        (_, Some(core)) => Ok(Viewer::Core(core)),
        (_, None) => Ok(Viewer::Channel(channel.id())),
    }
}

/// The reverse of [`viewer`].
pub fn viewer_params<T>(viewer: Viewer, make: impl FnOnce(Channel, Option<String>) -> T) -> T {
    match viewer {
        Viewer::Channel(channel) => make(channel.into(), None),
        Viewer::Core(core) => make(Channel(None), Some(core.to_owned())),
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Placing {
    pub name: String,
    position: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    track: Option<String>,
}

impl Placing {
    pub fn new(name: &str, Transform { position, rotation, track }: Transform) -> Self {
        Self { name: name.to_owned(), position, rotation, track: track.map(str::to_owned) }
    }

    pub fn transform(&self) -> Transform<'_> {
        Transform { position: self.position, rotation: self.rotation, track: self.track.as_deref() }
    }
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Warp {
    /// The target's name, without `world/`.
    pub name: String,
    /// Metres, with Y up and -Z forward, unless the game has set its own space.
    position: Option<[f64; 3]>,
    /// A quaternion, as x, y, z and w. It does not go with a place on a track.
    rotation: Option<[f64; 4]>,
    /// A track's name, in place of `position`.
    // It may also be a whole track position, as a config writes one.
    #[schemars(with = "Option<String>")]
    track: Option<Value>,
    /// Metres along that track.
    along: Option<f64>,
    /// Metres to the right of its centre line.
    across: Option<f64>,
    /// Metres above its surface.
    above: Option<f64>,
}

pub enum WarpPlace<'a> {
    World(Transform<'a>),
    Track(OnTrack),
}

impl Warp {
    pub fn in_world(name: &str, Transform { position, rotation, track }: Transform) -> Self {
        Self { name: name.to_owned(), position, rotation, track: track.map(Into::into), ..Self::default() }
    }

    pub fn on_track(name: &str, to: &OnTrack) -> Self {
        let [along, across, above] = [to.along, to.across, to.above].map(Some);
        Self {
            name: name.to_owned(),
            track: Some(to.name.as_str().into()),
            along,
            across,
            above,
            ..Self::default()
        }
    }

    pub fn place(&self) -> Result<WarpPlace<'_>> {
        let &Self { position, rotation, along, across, above, .. } = self;
        match (&self.track, position.is_some() || rotation.is_some(), along.or(across).or(above).is_some()) {
            (track, true, false) => {
                let track = track.as_ref().map(json::read).transpose().at("track")?;
                Ok(WarpPlace::World(Transform { position, rotation, track }))
            }
            (Some(whole @ Value::Object(_)), false, false) => {
                json::read(whole).map(WarpPlace::Track).at("track")
            }
            (Some(track), false, _) => {
                let metres = [along, across, above].map(Option::unwrap_or_default);
                Ok(WarpPlace::Track(OnTrack::new(json::read(track).at("track")?, metres)))
            }
            _ => Err(Error::new(
                "give either `position` and `rotation`, or `track` with `along`, `across` and `above`",
            )),
        }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct CameraParams {
    pub name: String,
    pub parent: Option<String>,
    pub token: Option<u64>,
    #[serde(flatten)]
    #[schemars(with = "CameraDef")]
    pub keys: Table,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpaceParams {
    preset: Option<String>,
    right: Option<Axis>,
    up: Option<Axis>,
    forward: Option<Axis>,
    units_per_metre: Option<f64>,
}

impl SpaceParams {
    pub fn of(space: Space) -> Self {
        let [right, up, forward] = space.axes().map(Some);
        Self { preset: None, right, up, forward, units_per_metre: Some(space.units_per_metre()) }
    }

    pub fn space(&self) -> Result<Space> {
        match (&self.preset, [self.right, self.up, self.forward], self.units_per_metre) {
            (Some(name), [None, None, None], None) => Space::preset(name).at("preset"),
            (None, [Some(right), Some(up), Some(forward)], units) => {
                Space::new(right, up, forward, units.unwrap_or(1.0))
            }
            _ => Err(Error::new(
                "give either a `preset`, or `right`, `up` and `forward` with any `units_per_metre`",
            )),
        }
    }
}

/// Bytes, as base64.
#[derive(JsonSchema)]
#[schemars(with = "String")]
pub struct Base64(pub Vec<u8>);

impl Serialize for Base64 {
    fn serialize<S: serde::Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Base64 {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let refuse = |error| Error::new(format!("it is not base64: {error}"));
        json::read_with(from, |given| STANDARD.decode(json::read::<&str>(given)?).map(Self).map_err(refuse))
    }
}
