//! Boxes in track coordinates. A rider is swept through them, so no speed can skip one.

use super::index::PartIndex;
use super::targets::{Rider, Targets};
use super::tracks::Tracks;
use crate::base::{Event, Events, MAX_EVENTS, Name};
use crate::config::TriggerDef;
use camkit_api::{Track, TrackPosition, TrackRef};
use glam::DVec3;
use indexmap::{IndexMap, IndexSet};

/// A step that covers more laps than this reports only the last ones.
const MAX_LAPS: usize = 1000;
/// In the index, it stands for a side that has no bound.
const FAR: DVec3 = DVec3::splat(1e13);

#[derive(Default)]
pub struct Triggers {
    /// In the config's order.
    triggers: Vec<Trigger>,
    /// A name keeps its index for good, so riders stay in a trigger through an edit.
    names: IndexSet<Name>,
    /// By name: the trigger that bears it now.
    bearers: Vec<Option<usize>>,
    by_track: Vec<PartIndex>,
    /// Counts the configs that there have been.
    revision: u32,
    /// The triggers that one rider may meet, and whether it is outside each.
    near: Vec<(usize, bool)>,
    /// Its crossings: how far through the step, whether inward, and the trigger's name.
    crossings: Vec<(f64, bool, u32)>,
    /// By name: the place of the last of those crossings.
    last_crossings: Vec<Option<usize>>,
}

struct Trigger {
    name: u32,
    track: TrackRef,
    /// Along, across and above.
    low: DVec3,
    high: DVec3,
}

impl Triggers {
    pub fn replace(&mut self, defs: &IndexMap<String, TriggerDef>, tracks: &mut Tracks) {
        let trigger = |(name, def): (&String, &TriggerDef)| {
            let ranges = [def.along, def.across, def.above]
                .map(|range| range.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]));
            let [low, high] = [0, 1].map(|end| ranges.map(|range| range[end]).into());
            let name = self.names.insert_full(name.as_str().into()).0 as u32;
            Trigger { name, track: tracks.refer(&def.track), low, high }
        };
        self.triggers = defs.iter().map(trigger).collect();
        self.bearers = self.names.iter().map(|name| defs.get_index_of(&**name)).collect();
        self.last_crossings = vec![None; self.names.len()];
        self.revision = self.revision.wrapping_add(1);

        let mut places = vec![Vec::new(); tracks.spans().len()];
        (0..).zip(&self.triggers).for_each(|(place, trigger)| places[trigger.track.0 as usize].push(place));
        let bounds = |place: usize| {
            let Trigger { track, low, high, .. } = self.triggers[place];
            in_first_laps(tracks.get(track).as_ref(), low, high)
        };
        self.by_track = places.into_iter().map(|places| PartIndex::new(places, bounds)).collect();
    }

    /// The index of a name, whether or not a trigger bears it.
    pub(super) fn refer(&mut self, name: &Name) -> u32 {
        let index = self.names.insert_full(name.clone()).0;
        self.bearers.resize(self.names.len(), None);
        self.last_crossings.resize(self.names.len(), None);
        index as u32
    }

    /// The triggers that a target is in.
    pub(super) fn names_of(&self, rider: &Rider) -> impl Iterator<Item = &Name> {
        rider.inside.iter().map(|name| &self.names[*name as usize])
    }

    pub fn sweep(&mut self, targets: &mut Targets, tracks: &Tracks, events: &mut Events) {
        for (target, slot) in targets.data.iter().zip(&mut targets.slots) {
            let (to, track, rider) = (target.track, tracks.get(target.track.track), &mut slot.rider);
            if track.is_none() && rider.inside.is_empty() {
                (rider.swept_from, rider.rests_in) = (None, None);
                continue;
            }
            let from = rider.swept_from.replace(to);
            let rests_in = (from == Some(to)).then_some(self.revision);
            let has_rested = std::mem::replace(&mut rider.rests_in, rests_in) == Some(self.revision);
            if !(has_rested && rests_in.is_some()) {
                self.cross(rider, track, [from.filter(|from| from.track == to.track).unwrap_or(to), to]);
                self.report(rider, &slot.name, events);
            }
        }
    }

    /// Lists a rider's crossings on a straight path, in order.
    fn cross(&mut self, rider: &Rider, track: Option<Track>, path @ [_, to]: [TrackPosition; 2]) {
        self.near.clear();
        for &name in &rider.inside {
            match self.bearers[name as usize].filter(|place| self.triggers[*place].track == to.track) {
                Some(place) => self.near.push((place, false)),
                None => self.crossings.push((0.0, false, name)),
            }
        }
        let Some(track) = track else { return };
        let [from, end] = path.map(|place| DVec3::new(track.distance(&place), place.across, place.above));
        let [low, high] = in_first_laps(Some(&track), from.min(end), from.max(end));
        for laps in if track.is_closed() { &[-1.0, 0.0, 1.0][..] } else { &[0.0] } {
            let shift = DVec3::X * track.length() * *laps;
            self.by_track[to.track.0 as usize]
                .visit([low + shift, high + shift], |place| self.near.push((place, true)));
        }
        self.near.sort_unstable();
        self.near.dedup_by_key(|(place, _)| *place);

        // More crossings than a frame can report would only take memory.
        let max_laps = (MAX_EVENTS / self.near.len().max(1)).min(MAX_LAPS);
        for &(place, is_outside) in &self.near {
            let trigger = &self.triggers[place];
            let record = |at, inward| self.crossings.push((at, inward, trigger.name));
            trigger.cross(&track, [from, end], max_laps, !is_outside, record);
        }
        self.crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// Turns the crossings into events, and leaves the rider in the triggers that it last went into.
    fn report(&mut self, rider: &mut Rider, target: &Name, events: &mut Events) {
        if self.crossings.is_empty() {
            return;
        }
        for (place, &(_, _, name)) in self.crossings.iter().enumerate() {
            self.last_crossings[name as usize] = Some(place);
        }
        rider.inside.retain(|name| self.last_crossings[*name as usize].is_none());
        for (place, (_, inward, name)) in self.crossings.drain(..).enumerate() {
            let is_last = self.last_crossings[name as usize].take_if(|last| *last == place).is_some();
            rider.inside.extend((is_last && inward).then_some(name));
            let (target, trigger) = (target.clone(), self.names[name as usize].clone());
            events.push(match inward {
                true => Event::TriggerEntered { target, trigger },
                false => Event::TriggerExited { target, trigger },
            });
        }
    }
}

