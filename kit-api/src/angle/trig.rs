//! The trigonometry between a yaw and a direction, in degrees.
//!
//! The system's functions would take a third of a `chase` camera's step. These bring an angle near to zero and sum its
//! Taylor series inline. They are exact at every quarter turn, and good to about 15 digits between.

use glam::DVec2;
use std::f64::consts::SQRT_2;
use std::ops::{Add, Mul};

/// Of sin(x) / x and of cos(x), in powers of x².
const SINE_AND_COSINE_TERMS: [DVec2; 8] = {
    let (mut terms, mut power) = ([DVec2::ONE; 8], 1);
    while power < terms.len() {
        let (last, n) = (terms[power - 1], 2.0 * power as f64);
        terms[power] = DVec2::new(-last.x / (n * (n + 1.0)), -last.y / (n * (n - 1.0)));
        power += 1;
    }
    terms
};

/// Of atan(x) / x, in powers of x².
const ARCTANGENT_TERMS: [f64; 10] = {
    let (mut terms, mut power) = ([1f64; 10], 1);
    while power < terms.len() {
        terms[power] = -terms[power - 1].signum() / (2.0 * power as f64 + 1.0);
        power += 1;
    }
    terms
};

/// The slope of a sixteenth of a turn.
const SIXTEENTH: f64 = SQRT_2 - 1.0;

/// The sine and cosine of any angle.
#[inline(always)]
pub fn sin_cos(degrees: f64) -> (f64, f64) {
    let near_zero = |degrees: f64| {
        let radians = degrees.to_radians();
        let sums = polynomial(&SINE_AND_COSINE_TERMS, radians * radians);
        (radians * sums.x, sums.y)
    };
    let degrees = if degrees.abs() <= 225.0 { degrees } else { super::wrap(degrees % 360.0) };
    let side = degrees.signum();
    match degrees.abs() {
        ..45.0 => near_zero(degrees),
        size @ ..135.0 => {
            let (sin, cos) = near_zero(size - 90.0);
            (cos * side, -sin)
        }
        size => {
            let (sin, cos) = near_zero(size - 180.0);
            (-sin * side, -cos)
        }
    }
}

/// The angle of a finite vector that is not zero, from −180 to 180.
#[inline(always)]
pub fn atan2(y: f64, x: f64) -> f64 {
    let (rise, run) = (y.abs(), x.abs());
    // The nearest sixteenth of a turn, and the slope from there. The bounds are the slopes of 11.25° and 33.75°.
    let (nearest, slope) = match () {
        _ if rise < run * 0.1989 => (0.0, rise / run),
        _ if rise < run * 0.6682 => (22.5, (rise - run * SIXTEENTH) / (run + rise * SIXTEENTH)),
        _ if run > rise * 0.6682 => (45.0, (rise - run) / (run + rise)),
        _ if run > rise * 0.1989 => (67.5, (rise * SIXTEENTH - run) / (run * SIXTEENTH + rise)),
        _ => (90.0, -run / rise),
    };
    let ([first @ .., ninth, tenth], square) = (&ARCTANGENT_TERMS, slope * slope);
    let squared = |x: f64| x * x;
    let sum = polynomial(first, square) + (ninth + tenth * square) * squared(squared(squared(square)));
    let angle = nearest + slope.to_degrees() * sum;
    (if x < 0.0 { 180.0 - angle } else { angle }).copysign(y)
}

/// Estrin's scheme for eight terms. It sums them in pairs, and then pairs of pairs, so the processor waits on a short chain.
#[inline(always)]
fn polynomial<T: Copy + Add<Output = T> + Mul<f64, Output = T>>(
    &[a, b, c, d, e, f, g, h]: &[T; 8],
    x: f64,
) -> T {
    let x2 = x * x;
    ((a + b * x) + (c + d * x) * x2) + ((e + f * x) + (g + h * x) * x2) * (x2 * x2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_systems_all_the_way_round() {
        for degrees in (-36_000..=36_000).map(|step| f64::from(step) * 0.0101) {
            let ((sin, cos), (y, x)) = (sin_cos(degrees), degrees.to_radians().sin_cos());
            assert!((sin - y).abs() < 3e-15 && (cos - x).abs() < 3e-15, "{degrees}");
            for size in [1e-100, 1.0, 1e100] {
                assert!((atan2(y * size, x * size) - y.atan2(x).to_degrees()).abs() < 1e-13, "{degrees}");
            }
        }
    }

    #[test]
    fn quarter_turns_are_exact_however_many_turns_came_before() {
        for (degrees, y, x) in [(0.0, 0.0, 1.0), (90.0, 1.0, 0.0), (180.0, 0.0, -1.0), (-90.0, -1.0, 0.0)] {
            assert_eq!(atan2(y, x), degrees);
            for turns in [0.0, -3.0, 1e6, 1e12] {
                assert_eq!(sin_cos(degrees + 360.0 * turns), (y, x));
            }
        }
        assert!(sin_cos(f64::INFINITY).0.is_nan() && sin_cos(f64::NAN).1.is_nan());
    }
}
