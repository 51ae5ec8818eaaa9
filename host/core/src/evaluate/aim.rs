//! Keeps the roll of a look-at camera steady.
//!
//! A level horizon spins without limit as the subject passes straight under or over the eye. So a camera may
//! twist about its line of sight only so fast, and comes level again afterward. While it stays overhead, it keeps its
//! bearing.

use camkit_api::Pose;
use camkit_api::angle::{self, arc, twist_toward};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The sines of 86° and 80°. A camera is overhead from when it pitches by more than the first, until it is back at the
/// second. One that circles steeply, and never comes so near the vertical, stays level.
const OVERHEAD: [f64; 2] = [0.9976, 0.9848];
/// Nearer than this to its subject, in metres, an eye has no direction to look in.
const ON_SUBJECT: f64 = 1e-6;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Aim(Option<Last>);

#[derive(Clone, Copy, Serialize, Deserialize)]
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
        let is_overhead = sight.y.abs() > OVERHEAD[usize::from(self.0.is_some_and(|last| last.is_overhead))];
        let has_heading = pose.flags & Pose::HAS_HEADING != 0;
        let heading = if has_heading { pose.heading } else { 0.0 };
        let wished = if is_overhead && has_heading { pose.keeping_bearing().rotation } else { pose.rotation };
        pose.rotation = match self.0 {
            None => wished,
            Some(last) if on_subject || (dt == 0.0 && wished == last.wished) => last.granted(),
            Some(last) if is_overhead && last.is_overhead => {
                let bearing = angle::bearing_of(last.granted().normalize()) + heading - last.heading;
                let carried = angle::facing_with_bearing(sight, bearing);
                // With no heading there is no right way up, so it stays as it came.
                twist_toward(carried, wished, DVec3::NEG_Z, 0.0, if has_heading { dt } else { 0.0 })
                    .unwrap_or(wished)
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
