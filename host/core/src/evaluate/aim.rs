//! Keeps the roll of a look-at camera steady.
//!
//! A level horizon spins without limit as the subject passes straight under or over the eye. So a camera may
//! twist about its line of sight only so fast, and comes level again afterward. While it stays overhead, it keeps its
//! bearing.

use camkit_api::Pose;
use camkit_api::angle::{self, STEEP, arc, fade, twist_toward};
use glam::{DQuat, DVec3};

/// The sine of 86°. A camera is overhead from when it pitches by more, until it is no longer steep.
const OVERHEAD: f64 = 0.9976;
/// The sine of 80°. Beyond that, one that is overhead does not seek a level horizon at all.
const NO_LEVELLING: f64 = 0.9848;
/// Nearer than this to its subject, in metres, an eye has no direction to look in.
const ON_SUBJECT: f64 = 1e-6;

#[derive(Default)]
pub struct Aim(Option<Last>);

#[derive(Clone, Copy)]
struct Last {
    wished: DQuat,
    /// It had its wish, at a pitch where the horizon is always level.
    is_level: bool,
    /// What it had otherwise.
    instead: DQuat,
    is_overhead: bool,
    heading: f64,
}

impl Aim {
    /// Settles the rotation of a pose that looks at its subject.
    #[inline]
    pub fn steady(&mut self, pose: &mut Pose, dt: f64) {
        if pose.flags & Pose::LOOKS_AT_SUBJECT == 0 {
            self.0 = None;
            return;
        }
        let sight = pose.subject - pose.position;
        let on_subject = sight.length_squared() < ON_SUBJECT * ON_SUBJECT;
        let shallow = !angle::is_steep(sight) && !on_subject;
        match &mut self.0 {
            Some(last) if last.is_level && shallow => last.wished = pose.rotation,
            _ => self.grant(pose, shallow, on_subject, dt),
        }
    }

    #[cold]
    fn grant(&mut self, pose: &mut Pose, shallow: bool, on_subject: bool, dt: f64) {
        let sight = (pose.subject - pose.position).normalize_or_zero();
        let is_overhead =
            sight.y.abs() > OVERHEAD || (!shallow && self.0.is_some_and(|last| last.is_overhead));
        let has_heading = pose.flags & Pose::HAS_HEADING != 0;
        let heading = if has_heading { pose.heading } else { 0.0 };
        let keeps_heading = is_overhead && has_heading && sight.y.abs() > NO_LEVELLING;
        let wished = if keeps_heading { pose.keeping_bearing().rotation } else { pose.rotation };
        pose.rotation = match self.0 {
            None => wished,
            Some(last) if on_subject || (dt == 0.0 && wished == last.wished) => last.granted(),
            Some(last) if is_overhead && last.is_overhead => {
                let freedom = if has_heading { 1.0 } else { fade(sight.y.abs(), NO_LEVELLING, STEEP) };
                keep_bearing(angle::pan(heading - last.heading) * last.granted(), wished, freedom, dt)
            }
            Some(last) => {
                let from = if dt == 0.0 { last.turned_toward(sight) } else { last.granted() };
                limit_twist(from, wished.normalize(), has_heading, dt).unwrap_or(wished)
            }
        };
        let is_level = shallow && pose.rotation == wished;
        self.0 = Some(Last { wished, instead: pose.rotation, is_level, is_overhead, heading });
    }
}

impl Last {
    fn granted(&self) -> DQuat {
        if self.is_level { self.wished } else { self.instead }
    }

    /// A warp or an edit takes no time, so the camera goes round with its line of sight at once.
    fn turned_toward(&self, sight: DVec3) -> DQuat {
        let yaws = angle::yaw_along(self.wished * DVec3::NEG_Z).zip(angle::yaw_along(sight));
        yaws.map_or(self.granted(), |(was, now)| {
            DQuat::from_rotation_y((now - was).to_radians()) * self.granted()
        })
    }
}

/// The rotation nearest to `wished` that shares its line of sight, unless `wished` itself is within reach.
fn limit_twist(last: DQuat, wished: DQuat, has_heading: bool, dt: f64) -> Option<DQuat> {
    let (was, sight) = (last.normalize() * DVec3::NEG_Z, wished * DVec3::NEG_Z);
    let carried = arc(was, sight) * last;
    // Exactly vertical, no way is level, so the camera stays as it came.
    if angle::yaw_along(sight).is_none() && !has_heading {
        return twist_toward(carried, wished, DVec3::NEG_Z, 0.0, 0.0);
    }
    twist_toward(carried, wished, DVec3::NEG_Z, was.cross(sight).length().atan2(was.dot(sight)), dt)
}

/// Points along `wished` with the bearing of `last`, and twists toward `wished` at a share of the usual rate.
fn keep_bearing(last: DQuat, wished: DQuat, freedom: f64, dt: f64) -> DQuat {
    let carried = angle::facing_with_bearing(wished * DVec3::NEG_Z, angle::bearing_of(last.normalize()));
    twist_toward(carried, wished, DVec3::NEG_Z, 0.0, dt * freedom).unwrap_or(wished)
}
