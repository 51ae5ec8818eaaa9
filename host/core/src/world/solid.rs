//! One collider's shape, and a cast against it.

use super::index::{around_turned, bounds};
use super::rounded::Rod;
use super::triangles;
use crate::config::{ColliderDef, Form, Mesh, Volume};
use camkit_api::Hit;
use glam::{DQuat, DVec3};
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::details::{cast_shapes_ball_ball, cast_shapes_support_map_support_map};
use parry3d_f64::query::{Ray, RayCast, ShapeCastOptions};
use parry3d_f64::shape::{Ball, Cuboid, SharedShape};
use std::sync::Arc;

pub struct Solid {
    center: DVec3,
    /// Most are not turned.
    rotation: Option<DQuat>,
    shape: Shape,
    pub bounds: [DVec3; 2],
}

enum Shape {
    /// A box or a sphere.
    Plain(SharedShape),
    Capsule(Rod),
    /// With its scale.
    Mesh(Arc<Mesh>, DVec3),
}

impl Solid {
    /// A plane has none, and nor has a mesh whose file has not been read.
    pub fn of(def: &ColliderDef) -> Option<Self> {
        let (center, rotation, shape, bounds) = if let Some(mesh) = &def.triangles {
            let ((scale, rotation, position), [low, high]) = (def.placing(), mesh.bounds());
            let middle = position + rotation * (low.midpoint(high) * scale);
            let bounds = around_turned(middle, rotation, (high - low) * scale.abs() / 2.0);
            (position, rotation, Shape::Mesh(mesh.clone(), scale), bounds)
        } else {
            let volume @ Volume { center, rotation, form } = def.volume()?;
            let shape = match form {
                Form::Box { size } => {
                    Shape::Plain(SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0))
                }
                Form::Sphere { radius } => Shape::Plain(SharedShape::ball(radius)),
                Form::Capsule { radius, reach } => {
                    Shape::Capsule(Rod { ends: [DVec3::NEG_Y * reach, DVec3::Y * reach], radius })
                }
            };
            (center, rotation, shape, bounds(volume))
        };
        Some(Self { center, rotation: Some(rotation).filter(|turn| *turn != DQuat::IDENTITY), shape, bounds })
    }

    /// It is made about the solid's own centre, so it is as exact far from the origin as near it.
    #[inline]
    pub fn cast(&self, from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
        let (from, way) = (from - self.center, to - from);
        let Some(turn) = self.rotation else { return self.shape.cast(from, way, radius) };
        let Hit { distance, normal } =
            self.shape.cast(turn.inverse() * from, turn.inverse() * way, radius)?;
        Some(Hit { distance, normal: (turn * DVec3::from(normal)).into() })
    }
}

impl Shape {
    fn cast(&self, from: DVec3, way: DVec3, radius: f64) -> Option<Hit> {
        match self {
            Self::Plain(shape) => cast_at_plain(shape, from.to_array().into(), way.to_array().into(), radius),
            Self::Capsule(rod) => Rod { radius: rod.radius + radius, ..*rod }.cast(from, way),
            Self::Mesh(mesh, scale) => triangles::cast(mesh, *scale, from, way, radius),
        }
    }
}

fn cast_at_plain(shape: &SharedShape, from: Vector, way: Vector, radius: f64) -> Option<Hit> {
    let hit = |distance, normal: Vector| Hit { distance, normal: normal.into() };
    let nearest = shape.project_local_point(from, false);
    let out = (from - nearest.point) * if nearest.is_inside { -1.0 } else { 1.0 };
    if out.length() < radius || (nearest.is_inside && out != Vector::ZERO) {
        // On the very surface, the way out is that of a point just under it.
        let under = from * (1.0 - 1e-6);
        let surface = || (shape.project_local_point(under, false).point - under).normalize_or(Vector::Y);
        return Some(hit(0.0, out.try_normalize().unwrap_or_else(surface)));
    }

    let (direction, length) = (way.try_normalize()?, way.length());
    let ray = Ray::new(from, direction);
    if radius == 0.0 {
        let found = shape.cast_local_ray_and_get_normal(&ray, length, true)?;
        return (found.normal.dot(direction) < 0.0).then(|| hit(found.time_of_impact, found.normal));
    }
    let options =
        ShapeCastOptions { max_time_of_impact: length, stop_at_penetration: false, ..Default::default() };
    let (start, ball) = (Pose::from_translation(from), Ball::new(radius));
    let found = match shape.as_cuboid() {
        Some(cuboid) => {
            // Over a face, the sphere stops where a ray meets a box that is larger by the radius.
            let larger = Cuboid::new(cuboid.half_extents + radius);
            let found = larger.cast_local_ray_and_get_normal(&ray, length, true)?;
            let beyond = ray.point_at(found.time_of_impact).abs().cmpgt(cuboid.half_extents);
            if found.time_of_impact > 0.0 && beyond.bitmask().count_ones() == 1 {
                return Some(hit(found.time_of_impact, found.normal));
            }
            cast_shapes_support_map_support_map(&start, direction, cuboid, &ball, options)
        }
        None => cast_shapes_ball_ball(&start, direction, shape.as_ball()?, &ball, options),
    };
    found.map(|found| hit(found.time_of_impact, found.normal1))
}
