//! Keeps an eye out of colliders, by drawing it in along the line to its pivot.
//!
//! Only the length of that line is ever damped, so a player's orbiting gains no lag. The built-in `collide` and
//! `deocclude` stages are little more than this:
//!
//! ```
//! use camkit_api::prelude::*;
//! use camkit_api::tether::{Rules, Tether, near_reach};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct KeepClear(Tether);
//!
//! impl Stage for KeepClear {
//!     type Props = ();
//!     const PHASE: Phase = Phase::Reposition;
//!
//!     fn update(&mut self, _: &(), step: &Step, pose: Pose) -> Pose {
//!         if step.is_waking() {
//!             self.0 = Tether::impatient();
//!         } else if step.is_warp() {
//!             self.0.warp();
//!         }
//!         let radius = near_reach(&pose.lens, step.aspect()).max(0.3);
//!         let cast = |from, to, radius| step.cast(from, to, radius);
//!         let position = self.0.place(&pose, Rules::new(radius, 0.0, 0.25), step.dt(), &cast);
//!         Pose { position, ..pose }.with_clearance(radius)
//!     }
//! }
//! ```

use crate::{Hit, Lens, Pose, damping};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A sweep that starts where the last one stopped uses this much of its radius, so as not to start in contact.
pub const SKIN: f64 = 0.99;

/// Seconds. A patience this long runs out only for an [impatient](Tether::impatient) tether.
pub const FOREVER: f64 = f64::MAX;

/// Sweeps a sphere between two points.
trait Cast: Fn(DVec3, DVec3, f64) -> Option<Hit> {}

impl<F: Fn(DVec3, DVec3, f64) -> Option<Hit>> Cast for F {}

/// Metres from the eye to the corners of the near plane. An orthographic one is too wide to keep out of anything.
#[inline]
pub fn near_reach(lens: &Lens, aspect: f64) -> f64 {
    if lens.is_orthographic() { 0.0 } else { lens.half_size(aspect, lens.near).extend(lens.near).length() }
}

/// How a [`Tether`] treats obstacles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The metres to keep between the eye and any collider.
    pub radius: f64,
    /// The seconds for which something that does not touch the eye may hide the pivot.
    pub patience: f64,
    /// The seconds in which the eye goes halfway back out.
    pub half_life: f64,
}

impl Rules {
    /// Rules with those fields.
    #[inline]
    pub const fn new(radius: f64, patience: f64, half_life: f64) -> Self {
        Self { radius, patience, half_life }
    }
}

/// What has held an eye in so far. Keep one in a stage's state.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tether {
    /// Metres from the pivot to the obstacle that it heeds.
    limit: Option<f64>,
    /// Metres that it could go out, and has not yet.
    slack: f64,
    hidden_for: f64,
    eye: Option<DVec3>,
    /// With no pivot: where the camera last wished to be, and how far from there walls have kept the eye.
    strayed: Option<(DVec3, DVec3)>,
}

impl Tether {
    /// One that heeds whatever hides the pivot now, however patient it will be afterward.
    pub fn impatient() -> Self {
        Self { hidden_for: FOREVER, ..Self::default() }
    }

    /// Forgets where the eye was, which a teleport has made meaningless. Whatever it newly finds in the way is heeded.
    pub fn warp(&mut self) {
        self.eye = None;
        if self.hidden_for == 0.0 {
            self.hidden_for = FOREVER;
        }
    }

    /// Where a pose's eye may be, `dt` seconds on. With no [pivot](Pose::pivot), it slides along walls instead.
    ///
    /// `cast` sweeps a sphere, as [`Step::cast`](crate::Step::cast) does.
    pub fn place(
        &mut self,
        pose: &Pose,
        rules: Rules,
        dt: f64,
        cast: &impl Fn(DVec3, DVec3, f64) -> Option<Hit>,
    ) -> DVec3 {
        let eye = match pose.pivot().map(|pivot| step_clear(pivot, rules.radius, cast)) {
            Some(Some(pivot)) => self.draw_in(pivot, pose.position, rules, dt, cast),
            // The pivot is buried, so there is no line to draw in along.
            Some(None) => {
                let last = std::mem::take(self).eye;
                walk(last.unwrap_or(pose.position), pose.position, rules.radius, cast)
            }
            None => self.roam(pose.position, rules.radius, dt, cast),
        };
        *self.eye.insert(eye)
    }

    /// Moves the eye as the camera moves, and not to where that is: a flyer that has pushed at a wall backs off at once.
    fn roam(&mut self, wished: DVec3, radius: f64, dt: f64, cast: &impl Cast) -> DVec3 {
        // A move that takes no time is a warp or an edit, which no wall stops.
        let last = std::mem::take(self).strayed.filter(|(was, _)| dt > 0.0 || *was == wished);
        let (was, offset) = last.unwrap_or((wished, DVec3::ZERO));
        let eye = walk(was + offset, wished + offset, radius, cast);
        self.strayed = Some((wished, eye - wished));
        eye
    }

