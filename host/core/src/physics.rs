//! Casts, which cameras make, and which the config's colliders and a game's physics answer.

use crate::world::Colliders;
use camkit_api::Hit;
use camkit_api::driver::Services;
use glam::DVec3;
use std::sync::Arc;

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

/// What registrations may ask of the host during one step.
#[derive(Default)]
pub struct StepServices<'a> {
    pub colliders: Option<Arc<Colliders>>,
    pub physics: Option<&'a dyn Physics>,
    /// Where the game's origin is in the world.
    pub origin: DVec3,
}

impl Services for StepServices<'_> {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        let [start, end] = [from, to].map(|point| DVec3::from(point) - self.origin);
        if !(start.is_finite() && end.is_finite() && (0.0..f64::INFINITY).contains(&radius)) {
            return None;
        }
        let own = self.colliders.as_ref().and_then(|colliders| colliders.cast(&Cast { from, to, radius }));
        let games = self.physics.and_then(|physics| physics.cast(&Cast::new(start, end, radius)));
        // A slip in the game's physics must not count against the camera that asked.
        let games = games.filter(|hit| hit.distance.is_finite()).map(|hit| Hit {
            distance: hit.distance.max(0.0),
            normal: DVec3::from(hit.normal).normalize_or_zero().into(),
        });
        own.into_iter().chain(games).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn column(&self, _: usize, _: &str) -> Option<f64> {
        None
    }

    fn set_column(&self, _: usize, _: &str, _: f64) {}

    fn log(&self, text: &str) {
        tracing::info!("{text}");
    }
}
