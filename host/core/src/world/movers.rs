//! Asks movers where their targets go.

use super::basis::Basis;
use super::local::LocalScene;
use super::place::Place;
use super::targets::Targets;
use super::tracks::Tracks;
use crate::config::Up;
use crate::types::{Batch, InstanceId, Registry, Running, Surroundings};
use camkit_api::abi::{self, Job};
use camkit_api::{Pose, Target, TargetRef, TrackPosition};
use foldhash::HashMap;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// How far a mover may put its target. It is far beyond what a call may give, since a track swings wide of its points
/// and is longer than they are apart, and a target that starts at the limit can walk on.
const REACH: f64 = 1e20;

/// Whom a target's mover answers to.
#[derive(Default)]
pub struct Steering {
    pub channel: Option<u32>,
    /// The view through which that player looks.
    pub view: Option<Pose>,
    pub up: Option<Up>,
}

/// The axes that movers work in, and working memory for their jobs.
#[derive(Default)]
pub struct Movers {
    /// The targets that have yet to be moved in this step, with where each began it, and its mover.
    pub(super) due: Vec<(TargetRef, DVec3, InstanceId)>,
    batch: Batch<u32>,
    /// Where each of their targets began the step.
    starts: Vec<(TargetRef, DVec3)>,
    answers: Vec<(TargetRef, Place)>,
    /// The jobs of those that have another up. Each runs alone, in its target's basis.
    tilted: Vec<(Running, Job)>,
    bases: HashMap<TargetRef, Basis>,
    local: Option<Box<LocalScene>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedMovers {
    /// By slot, in order.
    bases: Vec<(u32, Basis)>,
    local: Option<Basis>,
}

impl Movers {
    pub(super) fn save(&self) -> SavedMovers {
        let mut bases = Vec::from_iter(self.bases.iter().map(|(id, basis)| (id.0, *basis)));
        bases.sort_unstable_by_key(|(id, _)| *id);
        SavedMovers { bases, local: self.local.as_ref().and_then(|local| local.save()) }
    }

    pub(super) fn restore(&mut self, saved: SavedMovers) {
        self.bases = saved.bases.into_iter().map(|(id, basis)| (TargetRef(id), basis)).collect();
        self.local.get_or_insert_with(|| LocalScene::for_movers().into()).restore(saved.local);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn add(
        &mut self,
        mover: Running,
        is_fresh: bool,
        id: TargetRef,
        start: DVec3,
        steering: Steering,
        target: &Target,
    ) {
        self.starts.push((id, start));
        let (flags, pose) = steering.view.map_or((0, Pose::ORIGIN), |view| (abi::JOB_HAS_VIEW, view));
        let flags = flags | if is_fresh { abi::JOB_WAKING } else { 0 };
        let job =
            Job { target: id.0, channel: steering.channel.unwrap_or(abi::NONE), flags, pose, ..Job::BLANK };
        // A rider's own up is the track's, in which no hill would slope.
        let Some(up) = steering.up.filter(|up| *up != Up::Target || target.track_position().is_none()) else {
            return self.batch.add(mover, id.0, job, None);
        };
        let basis = self.bases.entry(id).or_default();
        // On a planet, heights are counted from the centre.
        let origin = if let Up::AwayFrom(centre) = up { centre.into() } else { DVec3::ZERO };
        *basis = Basis::at(origin, basis.rotation).turned_to(up.way(Some(target)));
        self.tilted.push((mover, Job { pose: basis.take_in(pose), ..job }));
    }

    pub fn run(&mut self, types: &mut Registry, around: &Surroundings, targets: &Targets, tracks: &Tracks) {
        let mut take = |id: u32, job: &Job| {
            let place = read_answer(job, targets.data[id as usize].track, tracks)?;
            self.answers.extend(place.map(|place| (TargetRef(id), place)));
            Ok(())
        };
        self.batch.run(types, around, |_| None, |id, job, _| take(id, job));
        for (mover, job) in self.tilted.drain(..) {
            let (basis, local) = (
                self.bases[&TargetRef(job.target)],
                self.local.get_or_insert_with(|| LocalScene::for_movers().into()),
            );
            self.batch.add(mover, job.target, job, None);
            local.lend(
                around,
                basis,
                |target| basis.rotation.inverse() * target.velocity,
                |inside| {
                    self.batch.run(
                        types,
                        inside,
                        |_| None,
                        |id, job, _| {
                            job.pose = Pose::new(
                                basis.to_outer(job.pose.position),
                                basis.rotation * job.pose.rotation,
                            );
                            take(id, job)
                        },
                    )
                },
            );
        }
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