/// A box as the index has it. On a closed track it starts in the first lap, and is a hair longer for the rounding.
fn in_first_laps(track: Option<&Track>, mut low: DVec3, mut high: DVec3) -> [DVec3; 2] {
    if let Some(lap) = track.filter(|track| track.is_closed()).map(Track::length) {
        let hair = (low.x.abs() + high.x.abs() + lap) * 1e-12;
        let (start, length) = (low.x.rem_euclid(lap), high.x - low.x);
        (low.x, high.x) = if length < lap { (start - hair, start + length + hair) } else { (0.0, lap) };
    }
    [low, high].map(|corner| corner.clamp(-FAR, FAR))
}

impl Trigger {
    /// Reports each time that a straight path between two track positions goes in or out.
    fn cross(
        &self,
        track: &Track,
        [from, to]: [DVec3; 2],
        max_laps: usize,
        mut inside: bool,
        mut record: impl FnMut(f64, bool),
    ) {
        let (mut low, mut high, length) = (self.low, self.high, track.length());

        // On a closed track the box repeats every lap, unless it goes all the way round.
        let (mut first, mut last) = (0.0, 0.0);
        if track.is_closed() && high.x - low.x < length {
            first = ((from.x.min(to.x) - high.x) / length).floor();
            last = ((from.x.max(to.x) - low.x) / length).ceil();
        } else if track.is_closed() {
            (low.x, high.x) = (f64::NEG_INFINITY, f64::INFINITY);
        }
        let laps = (0..=(last - first).min(max_laps as f64) as u32).rev().map(f64::from);
        let shifts =
            laps.map(|back| DVec3::X * length * if to.x >= from.x { last - back } else { first + back });
        let mut passes = shifts.filter_map(|shift| overlap(from, to, low + shift, high + shift)).peekable();

        // A warp or an edit can leave a rider outside without their having crossed anything.
        if inside && passes.peek().is_none_or(|(enter, _)| *enter > 0.0) {
            record(0.0, false);
            inside = false;
        }
        for (enter, leave) in passes {
            if !inside {
                record(enter, true);
            }
            inside = leave >= 1.0;
            if !inside {
                record(leave, false);
            }
        }
    }
}

/// The stretch of a path that lies in a box, as shares of the way.
fn overlap(from: DVec3, to: DVec3, low: DVec3, high: DVec3) -> Option<(f64, f64)> {
    if from.max(to).cmplt(low).any() || from.min(to).cmpgt(high).any() {
        return None;
    }
    let (enter, leave) =
        (0..3).filter(|&axis| from[axis] != to[axis]).fold((0.0f64, 1.0f64), |(enter, leave), axis| {
            let [a, b] = [low, high].map(|face| (face[axis] - from[axis]) / (to[axis] - from[axis]));
            (enter.max(a.min(b)), leave.min(a.max(b)))
        });
    (enter <= leave).then_some((enter, leave))
}
