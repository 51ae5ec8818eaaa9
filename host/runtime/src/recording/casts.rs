//! What a game's physics answered during one step, so that a replay can do without it.

use super::ROUNDING;
use camkit_api::Hit;
use camkit_api::glam::DVec3;
use camkit_core::{Cast, Physics};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// Every cast of a step. The misses are here too, so that none is taken for a hit just beside it.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Casts(RefCell<Vec<Answered>>);

#[derive(Serialize, Deserialize)]
struct Answered {
    from: [f64; 3],
    to: [f64; 3],
    radius: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    hit: Option<Struck>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Struck {
    distance: f64,
    normal: [f64; 3],
}

impl Answered {
    /// How many metres it is from being that cast.
    fn gap(&self, cast: &Cast) -> f64 {
        let apart = |a, b| DVec3::from_array(a).distance(DVec3::from_array(b));
        apart(self.from, cast.from) + apart(self.to, cast.to) + (self.radius - cast.radius).abs()
    }
}

impl From<Struck> for Hit {
    fn from(Struck { distance, normal }: Struck) -> Self {
        Self { distance, normal }
    }
}

/// A number that differs between two points by no more than their distance, and seldom by nothing.
fn sort_key(from: [f64; 3]) -> f64 {
    DVec3::from(from).dot(DVec3::new(0.7, 0.3, 0.59))
}

impl Casts {
    /// Readies them to answer casts.
    pub fn sort(&self) {
        self.0.borrow_mut().sort_by(|a, b| sort_key(a.from).total_cmp(&sort_key(b.from)));
    }

    /// The same physics, with its answers noted here.
    pub fn overhear<'a>(&'a self, physics: &'a dyn Physics) -> Overheard<'a> {
        Overheard { physics, casts: self }
    }
}

impl Physics for Casts {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        let (casts, key) = (self.0.borrow(), sort_key(cast.from));
        let first = casts.partition_point(|answered| sort_key(answered.from) < key - ROUNDING);
        let near = casts[first..].iter().take_while(|answered| sort_key(answered.from) <= key + ROUNDING);
        let gaps =
            near.map(|answered| (answered.gap(cast), answered.hit)).filter(|(gap, _)| *gap <= ROUNDING);
        let exact = gaps.clone().find(|(gap, _)| *gap == 0.0);
        exact.or_else(|| gaps.min_by(|a, b| a.0.total_cmp(&b.0)))?.1.map(Hit::from)
    }
}

pub struct Overheard<'a> {
    physics: &'a dyn Physics,
    casts: &'a Casts,
}

impl Physics for Overheard<'_> {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        // JSON has only finite numbers. The manager makes the same of the others as this does.
        let hit = self.physics.cast(cast).filter(|hit| hit.distance.is_finite()).map(|hit| Struck {
            distance: hit.distance,
            normal: if DVec3::from(hit.normal).is_finite() { hit.normal } else { [0.0; 3] },
        });
        self.casts.0.borrow_mut().push(Answered { from: cast.from, to: cast.to, radius: cast.radius, hit });
        hit.map(Hit::from)
    }
}
