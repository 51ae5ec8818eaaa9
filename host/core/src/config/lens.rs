//! A camera's `lens`.

use crate::base::{At, Result, check_numbers, check_range, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Millimetres: a full-frame sensor.
const SENSOR_HEIGHT: f64 = 24.0;

/// The host's own lens. Unlike the one that kits see, it is free to gain fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Lens {
    pub fov: f64,
    pub near: f64,
    pub far: f64,
    pub ortho_half_height: f64,
    pub roll: f64,
}

impl Lens {
    /// The part of it that kits see.
    #[inline]
    pub fn for_kits(&self) -> camkit_api::Lens {
        let Self { fov, near, far, ortho_half_height, roll, .. } = *self;
        camkit_api::Lens { fov, near, far, ortho_half_height, roll }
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
}

/// Takes `new` only where an edit changed the value.
pub(super) fn edit<T: PartialEq + Clone>(live: &mut T, old: &T, new: &T) {
    if old != new {
        live.clone_from(new);
    }
}

impl LensDef {
    /// These settings laid over a type's own lens.
    #[doc(hidden)]
    pub fn over(&self, lens: camkit_api::Lens) -> Lens {
        let sensor = self.sensor_height.unwrap_or(SENSOR_HEIGHT);
        let physical = self.focal_length.map(|focal| 2.0 * (sensor / 2.0).atan2(focal).to_degrees());
        Lens {
            fov: self.fov.or(physical).unwrap_or(lens.fov),
            near: self.near.unwrap_or(lens.near),
            far: self.far.unwrap_or(lens.far),
            ortho_half_height: self.ortho_half_height.unwrap_or(lens.ortho_half_height),
            roll: self.roll.unwrap_or(lens.roll),
        }
    }

    /// These settings laid over others. Either way of giving the angle replaces the other.
    pub(crate) fn or(self, other: Self) -> Self {
        let angle = if self.fov.or(self.focal_length).is_some() { self } else { other };
        Self {
            fov: angle.fov,
            focal_length: angle.focal_length,
            sensor_height: self.sensor_height.or(other.sensor_height),
            ortho_half_height: self.ortho_half_height.or(other.ortho_half_height),
            roll: self.roll.or(other.roll),
            near: self.near.or(other.near),
            far: self.far.or(other.far),
        }
    }

    /// What a live lens becomes when its definition is edited.
    pub(super) fn edited(mut self, old: &Self, new: &Self) -> Self {
        let Self { fov, focal_length, sensor_height, ortho_half_height, roll, near, far } = &mut self;
        if (old.fov, old.focal_length) != (new.fov, new.focal_length) {
            (*fov, *focal_length) = (new.fov, new.focal_length);
        }
        edit(sensor_height, &old.sensor_height, &new.sensor_height);
        edit(ortho_half_height, &old.ortho_half_height, &new.ortho_half_height);
        edit(roll, &old.roll, &new.roll);
        edit(near, &old.near, &new.near);
        edit(far, &old.far, &new.far);
        self
    }

    pub(crate) fn check_numbers(&self) -> Result<()> {
        let Self { fov, focal_length, sensor_height, ortho_half_height, roll, near, far } = *self;
        let keys = [fov, focal_length, sensor_height, ortho_half_height, roll, near, far];
        check_numbers(&keys.map(Option::unwrap_or_default))
    }

    pub(crate) fn check(&self, own: camkit_api::Lens) -> Result<()> {
        self.check_numbers()?;
        ensure!(self.fov.and(self.focal_length).is_none(), "give `fov` or `focal_length`, not both")
            .at("focal_length")?;
        let Lens { fov, near, far, ortho_half_height, .. } = self.over(own);
        for (key, size) in
            [("focal_length", self.focal_length), ("sensor_height", self.sensor_height), ("near", Some(near))]
        {
            size.map_or(Ok(()), |size| check_range(size, size > 0.0, "above 0")).at(key)?;
        }
        check_range(fov, 0.0 < fov && fov < 180.0, "above 0 and below 180").at("fov")?;
        check_range(ortho_half_height, ortho_half_height >= 0.0, "0 or more").at("ortho_half_height")?;
        ensure!(far > near, OutOfRange, "the far plane ({far}) must be beyond the near one ({near})")
    }
}
