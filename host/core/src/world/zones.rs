//! Volumes that influence a camera while a channel's target is in them.

use super::index::{PlaceIndex, around, bounds};
use super::targets::Targets;
use crate::config::{Volume, ZoneDef};
use camkit_api::{CameraRef, TargetRef};
use glam::DVec3;
use indexmap::{IndexMap, IndexSet};
use smallvec::SmallVec;

/// Metres. A target can go this far along each axis before the zones near it are looked up again.
const NEARBY: f64 = 4.0;

/// An amount that is added to the priority of the cameras of one name.
pub struct Influence {
    pub source: String,
    pub camera: CameraRef,
    pub amount: i32,
}

#[derive(Default)]
pub struct Zones {
    zones: Vec<Zone>,
    index: PlaceIndex,
    /// Counts the configs that there have been.
    revision: u32,
}

struct Zone {
    volume: Volume,
    /// The targets that it answers to, or all.
    targets: Option<Vec<TargetRef>>,
    influence: Influence,
}

impl Zone {
    fn holds(&self, id: TargetRef, position: DVec3) -> bool {
        self.volume.contains(position) && self.targets.as_ref().is_none_or(|targets| targets.contains(&id))
    }
}

/// The zones about one channel's target, as they were when it last looked.
#[derive(Default)]
pub struct ZoneWatch {
    center: DVec3,
    revision: u32,
    /// Each that is nearby, and whether the target was in it.
    near: SmallVec<[(u32, bool); 2]>,
}

impl Zones {
    pub(super) fn new(
        defs: &IndexMap<String, ZoneDef>,
        targets: &mut Targets,
        cameras: &mut IndexSet<String>,
        last: &Self,
    ) -> Self {
        let zone = |(name, def): (&String, &ZoneDef)| {
            let camera = CameraRef(cameras.insert_full(def.camera.clone()).0 as u32);
            Some(Zone {
                volume: def.volume().ok()?,
                targets: def
                    .targets
                    .as_ref()
                    .map(|names| names.iter().map(|name| targets.refer(name)).collect()),
                influence: Influence { source: format!("world/{name}"), camera, amount: def.amount },
            })
        };
        let zones: Vec<_> = defs.iter().filter_map(zone).collect();
        let index = PlaceIndex::new(zones.iter().map(|zone| bounds(zone.volume)));
        Self { zones, index, revision: last.revision.wrapping_add(1) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.zones.is_empty()
    }

    /// The influence of each zone that a target is in, in the config's order.
    pub fn influences_on(
        &self,
        target: Option<TargetRef>,
        targets: &Targets,
    ) -> impl Iterator<Item = &Influence> {
        let mut found = SmallVec::<[usize; 8]>::new();
        if let Some((id, position)) = locate(target, targets) {
            self.index.visit([position; 2], |index| {
                found.extend(self.zones[index].holds(id, position).then_some(index))
            });
        }
        found.sort_unstable();
        found.into_iter().map(|index| &self.zones[index].influence)
    }

    /// Looks again, and says whether the target has gone into or out of a zone.
    #[inline]
    pub fn has_crossed(&self, watch: &mut ZoneWatch, target: Option<TargetRef>, targets: &Targets) -> bool {
        let found = locate(target, targets);
        if let Some((_, position)) = found
            && (watch.revision != self.revision || (position - watch.center).abs().max_element() > NEARBY)
        {
            self.look_around(watch, position);
        }
        let mut crossed = false;
        for (index, was_inside) in &mut watch.near {
            let zone = self.zones.get(*index as usize).zip(found);
            let is_inside = zone.is_some_and(|(zone, (id, position))| zone.holds(id, position));
            crossed |= std::mem::replace(was_inside, is_inside) != is_inside;
        }
        crossed
    }

    /// Lists the zones near a point. Any that held the target stay listed, so that it is seen to leave them.
    fn look_around(&self, watch: &mut ZoneWatch, center: DVec3) {
        (watch.center, watch.revision) = (center, self.revision);
        watch.near.retain(|(_, was_inside)| *was_inside);
        self.index
            .visit(around(center, DVec3::splat(NEARBY)), |index| watch.near.push((index as u32, false)));
        watch.near.sort_unstable_by_key(|&(index, was_inside)| (index, !was_inside));
        watch.near.dedup_by_key(|(index, _)| *index);
    }
}

#[inline]
fn locate(target: Option<TargetRef>, targets: &Targets) -> Option<(TargetRef, DVec3)> {
    target.and_then(|id| Some((id, targets.get(id)?.position)))
}
