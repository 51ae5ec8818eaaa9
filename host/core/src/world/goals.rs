//! Where each target is going, in the next step in which time passes.

use super::place::Place;
use super::samples::Samples;
use super::tracks::Tracks;
use crate::base::Marks;
use crate::types::InstanceId;
use camkit_api::{Target, TargetRef, TrackPosition};
use glam::{DQuat, DVec3};

/// By slot.
#[derive(Default)]
pub struct Goals {
    goals: Vec<Goal>,
    extras: Vec<Extras>,
    /// Those that have been sent somewhere, or have a velocity or extras. Time passes for the rest at no cost.
    moving: Marks,
}

/// All that most targets need. Games move theirs in any order, so it fills just one line of the processor's cache.
#[derive(Default)]
#[repr(align(64))]
struct Goal {
    position: DVec3,
    rotation: DQuat,
    /// Tells a target from every other that has had its slot. It is 0 for a group, and while there is none.
    birth: u32,
    /// It has had a track, samples or a mover.
    has_extras: bool,
}

#[derive(Default)]
pub struct Extras {
    /// The goal's.
    track: Option<TrackPosition>,
    /// Whether the goal, and the place that it has reached, came from a track position.
    by_track: [bool; 2],
    pub samples: Option<Box<Samples>>,
    pub mover: Option<InstanceId>,
}

impl Goals {
    pub fn add_slot(&mut self) {
        self.goals.push(Goal::default());
        self.extras.push(Extras::default());
    }

    /// Starts a slot afresh, and returns any mover that it had.
    pub fn reset(&mut self, id: TargetRef, birth: u32) -> Option<InstanceId> {
        self.goals[id.0 as usize] = Goal { birth, ..Goal::default() };
        std::mem::take(&mut self.extras[id.0 as usize]).mover
    }

    #[inline]
    pub fn birth(&self, id: TargetRef) -> u32 {
        self.goals.get(id.0 as usize).map_or(0, |goal| goal.birth)
    }

    pub fn extras(&self, id: TargetRef) -> &Extras {
        &self.extras[id.0 as usize]
    }

    pub fn extras_mut(&mut self, id: TargetRef) -> &mut Extras {
        self.goals[id.0 as usize].has_extras = true;
        self.moving.mark(id.0);
        &mut self.extras[id.0 as usize]
    }

    /// Where a target was last sent, which it may not have reached yet.
    pub fn get(&self, id: TargetRef) -> Place {
        let (&Goal { position, rotation, .. }, extras) = (&self.goals[id.0 as usize], self.extras(id));
        Place {
            position,
            rotation,
            track: extras.track.unwrap_or(TrackPosition::OFF_TRACK),
            by_track: extras.by_track[0],
        }
    }

    pub fn reached(&self, id: TargetRef, &Target { position, rotation, track, .. }: &Target) -> Place {
        Place { position, rotation, track, by_track: self.extras(id).by_track[1] }
    }

    /// Changes where a target is going, and leaves any samples.
    pub fn set(&mut self, id: TargetRef, Place { position, rotation, track, by_track }: Place) {
        let (goal, extras) = (&mut self.goals[id.0 as usize], &mut self.extras[id.0 as usize]);
        (goal.position, goal.rotation) = (position, rotation);
        (extras.track, extras.by_track[0]) =
            (Some(track).filter(|track| *track != TrackPosition::OFF_TRACK), by_track);
        goal.has_extras |= extras.track.is_some();
    }

    pub fn send(&mut self, id: TargetRef, place: Place) {
        self.set(id, place);
        self.extras[id.0 as usize].samples = None;
        self.moving.mark(id.0);
    }

    /// Like [`send`](Self::send), to a place on no track. It does nothing for a target that has extras.
    #[inline(always)]
    pub fn send_plainly(&mut self, id: TargetRef, position: Option<DVec3>, rotation: Option<DQuat>) -> bool {
        let goal = &mut self.goals[id.0 as usize];
        if !goal.has_extras {
            position.into_iter().for_each(|position| goal.position = position);
            rotation.into_iter().for_each(|rotation| goal.rotation = rotation);
            self.moving.mark(id.0);
        }
        !goal.has_extras
    }

    /// Moves a target now, through any triggers on the way.
    pub fn put(&mut self, id: TargetRef, place: Place, target: &mut Target) {
        self.set(id, place);
        (target.position, target.rotation, target.track) = (place.position, place.rotation, place.track);
        self.extras[id.0 as usize].by_track[1] = place.by_track;
    }

    /// Has a slot go on from where a snapshot left it.
    pub fn resume(
        &mut self,
        id: TargetRef,
        [reached, goal]: [Place; 2],
        samples: Option<Samples>,
        mover: Option<InstanceId>,
    ) {
        self.send(id, goal);
        if samples.is_some() || mover.is_some() || reached.track != TrackPosition::OFF_TRACK {
            let extras = self.extras_mut(id);
            (extras.by_track[1], extras.samples, extras.mover) =
                (reached.by_track, samples.map(Box::new), mover);
        }
    }

    /// Puts each moving target at its goal, and hands it to `then` with the position that it had and its mover.
    pub fn reach(
        &mut self,
        targets: &mut [Target],
        sample_fraction: f64,
        tracks: &Tracks,
        mut then: impl FnMut(TargetRef, &mut Target, DVec3, Option<InstanceId>),
    ) {
        let mut moving = std::mem::take(&mut self.moving);
        moving.retain(|slot| {
            let (id, target, goal) =
                (TargetRef(slot), &mut targets[slot as usize], &self.goals[slot as usize]);
            let start = target.position;
            if goal.birth == 0 {
                return false;
            } else if !goal.has_extras {
                (target.position, target.rotation) = (goal.position, goal.rotation);
                then(id, target, start, None);
                return target.velocity != DVec3::ZERO;
            }
            let sampled = self.extras[slot as usize]
                .samples
                .as_mut()
                .map(|samples| samples.read(sample_fraction, tracks));
            self.put(id, sampled.unwrap_or(self.get(id)), target);
            then(id, target, start, self.extras(id).mover);
            target.velocity != DVec3::ZERO || sampled.is_some() || self.extras(id).mover.is_some()
        });
        self.moving = moving;
    }
}
