//! A core's last touches to its mix: the player's reduced motion, and staying out of walls.

use crate::camera::Shot;
use crate::tether::{self, Rules, SKIN, Tether};
use camkit_api::driver::Services;
use glam::{DVec3, FloatExt};

/// The seconds in which a view that a wall has held in goes halfway back out.
const HALF_LIFE: f64 = 0.15;

/// It is kept for just those cores whose shots need it.
#[derive(Clone, Copy)]
pub struct Finish {
    pub shot: Shot,
    tether: Tether,
}

impl Finish {
    /// Whether a shot may be changed by it.
    #[inline]
    pub fn is_needed(shot: &Shot) -> bool {
        shot.stable.clearance().is_some() || shot.stable.lens.roll != 0.0 || shot.drawn != shot.stable
    }

    pub fn of(
        mut shot: Shot,
        last: Option<&Self>,
        reduced: f64,
        aspect: f64,
        dt: f64,
        host: &dyn Services,
    ) -> Self {
        if reduced > 0.0 {
            calm(&mut shot, reduced);
        }
        let Shot { stable, drawn } = &mut shot;
        let Some(clearance) = stable.clearance() else { return Self { shot, tether: Tether::default() } };

        // Each camera has seen to its own pose. What is left is the way between two, a later stage, and shake.
        let cast = |from: DVec3, to: DVec3, radius| host.cast(from.into(), to.into(), radius);
        let radius = (clearance * SKIN).max(tether::near_reach(&drawn.lens, aspect) / (SKIN * SKIN));
        let mut tether = last.map(|last| last.tether).unwrap_or_default();
        let shake = drawn.position - stable.position;
        stable.position =
            tether.place(stable, Rules { radius, patience: f64::INFINITY, half_life: HALF_LIFE }, dt, &cast);
        drawn.position = stable.position + shake;
        if shake != DVec3::ZERO {
            drawn.position = tether::slide(stable.position, drawn.position, radius * SKIN, &cast);
        }
        Self { shot, tether }
    }
}

/// Takes out a share of the shake and of the lens's roll.
fn calm(Shot { stable, drawn }: &mut Shot, share: f64) {
    drawn.position = stable.position + (drawn.position - stable.position) * (1.0 - share);
    drawn.rotation = drawn.rotation.slerp(stable.rotation, share).normalize();
    drawn.lens.fov = drawn.lens.fov.lerp(stable.lens.fov, share);
    drawn.lens.ortho_half_height = drawn.lens.ortho_half_height.lerp(stable.lens.ortho_half_height, share);
    drawn.lens.roll = drawn.lens.roll.lerp(stable.lens.roll, share) * (1.0 - share);
    stable.lens.roll *= 1.0 - share;
}
