//! The `sequence` arbiter.

use crate::channels::{PerChannel, ROUNDING};
use camkit_api::prelude::*;

#[derive(Props)]
pub struct SequenceProps {
    /// The shots, in order.
    shots: Vec<Shot>,
    /// It plays from the top whenever the game changes to this state, and stops at any other. Without this it plays at once.
    state: Option<String>,
    /// What follows the last shot: priorities choose again, that shot stays, or the list starts over.
    #[prop(default = Then::Release)]
    then: Then,
    /// A value that is its clock, in seconds, so that the game can pause, reverse and seek. Below 0, priorities choose.
    #[prop(unit = camkit_api::abi::UNIT_VALUE)]
    by: Option<String>,
}

#[derive(Props)]
struct Shot {
    /// The camera. While it is missing or disabled, priorities choose.
    camera: CameraRef,
    /// How long it lasts, with the blend into it.
    #[prop(default = 3.0, min = 0.0, unit = "s")]
    seconds: f64,
}

#[derive(Props, PartialEq)]
enum Then {
    Release,
    Hold,
    Repeat,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Sequence {
    /// The seconds that it has played for.
    elapsed: PerChannel<f64>,
}

impl Arbiter for Sequence {
    type Props = SequenceProps;
    const EVERY_STEP: bool = true;

    fn evaluate_channel(&mut self, props: &SequenceProps, ballot: &Ballot) -> Option<usize> {
        let (step, elapsed) = (ballot.step(), self.elapsed.of(ballot));
        if props.state.as_ref().is_some_and(|state| state != step.state()) {
            *elapsed = 0.0;
            return ballot.standard();
        }
        if let Some(clock) = &props.by {
            let shot = step.value(clock).filter(|time| *time >= 0.0).and_then(|time| props.shot_at(time).0);
            return shot.and_then(|shot| ballot.find(shot.camera)).or(ballot.standard());
        }
        *elapsed += step.dt();
        let (shot, age) = props.shot_at(*elapsed);
        ballot.backdate(age);
        shot.and_then(|shot| ballot.find(shot.camera)).or(ballot.standard())
    }
}

impl SequenceProps {
    /// The shot that plays then, if any, and the seconds since that began.
    fn shot_at(&self, elapsed: f64) -> (Option<&Shot>, f64) {
        let (mut left, total) = (elapsed + ROUNDING, self.shots.iter().map(|shot| shot.seconds).sum::<f64>());
        if self.then == Then::Repeat && total > 0.0 {
            left %= total;
        }
        for shot in &self.shots {
            if left < shot.seconds {
                return (Some(shot), left);
            }
            left -= shot.seconds;
        }
        let held = self.shots.last().filter(|_| self.then != Then::Release);
        (held, left + held.map_or(0.0, |shot| shot.seconds))
    }
}
