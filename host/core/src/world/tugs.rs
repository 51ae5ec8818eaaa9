//! The world's tugs, laid out as kits read them.

use super::Targets;
use crate::config::TugDef;
use camkit_api::abi::{self, Label, Span};
use camkit_api::{TargetRef, Tug};

#[derive(Default)]
pub struct Tugs {
    pub tugs: Vec<Tug>,
    pub tags: Vec<Label>,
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
        Self { tugs: defs.map(tug).collect(), tags }
    }
}
