//! The world's tugs, laid out as kits read them.

use super::index::{PartIndex, around};
use super::targets::Targets;
use crate::config::TugDef;
use camkit_api::abi::{self, Label, Span};
use camkit_api::{TargetRef, Tug};
use glam::DVec3;

#[derive(Default)]
pub struct Tugs {
    pub tugs: Vec<Tug>,
    pub tags: Vec<Label>,
    still: PartIndex,
    /// Those that a target carries, which may be anywhere.
    carried: Vec<usize>,
}

impl Tugs {
    pub fn new<'a>(defs: impl Iterator<Item = &'a TugDef>, targets: &mut Targets) -> Self {
        let mut tags = Vec::new();
        let tug = |def: &TugDef| {
            let first = tags.len() as u32;
            tags.extend(def.tags.iter().filter_map(|tag| Label::named(tag)));
            Tug {
                position: def.position.into(),
                inner_radius: def.inner_radius,
                radius: def.radius,
                strength: def.strength,
                tags: Span { first, count: tags.len() as u32 - first },
                target: def.target.as_ref().map_or(TargetRef(abi::NONE), |name| targets.refer(name)),
            }
        };
        let tugs: Vec<_> = defs.map(tug).collect();
        let (still, carried): (Vec<_>, _) =
            (0..tugs.len()).partition(|index| tugs[*index].target.0 == abi::NONE);
        let reach = |index: usize| around(tugs[index].position, DVec3::splat(tugs[index].radius));
        Self { still: PartIndex::new(still, reach), carried, tugs, tags }
    }

    /// Hands over each that may reach a point.
    pub fn visit_at(&self, point: DVec3, visit: &mut dyn FnMut(usize)) {
        self.still.visit([point; 2], &mut *visit);
        self.carried.iter().copied().for_each(visit);
    }
}
