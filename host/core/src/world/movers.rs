//! Asks movers where their targets go.

use super::place::Place;
use super::targets::Targets;
use super::tracks::Tracks;
use crate::types::{Batch, Registry, Running, Surroundings};
use camkit_api::abi::{self, Job};
use camkit_api::{Pose, Target, TargetRef, TrackPosition};
use glam::DVec3;

/// How far a mover may put its target. It is far beyond what a call may give, since a track swings wide of its points
/// and is longer than they are apart, and a target that starts at the limit can walk on.
const REACH: f64 = 1e20;

/// Working memory for the movers' jobs.
#[derive(Default)]
pub struct Movers {
    batch: Batch<u32>,
    /// Where each of their targets began the step.
    starts: Vec<(TargetRef, DVec3)>,
    answers: Vec<(TargetRef, Place)>,
}

impl Movers {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// `steering` is the target's channel, and the view through which that player looks.
    pub fn add(
        &mut self,
        mover: Running,
        is_fresh: bool,
        id: TargetRef,
        start: DVec3,
        steering: Option<(u32, Option<Pose>)>,
    ) {
        self.starts.push((id, start));
        let (channel, view) = steering.unwrap_or((abi::NONE, None));
        let (flags, pose) = view.map_or((0, Pose::ORIGIN), |view| (abi::JOB_HAS_VIEW, view));
        let flags = flags | if is_fresh { abi::JOB_WAKING } else { 0 };
        self.batch.add(mover, id.0, Job { target: id.0, channel, flags, pose, ..Job::BLANK }, None);
    }

    pub fn run(&mut self, types: &mut Registry, around: &Surroundings, targets: &Targets, tracks: &Tracks) {
        self.batch.run(types, around, |id, job, _| {
            let (id, last) = (TargetRef(id), targets.data[id as usize].track);
            self.answers.extend(read_answer(job, last, tracks)?.map(|place| (id, place)));
            Ok(())
        });
    }

    /// Moves the targets, and hands each to `then` with the position at which it began the step.
    pub fn apply(&mut self, targets: &mut Targets, then: impl Fn(&mut Target, DVec3)) {
        self.answers
            .drain(..)
            .for_each(|(id, place)| targets.goals.put(id, place, &mut targets.data[id.0 as usize]));
        self.starts.drain(..).for_each(|(id, start)| then(&mut targets.data[id.0 as usize], start));
    }
}

fn read_answer(job: &Job, last: TrackPosition, tracks: &Tracks) -> Result<Option<Place>, &'static str> {
    let sane = |vector: DVec3| vector.abs().cmple(DVec3::splat(REACH)).all();
    let (Pose { position, rotation, .. }, TrackPosition { track, along, across, above, .. }) =
        (job.pose, job.track);
    match job.result {
        abi::RESULT_HOLD => Ok(None),
        abi::RESULT_POSE if sane(position) && rotation.length_recip().is_normal() => {
            Ok(Some(Place::projected(tracks, position, rotation.normalize(), last.track, last)))
        }
        abi::RESULT_TRACK if sane(DVec3::new(along, across, above)) => {
            Ok(Some(Place::on(&tracks.get(track).ok_or("it named a track that does not exist")?, job.track)))
        }
        _ => Err("it returned a place that is not finite"),
    }
}
