//! What keeps a camera's place and speed as it changes frame, and then lets them go.

use super::pose::Pose;
use camkit_api::angle;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The seconds in which a camera comes to its place in a new frame.
const SETTLING: f64 = 1.0;

/// The share that is left of something, with so many seconds to go.
fn share(seconds_left: f64) -> f64 {
    let left = seconds_left / SETTLING;
    left * left * (3.0 - 2.0 * left)
}

/// A jump that is made by degrees.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Slack {
    turn: DQuat,
    shift: DVec3,
    seconds_left: f64,
}

impl Slack {
    /// Has a camera set out from `before`, and not from `after`.
    pub fn between(before: &Pose, after: &Pose) -> Self {
        let (turn, centre) =
            (before.rotation * after.rotation.inverse(), after.pivot().unwrap_or(after.position));
        Self {
            turn,
            shift: before.position - (centre + turn * (after.position - centre)),
            seconds_left: SETTLING,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.seconds_left == 0.0
    }

    pub fn advance(&mut self, dt: f64) {
        self.seconds_left = (self.seconds_left - dt).max(0.0);
    }

    /// Adds what is left of it to a pose.
    pub fn add_to(&self, pose: &mut Pose) {
        if self.is_spent() {
            return;
        }
        let share = share(self.seconds_left);
        let (turn, centre) =
            (angle::slerp(DQuat::IDENTITY, self.turn, share), pose.pivot().unwrap_or(pose.position));
        (pose.position, pose.rotation) =
            (centre + turn * (pose.position - centre) + self.shift * share, turn * pose.rotation);
        pose.heading = pose.heading.map(|heading| angle::wrap(heading + angle::yaw_of(turn)));
    }
}

/// A speed that dies away.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Drift {
    /// How far it has gone.
    pub shift: DVec3,
    first_velocity: DVec3,
    seconds_left: f64,
}

impl Drift {
    pub fn new(first_velocity: DVec3) -> Self {
        Self { shift: DVec3::ZERO, first_velocity, seconds_left: SETTLING }
    }

    pub fn velocity(&self) -> DVec3 {
        self.first_velocity * share(self.seconds_left)
    }

    /// Whether it has gone somewhere, and stopped.
    pub fn has_ended(&self) -> bool {
        self.seconds_left == 0.0 && self.shift != DVec3::ZERO
    }

    pub fn advance(&mut self, dt: f64) {
        self.seconds_left = (self.seconds_left - dt).max(0.0);
        // The integral of `share`.
        let left = self.seconds_left / SETTLING;
        self.shift = self.first_velocity * SETTLING * (0.5 - left.powi(3) * (1.0 - left / 2.0));
    }
}
