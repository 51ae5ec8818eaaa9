//! The table of targets, as a snapshot holds it. Kits keep slots in their state, so each name gets the slot that it had.

use super::place::Place;
use super::samples::Samples;
use super::state::World;
use super::targets::{ABSENT, Jump, Rider, Slot, Targets};
use crate::base::snapshot::{damaged, demand, demand_within};
use crate::base::{Name, Result, names};
use crate::types::{Registry, SavedInstance};
use camkit_api::abi::{Span, TARGET_PRESENT};
use camkit_api::{Target, TargetRef, TrackPosition};
use foldhash::HashSet;
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTargets {
    pub slots: Vec<SavedSlot>,
    free: Vec<u32>,
    jumped: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSlot {
    /// A free slot's is empty.
    name: Name,
    referred_to: bool,
    is_awaited: bool,
    is_displaced: bool,
    pub body: Option<Box<Body>>,
}

/// A target or a group that exists.
#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    pub is_group: bool,
    is_present: bool,
    /// Where it is, and where it has been sent.
    places: [Place; 2],
    velocity: DVec3,
    radius: f64,
    samples: Option<Samples>,
    mover: Option<SavedInstance>,
    is_new: bool,
    jump: Option<Jump>,
    swept_from: Option<TrackPosition>,
    triggers: Vec<Name>,
}

impl SavedTargets {
    pub fn check(&self, track_count: usize) -> Result<()> {
        let mut seen = HashSet::default();
        for SavedSlot { name, referred_to, body, .. } in &self.slots {
            if *referred_to || body.is_some() || !name.is_empty() {
                names::check(name).map_err(damaged)?;
                demand(seen.insert(name), "two targets have one name")?;
            }
            let Some(Body { places, samples, swept_from, .. }) = body.as_deref() else { continue };
            let places = places.iter().chain(samples.iter().flat_map(|samples| &samples.ends));
            let ridden = places
                .map(|place| place.track)
                .chain(*swept_from)
                .filter(|on| *on != TrackPosition::OFF_TRACK);
            demand_within(ridden.map(|on| on.track.0), track_count, "a track")?;
        }
        let mut free = self.free.clone();
        free.sort_unstable();
        let nameless = (0..).zip(&self.slots).filter(|(_, slot)| slot.name.is_empty()).map(|(id, _)| id);
        demand(nameless.eq(free), "its list of free slots is wrong")?;
        demand_within(self.jumped.iter().copied(), self.slots.len(), "a target")
    }

    /// Whether every slot that anything refers to now will keep its name.
    pub fn keeps_references(&self, live: &Targets) -> bool {
        let is_kept = |(id, slot): (usize, &Slot)| {
            !slot.referred_to
                || self.slots.get(id).is_some_and(|saved| saved.referred_to && saved.name == slot.name)
        };
        live.slots.iter().enumerate().all(is_kept)
    }
}

impl World {
    pub(super) fn save_targets(&self, types: &mut Registry) -> Result<SavedTargets> {
        let Targets { data, slots, goals, free, jumped, displaced, .. } = &self.targets;
        let mut body = |id: TargetRef, slot: &Slot| {
            let (target, extras) = (&data[id.0 as usize], goals.extras(id));
            Ok(Box::new(Body {
                is_group: goals.birth(id) == 0,
                is_present: target.is_present(),
                places: [self.targets.place(id), goals.get(id)],
                velocity: target.velocity,
                radius: target.radius,
                samples: extras.samples.as_deref().copied(),
                mover: extras.mover.map(|mover| types.save(mover)).transpose()?,
                is_new: slot.is_new,
                jump: slot.jump,
                swept_from: slot.rider.swept_from,
                triggers: self.triggers.names_of(&slot.rider).cloned().collect(),
            }))
        };
        let slots = (0..).map(TargetRef).zip(slots).map(|(id, slot)| {
            Ok(SavedSlot {
                name: slot.name.clone(),
                referred_to: slot.referred_to,
                is_awaited: self.targets.is_awaited(id),
                is_displaced: displaced.has(id.0),
                body: slot.exists.then(|| body(id, slot)).transpose()?,
            })
        });
        let [free, jumped] = [free, jumped].map(|ids| ids.iter().map(|id| id.0).collect());
        Ok(SavedTargets { slots: slots.collect::<Result<_>>()?, free, jumped })
    }

    /// Returns the state of each mover, which the caller must make or find. The table keeps those that it had for
    /// such targets, and frees the rest.
    pub(super) fn restore_targets(
        &mut self,
        saved: SavedTargets,
        types: &mut Registry,
    ) -> Vec<(TargetRef, SavedInstance)> {
        let mut old = std::mem::take(&mut self.targets);
        let (new, mut movers) = (&mut self.targets, Vec::new());
        (new.births, new.has_new_references) = (old.births, true);
        [new.free, new.jumped] =
            [saved.free, saved.jumped].map(|ids| ids.into_iter().map(TargetRef).collect());
        for (id, SavedSlot { name, referred_to, is_awaited, is_displaced, body }) in
            (0..).map(TargetRef).zip(saved.slots)
        {
            new.goals.add_slot();
            new.by_name.extend((!name.is_empty()).then(|| (name.as_ref().into(), id)));
            new.awaited.extend(is_awaited.then_some(id));
            new.displaced.extend(is_displaced.then_some(id.0));
            let (mut slot, mut target) = (Slot { name, referred_to, ..Slot::default() }, ABSENT);
            if let Some(body) = body {
                let Body {
                    is_group,
                    places: places @ [Place { position, rotation, track, .. }, _],
                    velocity,
                    radius,
                    ..
                } = *body;
                let (flags, members) = (if body.is_present { TARGET_PRESENT } else { 0 }, Span::default());
                target = Target { position, rotation, velocity, radius, track, members, flags };
                (slot.exists, slot.is_new, slot.jump) = (true, body.is_new, body.jump);
                let inside = body.triggers.iter().map(|name| self.triggers.refer(name)).collect();
                slot.rider = Rider { swept_from: body.swept_from, rests_in: None, inside };

                // It keeps its birth, so that its handles stay good.
                let was = old.single(&slot.name);
                let birth = was.map_or_else(|| new.next_birth(), |was| old.goals.birth(was));
                if was.is_some_and(|was| was != id) || old.moved.contains_key(&birth) {
                    new.moved.insert(birth, id);
                }
                let state = body.mover.filter(|_| !is_group);
                let mover = was.filter(|_| state.is_some()).and_then(|was| old.goals.reset(was, 0));
                new.goals.reset(id, if is_group { 0 } else { birth });
                new.goals.resume(id, places, body.samples, mover);
                movers.extend(state.map(|state| (id, state)));
                new.existing.mark(id.0);
                new.count += 1;
            }
            new.data.push(target);
            new.slots.push(slot);
        }
        old.ids().filter_map(|id| old.goals.extras(id).mover).for_each(|mover| types.remove(mover));
        movers
    }
}
