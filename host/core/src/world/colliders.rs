//! The config's solid shapes, and casts against them.

use super::casts::{Cast, Physics, nearer};
use super::index::{PlaceIndex, bounds};
use crate::config::Volume;
use camkit_api::Hit;
use glam::DVec3;
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::{self, Ray, ShapeCastOptions};
use parry3d_f64::shape::{Ball, SharedShape};

#[derive(Default)]
pub struct Colliders {
    solids: Vec<Solid>,
    index: PlaceIndex,
}

struct Solid {
    center: Vector,
    shape: SharedShape,
}

impl Colliders {
    pub fn new(volumes: impl Iterator<Item = Volume> + Clone) -> Self {
        let solid = |volume| match volume {
            Volume::Box { center, size } => Solid {
                center: center.to_array().into(),
                shape: SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
            },
            Volume::Sphere { center, radius } => {
                Solid { center: center.to_array().into(), shape: SharedShape::ball(radius) }
            }
        };
        let index = PlaceIndex::new(volumes.clone().map(bounds));
        Self { index, solids: volumes.map(solid).collect() }
    }
}

impl Physics for Colliders {
    fn cast(&self, &Cast { from, to, radius }: &Cast) -> Option<Hit> {
        let [start, end] = [from, to].map(DVec3::from);
        let (from, to, mut nearest) = (Vector::from(from), Vector::from(to), None);
        self.index.visit([start.min(end) - radius, start.max(end) + radius], |index| {
            // Each cast is made about the solid's own centre, so it is as exact far from the origin as near it.
            let solid = &self.solids[index];
            nearest = nearer(nearest, solid.cast(from - solid.center, to - from, radius));
        });
        nearest
    }
}

impl Solid {
    fn cast(&self, from: Vector, way: Vector, radius: f64) -> Option<Hit> {
        let hit = |distance, normal: Vector| Hit { distance, normal: normal.into() };
        let nearest = self.shape.project_local_point(from, false);
        let out = (from - nearest.point) * if nearest.is_inside { -1.0 } else { 1.0 };
        if out.length() < radius || (nearest.is_inside && out != Vector::ZERO) {
            // On the very surface, the way out is that of a point just under it.
            let under = from * (1.0 - 1e-6);
            let surface =
                || (self.shape.project_local_point(under, false).point - under).normalize_or(Vector::Y);
            return Some(hit(0.0, out.try_normalize().unwrap_or_else(surface)));
        }

        let (direction, length) = (way.try_normalize()?, way.length());
        if radius == 0.0 {
            let found = self.shape.cast_local_ray_and_get_normal(&Ray::new(from, direction), length, true)?;
            return (found.normal.dot(direction) < 0.0).then(|| hit(found.time_of_impact, found.normal));
        }
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(length)
        };
        let (start, ball) = (Pose::from_translation(from), Ball::new(radius));
        let found = query::cast_shapes(
            &Pose::IDENTITY,
            Vector::ZERO,
            &*self.shape,
            &start,
            direction,
            &ball,
            options,
        );
        found.ok()?.map(|found| hit(found.time_of_impact, found.normal1))
    }
}
