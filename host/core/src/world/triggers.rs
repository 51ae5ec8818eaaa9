//! Boxes in track coordinates. A rider is swept through them, so no speed can skip one.

use super::targets::Targets;
use super::tracks::Tracks;
use crate::base::{Event, Name};
use crate::config::TriggerDef;
use camkit_api::{Track, TrackPosition, TrackRef};
use glam::DVec3;
use indexmap::IndexMap;

/// A step that covers more laps than this reports only the last ones.
const MAX_LAPS: f64 = 1000.0;

#[derive(Default)]
pub struct Triggers {
    triggers: Vec<Trigger>,
    /// One rider's crossings: how far through the step, whether inward, and of which trigger.
    crossings: Vec<(f64, bool, Name)>,
}

struct Trigger {
    name: Name,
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
            Trigger { name: name.as_str().into(), track: tracks.refer(&def.track), low, high }
        };
        self.triggers = defs.iter().map(trigger).collect();
    }

    pub fn sweep(&mut self, targets: &mut Targets, tracks: &Tracks, events: &mut Vec<Event>) {
        if tracks.never_had_any() {
            return;
        }
        for (target, slot) in targets.data.iter().zip(&mut targets.slots) {
            let (to, track) = (target.track, tracks.get(target.track.track));
            if track.is_none() && slot.inside.is_empty() {
                slot.swept_from = None;
                continue;
            }
            let from = slot.swept_from.replace(to).filter(|from| from.track == to.track).unwrap_or(to);
            let on_its_track = || self.triggers.iter().filter(|trigger| trigger.track == to.track);

            let left_behind =
                slot.inside.iter().filter(|name| on_its_track().all(|trigger| trigger.name != **name));
            self.crossings.extend(left_behind.map(|name| (0.0, false, name.clone())));
            for (trigger, track) in on_its_track().zip(track.iter().cycle()) {
                let record = |at, inward| self.crossings.push((at, inward, trigger.name.clone()));
                trigger.cross(track, &from, &to, slot.inside.contains(&trigger.name), record);
            }

            self.crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, inward, trigger) in self.crossings.drain(..) {
                let target = slot.name.clone();
                if inward {
                    slot.inside.push(trigger.clone());
                    events.push(Event::TriggerEntered { target, trigger });
                } else {
                    slot.inside.retain(|name| *name != trigger);
                    events.push(Event::TriggerExited { target, trigger });
                }
            }
        }
    }
}

impl Trigger {
    /// Reports each time that a straight path between two track positions goes in or out.
    fn cross(
        &self,
        track: &Track,
        from: &TrackPosition,
        to: &TrackPosition,
        mut inside: bool,
        mut record: impl FnMut(f64, bool),
    ) {
        let [from, to] = [from, to].map(|place| DVec3::new(track.distance(place), place.across, place.above));
        let (mut low, mut high, length) = (self.low, self.high, track.length());

        // On a closed track the box repeats every lap, unless it goes all the way round.
        let (mut first, mut last) = (0.0, 0.0);
        if track.is_closed() && high.x - low.x < length {
            first = ((from.x.min(to.x) - high.x) / length).floor();
            last = ((from.x.max(to.x) - low.x) / length).ceil();
        } else if track.is_closed() {
            (low.x, high.x) = (f64::NEG_INFINITY, f64::INFINITY);
        }
        let laps = (0..=(last - first).min(MAX_LAPS) as u32).rev().map(f64::from);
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
