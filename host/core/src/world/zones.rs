//! Volumes that influence a camera while a channel's target is in them.

use super::index::{PartIndex, around, bounds};
use super::targets::Targets;
use crate::config::{Volume, ZoneDef};
use camkit_api::{CameraRef, TargetRef};
use foldhash::HashMap;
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
    /// Those that answer to every target, and those that list each.
    for_all: PartIndex,
    by_target: HashMap<TargetRef, PartIndex>,
    /// Counts the configs that there have been.
    revision: u32,
}

struct Zone {
    volume: Volume,
    influence: Influence,
}

/// The zones about one channel's target, as they were when it last looked.
#[derive(Default)]
pub struct ZoneWatch {
    target: Option<TargetRef>,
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
        let (mut zones, mut for_all, mut by_target) =
            (Vec::new(), Vec::new(), HashMap::<_, Vec<_>>::default());
        for (name, def) in defs {
            let Ok(volume) = def.volume() else { continue };
            for_all.extend(def.targets.is_none().then_some(zones.len()));
            for target in def.targets.iter().flatten() {
                let listing = by_target.entry(targets.refer(target)).or_default();
                listing.extend((listing.last() != Some(&zones.len())).then_some(zones.len()));
            }
            let camera = CameraRef(cameras.insert_full(def.camera.clone()).0 as u32);
            let influence = Influence { source: format!("world/{name}"), camera, amount: def.amount };
            zones.push(Zone { volume, influence });
        }
        let index = |places| PartIndex::new(places, |place| bounds(zones[place].volume));
        let by_target = by_target.into_iter().map(|(target, places)| (target, index(places))).collect();
        Self { for_all: index(for_all), by_target, zones, revision: last.revision.wrapping_add(1) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.zones.is_empty()
    }

    /// The influence of each zone that holds a target at a position, in the config's order.
    pub(super) fn influences_at(
        &self,
        place: Option<(TargetRef, DVec3)>,
    ) -> impl Iterator<Item = &Influence> {
        let mut found = SmallVec::<[usize; 8]>::new();
        if let Some((id, position)) = place {
            self.visit(id, [position; 2], |index| {
                found.extend(self.zones[index].volume.contains(position).then_some(index))
            });
        }
        found.sort_unstable();
        found.into_iter().map(|index| &self.zones[index].influence)
    }

    /// Looks again, and says whether the target has gone into or out of a zone.
    #[inline]
    pub fn has_crossed(&self, watch: &mut ZoneWatch, target: Option<TargetRef>, targets: &Targets) -> bool {
        let position = target.and_then(|id| targets.get(id)).map(|target| target.position);
        let mut crossed = false;
        if let Some((id, position)) = target.zip(position)
            && ((watch.revision, watch.target) != (self.revision, target)
                || (position - watch.center).abs().max_element() > NEARBY)
        {
            crossed = self.look_around(watch, id, position);
        }
        for (index, was_inside) in &mut watch.near {
            let zone = self.zones.get(*index as usize).zip(position);
            let is_inside = zone.is_some_and(|(zone, position)| zone.volume.contains(position));
            crossed |= std::mem::replace(was_inside, is_inside) != is_inside;
        }
        crossed
    }

    /// Lists the zones near a point, and says whether any that held the target is not among them.
    fn look_around(&self, watch: &mut ZoneWatch, target: TargetRef, center: DVec3) -> bool {
        (watch.target, watch.center, watch.revision) = (Some(target), center, self.revision);
        watch.near.retain(|(_, was_inside)| *was_inside);
        let (held, mut still_near) = (watch.near.len(), 0);
        self.visit(target, around(center, DVec3::splat(NEARBY)), |index| {
            let was_inside = watch.near[..held].binary_search(&(index as u32, true)).is_ok();
            still_near += usize::from(was_inside);
            watch.near.push((index as u32, was_inside));
        });
        watch.near.drain(..held);
        watch.near.sort_unstable();
        still_near < held
    }

    /// Hands over each zone that answers to a target, and may meet a box.
    fn visit(&self, target: TargetRef, corners: [DVec3; 2], mut visit: impl FnMut(usize)) {
        for index in [&self.for_all].into_iter().chain(self.by_target.get(&target)) {
            index.visit(corners, &mut visit);
        }
    }
}
