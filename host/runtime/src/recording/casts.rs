//! What a game's physics answered during one step, so that a replay can do without it.

use camkit_api::Hit;
use camkit_core::Physics;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// The casts that hit something.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Casts(RefCell<Vec<Cast>>);

#[derive(Serialize, Deserialize)]
struct Cast {
    from: [f64; 3],
    to: [f64; 3],
    radius: f64,
    distance: f64,
    normal: [f64; 3],
}

impl Casts {
    /// The same physics, with its hits noted here.
    pub fn overhear<'a>(&'a self, physics: &'a dyn Physics) -> Overheard<'a> {
        Overheard { physics, casts: self }
    }
}

impl Physics for Casts {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        let casts = self.0.borrow();
        let same = casts.iter().find(|cast| (cast.from, cast.to, cast.radius) == (from, to, radius))?;
        Some(Hit { distance: same.distance, normal: same.normal })
    }
}

pub struct Overheard<'a> {
    physics: &'a dyn Physics,
    casts: &'a Casts,
}

impl Physics for Overheard<'_> {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        // JSON has only finite numbers. The manager makes the same of the others as this does.
        let Hit { distance, normal } =
            self.physics.cast(from, to, radius).filter(|hit| hit.distance.is_finite())?;
        let normal = if normal.iter().all(|part| part.is_finite()) { normal } else { [0.0; 3] };
        self.casts.0.borrow_mut().push(Cast { from, to, radius, distance, normal });
        Some(Hit { distance, normal })
    }
}
