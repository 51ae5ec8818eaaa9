//! What a pose must stay within.

use crate::Pose;
use glam::{DVec2, DVec3};

/// A view that takes in a region's horizon counts as reaching this many times the eye's distance from the plane.
const HORIZON: f64 = 8.0;

/// A volume that holds the eye, or a flat region that holds the whole picture. Its sides lie along the world's axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// Its middle.
    pub center: DVec3,
    /// Its sides. Each of a sphere's is its diameter.
    pub size: DVec3,
    /// One of the three kinds.
    pub kind: u32,
}

impl Bounds {
    /// The picture stays in it, as seen along its thinnest side.
    pub const REGION: u32 = 0;
    /// The eye stays in it.
    pub const SPHERE: u32 = 1;
    /// The eye stays in it.
    pub const BOX: u32 = 2;

    /// The unit vector along its thinnest side. Of two as thin, depth comes before height.
    pub fn normal(&self) -> DVec3 {
        let axis = (0..3).rev().min_by(|a, b| self.size[*a].total_cmp(&self.size[*b]));
        DVec3::AXES[axis.unwrap_or(2)]
    }

    /// The rectangle round what a pose sees of a region's plane: its middle, and half its sides.
    pub fn picture(&self, pose: &Pose, aspect: f64) -> (DVec3, DVec3) {
        let (normal, eye, rolled) = (self.normal(), pose.position - self.center, pose.rolled());
        let reach = if pose.lens.is_orthographic() { pose.lens.far } else { HORIZON * eye.dot(normal).abs() };
        let half_sizes = [0.0, 1.0].map(|depth| (pose.lens.half_size(aspect, depth), depth));
        let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(DVec2::from) {
            let [start, next] = half_sizes.map(|(half, depth)| eye + rolled * (corner * half).extend(-depth));
            let depth = start.dot(normal) / (start - next).dot(normal);
            let seen = start + (next - start) * if depth >= 0.0 { depth.min(reach) } else { reach };
            (low, high) = (low.min(seen), high.max(seen));
        }
        let flat = |vector: DVec3| vector.reject_from_normalized(normal) / 2.0;
        (self.center + flat(low + high), flat(high - low))
    }

    /// The least move that brings a pose within it. A picture that is too big for a region is centred.
    pub fn shift_to_hold(&self, pose: &Pose, aspect: f64) -> DVec3 {
        let (middle, half) = match self.kind {
            Self::REGION => self.picture(pose, aspect),
            _ => (pose.position, DVec3::ZERO),
        };
        let (offset, room) = (middle - self.center, (self.size / 2.0 - half).max(DVec3::ZERO));
        match self.kind {
            Self::SPHERE => offset.clamp_length_max(room.x) - offset,
            _ => offset.clamp(-room, room) - offset,
        }
    }
}
