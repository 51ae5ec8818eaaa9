//! A camera's `lens`.

use super::camera::edit;
use crate::Result;
use crate::error::{At, ensure};
use camkit_api::Lens;
use serde::{Deserialize, Serialize};

/// Millimetres: a full-frame sensor.
const SENSOR_HEIGHT: f64 = 24.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LensDef {
    pub fov: Option<f64>,
    pub focal_length: Option<f64>,
    pub sensor_height: Option<f64>,
    pub ortho_half_height: Option<f64>,
    pub roll: Option<f64>,
    pub near: Option<f64>,
    pub far: Option<f64>,
}

impl LensDef {
    /// These settings laid over a type's own lens.
    pub fn over(&self, lens: Lens) -> Lens {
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
            sensor_height: self.sensor_height.or(other.sensor_height),
            ortho_half_height: self.ortho_half_height.or(other.ortho_half_height),
            roll: self.roll.or(other.roll),
            near: self.near.or(other.near),
            far: self.far.or(other.far),
            ..angle
        }
    }

    /// What a live lens becomes when its definition is edited.
    pub(super) fn edited(mut self, old: &Self, new: &Self) -> Self {
        if (old.fov, old.focal_length) != (new.fov, new.focal_length) {
            (self.fov, self.focal_length) = (new.fov, new.focal_length);
        }
        edit(&mut self.sensor_height, &old.sensor_height, &new.sensor_height);
        edit(&mut self.ortho_half_height, &old.ortho_half_height, &new.ortho_half_height);
        edit(&mut self.roll, &old.roll, &new.roll);
        edit(&mut self.near, &old.near, &new.near);
        edit(&mut self.far, &old.far, &new.far);
        self
    }

    pub(super) fn check(&self, own: Lens) -> Result<()> {
        ensure!(self.fov.and(self.focal_length).is_none(), "give `fov` or `focal_length`, not both")
            .at("focal_length")?;
        let Lens { fov, near, far, ortho_half_height, .. } = self.over(own);
        for (key, size) in
            [("focal_length", self.focal_length), ("sensor_height", self.sensor_height), ("near", Some(near))]
        {
            size.map_or(Ok(()), |size| ensure!(size > 0.0, "{size} is out of range: it must be above 0"))
                .at(key)?;
        }
        ensure!(0.0 < fov && fov < 180.0, "{fov} is out of range: it must be above 0 and below 180")
            .at("fov")?;
        ensure!(ortho_half_height >= 0.0, "{ortho_half_height} is out of range: it must be 0 or more")
            .at("ortho_half_height")?;
        ensure!(far > near, "the far plane ({far}) must be beyond the near one ({near})")
    }
}
