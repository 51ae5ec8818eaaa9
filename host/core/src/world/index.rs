//! Finds the things that lie near a place, without looking at them all.

use crate::config::Volume;
use glam::{DMat3, DQuat, DVec3};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};

/// Things, by their place in a list and the box that bounds each. A box is its lowest corner and its highest.
#[derive(Default)]
pub struct PlaceIndex(Bvh);

impl PlaceIndex {
    pub fn new(boxes: impl Iterator<Item = [DVec3; 2]>) -> Self {
        Self(Bvh::from_iter(BvhBuildStrategy::Binned, boxes.map(aabb).enumerate()))
    }

    /// Hands over each whose box meets this one, in an order that depends on the boxes alone.
    pub fn visit(&self, corners: [DVec3; 2], mut visit: impl FnMut(usize)) {
        self.0.intersect_aabb(&aabb(corners)).for_each(|index| visit(index as usize));
    }
}

/// Like a [`PlaceIndex`], for some of a list.
#[derive(Default)]
pub struct PartIndex {
    places: Vec<usize>,
    index: PlaceIndex,
}

impl PartIndex {
    pub fn new(places: Vec<usize>, bounds: impl Fn(usize) -> [DVec3; 2]) -> Self {
        Self { index: PlaceIndex::new(places.iter().copied().map(bounds)), places }
    }

    pub fn visit(&self, corners: [DVec3; 2], mut visit: impl FnMut(usize)) {
        self.index.visit(corners, |index| visit(self.places[index]));
    }
}

/// The box that reaches that far from a point along each axis, and a hair further, so that rounding loses nothing.
pub fn around(center: DVec3, reach: DVec3) -> [DVec3; 2] {
    let reach = reach + (reach + center.abs()) * 1e-12;
    [center - reach, center + reach]
}

pub fn bounds(Volume { center, rotation, form }: Volume) -> [DVec3; 2] {
    around_turned(center, rotation, form.half_size())
}

/// Like [`around`], where the reach is along turned axes.
pub fn around_turned(center: DVec3, rotation: DQuat, reach: DVec3) -> [DVec3; 2] {
    around(center, DMat3::from_quat(rotation).abs() * reach)
}

fn aabb([low, high]: [DVec3; 2]) -> Aabb {
    Aabb::new(low.to_array().into(), high.to_array().into())
}
