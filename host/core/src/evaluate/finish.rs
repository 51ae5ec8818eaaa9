//! A view's last touches to its mix: the player's reduced motion, and staying out of walls.

use super::pose::Shot;
use crate::types::Surroundings;
use camkit_api::tether::{self, FOREVER, Rules, SKIN, Tether};
use glam::{DVec3, FloatExt};

/// The seconds in which a view that a wall has held in goes halfway back out.
const HALF_LIFE: f64 = 0.15;

/// It takes memory only for a view that has needed it.
#[derive(Default)]
pub struct Finish(Option<Box<Finished>>);

#[derive(Default)]
struct Finished {
    shot: Shot,
    /// There is none if the last shot needed no finishing.
    tether: Option<Tether>,
}

/// What finishing must know of a view.
pub struct Touches {
    pub reduced_motion: f64,
    pub aspect: f64,
    pub is_blending: bool,
}

impl Finish {
    /// Has the next shot start afresh.
    #[inline]
    pub fn forget_if(&mut self, forget: bool) {
        if let Some(finished) = self.0.as_mut().filter(|_| forget) {
            finished.tether = None;
        }
    }

    /// `destination` is the shot that the view's blends will come to rest on.
    pub fn apply(
        &mut self,
        mixed: &Shot,
        destination: Option<&Shot>,
        touches: Touches,
        around: &Surroundings,
    ) -> &Shot {
        let Finished { shot, tether } = &mut **self.0.get_or_insert_default();
        shot.copy_from(mixed);
        if touches.reduced_motion > 0.0 {
            calm(shot, touches.reduced_motion);
        }
        // A view that blends in from beyond a wall is left there until it reaches the wall. One that cuts in is not.
        let tether =
            tether.get_or_insert_with(if touches.is_blending { Tether::default } else { Tether::impatient });
        // Only a camera that is tethered itself is sure to end up on this side of the walls. Holding the view back from
        // any other would only put off a jump.
        let is_tethered =
            destination.is_some_and(|shot| shot.stable.clearance.and(shot.stable.pivot()).is_some());
        if !is_tethered {
            *tether = Tether::default();
        }
        keep_clear(shot, is_tethered.then_some(tether), touches.aspect, around);
        shot
    }
}

/// Each camera has seen to its own pose. What is left is the way between two, a later stage, and shake.
fn keep_clear(shot: &mut Shot, tether: Option<&mut Tether>, aspect: f64, around: &Surroundings) {
    let lens = shot.drawn().lens.for_kits();
    let (stable, shaken) = shot.poses_mut();
    let Some(clearance) = stable.clearance else { return };
    let cast = |from: DVec3, to: DVec3, radius| around.queries.cast(from.into(), to.into(), radius);
    let radius = (clearance * SKIN).max(tether::near_reach(&lens, aspect) / (SKIN * SKIN));
    let rules = Rules::new(radius, FOREVER, HALF_LIFE);
    let eye = tether
        .map_or(stable.position, |tether| tether.place(&stable.for_kits(), rules, around.scene.dt, &cast));
    if let Some(shaken) = shaken {
        shaken.position = tether::slide(eye, eye + (shaken.position - stable.position), radius * SKIN, &cast);
    }
    stable.position = eye;
}

/// Takes out a share of the shake and of the lens's roll.
fn calm(shot: &mut Shot, share: f64) {
    let (stable, shaken) = shot.poses_mut();
    if let Some(shaken) = shaken {
        shaken.position = stable.position + (shaken.position - stable.position) * (1.0 - share);
        shaken.rotation = shaken.rotation.slerp(stable.rotation, share).normalize();
        let lens = &mut shaken.lens;
        lens.fov = lens.fov.lerp(stable.lens.fov, share);
        lens.ortho_half_height = lens.ortho_half_height.lerp(stable.lens.ortho_half_height, share);
        lens.roll = lens.roll.lerp(stable.lens.roll, share) * (1.0 - share);
    }
    stable.lens.roll *= 1.0 - share;
}
