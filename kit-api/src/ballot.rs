//! One channel's choice, as an arbiter sees it.

use crate::abi::{self, Job};
use crate::driver::Scene;
use crate::step::Caller;
use crate::{CameraRef, Candidate, Step};

/// A channel's candidates, and the arbiter's choice among them. A candidate is known by its index here.
pub struct Ballot<'a> {
    scene: &'a Scene<'a>,
    job: &'a mut Job,
    caller: &'a Caller<'a>,
    has_standard: bool,
}

impl<'a> Ballot<'a> {
    pub(crate) fn new(scene: &'a Scene<'a>, job: &'a mut Job, caller: &'a Caller<'a>) -> Self {
        Self { has_standard: job.winner != abi::NONE, scene, job, caller }
    }

    /// The channel's id.
    pub fn channel(&self) -> u32 {
        self.job.channel
    }

    /// The time, and the channel's target and input.
    pub fn step(&self) -> Step<'_> {
        Step { scene: self.scene, job: self.job, caller: self.caller }
    }

    /// The channel's enabled cameras, best first: the [standard](Self::standard) choice, and then by the standard rules.
    pub fn candidates(&self) -> &[Candidate] {
        self.job.candidates.of(self.scene.candidates)
    }

    /// The choice of the arbiters after this one in its list, or else of the standard rules.
    pub fn standard(&self) -> Option<usize> {
        self.has_standard.then_some(0)
    }

    /// The candidate that has won until now.
    pub fn incumbent(&self) -> Option<usize> {
        (self.job.incumbent != abi::NONE).then_some(self.job.incumbent as usize)
    }

    /// The best candidate of that name.
    pub fn find(&self, name: CameraRef) -> Option<usize> {
        self.candidates().iter().position(|candidate| candidate.name == name)
    }

    /// Says that the choice fell due within this step, that many seconds before its end. If the winner changes, its blend
    /// and its camera start from then, so that a long step shows what many short ones would. A 1.0 host ignores it.
    pub fn backdate(&self, seconds: f64) {
        if seconds < self.scene.dt {
            self.step().set_column(abi::BACKDATE, seconds);
        }
    }

    /// Makes a candidate the winner, or with `None` leaves the view to hold.
    pub fn elect(&mut self, winner: Option<usize>) {
        self.job.winner = winner.map_or(abi::NONE, |index| index.min(abi::NONE as usize - 1) as u32);
    }
}
