//! Asks arbiters for their verdicts.

use super::influences::Ranking;
use super::shots::Shots;
use crate::rigs::{Binding, EntityId, Rank, Rigs};
use crate::types::{Batch, InstanceId, Registry, Surroundings};
use camkit_api::abi::{self, Job, Span};
use camkit_api::driver::Scene;
use camkit_api::{Candidate, Pose, TargetRef};
use std::cmp::Reverse;

/// The ballots that arbiters have yet to see. It keeps its memory from step to step.
#[derive(Default)]
pub struct Ballots {
    batch: Batch<(u32, Span)>,
    candidates: Vec<Candidate>,
    /// The camera behind each candidate.
    entrants: Vec<(Rank, EntityId)>,
    verdicts: Vec<Verdict>,
    /// The latest arbiter to have started with no state. Its ballots lie side by side, and each says so.
    fresh: Option<InstanceId>,
}

pub struct Verdict {
    pub channel: u32,
    pub winner: Option<EntityId>,
    /// The seconds before the step's end at which it fell due, if that was within the step.
    pub backdate: Option<f64>,
}

impl Ballots {
    /// Draws up a channel's ballot, for the arbiter that serves it.
    pub fn add(
        &mut self,
        channel: u32,
        incumbent: Option<EntityId>,
        ranking: &Ranking,
        rigs: &Rigs,
        types: &Registry,
        shots: &dyn Shots,
    ) {
        let Some(instance) = rigs.arbiter_of(channel, types) else { return };
        let Some(arbiter) = types.running(instance) else { return };
        self.fresh = if types.take_fresh(instance) { Some(instance) } else { self.fresh };
        let first = self.entrants.len();
        let eligible = rigs.table(channel).filter(|(_, camera)| camera.is_eligible(types));
        self.entrants.extend(eligible.map(|(id, camera)| (ranking.rank(camera), id)));
        let ballot = &mut self.entrants[first..];
        ballot.sort_unstable_by_key(|(rank, _)| Reverse(*rank));

        self.candidates.extend(ballot.iter().map(|&((score, _), id)| {
            let (camera, pose) = (&rigs[id], shots.pose(&rigs[id]));
            let shared = if camera.binding == Binding::Shared { abi::CANDIDATE_SHARED } else { 0 };
            Candidate {
                name: camera.name,
                target: rigs.target_of(camera).unwrap_or(TargetRef(abi::NONE)),
                score,
                pose: pose.unwrap_or(Pose::ORIGIN),
                aspect: shots.aspect(camera).unwrap_or(1.0),
                flags: shared | pose.map_or(0, |_| abi::CANDIDATE_POSED),
            }
        }));
        let span = Span { first: first as u32, count: ballot.len() as u32 };
        let job = Job {
            channel,
            target: rigs.channels()[channel].target.map_or(abi::NONE, |target| target.0),
            flags: if incumbent.is_none() || self.fresh == Some(instance) { abi::JOB_WAKING } else { 0 },
            candidates: span,
            incumbent: ballot
                .iter()
                .position(|(_, id)| Some(*id) == incumbent)
                .map_or(abi::NONE, |at| at as u32),
            winner: if ballot.is_empty() { abi::NONE } else { 0 },
            ..Job::BLANK
        };
        self.batch.add(arbiter, (channel, span), job, None);
    }

    /// Has the arbiters judge them.
    pub fn run(&mut self, types: &mut Registry, around: &Surroundings) {
        let around = Surroundings {
            scene: Scene { candidates: &self.candidates, last_decay: Default::default(), ..around.scene },
            ..*around
        };
        self.batch.run(types, &around, |(channel, span), job, extras| {
            let winner = span.of(&self.entrants).get(job.winner as usize).map(|(_, camera)| *camera);
            if winner.is_none() && job.winner != abi::NONE {
                return Err("it chose a candidate that is not on the ballot");
            }
            let backdate =
                extras.columns.get(abi::BACKDATE).map(|seconds| seconds.clamp(0.0, around.scene.dt));
            self.verdicts.push(Verdict { channel, winner, backdate });
            Ok(())
        });
        self.fresh = None;
        self.candidates.clear();
        self.entrants.clear();
        self.verdicts.sort_unstable_by_key(|verdict| Reverse(verdict.channel));
    }

    /// The verdict of the lowest channel that has one.
    pub fn next_verdict(&mut self) -> Option<Verdict> {
        self.verdicts.pop()
    }
}
