//! Where a camera must be to see two points at two places on its screen, in closed form.
//!
//! The two places fix the angle between the rays to the points. The eyes that see the points at that angle lie on a
//! circular arc through both, spun about the line between them: the toric space of Lino and Christie. One angle picks
//! a place on the arc, which settles where both points are in the camera's own axes. What is left is the spin, which
//! trades pitch for roll.

use camkit_api::prelude::*;
use std::f64::consts::PI;

/// The steepest that a camera pitches to keep its horizon level, in radians.
const MAX_PITCH: f64 = PI / 3.0;
/// Rays that are within this many radians of one line are taken to be that far from it, or they would meet nowhere.
const MIN_ANGLE: f64 = 1e-6;

/// Where two points that are a metre apart lie in the camera's axes. `rays` are the unit vectors to them, and
/// `round` goes from 0, behind the first, to 1, behind the second.
pub fn triangle([first, second]: [DVec3; 2], round: f64) -> [DVec3; 2] {
    let at_eye = first.cross(second).length().atan2(first.dot(second)).clamp(MIN_ANGLE, PI - MIN_ANGLE);
    let at_second = (PI - at_eye) * round;
    // The law of sines.
    [first * at_second.sin() / at_eye.sin(), second * (at_eye + at_second).sin() / at_eye.sin()]
}

/// The pitch at which a level camera sees a line as the unit vector `seen`, when that line climbs by `rise` in a metre.
///
/// Pitching does nothing to a line that is seen side on, so the nearer it is to that, the less the camera tries.
pub fn levelling_pitch(seen: DVec3, rise: f64) -> f64 {
    let most = seen.z.abs().min(1.0).asin().min(MAX_PITCH);
    solve(-seen.z, seen.y, rise).clamp(-most, most)
}

/// The roll, anticlockwise, that does what is left at that pitch.
pub fn roll(seen: DVec3, rise: f64, pitch: f64) -> f64 {
    solve(seen.x * pitch.cos(), seen.y * pitch.cos(), rise + seen.z * pitch.sin())
}

/// The smaller angle at which `a·sin + b·cos` comes nearest to `c`.
fn solve(a: f64, b: f64, c: f64) -> f64 {
    let (sign, most) = (1f64.copysign(a), a.hypot(b));
    if most < 1e-12 { 0.0 } else { (sign * c / most).clamp(-1.0, 1.0).asin() - (sign * b).atan2(a.abs()) }
}
