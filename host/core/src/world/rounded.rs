//! Rays against a line that has a thickness. That is a sphere's sweep against a capsule, or against a triangle's edge.
//!
//! parry finds both by iteration, to within half a millimetre. A walker keeps only one from a wall, so these are exact.

use camkit_api::Hit;
use glam::DVec3;

/// All that is within `radius` of a line.
#[derive(Clone, Copy)]
pub struct Rod {
    pub ends: [DVec3; 2],
    pub radius: f64,
}

impl Rod {
    /// The way to a point from the nearest place on the line.
    pub fn offset_of(&self, point: DVec3) -> DVec3 {
        let (offset, axis) = (point - self.ends[0], self.ends[1] - self.ends[0]);
        offset - axis * (offset.dot(axis) / axis.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    pub fn cast(&self, from: DVec3, way: DVec3) -> Option<Hit> {
        let distance = match self.offset_of(from).length() < self.radius {
            true => 0.0,
            false => self.entry(from, way.try_normalize()?).filter(|distance| *distance <= way.length())?,
        };
        let normal = self.offset_of(from + way.normalize_or_zero() * distance).normalize_or(DVec3::X);
        Some(Hit { distance, normal: normal.into() })
    }

    /// How far a ray that starts outside it goes before it enters.
    pub fn entry(&self, from: DVec3, direction: DVec3) -> Option<f64> {
        let [start, end] = self.ends;
        let axis = (end - start).normalize_or_zero();
        let [offset, drift] = [from - start, direction].map(|vector| vector - axis * vector.dot(axis));
        // It meets the endless cylinder first, and then the round end that it is beyond, if any.
        let is_within = offset.length() < self.radius;
        let to_side = if is_within { 0.0 } else { entry_to_round(offset, drift, self.radius)? };
        let along = (from + direction * to_side - start).dot(axis);
        if !is_within && along > 0.0 && along < start.distance(end) {
            return Some(to_side);
        }
        let nearer_end = if along < start.distance(end) / 2.0 { start } else { end };
        entry_to_round(from - nearer_end, direction, self.radius)
    }
}

/// When a point that starts at `offset` and moves at `velocity` comes within `radius` of the origin.
fn entry_to_round(offset: DVec3, velocity: DVec3, radius: f64) -> Option<f64> {
    let (closing, excess) = (-offset.dot(velocity), offset.length_squared() - radius * radius);
    let discriminant = closing * closing - velocity.length_squared() * excess;
    (closing > 0.0 && discriminant > 0.0).then(|| (excess / (closing + discriminant.sqrt())).max(0.0))
}
