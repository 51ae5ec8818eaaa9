//! A cast against a mesh. Each triangle stops it from either side.

use super::rounded::Rod;
use crate::config::Mesh;
use camkit_api::Hit;
use glam::DVec3;
use parry3d_f64::partitioning::{BvhLeafCost, BvhNode};

/// A point this many metres from a triangle is on it. A file's numbers are too coarse to say on which side.
const ON_SURFACE: f64 = 1e-5;
/// A triangle reaches this share of its size past its edges, so that no ray slips between two.
const OVERLAP: f64 = 1e-9;

/// Where a sphere meets one triangle. For one that starts in it, `distance` is below 0 by its depth.
#[derive(Clone, Copy)]
struct Touch {
    distance: f64,
    normal: DVec3,
}

impl BvhLeafCost for Touch {
    fn cost(&self) -> f64 {
        self.distance
    }
}

/// The index is of the mesh as its file has it, so one serves for every scale.
pub fn cast(mesh: &Mesh, scale: DVec3, from: DVec3, way: DVec3, radius: f64) -> Option<Hit> {
    let direction = way.normalize_or_zero();
    let (start, margin) = (from / scale, radius / scale.abs());
    let per_unit = (direction / scale).map(|part| if part == 0.0 { 1e100 } else { part.recip() });
    let to_box = |node: &BvhNode, _| {
        let [mins, maxs] = [node.mins(), node.maxs()].map(|corner| DVec3::from(corner.to_array()) - start);
        let (low, high) = ((mins - margin) * per_unit, (maxs + margin) * per_unit);
        let (mut enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
        // A box that is grown by the radius has corners that the sphere never reaches. The box itself is no nearer than this.
        if radius > 0.0 && enters <= leaves {
            let at = direction * enters.max(0.0);
            let gap = at - at.clamp((mins * scale).min(maxs * scale), (mins * scale).max(maxs * scale));
            let (clearance, closing) = (gap.length() - radius, -gap.normalize_or_zero().dot(direction));
            if clearance > 0.0 {
                enters = if closing > 0.0 { enters.max(0.0) + clearance / closing } else { f64::INFINITY };
            }
        }
        match (enters, leaves) {
            (enters, leaves) if leaves < enters.max(0.0) => f64::MAX,
            // Any triangle here may be the one that it starts deepest in.
            (..=0.0, _) => f64::MIN,
            (enters, _) => enters,
        }
    };
    let is_mirrored = scale.element_product() < 0.0;
    let to_triangle = |index: usize, nearest| {
        let [a, b, c] = mesh.triangles()[index].map(|corner| corner * scale);
        Triangle::new(if is_mirrored { [a, c, b] } else { [a, b, c] })?
            .touch(from, direction, radius, nearest)
    };
    let to_patch = |index: u32, nearest| {
        let patch = &mesh.patches()[index as usize];
        let to_own = |index: u32, nearest| to_triangle(patch.triangles.start + index as usize, nearest);
        patch.index.find_best(nearest, to_box, to_own).map(|(_, touch)| touch)
    };
    let (_, touch) = mesh.index.find_best(way.length().next_up(), to_box, to_patch)?;
    Some(Hit { distance: touch.distance.max(0.0), normal: touch.normal.into() })
}

struct Triangle {
    corners: [DVec3; 3],
    front: DVec3,
    twice_area: f64,
}

impl Triangle {
    fn new(corners @ [a, b, c]: [DVec3; 3]) -> Option<Self> {
        let (front, twice_area) = (b - a).cross(c - a).normalize_and_length();
        (twice_area > 0.0).then_some(Self { corners, front, twice_area })
    }

    /// It may give none for one that is beyond `nearest`.
    fn touch(&self, from: DVec3, direction: DVec3, radius: f64, nearest: f64) -> Option<Touch> {
        let height = self.front.dot(from - self.corners[0]);
        let (normal, height) =
            if height < -ON_SURFACE { (-self.front, -height) } else { (self.front, height) };
        if height >= radius || radius == 0.0 {
            // It cannot touch any of the triangle before it touches its plane.
            let closing = -normal.dot(direction);
            let distance = (height - radius).max(0.0) / closing;
            if closing <= 0.0 || distance >= nearest {
                return None;
            } else if self.is_over(from + direction * distance) {
                return Some(Touch { distance, normal });
            }
        } else if self.is_over(from) {
            return Some(Touch { distance: height - radius, normal });
        }
        let edges = (0..3).filter(|_| radius > 0.0).filter_map(|side| {
            let edge = Rod { ends: [self.corners[side], self.corners[(side + 1) % 3]], radius };
            let depth = if height < radius { radius - edge.offset_of(from).length() } else { 0.0 };
            Some((if depth > 0.0 { -depth } else { edge.entry(from, direction)? }, edge))
        });
        let (distance, edge) = edges.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(at, _)| *at < nearest)?;
        let out = edge.offset_of(from + direction * distance.max(0.0));
        Some(Touch { distance, normal: if out.length() > ON_SURFACE { out.normalize() } else { normal } })
    }

    /// Whether a point is straight in front of it, or behind.
    fn is_over(&self, point: DVec3) -> bool {
        (0..3).all(|side| {
            let [from, to] = [self.corners[side], self.corners[(side + 1) % 3]];
            (to - from).cross(point - from).dot(self.front) >= -OVERLAP * self.twice_area
        })
    }
}
