//! Keeps an eye out of colliders, by drawing it in along the line to its pivot.
//!
//! Only the length of that line is ever damped, so a player's orbiting gains no lag.

use crate::decay;
use camkit_api::{Hit, Lens, Pose};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A sweep that starts where the last one stopped uses this much of its radius, so as not to start in contact.
pub const SKIN: f64 = 0.99;

/// Seconds. A patience this long runs out only for an [impatient](Tether::impatient) tether.
pub const FOREVER: f64 = f64::MAX;

/// Sweeps a sphere between two points.
pub trait Cast: Fn(DVec3, DVec3, f64) -> Option<Hit> {}

impl<F: Fn(DVec3, DVec3, f64) -> Option<Hit>> Cast for F {}

/// Metres from the eye to the corners of the near plane. An orthographic one is too wide to keep out of anything.
pub fn near_reach(lens: &Lens, aspect: f64) -> f64 {
    if lens.is_orthographic() { 0.0 } else { lens.half_size(aspect, lens.near).extend(lens.near).length() }
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub radius: f64,
    /// The seconds for which something that does not touch the eye may hide the pivot.
    pub patience: f64,
    /// The time to go halfway back out.
    pub half_life: f64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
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

    /// Where a pose's eye may be.
    pub fn place(&mut self, pose: &Pose, rules: Rules, dt: f64, cast: &impl Cast) -> DVec3 {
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
        let kept = decay::kept(dt, rules.half_life);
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

/// Goes as far toward a point as it can, along any wall that it meets.
pub fn slide(mut from: DVec3, mut to: DVec3, radius: f64, cast: &impl Cast) -> DVec3 {
    for shrunk in [1.0, 0.999, 0.998] {
        let Some(hit) = cast(from, to, radius * shrunk) else { return to };
        from = from.move_towards(to, hit.distance);
        to = from + (to - from).reject_from_normalized(hit.normal.into());
    }
    from
}
