//! Turns a track's points into samples measured by arc length.

use crate::abi::TrackSample;
use glam::{DQuat, DVec3};

/// The most pieces that the segment between two points is cut into. A short, gentle one takes fewer, so a track that
/// is given point by point stays small enough for the processor's cache.
const MAX_PIECES: f64 = 32.0;
// What one piece may then span: metres of length, degrees of bend or bank, and metres of change in width.
const PIECE_LENGTH: f64 = 0.25;
const PIECE_TURN: f64 = 1.0;
const PIECE_FLARE: f64 = 0.05;

/// The nodes and weights of three-point Gauss–Legendre quadrature on `[0, 1]`.
const QUADRATURE: [(f64, f64); 3] =
    [(0.112_701_665_379_258_3, 5.0 / 18.0), (0.5, 8.0 / 18.0), (0.887_298_334_620_741_7, 5.0 / 18.0)];

/// A point that a track passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Knot {
    pub position: DVec3,
    pub width: f64,
    /// Degrees that the right edge is lowered by.
    pub bank: f64,
}

/// Samples the centripetal Catmull-Rom spline through `knots`: at least two, with no two neighbours alike.
pub fn sample_track(knots: &[Knot], closed: bool) -> Vec<TrackSample> {
    let count = knots.len();
    let segments = if closed { count } else { count - 1 };
    // An open track's first and last chords stand in for those beyond its ends.
    let chord = |segment: isize| {
        let index =
            if closed { segment.rem_euclid(count as isize) } else { segment.clamp(0, count as isize - 2) };
        knots[(index as usize + 1) % count].position - knots[index as usize].position
    };

    let mut samples = Vec::new();
    let first_right = (0..segments).find_map(|segment| level_right(chord(segment as isize).normalize()));
    let (mut along, mut surface) = (0.0, Surface { right: first_right.unwrap_or(DVec3::X), up: DVec3::Y });
    for segment in 0..segments {
        let (from, to) = (&knots[segment], &knots[(segment + 1) % count]);
        let chords = [-1, 0, 1].map(|offset| chord(segment as isize + offset));
        let curve = Cubic::centripetal(chords);
        let pieces = count_pieces(&curve, from, to);
        for index in u32::from(segment > 0)..=pieces {
            let t = f64::from(index) / f64::from(pieces);
            if index > 0 {
                along += curve.length(f64::from(index - 1) / f64::from(pieces), t);
            }
            let forward = curve.velocity(t).normalize_or(chords[1].normalize());
            surface = surface.carried_to(forward);
            let eased = t * t * (3.0 - 2.0 * t);
            let bank = from.bank + (to.bank - from.bank) * eased;
            samples.push(TrackSample {
                along,
                position: from.position + curve.offset(t),
                forward,
                right: DQuat::from_axis_angle(forward, bank.to_radians()) * surface.right,
                width: from.width + (to.width - from.width) * eased,
            });
        }
    }
    samples
}

fn count_pieces(curve: &Cubic, from: &Knot, to: &Knot) -> u32 {
    let chord = to.position - from.position;
    let bend = curve.velocity(0.0).angle_between(chord) + curve.velocity(1.0).angle_between(chord);
    let turn = bend.to_degrees() + (to.bank - from.bank).abs();
    let needs =
        [chord.length() / PIECE_LENGTH, turn / PIECE_TURN, (to.width - from.width).abs() / PIECE_FLARE];
    // Where a track doubles back it has no tangent, and the bend is not a number. `min` then gives the most.
    needs.map(|pieces| pieces.ceil().min(MAX_PIECES) as u32).into_iter().fold(1, u32::max)
}

/// The level unit vector to the right of a tangent, unless that is all but vertical.
fn level_right(forward: DVec3) -> Option<DVec3> {
    Some(forward.cross(DVec3::Y)).filter(|right| right.length_squared() >= 1e-6).map(DVec3::normalize)
}

/// The axes of the surface before it is banked.
struct Surface {
    right: DVec3,
    up: DVec3,
}

impl Surface {
    /// The surface at the next tangent. It is level and upright, except that it does not flip over: it hangs
    /// upside down through the top of a vertical loop.
    fn carried_to(&self, forward: DVec3) -> Self {
        let right = match level_right(forward) {
            Some(right) if right.cross(forward).dot(self.up) < -0.5 => -right,
            Some(right) => right,
            None => self.right.reject_from_normalized(forward).normalize_or(forward.any_orthonormal_vector()),
        };
        Self { right, up: right.cross(forward) }
    }
}

/// One segment, relative to its start so that it stays exact far from the origin.
struct Cubic([DVec3; 3]);

impl Cubic {
    /// The segment along the middle one of three chords, where each takes the square root of its length in time.
    fn centripetal(chords: [DVec3; 3]) -> Self {
        let times = chords.map(|chord| chord.length().sqrt());
        let tangent = |a: usize, b: usize| {
            (chords[a] / times[a] + chords[b] / times[b] - (chords[a] + chords[b]) / (times[a] + times[b]))
                * times[1]
        };
        let (leave, arrive) = (tangent(0, 1), tangent(1, 2));
        Self([leave, chords[1] * 3.0 - leave * 2.0 - arrive, leave + arrive - chords[1] * 2.0])
    }

    fn offset(&self, t: f64) -> DVec3 {
        (self.0[0] + (self.0[1] + self.0[2] * t) * t) * t
    }

    fn velocity(&self, t: f64) -> DVec3 {
        self.0[0] + (self.0[1] * 2.0 + self.0[2] * (3.0 * t)) * t
    }

    fn length(&self, from: f64, to: f64) -> f64 {
        let speed = |node: f64| self.velocity(from + (to - from) * node).length();
        QUADRATURE.iter().map(|&(node, weight)| speed(node) * weight).sum::<f64>() * (to - from)
    }
}
