//! What the calls that take no JSON take in its place.

use crate::base::{At, Result, check_numbers, ensure};
use crate::config::{LensDef, Scope};
use crate::rigs::{EntityId, Rigs};
use glam::DVec3;
use serde_json::{Value, json};
use slotmap::{Key, KeyData};

/// Stands for a camera of one host, whatever it is called. It goes stale when the camera is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CameraHandle(pub(super) EntityId);

#[doc(hidden)]
impl CameraHandle {
    /// It is never 0.
    pub fn to_bits(self) -> u64 {
        self.0.data().as_ffi()
    }

    pub fn from_bits(bits: u64) -> Self {
        Some(Self(KeyData::from_ffi(bits).into()))
            .filter(|handle| handle.to_bits() == bits)
            .unwrap_or(Self(EntityId::null()))
    }
}

/// A camera's entity name, or its handle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CameraKey<'a> {
    /// Like `ch0/follow`.
    Name(&'a str),
    /// It needs no lookup.
    Handle(CameraHandle),
}

impl<'a, S: AsRef<str> + ?Sized> From<&'a S> for CameraKey<'a> {
    fn from(name: &'a S) -> Self {
        Self::Name(name.as_ref())
    }
}

impl From<CameraHandle> for CameraKey<'_> {
    fn from(handle: CameraHandle) -> Self {
        Self::Handle(handle)
    }
}

impl CameraKey<'_> {
    pub(super) fn find(self, rigs: &Rigs) -> Result<EntityId> {
        match self {
            Self::Name(name) => rigs.find_camera(name),
            Self::Handle(CameraHandle(id)) => {
                ensure!(rigs.camera(id).is_some(), Stale, "the handle's camera has been removed").map(|()| id)
            }
        }
    }
}

/// One of a camera's stages.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StageKey<'a> {
    /// Its position in the camera's `stages`, from 0.
    Index(usize),
    /// Its type, where no other of the camera's stages has that.
    Type(&'a str),
}

impl From<usize> for StageKey<'_> {
    fn from(place: usize) -> Self {
        Self::Index(place)
    }
}

impl<'a> From<&'a str> for StageKey<'a> {
    fn from(name: &'a str) -> Self {
        Self::Type(name)
    }
}

/// The value of a prop. It converts from a number, a `bool`, text or a name, and an array or `Vec` of any of those.
#[derive(Clone, Debug, PartialEq)]
pub struct PropValue(pub(super) Result<Value>);

impl PropValue {
    /// Gives a prop its default back.
    pub const DEFAULT: Self = Self(Ok(Value::Null));

    /// A table of further props.
    pub fn table(props: &[(&str, Self)]) -> Self {
        Self(props.iter().map(|(name, value)| Ok((*name, value.0.clone().at(*name)?))).collect())
    }
}

macro_rules! prop_values {
    ($($({$($generics:tt)*})? $given:ident: $ty:ty => $json:expr;)*) => {$(
        impl$(<$($generics)*>)? From<$ty> for PropValue {
            fn from($given: $ty) -> Self {
                Self($json)
            }
        }
    )*};
}

prop_values! {
    number: f64 => check_numbers(&[number]).map(|()| number.into());
    number: f32 => Self::from(f64::from(number)).0;
    whole: i32 => Ok(whole.into());
    whole: i64 => Ok(whole.into());
    whole: u32 => Ok(whole.into());
    text: String => Ok(text.into());
    vector: DVec3 => Self::from(vector.to_array()).0;
    flag: bool => Ok(flag.into());
    text: &str => Ok(text.into());
    {T: Into<PropValue>, const N: usize} items: [T; N] => Self::from(Vec::from(items)).0;
    {T: Into<PropValue>} items: Vec<T> => (0usize..).zip(items).map(|(index, item)| item.into().0.at(index)).collect();
}

/// A camera for a call to add. Each field is the config key of that name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the config's keys")]
pub struct NewCamera {
    pub camera_type: String,
    pub priority: i32,
    pub enabled: bool,
    pub target: Option<String>,
    pub lens: LensDef,
    pub scope: Scope,
    pub bound_channel: Option<u32>,
    pub all_channels_share: bool,
    pub clone_per_channel: bool,
    props: PropValue,
    stages: Vec<PropValue>,
}

impl NewCamera {
    /// A camera of that type with those props, and otherwise as a config would make it.
    pub fn new(camera_type: impl AsRef<str>, props: &[(&str, PropValue)]) -> Self {
        let (priority, target, lens, bound_channel, all_channels_share, clone_per_channel, stages) =
            Default::default();
        let (camera_type, props) = (camera_type.as_ref().to_owned(), PropValue::table(props));
        Self {
            camera_type,
            priority,
            enabled: true,
            target,
            lens,
            scope: Scope::Local,
            bound_channel,
            all_channels_share,
            clone_per_channel,
            props,
            stages,
        }
    }

    /// Adds a stage.
    pub fn stage(mut self, stage_type: &str, props: &[(&str, PropValue)]) -> Self {
        self.stages
            .push(PropValue::table(&[("type", stage_type.into()), ("props", PropValue::table(props))]));
        self
    }

    pub(super) fn into_keys(self) -> Result<Value> {
        let lens = Value::from_iter(self.lens.keys().at("lens")?);
        Ok(json!({
            "type": self.camera_type,
            "priority": self.priority,
            "enabled": self.enabled,
            "target": self.target,
            "lens": lens,
            "scope": self.scope,
            "bound_channel": self.bound_channel,
            "all_channels_share": self.all_channels_share,
            "clone_per_channel": self.clone_per_channel,
            "props": self.props.0.at("props")?,
            "stages": PropValue::from(self.stages).0.at("stages")?,
        }))
    }
}
