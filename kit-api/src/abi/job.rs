//! One instance's share of an update call.

use super::{NONE, Pose, Span, TrackPosition};

/// The instance is new or was on standby. It should settle at once, and keep the player's angles.
/// For an arbiter, it is new or the channel has had no winner. One that a reload left with no state is new.
pub const JOB_WAKING: u32 = 1;
/// A target has teleported, and no time passes. The instance should go along, and keep its lag.
pub const JOB_WARP: u32 = 1 << 1;
/// `pose` holds a view: the one that a waking camera takes over, or the one that steers a mover.
pub const JOB_HAS_VIEW: u32 = 1 << 2;
/// A waking camera should take over that view's angles.
pub const JOB_INHERIT: u32 = 1 << 3;
/// A stage's camera turns by looking at its subject, and has no rotation of its own as an orbit has.
pub const JOB_CAMERA_LOOKS: u32 = 1 << 4;

/// The instance has nothing to say: a camera or mover holds, and a stage is skipped.
pub const RESULT_HOLD: u32 = 0;
/// `pose` is set. A mover sets just its position and rotation.
pub const RESULT_POSE: u32 = 1;
/// A mover has set `track`.
pub const RESULT_TRACK: u32 = 2;

/// What the host asks of one instance, and its answer.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Job {
    /// What `create` stored. An arbiter has a job for each of its channels, side by side.
    pub instance: u64,
    /// The channel whose input it reads, or [`NONE`].
    pub channel: u32,
    /// Its target, or [`NONE`]. The target may be absent.
    pub target: u32,
    /// The `JOB_` flags.
    pub flags: u32,
    /// The answer: a `RESULT_` constant. It starts as [`RESULT_HOLD`].
    pub result: u32,
    /// Width over height of the narrowest view that draws the camera.
    pub aspect: f64,
    /// In a warp, how many degrees of yaw the target turned.
    pub turn: f64,
    /// A stage edits this. A camera finds its configured lens here, and overwrites the rest.
    pub pose: Pose,
    /// A mover's answer. On a closed track, `along` may run past either end.
    pub track: TrackPosition,
    /// An arbiter's candidates in the scene, the standard winner first.
    pub candidates: Span,
    /// The candidate that has won until now, counted from the span's start, or [`NONE`].
    pub incumbent: u32,
    /// An arbiter's answer, counted the same way. It starts as the standard winner.
    pub winner: u32,
}

impl Job {
    /// A job with no channel, target or answer.
    pub const BLANK: Self = Self {
        instance: 0,
        channel: NONE,
        target: NONE,
        flags: 0,
        result: RESULT_HOLD,
        aspect: 16.0 / 9.0,
        turn: 0.0,
        pose: Pose::ORIGIN,
        track: TrackPosition::OFF_TRACK,
        candidates: Span { first: 0, count: 0 },
        incumbent: NONE,
        winner: NONE,
    };
}
