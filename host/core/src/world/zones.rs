//! Volumes that influence a camera while a channel's target is in them.

use super::index::{PartIndex, around, bounds};
use super::targets::Targets;
use crate::config::{Volume, ZoneDef};
use camkit_api::{CameraRef, TargetRef};
use foldhash::HashMap;
use glam::DVec3;
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Metres. A target can go this far along each axis before the zones near it are looked up again.
const NEARBY: f64 = 4.0;
/// Where more zones than this are near, the index is asked at every look.
const MAX_NEAR: usize = 64;

/// An amount that is added to the priority of the cameras of one name.
#[derive(Clone, Serialize, Deserialize)]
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
    hash: u64,
    influence: Influence,
}

/// The zones about one channel's target, as they were when it last looked.
#[derive(Default)]
pub struct ZoneWatch {
    target: Option<TargetRef>,
    center: DVec3,
    revision: u32,
    /// Those that are nearby, up to one more than [`MAX_NEAR`].
    near: SmallVec<[u32; 4]>,
    /// The sum of a hash of each that the target was in.
    inside: u64,
}

impl ZoneWatch {
    /// It stands for the zones that the target was in.
    pub fn save(&self) -> u64 {
        self.inside
    }

    pub fn restored(inside: u64) -> Self {
        Self { inside, ..Self::default() }
    }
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
            let Some(volume) = def.volume() else { continue };
            for_all.extend(def.targets.is_none().then_some(zones.len()));
            for target in def.targets.iter().flatten() {
                let listing = by_target.entry(targets.refer(target)).or_default();
                listing.extend((listing.last() != Some(&zones.len())).then_some(zones.len()));
            }
            let camera = CameraRef(cameras.insert_full(def.camera.clone()).0 as u32);
            let influence = Influence { source: format!("world/{name}"), camera, amount: def.amount };
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(name);
            zones.push(Zone { volume, hash, influence });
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
        let mut inside = 0u64;
        if let Some((id, position)) = target.and_then(|id| Some((id, targets.get(id)?.position))) {
            let has_strayed = (position - watch.center).abs().max_element() > NEARBY;
            if has_strayed || (watch.revision, watch.target) != (self.revision, target) {
                self.look_around(watch, id, position);
            }
            let mut look_at = |index: usize| {
                let Zone { volume, hash, .. } = &self.zones[index];
                inside = inside.wrapping_add(if volume.contains(position) { *hash } else { 0 });
            };
            if watch.near.len() <= MAX_NEAR {
                watch.near.iter().for_each(|index| look_at(*index as usize));
            } else {
                self.visit(id, [position; 2], look_at);
            }
        }
        std::mem::replace(&mut watch.inside, inside) != inside
    }

    fn look_around(&self, watch: &mut ZoneWatch, target: TargetRef, center: DVec3) {
        (watch.target, watch.center, watch.revision) = (Some(target), center, self.revision);
        watch.near.clear();
        self.visit(target, around(center, DVec3::splat(NEARBY)), |index| {
            if watch.near.len() <= MAX_NEAR {
                watch.near.push(index as u32);
            }
        });
    }

    /// Hands over each zone that answers to a target, and may meet a box.
    fn visit(&self, target: TargetRef, corners: [DVec3; 2], mut visit: impl FnMut(usize)) {
        for index in [&self.for_all].into_iter().chain(self.by_target.get(&target)) {
            index.visit(corners, &mut visit);
        }
    }
}
