//! The config's solid shapes, and casts against them.

use super::casts::nearer;
use super::index::{PlaceIndex, bounds};
use crate::config::{ColliderDef, Volume};
use crate::types::Sweep;
use camkit_api::Hit;
use glam::DVec3;
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::details::{cast_shapes_ball_ball, cast_shapes_support_map_support_map};
use parry3d_f64::query::{Ray, RayCast, ShapeCastOptions};
use parry3d_f64::shape::{Ball, Cuboid, SharedShape};

#[derive(Default)]
pub struct Colliders {
    solids: Vec<Solid>,
    index: PlaceIndex,
    /// Each plane's height, from the highest, which hides any others.
    grounds: Vec<(f64, InLayers)>,
}

struct Solid {
    center: DVec3,
    shape: SharedShape,
    layers: InLayers,
}

/// The layers that a collider is in.
struct InLayers(Box<[String]>);

impl InLayers {
    fn of(def: &ColliderDef) -> Self {
        Self(def.layers.as_slice().into())
    }

    fn stops(&self, sweep: &Sweep) -> bool {
        let wanted = sweep.caster.layers;
        wanted.is_empty() || wanted.iter().any(|layer| self.0.iter().any(|own| own == layer.as_str()))
    }
}

impl Colliders {
    pub fn new<'a>(defs: impl Iterator<Item = &'a ColliderDef> + Clone) -> Self {
        let mut grounds =
            Vec::from_iter(defs.clone().filter_map(|def| Some((def.plane_height()?, InLayers::of(def)))));
        grounds.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let solid = |def: &ColliderDef| {
            let (center, shape) = match def.volume()? {
                Volume::Box { center, size } => {
                    (center, SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0))
                }
                Volume::Sphere { center, radius } => (center, SharedShape::ball(radius)),
            };
            Some(Solid { center, shape, layers: InLayers::of(def) })
        };
        let index = PlaceIndex::new(defs.clone().filter_map(ColliderDef::volume).map(bounds));
        Self { index, grounds, solids: defs.filter_map(solid).collect() }
    }

    pub fn cast(&self, sweep @ &Sweep { from, to, radius, .. }: &Sweep) -> Option<Hit> {
        let ground = self.grounds.iter().find(|(_, layers)| layers.stops(sweep));
        let mut nearest = ground.and_then(|(height, _)| cast_down_to(height + radius, from, to));
        self.index.visit([from.min(to) - radius, from.max(to) + radius], |index| {
            let solid = &self.solids[index];
            if solid.layers.stops(sweep) {
                // Each cast is made about the solid's own centre, so it is as exact far from the origin as near it.
                let [from, way] = [from - solid.center, to - from].map(|vector| vector.to_array().into());
                nearest = nearer(nearest, solid.cast(from, way, radius), |hit| hit.distance);
            }
        });
        nearest
    }
}

/// Where a point that goes below a height passes it.
fn cast_down_to(height: f64, from: DVec3, to: DVec3) -> Option<Hit> {
    let share = if from.y < height { 0.0 } else { (from.y - height) / (from.y - to.y) };
    (from.y.min(to.y) < height).then(|| Hit { distance: share * from.distance(to), normal: DVec3::Y.into() })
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
        let ray = Ray::new(from, direction);
        if radius == 0.0 {
            let found = self.shape.cast_local_ray_and_get_normal(&ray, length, true)?;
            return (found.normal.dot(direction) < 0.0).then(|| hit(found.time_of_impact, found.normal));
        }
        let options =
            ShapeCastOptions { max_time_of_impact: length, stop_at_penetration: false, ..Default::default() };
        let (start, ball) = (Pose::from_translation(from), Ball::new(radius));
        let found = match self.shape.as_cuboid() {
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
            None => cast_shapes_ball_ball(&start, direction, self.shape.as_ball()?, &ball, options),
        };
        found.map(|found| hit(found.time_of_impact, found.normal1))
    }
}
