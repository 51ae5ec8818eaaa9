//! Typed settings, declared once.
//!
//! `#[derive(Props)]` on a struct declares a prop for each field. Its doc comment is the help, and
//! `#[prop(default = …, min = …, max = …, unit = "…")]` gives the rest. The host checks every config and
//! call against the declaration, so a registration never sees a value that is missing or out of range.
//!
//! | Field | In a config |
//! |---|---|
//! | `bool`, `i64`, `f64`, `String` | the same |
//! | `DVec3` | `[x, y, z]` |
//! | [`PerAxis`] | one number, or `[x, y, z]` |
//! | [`Curve`](crate::Curve) | `[[input, result], …]` |
//! | a plain enum that derives `Props` | a variant's name in snake case |
//! | [`TargetRef`], [`TrackRef`], [`CameraRef`] | a name |
//! | `Option<T>` | a `T`, or left out |
//! | `Vec<T>` | a list |
//! | a struct that derives `Props` | a table |
//!
//! A prop with no default is required, except that an option is `None`, a list is empty, and a table takes
//! its own fields' defaults. Under `#[prop(flatten)]`, a struct's props join those around it, and make no table.
//!
//! `#[prop(place)]` marks a `DVec3` that is a point in the world, and `#[prop(place = "y")]` an `f64` that is one
//! coordinate of one. A call then gives it from the game's origin, and the registration gets it in the scene's
//! coordinates. Its unit is metres.
//!
//! A `String` with `unit = camkit_api::abi::UNIT_VALUE` names one of the config's values, for
//! [`Step::value`](crate::Step::value). The host checks that it is declared.
//!
//! A `Vec<String>` with `unit = camkit_api::abi::UNIT_LAYER` names layers, for
//! [`Step::set_layers`](crate::Step::set_layers).
//!
//! The host warns when a lower limit is above its upper one. It knows a pair by its names, such as `min_zoom` and
//! `max_zoom`.

mod types;

pub use camkit_api_derive::Props;
pub use types::{CameraRef, PerAxis, TargetRef, TrackRef};

/// A registration's settings. Derive it, or use `()` for none.
pub trait Props: PropType + Send + 'static {
    /// The declaration of each field, in order.
    #[doc(hidden)]
    fn declare() -> Vec<Prop>;

    /// Reads its fields from the front of some values.
    #[doc(hidden)]
    fn take(fields: &mut std::slice::Iter<'_, Value>) -> Option<Self>;

    /// Like `take`, in the memory that it has.
    #[doc(hidden)]
    fn retake(&mut self, fields: &mut std::slice::Iter<'_, Value>) -> Option<()> {
        Self::take(fields).map(|new| *self = new)
    }
}

/// A type that a prop can have: one in [this module's table](self). Only the derive adds to them.
#[diagnostic::on_unimplemented(
    message = "a prop cannot be of type `{Self}`",
    note = "use `bool`, `i64`, `f64`, `String`, `DVec3`, a reference such as `TargetRef`, a type that derives `Props`, or an `Option` or `Vec` of one"
)]
pub trait PropType: Sized {
    /// How a default is written.
    #[doc(hidden)]
    type Literal;

    /// What a config may give for it.
    #[doc(hidden)]
    fn kind() -> Kind;

    /// A default as a value.
    #[doc(hidden)]
    fn literal(literal: Self::Literal) -> Value;

    /// Reads a value, unless it is of another kind.
    #[doc(hidden)]
    fn read(value: &Value) -> Option<Self>;

    /// Like `read`, in the memory that it has. A driven prop takes this way in every step.
    #[doc(hidden)]
    #[inline]
    fn reread(&mut self, value: &Value) -> Option<()> {
        Self::read(value).map(|new| *self = new)
    }
}

/// The declaration of one prop.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Prop {
    /// Its key in a config.
    pub name: String,
    /// What it does.
    pub help: String,
    /// What it holds.
    pub kind: Kind,
    /// Its value when a config gives none.
    pub default: Value,
    /// The least that a number in it may be.
    pub min: f64,
    /// The most that a number in it may be.
    pub max: f64,
    /// Such as `m` or `s`, or empty.
    pub unit: String,
    /// What it gives of a place in the world, if it is one.
    pub place: Option<Place>,
}

/// A point in the world, or one of its coordinates.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Place {
    X,
    Y,
    Z,
    Point,
}

impl Prop {
    /// A prop with no default, range or unit.
    pub fn new(name: &str, help: &str, kind: Kind) -> Self {
        Self {
            name: name.to_owned(),
            help: help.to_owned(),
            kind,
            default: Value::None,
            min: f64::NEG_INFINITY,
            max: f64::INFINITY,
            unit: String::new(),
            place: None,
        }
    }

    /// Makes it a place, which is in metres.
    pub fn set_place(&mut self, place: Place) {
        (self.place, self.unit) = (Some(place), "m".to_owned());
    }
}

/// What a prop holds.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// True or false.
    Bool,
    /// A whole number.
    Int,
    /// A finite number.
    Float,
    /// Text.
    Text,
    /// Three finite numbers.
    Vector,
    /// A float or a vector.
    PerAxis,
    /// A list of keys, each a list of two floats.
    Curve,
    /// One of these names.
    Choice(Vec<String>),
    /// The name of a target or group, which need not exist yet.
    Target,
    /// The name of a track.
    Track,
    /// The name of a camera, without its channel.
    Camera,
    /// That kind, or nothing.
    Optional(#[cfg_attr(wire, serde(deserialize_with = "crate::wire::nested"))] Box<Kind>),
    /// Any number of that kind.
    List(#[cfg_attr(wire, serde(deserialize_with = "crate::wire::nested"))] Box<Kind>),
    /// A table of further props.
    Record(#[cfg_attr(wire, serde(deserialize_with = "crate::wire::nested"))] Vec<Prop>),
}

/// A checked value.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub enum Value {
    /// Nothing.
    None,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A finite number.
    Float(f64),
    /// Text.
    Text(String),
    /// Three finite numbers.
    Vector([f64; 3]),
    /// A choice, target, track or camera name.
    Index(u32),
    /// A list's items, or a record's fields in declared order.
    List(#[cfg_attr(wire, serde(deserialize_with = "crate::wire::nested"))] Vec<Value>),
}

impl Value {
    /// A list's items or a record's fields.
    pub fn items(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }
}
