//! The `clear_shot` arbiter.

use crate::channels::{PerChannel, has_reached};
use camkit_api::Candidate;
use camkit_api::abi::UNIT_LAYER;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct ClearShotProps {
    /// The cameras that it chooses among. Any other still wins by outranking them all. With none listed, it is every camera.
    cameras: Vec<CameraRef>,
    /// How far above a camera's target the point is that must be seen.
    #[prop(default = 1.0, unit = "m")]
    height: f64,
    /// Whatever is this near to that point does not hide it, such as the target's own body.
    #[prop(default = 0.5, min = 0.0, unit = "m")]
    margin: f64,
    /// How long a view must be blocked before it is given up, and clear before it is trusted again.
    #[prop(default = 0.3, min = 0.0, unit = "s")]
    patience: f64,
    /// The least time between two of its cuts.
    #[prop(default = 1.0, min = 0.0, unit = "s")]
    min_shot: f64,
    /// The only layers of colliders that block a view. With none listed, all do.
    #[prop(unit = UNIT_LAYER)]
    layers: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ClearShot {
    booths: PerChannel<Booth>,
    #[serde(skip)]
    roll: Roll,
}

/// One ballot's cameras, sorted by name so that each is quick to find. It keeps its memory from step to step.
#[derive(Default)]
struct Roll {
    /// Those that the props list.
    listed: Vec<u32>,
    /// The first candidate of each name.
    candidates: Vec<(u32, usize)>,
}

/// What it knows of one channel.
#[derive(Default, Serialize, Deserialize)]
struct Booth {
    /// By name.
    sights: Vec<Sight>,
    /// Seconds since its last cut, once it has seen a pose.
    held: Option<f64>,
}

/// What one camera has seen of its target.
#[derive(Serialize, Deserialize)]
struct Sight {
    camera: CameraRef,
    is_clear: bool,
    is_trusted: bool,
    /// The seconds in which the view has gone against `is_trusted`, less those in which it has borne that out.
    doubt: f64,
}

impl Arbiter for ClearShot {
    type Props = ClearShotProps;
    const NEEDS_POSES: bool = true;

    fn evaluate_channel(&mut self, props: &ClearShotProps, ballot: &Ballot) -> Option<usize> {
        self.roll.call(props, ballot);
        let (booth, roll, candidates) = (self.booths.of(ballot), &self.roll, ballot.candidates());
        booth.watch(props, roll, ballot);
        let standard = ballot.standard()?;
        if booth.sights.is_empty() || !roll.covers(&candidates[standard]) {
            booth.held = None;
            return Some(standard);
        }

        let sight = |index: usize| find(&booth.sights, candidates[index].name);
        let best = (0..candidates.len())
            .find(|index| sight(*index).is_some_and(|sight| sight.is_trusted && sight.is_clear));
        let held = booth.held.map(|held| held + ballot.step().dt());
        let sitting = ballot.incumbent().filter(|index| roll.covers(&candidates[*index])).zip(held);
        let Some((incumbent, held)) = sitting else {
            booth.held = Some(0.0);
            return best.or(Some(standard));
        };

        let is_lost = sight(incumbent).is_none_or(|sight| !sight.is_trusted);
        let is_better = |best: &usize| is_lost || candidates[*best].score > candidates[incumbent].score;
        let next = best.filter(|best| is_better(best) && has_reached(held, props.min_shot));
        booth.held = Some(if next.is_some() { 0.0 } else { held });
        next.or(Some(incumbent))
    }
}

impl Roll {
    fn call(&mut self, props: &ClearShotProps, ballot: &Ballot) {
        self.listed.clear();
        self.listed.extend(props.cameras.iter().map(|camera| camera.0));
        self.listed.sort_unstable();
        self.candidates.clear();
        self.candidates.extend(ballot.candidates().iter().map(|candidate| candidate.name.0).zip(0..));
        self.candidates.sort_unstable();
        self.candidates.dedup_by_key(|(name, _)| *name);
    }

    fn covers(&self, candidate: &Candidate) -> bool {
        self.listed.is_empty() || self.listed.binary_search(&candidate.name.0).is_ok()
    }
}

impl Booth {
    /// Brings `sights` up to date with the cameras that have a pose.
    fn watch(&mut self, props: &ClearShotProps, roll: &Roll, ballot: &Ballot) {
        let step = ballot.step();
        step.set_layers(&props.layers);
        let entrant = |&(_, index): &(u32, usize)| {
            let candidate = &ballot.candidates()[index];
            Some((candidate, candidate.latest_pose().filter(|_| roll.covers(candidate))?))
        };
        self.sights.retain_mut(|sight| {
            let place = roll.candidates.binary_search_by_key(&sight.camera.0, |(name, _)| *name).ok();
            let Some((candidate, pose)) = place.and_then(|place| entrant(&roll.candidates[place])) else {
                return false;
            };
            if step.dt() > 0.0 {
                sight.weigh(props.sees(candidate, pose, &step), props.patience, step.dt());
            }
            true
        });
        let known = self.sights.len();
        for (candidate, pose) in roll.candidates.iter().filter_map(entrant) {
            if find(&self.sights[..known], candidate.name).is_none() {
                let is_clear = props.sees(candidate, pose, &step);
                self.sights.push(Sight {
                    camera: candidate.name,
                    is_clear,
                    is_trusted: is_clear,
                    doubt: 0.0,
                });
            }
        }
        self.sights.sort_unstable_by_key(|sight| sight.camera.0);
        // A state from an earlier build may not have been in order.
        self.sights.dedup_by_key(|sight| sight.camera);
    }
}

fn find(sights: &[Sight], camera: CameraRef) -> Option<&Sight> {
    sights.binary_search_by_key(&camera.0, |sight| sight.camera.0).ok().map(|place| &sights[place])
}

impl Sight {
    /// Doubt drains and is not reset, so a view through a fence is judged by how much of the time it is clear.
    fn weigh(&mut self, is_clear: bool, patience: f64, dt: f64) {
        self.is_clear = is_clear;
        self.doubt = (self.doubt + if is_clear == self.is_trusted { -dt } else { dt }).max(0.0);
        if has_reached(self.doubt, patience) {
            (self.is_trusted, self.doubt) = (is_clear, 0.0);
        }
    }
}

impl ClearShotProps {
    /// Whether a camera has its target on the screen, with nothing in between. With no target, nothing is hidden.
    fn sees(&self, candidate: &Candidate, pose: &Pose, step: &Step) -> bool {
        let Some(target) = step.find(candidate.target) else { return true };
        let point = target.position + DVec3::Y * self.height;
        pose.on_screen(point, candidate.aspect).is_some_and(|place| place.abs().max_element() <= 1.0)
            && step.cast(pose.position, point.move_towards(pose.position, self.margin), 0.0).is_none()
    }
}
