//! The four kinds of registration. Built-in types, a game's and a kit's all implement these.

use crate::{Ballot, Lens, Pose, Props, Step, TrackPosition};
use glam::{DQuat, DVec3};
use serde::{Serialize, de::DeserializeOwned};

/// What an instance remembers. It starts as its default, and crosses a reload by field name, so a new field
/// marked `#[serde(default)]` keeps the rest. State that cannot be read starts afresh.
pub trait State: Default + Serialize + DeserializeOwned + Send + 'static {}

impl<T: Default + Serialize + DeserializeOwned + Send + 'static> State for T {}

/// Decides where a view is.
pub trait Camera: State {
    /// Its settings.
    type Props: Props;
    /// Its lens, where the config gives none.
    const LENS: Lens = Lens::STANDARD;
    /// Whether it moves with its target.
    const FOLLOWS_TARGET: bool = true;
    /// Whether it keeps its target in view.
    const AIMS_AT_TARGET: bool = true;
    /// Raise this when the state's meaning changes, so that a reload starts it afresh.
    const STATE_VERSION: u32 = 1;

    /// Returns this step's pose, or `None` to hold the last one.
    fn update(&mut self, props: &Self::Props, step: &Step) -> Option<Pose>;
}

/// When a stage runs. Within a phase, stages run in the config's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// First: frames the subject.
    Aim,
    /// Next: moves the camera, as out of a wall.
    Reposition,
    /// Last: shakes it. The stable pose leaves this out.
    Noise,
}

/// Adjusts the pose of any camera. The camera never sees the result, so nothing feeds back.
pub trait Stage: State {
    /// Its settings.
    type Props: Props;
    /// When it runs.
    const PHASE: Phase;
    /// Raise this when the state's meaning changes, so that a reload starts it afresh.
    const STATE_VERSION: u32 = 1;

    /// Returns the adjusted pose.
    fn update(&mut self, props: &Self::Props, step: &Step, pose: Pose) -> Pose;
}

/// Where a mover puts its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Placement {
    /// At a position and rotation. If the target rides a track, its track position follows by projection.
    World(DVec3, DQuat),
    /// On a track, facing along it. On a closed track, `along` may run past either end.
    Track(TrackPosition),
}

/// Moves a target in each step in which time passes, before the cameras look at it.
pub trait Mover: State {
    /// Its settings.
    type Props: Props;
    /// Raise this when the state's meaning changes, so that a reload starts it afresh.
    const STATE_VERSION: u32 = 1;

    /// Returns where [`Step::target`] is at the end of the step, or `None` to leave it.
    fn update(&mut self, props: &Self::Props, step: &Step) -> Option<Placement>;
}

/// Chooses the winning camera, in place of the standard rules.
///
/// Override [`evaluate_channel`](Self::evaluate_channel) to judge each channel alone, or
/// [`evaluate`](Self::evaluate) to judge them together.
pub trait Arbiter: State {
    /// Its settings.
    type Props: Props;
    /// Whether it runs every step, and not just when a channel's candidates or target have changed.
    const EVERY_STEP: bool = false;
    /// Whether it reads its candidates' poses. They then update even on standby.
    const NEEDS_POSES: bool = false;
    /// Raise this when the state's meaning changes, so that a reload starts it afresh.
    const STATE_VERSION: u32 = 1;

    /// Judges every active channel that it serves, in order. A ballot left alone keeps the standard winner.
    fn evaluate<'a>(&mut self, props: &Self::Props, ballots: impl Iterator<Item = Ballot<'a>>) {
        for mut ballot in ballots {
            let winner = self.evaluate_channel(props, &ballot);
            ballot.elect(winner);
        }
    }

    /// Returns one channel's winner.
    fn evaluate_channel(&mut self, _props: &Self::Props, ballot: &Ballot) -> Option<usize> {
        ballot.standard()
    }
}
