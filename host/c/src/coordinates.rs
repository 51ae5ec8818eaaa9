//! From a description, which is in the config's coordinates, to the game's space and origin.

use camkit::api::glam::{DMat3, DQuat, DVec3};
use camkit::{Axis, Host};

pub struct ToGame {
    /// The game's directions for the config's X, Y and Z.
    axes: DMat3,
    units_per_metre: f64,
    origin: DVec3,
}

impl ToGame {
    pub fn of(host: &Host) -> Self {
        let [right, up, forward] = host.space().axes().map(|axis| match axis {
            Axis::PlusX => DVec3::X,
            Axis::MinusX => DVec3::NEG_X,
            Axis::PlusY => DVec3::Y,
            Axis::MinusY => DVec3::NEG_Y,
            Axis::PlusZ => DVec3::Z,
            Axis::MinusZ => DVec3::NEG_Z,
        });
        let axes = DMat3::from_cols(right, up, -forward);
        Self { axes, units_per_metre: host.space().units_per_metre(), origin: host.origin().into() }
    }

    pub fn length(&self, metres: f64) -> f64 {
        metres * self.units_per_metre
    }

    pub fn offset(&self, offset: DVec3) -> [f64; 3] {
        (self.axes * offset * self.units_per_metre).into()
    }

    pub fn point(&self, point: DVec3) -> [f64; 3] {
        self.offset(point - self.origin)
    }

    /// In a mirrored space, the same turn goes the other way about its axis.
    pub fn rotation(&self, rotation: DQuat) -> [f64; 4] {
        (self.axes * rotation.xyz() * self.axes.determinant()).extend(rotation.w).into()
    }
}
