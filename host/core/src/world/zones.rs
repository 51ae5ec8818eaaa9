//! Volumes that influence a camera while a channel's target is in them.

use super::World;
use crate::config::{Volume, ZoneDef};
use crate::influence::Influence;
use camkit_api::TargetRef;
use indexmap::IndexMap;

#[derive(Default)]
pub struct Zones(Vec<Zone>);

struct Zone {
    volume: Volume,
    /// The targets that it answers to, or all.
    targets: Option<Vec<TargetRef>>,
    influence: Influence,
}

impl Zones {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl World {
    pub(super) fn replace_zones(&mut self, defs: &IndexMap<String, ZoneDef>) {
        let zone = |(name, def): (&String, &ZoneDef)| {
            let camera = self.refer_to_camera(&def.camera);
            Some(Zone {
                volume: def.volume().ok()?,
                targets: def
                    .targets
                    .as_ref()
                    .map(|names| names.iter().map(|name| self.targets.refer(name)).collect()),
                influence: Influence { source: format!("world/{name}"), camera, amount: def.amount },
            })
        };
        self.zones = Zones(defs.iter().filter_map(zone).collect());
    }

    /// The index and influence of each zone that a target is in.
    pub fn zones_around(&self, target: Option<TargetRef>) -> impl Iterator<Item = (usize, &Influence)> {
        let found = target.and_then(|id| Some((id, self.targets.get(id)?.position)));
        let holds = move |zone: &Zone| {
            found.is_some_and(|(id, position)| {
                zone.volume.contains(position)
                    && zone.targets.as_ref().is_none_or(|targets| targets.contains(&id))
            })
        };
        self.zones
            .0
            .iter()
            .enumerate()
            .filter(move |(_, zone)| holds(zone))
            .map(|(index, zone)| (index, &zone.influence))
    }
}
