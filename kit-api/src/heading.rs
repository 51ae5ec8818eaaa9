//! The way that a target faces, through loops and rolls.

use crate::Step;
use crate::angle::{self, STEEP, fade};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// How fast it comes round to a target that has ended up facing another way, in degrees a second.
const RETURN_RATE: f64 = 120.0;
/// A target that pitches faster than this, in degrees a second, may be flying a loop.
const LOOPING_RATE: f64 = 5.0;
/// The seconds for which it waits for a loop to go on.
const PATIENCE: f64 = 0.5;

/// The yaw of a target that may fly loops. Keep one in the state of a camera that stays behind its target.
///
/// [`angle::yaw_of`] turns right round as a nose passes straight up or down. This holds its course through a loop,
/// and comes round smoothly after half of one. For a target that stays upright, the two are the same.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Heading {
    rotation: DQuat,
    yaw: f64,
    /// While `yaw` is not simply the target's: the seconds since that last pitched.
    adrift: Option<f32>,
    has_started: bool,
}

impl Heading {
    /// Takes in the target's rotation as of this step, and returns its yaw.
    #[inline(always)]
    pub fn follow(&mut self, rotation: DQuat, step: &Step) -> f64 {
        let facing = angle::yaw_of(rotation);
        let [x, y, z, w] = rotation.to_array();
        let (rise, is_upright) = (2.0 * (w * x - y * z), x * x + z * z < 0.5);
        if self.adrift.is_none() && is_upright && rise.abs() < STEEP {
            self.yaw = facing;
        } else {
            self.carry(rotation, facing, rise, is_upright, step);
        }
        (self.rotation, self.has_started) = (rotation, true);
        self.yaw
    }

    /// Turns as far as the target has about the vertical, and makes up any difference by degrees.
    #[cold]
    fn carry(&mut self, rotation: DQuat, facing: f64, rise: f64, is_upright: bool, step: &Step) {
        let is_shallow = rise.abs() < STEEP;
        let is_put_right = step.dt() == 0.0 && rotation != self.rotation && is_upright && is_shallow;
        if !self.has_started || step.is_waking() || is_put_right {
            (self.yaw, self.adrift) = (facing, (!is_shallow).then_some(0.0));
            return;
        }
        if self.adrift.is_none() && is_shallow && angle::wrap(facing - self.yaw).abs() < 90.0 {
            self.yaw = facing;
            return;
        }
        let turn = rotation * self.rotation.inverse();
        let carried = self.yaw + 2.0 * turn.y.atan2(turn.w).to_degrees();
        let pitched = 2.0 * turn.xyz().dot(rotation * DVec3::X).abs().to_degrees();
        let waited = self.adrift.filter(|_| pitched <= LOOPING_RATE * step.dt());
        let waited = waited.map_or(0.0, |waited| f64::from(waited) + step.dt());

        let gap = angle::wrap(facing - carried);
        let is_looping = !is_upright && waited < PATIENCE && gap.abs() > 90.0;
        let gap = if is_looping { angle::wrap(gap + 180.0) } else { gap };
        // Near the vertical, the way that the nose points means nothing.
        let most = RETURN_RATE * step.dt() * fade((1.0 - rise * rise).max(0.0).sqrt(), 0.02, 0.34);
        self.yaw = angle::wrap(carried + gap.clamp(-most, most));
        self.adrift = (is_looping || !is_shallow || gap.abs() > most).then_some(waited as f32);
    }
}
