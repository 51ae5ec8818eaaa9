//! Turns from one direction to another, which keep a camera's horizon steady.

use super::{facing, trig, wrap, yaw_along};
use glam::{DQuat, DVec3};

/// The twist allowed for each radian that the line of sight swings: enough to stay level up to a pitch of 70°.
const TWIST_PER_SWING: f64 = 2.75;
/// The twist allowed besides, in radians a second.
const LEVELLING_RATE: f64 = 2.0;

/// The turn from one unit vector to another, or a `share` of it: none at 0 and all at 1, though not evenly between.
///
/// It pans and then tilts, which keeps a horizon level, except near straight up or down, where a pan would whip round.
///
/// ```
/// use camkit_api::prelude::*;
///
/// let mut pose = Pose::looking_at(DVec3::new(0.0, 3.0, 8.0), DVec3::ZERO);
/// let sight = (DVec3::new(5.0, 1.0, 0.0) - pose.position).normalize();
/// pose.rotation = angle::swing(pose.forward(), sight, 1.0) * pose.rotation;
///
/// assert!(pose.forward().abs_diff_eq(sight, 1e-12));
/// assert!((pose.rotation * DVec3::X).y.abs() < 1e-12, "the horizon is still level");
/// ```
#[inline]
pub fn swing(from: DVec3, to: DVec3, share: f64) -> DQuat {
    let steepness = from.y.abs().max(to.y.abs());
    if share == 1.0 && steepness <= 0.9 && from.with_y(0.0).dot(to) > 0.0 {
        // Most swings are whole, shallow and short, and those need no angles.
        let turn = facing(to) * facing(from).inverse();
        return turn * turn.w.signum();
    }
    let yaw = yaw_along(to).zip(yaw_along(from)).map_or(0.0, |(to, from)| wrap(to - from));
    let panned = pan(yaw * fade(steepness, 0.99, 0.9) * fade(yaw.abs(), 170.0, 120.0) * share);
    slerp(DQuat::IDENTITY, arc(panned * from, to), share) * panned
}

/// The turn to the left by that many degrees.
#[inline]
pub fn pan(degrees: f64) -> DQuat {
    let (sin, cos) = trig::sin_cos(degrees / 2.0);
    DQuat::from_xyzw(0.0, sin, 0.0, cos)
}

/// A share of the way from one rotation to another, by the short way. It is glam's, with less trigonometry.
#[inline]
pub fn slerp(from: DQuat, to: DQuat, share: f64) -> DQuat {
    let along = from.dot(to);
    let aside = to - from * along;
    let across = aside.length();
    if across == 0.0 {
        return from;
    }
    let (sin, cos) = trig::sin_cos(trig::atan2(across, along.abs()) * share);
    from * cos + aside * (sin / if along < 0.0 { -across } else { across })
}

/// The least turn from one unit vector to another. Unlike glam's, it does not round a tiny one down to none.
#[inline]
pub fn arc(from: DVec3, to: DVec3) -> DQuat {
    let (axis, halfway) = (from.cross(to), 1.0 + from.dot(to));
    if halfway < 1e-9 {
        return DQuat::from_rotation_arc(from, to);
    }
    DQuat::from_xyzw(axis.x, axis.y, axis.z, halfway).normalize()
}

/// Twists a camera toward a rotation that points its own `axis` the same way, as far as is allowed after that axis
/// has swung by `swing` radians (not degrees) in `dt` seconds. Returns `None` if it can go all the way.
///
/// A level horizon spins without limit as the subject passes straight under or over the eye. This is the limit that
/// the host puts on a pose that [looks at its subject](crate::Pose::LOOKS_AT_SUBJECT).
#[inline]
pub fn twist_toward(from: DQuat, to: DQuat, axis: DVec3, swing: f64, dt: f64) -> Option<DQuat> {
    let twist = to.inverse() * from;
    let roll = wrap(2.0 * twist.xyz().dot(axis).atan2(twist.w).to_degrees()).to_radians();
    let allowed = LEVELLING_RATE * dt + TWIST_PER_SWING * swing;
    (roll.abs() > allowed + 1e-9).then(|| to * DQuat::from_axis_angle(axis, roll - allowed.copysign(roll)))
}

/// 0 at `none` and 1 at `full`.
#[inline]
pub fn fade(value: f64, none: f64, full: f64) -> f64 {
    ((value - none) / (full - none)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::angle::{between, direction, rotation};

    #[test]
    fn an_arc_holds_from_a_tiny_turn_to_a_half_turn() {
        for yaw in [1e-9, 30.0, 180.0] {
            let turn = arc(DVec3::NEG_Z, direction(yaw));
            assert!((between(DQuat::IDENTITY, turn) / yaw - 1.0).abs() < 1e-6, "{yaw}");
            assert!((turn * DVec3::NEG_Z).abs_diff_eq(direction(yaw), 1e-12), "{yaw}");
        }
    }

    #[test]
    fn a_level_swing_eases_out_from_none_to_the_whole_pan() {
        for (share, pan) in [(0.0, 0.0), (0.5, 60.0), (1.0, 80.0)] {
            assert!(
                between(swing(direction(10.0), direction(90.0), share), rotation(pan, 0.0)) < 1e-9,
                "{share}"
            );
        }
    }

    #[test]
    fn a_whole_swing_is_where_its_shares_lead() {
        for yaw in (-180..180).step_by(20).map(f64::from) {
            let [from, to] = [rotation(170.0, 40.0), rotation(yaw, -25.0)].map(|turn| turn * DVec3::NEG_Z);
            assert!(swing(from, to, 1.0).abs_diff_eq(swing(from, to, 1.0 - 1e-13), 1e-11), "{yaw}");
        }
    }

    #[test]
    fn a_swing_under_the_eye_tilts_and_does_not_pan() {
        let [from, to] = [0.0, 100.0].map(|yaw| rotation(yaw, -89.0) * DVec3::NEG_Z);
        assert!(between(swing(from, to, 1.0), arc(from, to)) < 1e-9);
    }

    #[test]
    fn a_slerp_turns_evenly_by_the_short_way() {
        let turned = |degrees| rotation(25.0, degrees);
        for (degrees, share) in [(0.0, 0.5), (1e-9, 0.5), (80.0, 0.25), (-170.0, 0.9), (60.0, 1.5)] {
            for to in [turned(10.0 + degrees), -turned(10.0 + degrees)] {
                let found = slerp(turned(10.0), to, share);
                assert!(found.abs_diff_eq(turned(10.0 + degrees * share), 1e-14), "{degrees} {share}");
            }
        }
    }

    #[test]
    fn a_twist_goes_as_far_as_time_and_the_swing_allow() {
        let rolled = DQuat::from_rotation_z(1.0);
        let twist = |swing, dt| twist_toward(rolled, DQuat::IDENTITY, DVec3::NEG_Z, swing, dt);
        assert!(twist(0.0, 0.1).unwrap().abs_diff_eq(DQuat::from_rotation_z(0.8), 1e-12));
        assert!(twist(0.2, 0.0).unwrap().abs_diff_eq(DQuat::from_rotation_z(0.45), 1e-12));
        assert_eq!(twist(0.2, 0.25), None);
    }
}
