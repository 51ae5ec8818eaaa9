//! A camera's `lens`.

use super::drive::Results;
use crate::base::{At, Error, ErrorKind, NUMBER_LIMIT, Result, check_numbers, check_range, ensure, json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// Millimetres: a full-frame sensor.
const SENSOR_HEIGHT: f64 = 24.0;
/// The least that a lens's angle or any of its lengths is in play, in degrees or metres.
const SMALLEST: f64 = 1e-6;

const POSITIVE: Results = Results { range: [SMALLEST, NUMBER_LIMIT], ..Results::ANY_NUMBER };
/// The keys, with what a drive may give each. They are in the order of [`LensDef::numbers`], and then comes `shift`.
const KEYS: [(&str, Results); 10] = [
    ("fov", Results { range: [0.001, 179.999], ..POSITIVE }),
    ("focal_length", Results { range: [0.001, NUMBER_LIMIT], ..POSITIVE }),
    ("sensor_height", POSITIVE),
    ("ortho_half_height", Results { range: [0.0, NUMBER_LIMIT], ..POSITIVE }),
    ("roll", Results::ANY_NUMBER),
    ("near", POSITIVE),
    ("far", POSITIVE),
    ("focus_distance", POSITIVE),
    ("f_stop", POSITIVE),
    ("shift", Results { sizes: &[2], ..Results::ANY_NUMBER }),
];
/// The two ways to give the angle. Either replaces the other.
pub const ANGLES: [&str; 2] = ["fov", "focal_length"];

/// The host's own lens. Unlike the one that kits see, it is free to gain fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    pub fov: f64,
    pub near: f64,
    pub far: f64,
    pub ortho_half_height: f64,
    pub roll: f64,
    /// At 0 the focus is on the subject.
    #[serde(serialize_with = "unless_zero", deserialize_with = "or_zero")]
    pub focus_distance: f64,
    /// At 0 all is sharp.
    #[serde(serialize_with = "unless_zero", deserialize_with = "or_zero")]
    pub f_stop: f64,
    pub shift: [f64; 2],
}

fn or_zero<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    Option::deserialize(reader).map(Option::unwrap_or_default)
}

fn unless_zero<S: Serializer>(number: &f64, writer: S) -> Result<S::Ok, S::Error> {
    Some(number).filter(|number| **number != 0.0).serialize(writer)
}

impl Lens {
    /// The part of it that kits see.
    #[inline]
    pub fn for_kits(&self) -> camkit_api::Lens {
        let Self { fov, near, far, ortho_half_height, roll, .. } = *self;
        camkit_api::Lens { fov, near, far, ortho_half_height, roll }
    }

    /// A valid lens, with any size that is too small to divide by raised to one that no eye could tell from it.
    pub fn drawable(mut self) -> Self {
        (self.fov, self.near) = (self.fov.clamp(SMALLEST, 180f64.next_down()), self.near.max(SMALLEST));
        // Planes that are driven may cross.
        self.far = if self.far > self.near { self.far.max(2.0 * SMALLEST) } else { 2.0 * self.near };
        if self.ortho_half_height > 0.0 {
            self.ortho_half_height = self.ortho_half_height.max(SMALLEST);
        }
        self
    }

    /// With that part replaced.
    #[inline]
    pub fn with(mut self, part: camkit_api::Lens) -> Self {
        (self.fov, self.near, self.far) = (part.fov, part.near, part.far);
        (self.ortho_half_height, self.roll) = (part.ortho_half_height, part.roll);
        self
    }
}

/// Some of a lens's keys. Those that are left out stay as they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[schemars(extend("not" = { "required": ["fov", "focal_length"] }))]
pub struct LensDef {
    /// The vertical field of view, in degrees.
    #[schemars(extend("exclusiveMinimum" = 0, "exclusiveMaximum" = 180))]
    pub fov: Option<f64>,
    /// Millimetres, in place of `fov`.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub focal_length: Option<f64>,
    /// Millimetres, for `focal_length`. The default is 24.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub sensor_height: Option<f64>,
    /// Above 0, the lens is orthographic and shows twice this many metres.
    #[schemars(range(min = 0))]
    pub ortho_half_height: Option<f64>,
    /// Degrees that the view tilts to the right.
    pub roll: Option<f64>,
    /// Metres to the near plane.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub near: Option<f64>,
    /// Metres to the far plane.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub far: Option<f64>,
    /// Metres to the plane that is sharp. Without this it is the subject's.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub focus_distance: Option<f64>,
    /// The aperture, for the game's depth of field. Lower is more blurred.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub f_stop: Option<f64>,
    /// Half screens by which the frame slides right and up, with no turn.
    pub shift: Option<[f64; 2]>,
}

