//! Casts, which cameras make, and which the config's colliders and a game's physics answer.

use crate::world::Colliders;
use camkit_api::Hit;
use camkit_api::driver::Services;
use glam::DVec3;
use std::sync::Arc;

/// The solid world that cameras keep out of. Leave the cameras' own targets out of it.
pub trait Physics {
    /// Sweeps a sphere between two points, which may be the same, and returns the first thing in its way. A radius
    /// of 0 is a ray. A sphere that starts in something hits it at distance 0, with the normal that leads out.
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit>;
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
        let own = self.colliders.as_ref().and_then(|colliders| colliders.cast(from, to, radius));
        let games = self.physics.and_then(|physics| physics.cast(start.into(), end.into(), radius));
        // A slip in the game's physics must not count against the camera that asked.
        let games = games.filter(|hit| hit.distance.is_finite()).map(|hit| Hit {
            distance: hit.distance.max(0.0),
            normal: DVec3::from(hit.normal).normalize_or_zero().into(),
        });
        own.into_iter().chain(games).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn log(&self, text: &str) {
        tracing::info!("{text}");
    }
}
