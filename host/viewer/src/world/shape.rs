//! The shapes of colliders, zones and confiners.

use glam::{DAffine3, DQuat, DVec3};
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Box(Cuboid),
    #[serde(alias = "sphere")]
    Capsule(Capsule),
}

#[derive(Clone, Copy, Deserialize)]
pub struct Cuboid {
    #[serde(default)]
    pub center: DVec3,
    #[serde(default)]
    pub rotation: DQuat,
    pub size: DVec3,
}

/// With no height, it is a sphere.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Capsule {
    pub center: DVec3,
    pub rotation: DQuat,
    pub radius: f64,
    pub height: f64,
}

impl Capsule {
    /// The distance between the middles of its round ends.
    pub fn trunk(&self) -> f64 {
        (self.height - 2.0 * self.radius).max(0.0)
    }
}

impl Shape {
    pub fn sphere(center: DVec3, radius: f64) -> Self {
        Self::Capsule(Capsule { center, radius, ..Capsule::default() })
    }

    pub fn center(self) -> DVec3 {
        let (Self::Box(Cuboid { center, .. }) | Self::Capsule(Capsule { center, .. })) = self;
        center
    }

    /// Where it is when its carrier is there.
    pub fn carried(mut self, carrier: DAffine3) -> Self {
        let (Self::Box(Cuboid { center, rotation, .. }) | Self::Capsule(Capsule { center, rotation, .. })) =
            &mut self;
        (*center, *rotation) = (carrier.transform_point3(*center), DQuat::from_affine3(&carrier) * *rotation);
        self
    }
}

/// All eight corners of a box, from its lowest and highest.
pub fn corners_of(ends: [DVec3; 2]) -> [DVec3; 8] {
    std::array::from_fn(|bits| DVec3::new(ends[bits & 1].x, ends[bits >> 1 & 1].y, ends[bits >> 2].z))
}
