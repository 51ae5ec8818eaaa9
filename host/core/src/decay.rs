//! Decay by half-life, for a gap that has no goal to be [`Damped`](camkit_api::Damped) toward.

/// The share of a gap that is left after `dt`. A half-life of 0 leaves none.
pub fn kept(dt: f64, half_life: f64) -> f64 {
    if half_life > 0.0 { (-dt / half_life).exp2() } else { 0.0 }
}
