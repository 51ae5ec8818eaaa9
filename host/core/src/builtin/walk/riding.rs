//! A walker among colliders that move: it goes along with the one that it stands on, and gives way to any that runs into it.

use super::capsule::Capsule;
use camkit_api::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Riding {
    /// The target whose collider it stood on after the last step, and that one's yaw.
    carrier: Option<(TargetRef, f64)>,
    /// How fast that was taking it across. It keeps this through a jump, and so lands where it left.
    drift: DVec3,
}

impl Riding {
    /// Takes in what has moved in this step, and returns the degrees by which the walker has been turned.
    pub fn go_along(&mut self, body: &mut Capsule, step: &Step) -> f64 {
        let turned = match self.carrier {
            Some((id, yaw)) => self.ride(id, yaw, body, step),
            None => {
                body.stride(self.drift * step.dt(), Some(0.0));
                None
            }
        };
        body.give_way();
        turned.unwrap_or_default()
    }

    fn ride(&mut self, id: TargetRef, last_yaw: f64, body: &mut Capsule, step: &Step) -> Option<f64> {
        let carrier = step.find(id)?;
        let turned = angle::wrap(angle::yaw_of(carrier.rotation) - last_yaw);
        let arm = body.feet - (carrier.position - carrier.velocity * step.dt());
        let shift = carrier.position + angle::rotation(turned, 0.0) * arm - body.feet;
        // Either may have been warped away from the other.
        let there = Capsule { feet: body.feet + shift, ..*body };
        there.carrier().filter(|under| *under == id)?;

        body.lift(shift.y.max(0.0));
        body.stride(shift.with_y(0.0), None);
        body.lift(shift.y.min(0.0));
        self.drift = shift.with_y(0.0) / step.dt().max(1e-9);
        Some(turned)
    }

    /// Notes what it has ended the step on.
    pub fn settle(&mut self, body: &Capsule, is_standing: bool, step: &Step) {
        let under = is_standing.then(|| body.carrier()).flatten();
        self.carrier = under.and_then(|id| Some((id, angle::yaw_of(step.find(id)?.rotation))));
        if is_standing && self.carrier.is_none() {
            self.drift = DVec3::ZERO;
        }
    }
}
