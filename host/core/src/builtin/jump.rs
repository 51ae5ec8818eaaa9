//! Tells a target in the air from one that stands, by its motion alone.

use camkit_api::prelude::*;

/// A climb that changes faster than this, in m/s², is flight. On a floor, a slope or a lift it is steady.
const GRAVITY: f64 = 2.0;
/// The seconds for which it must be steady. A target that moves by fixed ticks is so between two of those.
const LANDING: f64 = 0.07;

#[derive(Default, Serialize, Deserialize)]
pub struct Jump {
    /// Metres above where the target last stood.
    risen: f64,
    climb: f64,
    /// The seconds that its climb must yet stay steady for.
    in_air: f64,
}

impl Jump {
    /// How far the target is above where it last stood, up to the `most`.
    pub fn update(&mut self, target: &Target, most: f64, step: &Step) -> f64 {
        let (climb, dt) = (target.velocity.y, step.dt());
        if step.is_waking() {
            *self = Self { climb, ..Self::default() };
        } else if dt > 0.0 {
            let is_flying = (climb - std::mem::replace(&mut self.climb, climb)).abs() > GRAVITY * dt;
            self.in_air = if is_flying { LANDING } else { self.in_air - dt };
            self.risen = if self.in_air > 0.0 { (self.risen + climb * dt).clamp(0.0, most) } else { 0.0 };
        }
        self.risen
    }
}
