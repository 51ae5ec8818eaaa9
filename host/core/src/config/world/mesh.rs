//! A level's triangles.

use glam::DVec3;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use std::fmt;
use std::ops::Range;

/// The most triangles in a patch. Its index is then built within the processor's cache.
const PATCH_SIZE: usize = 8192;

/// Triangles that are indexed by place. It has two sides, and no inside. Two are equal if they came from the same bytes.
pub struct Mesh {
    /// The whole path of its file.
    pub file: String,
    /// Of the bytes that it was read from.
    pub hash: String,
    triangles: Vec<[DVec3; 3]>,
    patches: Vec<Patch>,
    /// Of the patches.
    pub(crate) index: Bvh,
}

/// A run of a mesh's triangles that lie together.
pub struct Patch {
    /// Their places in the mesh.
    pub triangles: Range<usize>,
    pub(crate) index: Bvh,
}

impl Mesh {
    /// The memory that one takes for each triangle, in bytes.
    pub const BYTES_PER_TRIANGLE: usize = 250;

    /// Each triangle's corners run anticlockwise from its front. Those with no area are dropped, and there is no mesh
    /// if that is all of them. `report` hears the share that has been done.
    pub fn new(
        file: String,
        hash: String,
        mut triangles: Vec<[DVec3; 3]>,
        report: &dyn Fn(f64),
    ) -> Option<Self> {
        triangles.retain(|[a, b, c]| (b - a).cross(c - a).try_normalize().is_some());
        let (count, mut patches) = (triangles.len(), Vec::new());
        let mut runs = Vec::from_iter((count > 0).then_some(0..count));
        while let Some(run) = runs.pop() {
            if run.len() > PATCH_SIZE {
                let middle = run.start + halve(&mut triangles[run.clone()]);
                runs.extend([middle..run.end, run.start..middle]);
            } else {
                report(run.start as f64 / count as f64);
                patches.push(Patch {
                    index: index_of(triangles[run.clone()].iter().map(box_of)),
                    triangles: run,
                });
            }
        }
        let index = index_of(patches.iter().map(|patch| patch.index.root_aabb()));
        (count > 0).then_some(Self { file, hash, triangles, patches, index })
    }

    /// The corners of each.
    pub fn triangles(&self) -> &[[DVec3; 3]] {
        &self.triangles
    }

    /// Each triangle is in one.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The lowest and highest corners of a box that holds it.
    pub fn bounds(&self) -> [DVec3; 2] {
        corners_of(&self.index)
    }
}

impl Patch {
    /// The lowest and highest corners of a box that holds it.
    pub fn bounds(&self) -> [DVec3; 2] {
        corners_of(&self.index)
    }
}

/// Orders triangles about their middle one, along the axis on which they spread most, and returns that one's place.
fn halve(triangles: &mut [[DVec3; 3]]) -> usize {
    let places = triangles.iter().map(|[a, b, c]| a + b + c);
    let (low, high) = places.fold((DVec3::MAX, DVec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let (axis, middle) = ((high - low).max_position(), triangles.len() / 2);
    let place = |[a, b, c]: &[DVec3; 3]| a[axis] + b[axis] + c[axis];
    triangles.select_nth_unstable_by(middle, |one, other| place(one).total_cmp(&place(other)));
    middle
}

fn box_of(&[a, b, c]: &[DVec3; 3]) -> Aabb {
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    // An index is built by volume, of which a flat floor would have none.
    let thickness = (high - low).max_element() / 1024.0;
    Aabb::new((low - thickness).to_array().into(), (high + thickness).to_array().into())
}

fn index_of(boxes: impl Iterator<Item = Aabb>) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate())
}

fn corners_of(index: &Bvh) -> [DVec3; 2] {
    let Aabb { mins, maxs } = index.root_aabb();
    [mins, maxs].map(|corner| corner.to_array().into())
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} triangles from {}", self.triangles.len(), self.file)
    }
}
