//! Keeps the roll of a look-at camera steady.
//!
//! A level horizon spins without limit as the subject passes straight under or over the eye. So a camera may
//! twist about its line of sight only so fast, and comes level again afterward.

use camkit_api::Pose;
use camkit_api::angle::{self, arc, twist_toward};
use glam::{DQuat, DVec3};

/// The sine of the steepest pitch, 70°, at which the horizon is always level.
const SHALLOW: f64 = 0.9397;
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
        let shallow = sight.y * sight.y < SHALLOW * SHALLOW * sight.length_squared();
        let on_subject = sight.length_squared() < ON_SUBJECT * ON_SUBJECT;
        match &mut self.0 {
            Some(last) if last.is_level && shallow && !on_subject => last.wished = pose.rotation,
            _ => self.grant(pose, shallow, on_subject, dt),
        }
    }

    #[cold]
    fn grant(&mut self, pose: &mut Pose, shallow: bool, on_subject: bool, dt: f64) {
        let wished = pose.rotation;
        pose.rotation = match self.0 {
            None => wished,
            Some(last) if on_subject || (dt == 0.0 && wished == last.wished) => last.granted(),
            Some(last) => {
                let from =
                    if dt == 0.0 { last.turned_toward(pose.subject - pose.position) } else { last.granted() };
                limit_twist(from, wished.normalize(), dt).unwrap_or(wished)
            }
        };
        self.0 = Some(Last { wished, instead: pose.rotation, is_level: shallow && pose.rotation == wished });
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
fn limit_twist(last: DQuat, wished: DQuat, dt: f64) -> Option<DQuat> {
    let (was, sight) = (last.normalize() * DVec3::NEG_Z, wished * DVec3::NEG_Z);
    let carried = arc(was, sight) * last;
    // Exactly vertical, no way is level, so the camera stays as it came.
    if angle::yaw_along(sight).is_none() {
        return twist_toward(carried, wished, DVec3::NEG_Z, 0.0, 0.0);
    }
    twist_toward(carried, wished, DVec3::NEG_Z, was.cross(sight).length().atan2(was.dot(sight)), dt)
}
