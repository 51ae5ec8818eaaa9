//! The arm of an orbit.

use super::{Rings, Steering};

/// The arm of an [`Orbit`](super::Orbit): where it rests, and how far the player may move it.
#[derive(Clone, Copy, Debug)]
pub struct Boom {
    pub(super) distance: f64,
    pub(super) elevation: f64,
    pub(super) elevations: (f64, f64),
    pub(super) zooms: (f64, f64),
    pub(super) half_life: f64,
    pub(super) rings: Option<Rings>,
    pub(super) steering: Steering,
}

impl Boom {
    /// A rigid boom of `distance` metres, raised by `elevation` degrees, that does not zoom.
    pub fn new(distance: f64, elevation: f64) -> Self {
        Self {
            distance,
            elevation,
            elevations: (-89.0, 89.0),
            zooms: (1.0, 1.0),
            half_life: 0.0,
            rings: None,
            steering: Steering::FREE,
        }
    }

    /// A boom that rests on the middle ring, and swings as far as the other two.
    pub fn on_rings(rings: Rings) -> Self {
        let [bottom, middle, top] = rings.stops();
        let boom = Self::new(middle.distance, middle.elevation).elevations(bottom.elevation, top.elevation);
        Self { rings: Some(rings), ..boom }
    }

    /// Limits how low and how high the player may swing it, in degrees.
    pub fn elevations(self, lowest: f64, highest: f64) -> Self {
        Self { elevations: (lowest, highest), ..self }
    }

    /// Lets the player zoom between these multiples of its length.
    pub fn zooms(self, nearest: f64, farthest: f64) -> Self {
        Self { zooms: (nearest, farthest), ..self }
    }

    /// Eases changes of its length.
    pub fn half_life(self, half_life: f64) -> Self {
        Self { half_life, ..self }
    }

    /// Inverts, limits and recentres the player's look.
    pub fn steering(self, steering: Steering) -> Self {
        Self { steering, ..self }
    }

    /// The nearest elevation within its limits. Limits given the wrong way round must not panic, as `clamp` would.
    pub(super) fn limited(&self, elevation: f64) -> f64 {
        elevation.max(self.elevations.0).min(self.elevations.1)
    }

    /// Its length at an elevation, as a multiple of that at rest.
    pub(super) fn stretch(&self, elevation: f64) -> f64 {
        self.rings.map_or(1.0, |rings| rings.distance_at(elevation) / self.distance)
    }
}
