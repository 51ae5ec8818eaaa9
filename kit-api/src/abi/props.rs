//! Prop declarations and values, as C sees them.

use std::ffi::c_char;

/// True or false.
pub const PROP_BOOL: u32 = 1;
/// A whole number.
pub const PROP_INT: u32 = 2;
/// A finite number. With one item, a vector, it may be that instead.
pub const PROP_FLOAT: u32 = 3;
/// Text.
pub const PROP_TEXT: u32 = 4;
/// Three finite numbers.
pub const PROP_VECTOR: u32 = 5;
/// One of the names in `items`. Its value is an index into them.
pub const PROP_CHOICE: u32 = 6;
/// A target or group. Its value is an index into the scene's targets.
pub const PROP_TARGET: u32 = 7;
/// A track. Its value is an index into the scene's tracks.
pub const PROP_TRACK: u32 = 8;
/// A camera's name. Its value is the `name` of the candidates that bear it.
pub const PROP_CAMERA: u32 = 9;
/// The kind of the one item, or no value.
pub const PROP_OPTIONAL: u32 = 10;
/// Any number of the kind of the one item.
pub const PROP_LIST: u32 = 11;
/// The props in `items`. Its value is a list in that order.
pub const PROP_RECORD: u32 = 12;

/// The `unit` of a vector that is a point in the world. A call gives it from the game's origin.
pub const UNIT_PLACE: &str = "m (place)";
/// The `unit` of a float that is the X of such a point.
pub const UNIT_PLACE_X: &str = "m (place x)";
/// The `unit` of a float that is its Y.
pub const UNIT_PLACE_Y: &str = "m (place y)";
/// The `unit` of a float that is its Z.
pub const UNIT_PLACE_Z: &str = "m (place z)";

/// The `unit` of text that names one of the config's values. The host checks that it is declared.
pub const UNIT_VALUE: &str = "name of a value";
/// The `unit` of text that names a layer of colliders, or of a list of such text.
pub const UNIT_LAYER: &str = "name of a layer";
/// The `unit` of the item of a list that is a curve: keys of an input and a result, with the inputs in rising order.
/// That item is itself a list of floats.
pub const UNIT_KEY: &str = "key of a curve";

/// One prop of a registration.
#[repr(C)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct PropDecl {
    /// Its key in a config.
    pub name: *const c_char,
    /// What it does.
    pub help: *const c_char,
    /// Such as `m` or `s`, or a `UNIT_` constant.
    pub unit: *const c_char,
    /// A `PROP_` constant.
    pub kind: u32,
    /// The least that a number in it may be. When both bounds are 0 there are none.
    pub min: f64,
    /// The most that a number in it may be.
    pub max: f64,
    /// Its value when a config gives none.
    pub default_value: RawValue,
    /// The parts of a choice, optional, list or record.
    pub items: *const PropDecl,
    /// How many parts there are.
    pub item_count: usize,
}

/// No value.
pub const VALUE_NONE: u32 = 0;
/// `integer` is 0 or 1.
pub const VALUE_BOOL: u32 = 1;
/// `integer` is set.
pub const VALUE_INT: u32 = 2;
/// `number` is set.
pub const VALUE_FLOAT: u32 = 3;
/// `text` is set.
pub const VALUE_TEXT: u32 = 4;
/// `vector` is set.
pub const VALUE_VECTOR: u32 = 5;
/// `integer` is the index of a choice, target, track or camera name.
pub const VALUE_INDEX: u32 = 6;
/// `items` and `count` are set.
pub const VALUE_LIST: u32 = 7;

/// A prop's value. The `tag` says which fields hold it.
#[repr(C)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct RawValue {
    /// A `VALUE_` constant.
    pub tag: u32,
    /// A bool, whole number or index.
    pub integer: i64,
    /// A float.
    pub number: f64,
    /// A vector.
    pub vector: [f64; 3],
    /// Text.
    pub text: *const c_char,
    /// A list's items, or a record's fields.
    pub items: *const RawValue,
    /// How many items there are.
    pub count: usize,
}
