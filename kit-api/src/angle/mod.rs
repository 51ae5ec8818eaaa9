//! Yaw and pitch, in degrees. Yaw 0 faces −Z and grows to the left; pitch grows upward.

mod trig;
mod turns;

#[doc(hidden)]
pub use trig::{atan2, sin_cos};
pub use turns::{arc, swing, twist_toward};
#[doc(hidden)]
pub use turns::{fade, pan, slerp};

use glam::{DQuat, DVec3};

/// The sine of 70°.
#[doc(hidden)]
pub const STEEP: f64 = 0.9397;

/// Whether a line of sight pitches by more than 70°, where a level horizon whips round as it moves sideways.
#[inline]
pub fn is_steep(vector: DVec3) -> bool {
    vector.y * vector.y > STEEP * STEEP * vector.length_squared()
}

/// The same angle, from −180 to 180.
#[inline]
pub fn wrap(degrees: f64) -> f64 {
    #[cold]
    fn go_round(degrees: f64) -> f64 {
        (degrees + 180.0).rem_euclid(360.0) - 180.0
    }
    if degrees.abs() <= 180.0 { degrees } else { go_round(degrees) }
}

/// The rotation with that yaw and pitch, and no roll.
#[inline]
pub fn rotation(yaw: f64, pitch: f64) -> DQuat {
    DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_x(pitch.to_radians())
}

/// The level unit vector that a yaw faces.
#[inline]
pub fn direction(yaw: f64) -> DVec3 {
    let (sin, cos) = trig::sin_cos(yaw);
    DVec3::new(-sin, 0.0, -cos)
}

/// The yaw that faces along a vector, unless it is vertical.
#[inline]
pub fn yaw_along(vector: DVec3) -> Option<f64> {
    let level = vector.x * vector.x + vector.z * vector.z;
    (level > 1e-14 * vector.y * vector.y).then(|| trig::atan2(-vector.x, -vector.z))
}

/// The yaw of a rotation. Facing straight down, it is the way that the top of the view points.
#[inline(always)]
pub fn yaw_of(rotation: DQuat) -> f64 {
    let [x, y, z, w] = rotation.to_array();
    let forward =
        DVec3::new(-2.0 * (x * z + w * y), 2.0 * (w * x - y * z), (x * x + y * y) - (z * z + w * w));
    yaw_along(forward).unwrap_or_else(|| {
        std::hint::cold_path();
        wrap(2.0 * y.atan2(w).to_degrees())
    })
}

/// The pitch of a rotation.
#[inline]
pub fn pitch_of(rotation: DQuat) -> f64 {
    let forward = rotation * DVec3::NEG_Z;
    forward.y.atan2(forward.x.hypot(forward.z)).to_degrees()
}

/// How far a rotation's right side is below the horizon, from −90 to 90. Upside down it is back at 0, so a camera that
/// takes a share of it never jumps.
#[inline]
pub fn bank_of(rotation: DQuat) -> f64 {
    (-(rotation * DVec3::X).y).clamp(-1.0, 1.0).asin().to_degrees()
}

/// The rotation that faces along a vector with a level horizon. A vertical vector gets yaw 0.
#[inline]
pub fn facing(vector: DVec3) -> DQuat {
    // (sin θ, 1 + cos θ) points along (sin θ/2, cos θ/2), so no trigonometry is needed. Near a half turn
    // that cancels, and (1 − cos θ, sin θ) points the same way.
    let level = (vector.x * vector.x + vector.z * vector.z).sqrt();
    let (yaw_sin, yaw_cos) = match vector.z {
        _ if level == 0.0 => (0.0, 1.0),
        z if z <= 0.0 => (-vector.x, level - z),
        z => ((level + z).copysign(-vector.x), vector.x.abs()),
    };
    let (pitch_sin, pitch_cos) = (vector.y, vector.length() + level);
    let scaled =
        DQuat::from_xyzw(yaw_cos * pitch_sin, yaw_sin * pitch_cos, -yaw_sin * pitch_sin, yaw_cos * pitch_cos);
    let scale = scaled.length_recip();
    if scale.is_finite() { scaled * scale } else { DQuat::IDENTITY }
}

/// The rotation that faces along a [steep](is_steep) vector and keeps a bearing: straight down, the top of the view points
/// along `yaw`, and it tilts from there by the least turn.
pub fn facing_with_bearing(vector: DVec3, yaw: f64) -> DQuat {
    let pole = DVec3::Y * vector.y.signum();
    arc(pole, vector.normalize_or(pole)) * rotation(yaw, 90.0 * pole.y)
}

/// The yaw of a view. It is [`yaw_of`], except that a [steep](is_steep) one gives the [bearing](facing_with_bearing).
#[inline]
pub fn bearing_of(rotation: DQuat) -> f64 {
    let forward = rotation * DVec3::NEG_Z;
    yaw_of(if is_steep(forward) { arc(forward, DVec3::Y * forward.y.signum()) * rotation } else { rotation })
}

/// The least turn from one rotation to another, from 0 to 180. Unlike glam's, it is exact for small ones.
#[inline]
pub fn between(from: DQuat, to: DQuat) -> f64 {
    let turn = from.inverse() * to;
    2.0 * turn.xyz().length().atan2(turn.w.abs()).to_degrees()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facing_a_direction_gives_back_its_yaw_and_pitch() {
        for yaw in (-180..=180).step_by(15).map(f64::from) {
            for pitch in (-85..=85).step_by(17).map(f64::from) {
                let found = facing(rotation(yaw, pitch) * DVec3::NEG_Z * 7.0);
                assert!(wrap(yaw_of(found) - yaw).abs() < 1e-9, "{yaw} {pitch}");
                assert!((pitch_of(found) - pitch).abs() < 1e-9, "{yaw} {pitch}");
                assert!((found * DVec3::X).y.abs() < 1e-12, "the horizon tilts at {yaw} {pitch}");
            }
        }
    }

    #[test]
    fn the_turn_between_rotations_is_the_short_one_however_small() {
        assert!((between(rotation(170.0, 0.0), rotation(-160.0, 0.0)) - 30.0).abs() < 1e-12);
        assert!((between(rotation(40.0, 0.0), rotation(40.0, 1e-9)) - 1e-9).abs() < 1e-13);
    }

    #[test]
    fn a_steep_view_gives_back_its_bearing_whichever_way_it_leans() {
        for sight in [[0.0, -1.0, 0.0], [0.2, -1.0, 0.0], [-0.1, -1.0, 0.3], [0.1, 1.0, 0.1]].map(DVec3::from)
        {
            let found = facing_with_bearing(sight, 40.0);
            assert!((found * DVec3::NEG_Z).abs_diff_eq(sight.normalize(), 1e-12), "{sight}");
            assert!((bearing_of(found) - 40.0).abs() < 1e-9, "{sight}");
        }
        assert!(
            between(facing_with_bearing(rotation(40.0, -75.0) * DVec3::NEG_Z, 40.0), rotation(40.0, -75.0))
                < 1e-9
        );
    }

    #[test]
    fn straight_down_has_a_rotation_and_a_yaw() {
        assert!((facing(DVec3::NEG_Y) * DVec3::NEG_Z).abs_diff_eq(DVec3::NEG_Y, 1e-12));
        assert!((yaw_of(rotation(40.0, -90.0)) - 40.0).abs() < 1e-9);
        assert_eq!(facing(DVec3::ZERO), DQuat::IDENTITY);
    }
}
