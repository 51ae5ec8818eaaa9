//! Casts, which cameras make and a game answers.

use camkit_api::Hit;
use camkit_api::driver::Services;

/// The solid world that cameras keep out of.
pub trait Physics {
    /// Sweeps a sphere between two points, and returns the first thing in its way. A radius of 0 is a ray.
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit>;
}

/// What registrations may ask of the host during one step.
#[derive(Clone, Copy, Default)]
pub struct StepServices<'a>(pub Option<&'a dyn Physics>);

impl Services for StepServices<'_> {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        self.0?.cast(from, to, radius)
    }

    fn log(&self, text: &str) {
        tracing::info!("{text}");
    }
}
