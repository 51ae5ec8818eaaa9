//! Casts, which cameras make, and which the config's colliders and a game's physics answer.

use camkit_api::Hit;

/// A sphere to sweep between two points, which may be the same.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cast {
    /// Where its centre starts.
    pub from: [f64; 3],
    /// Where its centre ends, if nothing is in the way.
    pub to: [f64; 3],
    /// Metres. At 0, it is a ray.
    pub radius: f64,
}

impl Cast {
    /// A sphere of that radius, from one point to another.
    pub fn new(from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>, radius: f64) -> Self {
        Self { from: from.into(), to: to.into(), radius }
    }
}

/// The solid world that cameras keep out of. Leave the cameras' own targets out of it.
pub trait Physics {
    /// Returns the first thing in the sphere's way. One that starts in something hits it at distance 0, with the
    /// normal that leads out.
    fn cast(&self, cast: &Cast) -> Option<Hit>;
}

/// Of two as near, it is the first.
pub(super) fn nearer(first: Option<Hit>, second: Option<Hit>) -> Option<Hit> {
    first.filter(|first| second.is_none_or(|second| first.distance <= second.distance)).or(second)
}
