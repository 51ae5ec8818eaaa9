//! A core's last touches to its mix: the player's reduced motion, and staying out of walls.

use super::Mix;
use crate::camera::Shot;
use camkit_api::driver::Services;
use camkit_api::tether::{self, FOREVER, Rules, SKIN, Tether};
use glam::{DVec3, FloatExt};

/// The seconds in which a view that a wall has held in goes halfway back out.
const HALF_LIFE: f64 = 0.15;

/// It holds something for just those cores whose shots need it.
#[derive(Default)]
pub struct Finish(Option<Finished>);

struct Finished {
    shot: Shot,
    tether: Tether,
}

impl Finish {
    /// The mix's shot as it was finished, unless that needed nothing.
    pub fn shot(&self) -> Option<&Shot> {
        self.0.as_ref().map(|finished| &finished.shot)
    }

    pub fn update(&mut self, mix: &Mix, reduced: f64, aspect: f64, dt: f64, host: &dyn Services) {
        let Some(&shot) = mix.shot().filter(|shot| !shot.is_plain()) else {
            self.0 = None;
            return;
        };
        // A view that blends in from beyond a wall is left there until it reaches the wall. One that cuts in is not.
        let fresh = || if mix.is_blending() { Tether::default() } else { Tether::impatient() };
        let finished = self.0.get_or_insert_with(|| Finished { shot, tether: fresh() });
        finished.shot = shot;
        if reduced > 0.0 {
            calm(&mut finished.shot, reduced);
        }
        // Only a camera that is tethered itself is sure to end up on this side of the walls. Holding the view back from
        // any other would only put off a jump.
        let is_tethered = |shot: &Shot| shot.stable.clearance().and(shot.stable.pivot()).is_some();
        finished.keep_clear(mix.destination().is_some_and(is_tethered), aspect, dt, host);
    }
}

impl Finished {
    /// Each camera has seen to its own pose. What is left is the way between two, a later stage, and shake.
    fn keep_clear(&mut self, is_tethered: bool, aspect: f64, dt: f64, host: &dyn Services) {
        let lens = self.shot.drawn().lens;
        let Shot { stable, shaken } = &mut self.shot;
        if !is_tethered {
            self.tether = Tether::default();
        }
        let Some(clearance) = stable.clearance() else { return };
        let cast = |from: DVec3, to: DVec3, radius| host.cast(from.into(), to.into(), radius);
        let radius = (clearance * SKIN).max(tether::near_reach(&lens, aspect) / (SKIN * SKIN));
        let rules = Rules::new(radius, FOREVER, HALF_LIFE);
        let eye = if is_tethered { self.tether.place(stable, rules, dt, &cast) } else { stable.position };
        if let Some(shaken) = shaken {
            shaken.position =
                tether::slide(eye, eye + (shaken.position - stable.position), radius * SKIN, &cast);
        }
        stable.position = eye;
    }
}

/// Takes out a share of the shake and of the lens's roll.
fn calm(Shot { stable, shaken }: &mut Shot, share: f64) {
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
