//! What a person holds down, from one frame to the next.

use camkit::InputChange;
use glam::DVec2;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Held {
    pub movement: DVec2,
    /// Degrees a second.
    pub look_rate: DVec2,
    pub buttons: BTreeSet<&'static str>,
}

impl Held {
    pub fn is_idle(&self) -> bool {
        *self == Self::default()
    }

    /// Adds what the same player holds on another device.
    pub fn add(&mut self, other: Self) {
        self.movement = (self.movement + other.movement).clamp(DVec2::NEG_ONE, DVec2::ONE);
        self.look_rate += other.look_rate;
        self.buttons.extend(other.buttons);
    }

    pub fn as_change(&self) -> InputChange {
        let Self { movement, look_rate, buttons } = self;
        InputChange::default()
            .movement(movement.x, movement.y)
            .look_rate(look_rate.x, look_rate.y)
            .buttons(buttons.iter().copied())
    }
}
