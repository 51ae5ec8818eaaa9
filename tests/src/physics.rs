//! A game's own physics.

use camkit::{Cast, Hit, Physics};

/// Stops every cast as if it went straight up to this height.
pub struct Ceiling(pub f64);

impl Physics for Ceiling {
    fn cast(&self, &Cast { from, .. }: &Cast) -> Option<Hit> {
        Some(Hit { distance: self.0 - from[1], normal: [0.0, -1.0, 0.0] })
    }
}