impl LensDef {
    /// These settings laid over a type's own lens.
    #[doc(hidden)]
    pub fn over(&self, lens: camkit_api::Lens) -> Lens {
        self.over_whole(Lens::default().with(lens))
    }

    pub(crate) fn over_whole(&self, lens: Lens) -> Lens {
        let sensor = self.sensor_height.unwrap_or(SENSOR_HEIGHT);
        let physical = self.focal_length.map(|focal| 2.0 * (sensor / 2.0).atan2(focal).to_degrees());
        Lens {
            fov: self.fov.or(physical).unwrap_or(lens.fov),
            near: self.near.unwrap_or(lens.near),
            far: self.far.unwrap_or(lens.far),
            ortho_half_height: self.ortho_half_height.unwrap_or(lens.ortho_half_height),
            roll: self.roll.unwrap_or(lens.roll),
            focus_distance: self.focus_distance.unwrap_or(lens.focus_distance),
            f_stop: self.f_stop.unwrap_or(lens.f_stop),
            shift: self.shift.unwrap_or(lens.shift),
        }
    }

    fn numbers(&mut self) -> [&mut Option<f64>; 9] {
        let Self {
            fov,
            focal_length,
            sensor_height,
            ortho_half_height,
            roll,
            near,
            far,
            focus_distance,
            f_stop,
            shift: _,
        } = self;
        [fov, focal_length, sensor_height, ortho_half_height, roll, near, far, focus_distance, f_stop]
    }

    /// Gives the key at that place a drive's result. Says whether that is a change.
    #[inline]
    pub(crate) fn set(&mut self, key: usize, [first, second, _]: [f64; 3]) -> bool {
        let number = self.numbers().into_iter().nth(key);
        match number {
            Some(number) => number.replace(first) != Some(first),
            None => self.shift.replace([first, second]) != Some([first, second]),
        }
    }

    /// Reads the keys that are plain numbers. `drive` gets each of the others, with its place among the keys.
    pub(crate) fn read<'a>(
        given: impl Iterator<Item = (&'a str, &'a Value)>,
        mut drive: impl FnMut(usize, &Value, Results) -> Result<()>,
    ) -> Result<Self> {
        let (mut lens, mut angles) = (Self::default(), 0);
        for (name, value) in given {
            let unknown =
                || Error::unknown("key", name, KEYS.map(|(known, _)| known)).of_kind(ErrorKind::Invalid);
            let key = KEYS.iter().position(|(known, _)| *known == name).ok_or_else(unknown).at(name)?;
            angles += usize::from(ANGLES.contains(&name) && !value.is_null());
            let number = lens.numbers().into_iter().nth(key);
            match number {
                _ if value.is_object() => drive(key, value, KEYS[key].1).at(name)?,
                Some(number) => *number = json::read(value).at(name)?,
                None => lens.shift = json::read(value).at(name)?,
            }
        }
        ensure!(angles < 2, "give `fov` or `focal_length`, not both").at("focal_length").map(|()| lens)
    }

    /// The keys that it gives, as a config has them.
    pub(crate) fn keys(mut self) -> Result<impl Iterator<Item = (&'static str, Value)>> {
        let (shift, numbers) = (self.shift, self.numbers().map(|number| *number));
        check_numbers(&numbers.map(Option::unwrap_or_default))
            .and(check_numbers(&shift.unwrap_or_default()))?;
        let values =
            numbers.into_iter().map(|number| number.map(Value::from)).chain([shift.map(Value::from)]);
        Ok(KEYS.into_iter().zip(values).filter_map(|((name, _), value)| Some((name, value?))))
    }

    pub(crate) fn check(&self, own: camkit_api::Lens) -> Result<()> {
        let Lens { fov, near, far, ortho_half_height, .. } = self.over(own);
        for (key, size) in [
            ("focal_length", self.focal_length),
            ("sensor_height", self.sensor_height),
            ("near", Some(near)),
            ("focus_distance", self.focus_distance),
            ("f_stop", self.f_stop),
        ] {
            size.map_or(Ok(()), |size| check_range(size, size > 0.0, "above 0")).at(key)?;
        }
        check_range(fov, 0.0 < fov && fov < 180.0, "above 0 and below 180").at("fov")?;
        check_range(ortho_half_height, ortho_half_height >= 0.0, "0 or more").at("ortho_half_height")?;
        ensure!(far > near, OutOfRange, "the far plane ({far}) must be beyond the near one ({near})")
    }
}