    fn draw_in(&mut self, pivot: DVec3, wished: DVec3, rules: Rules, dt: f64, cast: &impl Cast) -> DVec3 {
        let (way, length) = (wished - pivot).normalize_and_length();
        let kept = damping::kept(dt, rules.half_life);
        let was_free = self.limit.map_or(length, |limit| limit.min(length));
        let undisturbed = was_free - self.slack * kept;

        let hidden_for = std::mem::take(&mut self.hidden_for);
        let obstacle = cast(pivot, wished, rules.radius).map(|hit| hit.distance.min(length));
        let is_between = obstacle.is_some_and(|distance| distance < undisturbed - rules.radius);
        if is_between && rules.patience > 0.0 {
            let eye = pivot + way * undisturbed;
            let hidden_for = if cast(pivot, eye, 0.0).is_some() { hidden_for + dt } else { 0.0 };
            if hidden_for < rules.patience
                && cast(self.eye.unwrap_or(eye), eye, rules.radius * SKIN).is_none()
            {
                (self.hidden_for, self.slack) = (hidden_for, self.slack * kept);
                return wished - way * (length - undisturbed.max(0.0));
            }
        }

        let free = obstacle.unwrap_or(length);
        self.slack = ((self.slack + free - was_free) * kept).clamp(0.0, free);
        self.limit = obstacle;
        wished - way * (length - free + self.slack)
    }
}

/// The nearby point at which a sphere touches nothing, unless it is buried.
fn step_clear(mut point: DVec3, radius: f64, cast: &impl Cast) -> Option<DVec3> {
    let roomy = radius / SKIN;
    for _ in 0..6 {
        let Some(hit) = cast(point, point, radius) else { return Some(point) };
        let out = DVec3::from(hit.normal);
        // It is lowered back toward the surface from a place that is clear of it. In a corner that may be in another.
        let back = cast(point + out * roomy / SKIN, point, roomy).map_or(0.0, |hit| hit.distance);
        point += out * if back > 0.0 { roomy / SKIN - back } else { roomy / 2.0 };
    }
    None
}

/// [`slide`], from a point that may be touching something.
fn walk(from: DVec3, to: DVec3, radius: f64, cast: &impl Cast) -> DVec3 {
    step_clear(from, radius, cast).map_or(to, |start| slide(start, to, radius, cast))
}

/// Moves a sphere from a clear place as far toward a point as it can go, along any wall that it meets.
pub fn slide(
    mut from: DVec3,
    mut to: DVec3,
    radius: f64,
    cast: &impl Fn(DVec3, DVec3, f64) -> Option<Hit>,
) -> DVec3 {
    for shrunk in [1.0, 0.999, 0.998] {
        let Some(hit) = cast(from, to, radius * shrunk) else { return to };
        from = from.move_towards(to, hit.distance);
        to = from + (to - from).reject_from_normalized(hit.normal.into());
    }
    from
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A wall that fills all beyond `z = 4`.
    fn wall(from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
        let room = 4.0 - radius - from.z;
        let share = if room < 0.0 { 0.0 } else { room / (to.z - from.z).max(0.0) };
        (share <= 1.0).then(|| Hit { distance: share * from.distance(to), normal: [0.0, 0.0, -1.0] })
    }

    /// The same wall, with room for the eye behind it.
    fn fence(from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
        wall(from, to, radius).filter(|_| from.z < 5.0)
    }

    /// How far from its pivot an eye is placed, which wishes to be 10 m along Z.
    fn length(tether: &mut Tether, patience: f64, cast: &impl Cast) -> f64 {
        let pose = Pose::looking_at(DVec3::Z * 10.0, DVec3::ZERO);
        tether.place(&pose, Rules::new(0.5, patience, 0.25), 0.25, cast).z
    }

    #[test]
    fn an_eye_comes_in_at_once_and_goes_halfway_out_in_each_half_life() {
        let mut tether = Tether::default();
        assert_eq!(length(&mut tether, 0.0, &wall), 3.5);
        assert_eq!([(); 2].map(|()| length(&mut tether, 0.0, &|_, _, _| None)), [6.75, 8.375]);
    }

    #[test]
    fn what_only_hides_the_pivot_is_heeded_once_patience_runs_out() {
        let mut tether = Tether::default();
        assert_eq!([(); 3].map(|()| length(&mut tether, 0.6, &fence)), [10.0, 10.0, 3.5]);
    }

    #[test]
    fn an_impatient_or_warped_tether_heeds_it_at_once() {
        let mut warped = Tether::default();
        warped.warp();
        for mut tether in [Tether::impatient(), warped] {
            assert_eq!(length(&mut tether, FOREVER, &fence), 3.5);
        }
    }

    #[test]
    fn a_slide_keeps_the_part_of_a_move_that_runs_along_the_wall() {
        let end = slide(DVec3::ZERO, DVec3::new(6.0, 0.0, 8.0), 0.5, &wall);
        assert!(end.abs_diff_eq(DVec3::new(6.0, 0.0, 3.5), 1e-12), "{end}");
    }

    #[test]
    fn the_near_plane_reaches_to_its_corners() {
        let lens = Lens { fov: 90.0, near: 1.0, ..Lens::STANDARD };
        assert!((near_reach(&lens, 2.0) - 6f64.sqrt()).abs() < 1e-12);
        assert_eq!(near_reach(&Lens { ortho_half_height: 5.0, ..lens }, 2.0), 0.0);
    }
}
