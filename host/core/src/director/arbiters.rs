//! Asks arbiters for their verdicts. Those in a list go from last to first, and each is shown the choice so far as the
//! standard one.

use super::influences::Ranking;
use super::shots::Shots;
use crate::rigs::{Binding, EntityId, Rank, Rigs};
use crate::types::{Batch, Registry, Surroundings};
use camkit_api::abi::{self, Job, Span};
use camkit_api::driver::Scene;
use camkit_api::{Candidate, Pose, TargetRef};
use std::cmp::Reverse;

/// The ballots that arbiters have yet to see. It keeps its memory from step to step.
#[derive(Default)]
pub struct Ballots {
    batch: Batch<usize>,
    ballots: Vec<Ballot>,
    candidates: Vec<Candidate>,
    /// The camera behind each candidate.
    entrants: Vec<(Rank, EntityId)>,
}

struct Ballot {
    span: Span,
    incumbent: Option<EntityId>,
    /// As of the last arbiter to have answered.
    verdict: Verdict,
    /// Whether the latest to be asked did.
    is_answered: bool,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub channel: u32,
    pub winner: Option<EntityId>,
    /// The seconds before the step's end at which it fell due, if that was within the step.
    pub backdate: Option<f64>,
}

impl Ballots {
    /// Draws up a channel's ballot, for the arbiters that serve it. Those that share arbiters must come side by side.
    pub fn add(
        &mut self,
        channel: u32,
        incumbent: Option<EntityId>,
        ranking: &Ranking,
        rigs: &Rigs,
        types: &Registry,
        shots: &dyn Shots,
    ) {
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
        let verdict = Verdict { channel, winner: ballot.first().map(|(_, id)| *id), backdate: None };
        self.ballots.push(Ballot { span, incumbent, verdict, is_answered: false });
    }

    /// Has the arbiters judge them.
    pub fn run(&mut self, rigs: &Rigs, types: &mut Registry, around: &Surroundings) {
        let lengths =
            self.ballots.iter().map(|ballot| rigs.arbiters_of(ballot.verdict.channel, types).count());
        for place in (0..lengths.max().unwrap_or(0)).rev() {
            self.add_jobs(place, rigs, types);
            self.take_answers(types, around);
        }
        self.candidates.clear();
        self.entrants.clear();
        self.ballots.retain(|ballot| ballot.is_answered);
        self.ballots.sort_unstable_by_key(|ballot| Reverse(ballot.verdict.channel));
    }

    /// Adds a job for the arbiter at that place in each ballot's list.
    fn add_jobs(&mut self, place: usize, rigs: &Rigs, types: &Registry) {
        // An arbiter that has started with no state is told so in each of its jobs.
        let mut fresh = None;
        for (index, ballot) in self.ballots.iter_mut().enumerate() {
            let Ballot { span, incumbent, verdict: Verdict { channel, winner, .. }, .. } = *ballot;
            ballot.is_answered = false;
            let Some(instance) = rigs.arbiters_of(channel, types).nth(place) else { continue };
            let Some(arbiter) = types.running(instance) else { continue };
            fresh = if types.take_fresh(instance) { Some(instance) } else { fresh };

            let place_of = |camera, entrants: &[_]| {
                span.of(entrants).iter().position(|(_, id): &(Rank, _)| Some(*id) == camera)
            };
            if let Some(chosen @ 1..) = place_of(winner, &self.entrants) {
                let first = span.first as usize;
                self.candidates[first + chosen].score = self.candidates[first].score + 1;
                self.candidates[first..=first + chosen].rotate_right(1);
                self.entrants[first..=first + chosen].rotate_right(1);
            }
            let job = Job {
                channel,
                target: rigs.channels()[channel].target.map_or(abi::NONE, |target| target.0),
                flags: if incumbent.is_none() || fresh == Some(instance) { abi::JOB_WAKING } else { 0 },
                candidates: span,
                incumbent: place_of(incumbent, &self.entrants).map_or(abi::NONE, |at| at as u32),
                winner: winner.map_or(abi::NONE, |_| 0),
                ..Job::BLANK
            };
            self.batch.add(arbiter, index, job, None);
        }
    }

    fn take_answers(&mut self, types: &mut Registry, around: &Surroundings) {
        let scene = Scene { candidates: &self.candidates, last_decay: Default::default(), ..around.scene };
        self.batch.run(
            types,
            &Surroundings { scene, ..*around },
            |_| None,
            |index, job, extras| {
                let Ballot { span, verdict, is_answered, .. } = &mut self.ballots[index];
                let winner = span.of(&self.entrants).get(job.winner as usize).map(|(_, camera)| *camera);
                if winner.is_none() && job.winner != abi::NONE {
                    return Err("it chose a candidate that is not on the ballot");
                }
                let own =
                    extras.columns.get(abi::BACKDATE).map(|seconds| seconds.clamp(0.0, around.scene.dt));
                let passed_on = verdict.backdate.filter(|_| winner == verdict.winner);
                (verdict.winner, verdict.backdate, *is_answered) =
                    (winner, own.into_iter().chain(passed_on).reduce(f64::min), true);
                Ok(())
            },
        );
    }

    /// The verdict of the lowest channel that has one.
    pub fn next_verdict(&mut self) -> Option<Verdict> {
        self.ballots.pop().map(|ballot| ballot.verdict)
    }
}
