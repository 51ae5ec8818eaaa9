//! The orbit that third-person cameras hang on.

mod boom;
mod rings;
mod steering;

pub use boom::Boom;
pub use rings::Rings;
pub use steering::Steering;

use crate::damped::Decay;
use crate::{Damped, Heading, Pose, Step, angle};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// What one notch of zoom multiplies the distance by.
const ZOOM_NOTCH: f64 = 0.9;

/// A player's angles and zoom about a pivot. Keep one in a camera's state.
///
/// It starts behind its target, turns with a warp, and takes over the outgoing view's angles in a blend that
/// has `inherit`.
///
/// ```
/// # use camkit_api::prelude::*;
/// #[derive(Default, Serialize, Deserialize)]
/// struct Turntable(Orbit);
///
/// impl Camera for Turntable {
///     type Props = ();
///
///     fn update(&mut self, _: &(), step: &Step) -> Option<Pose> {
///         let pivot = step.target()?.position;
///         self.0.turn(10.0 * step.dt());
///         Some(self.0.update(pivot, &Boom::new(8.0, 25.0), step))
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Orbit {
    yaw: Option<f64>,
    // These two are relative to the boom's rest, so that an edit to that shows at once.
    raised: f64,
    notches: f64,
    distance: Damped<f64>,
    /// The yaw at rest, as of the last update.
    rest: f64,
    /// Seconds since the player last looked.
    idle: f64,
    #[serde(default)]
    heading: Heading,
}

impl Orbit {
    /// Applies the step's look and zoom, and returns the pose that faces `pivot`.
    #[inline]
    pub fn update(&mut self, pivot: DVec3, boom: &Boom, step: &Step) -> Pose {
        let DVec2 { x: right, y: up } = boom.steering.look(step);
        let rest = boom.steering.rest(&mut self.heading, step);
        let mut yaw = self.yaw.map_or(rest, |yaw| yaw + step.warp_turn());
        if let Some(view) = step.inherited() {
            yaw = angle::bearing_of(view.rotation);
            self.raised = -angle::pitch_of(view.rotation) - boom.elevation;
            // The player chose these angles, so they get the whole wait before recentring.
            self.idle = 0.0;
        }

        // The swing from rest is not wrapped within the step, so a flick of the mouse cannot pass a limit.
        let last_rest = std::mem::replace(&mut self.rest, rest);
        let rest_moved = if step.is_waking() || step.is_warp() { 0.0 } else { angle::wrap(rest - last_rest) };
        let swing = angle::wrap(yaw - (rest - rest_moved)) - right;
        let swing = self.recenter(swing, rest_moved, &boom.steering, step);
        let yaw = angle::wrap(rest + boom.steering.max_yaw.map_or(swing, |most| swing.clamp(-most, most)));
        self.yaw = Some(yaw);

        let elevation = boom.limited(boom.limited(boom.elevation + self.raised) - up);
        // Only the player's own swing is kept, so an edit that runs into a limit can be undone.
        if up != 0.0 {
            self.raised = elevation - boom.elevation;
        }
        let distance = boom.distance * self.zoom(step.input().zoom, boom.zooms);
        let distance = self.distance.ease(distance, boom.half_life, step);
        let rotation = angle::rotation(yaw, -elevation);
        Pose::new(pivot + rotation * DVec3::Z * distance * boom.stretch(elevation), rotation).about(pivot)
    }

    /// Zooms in by some notches, within limits. Returns the multiple of its length that the boom then has.
    fn zoom(&mut self, notches: f64, (nearest, farthest): (f64, f64)) -> f64 {
        self.notches += notches;
        let multiple = ZOOM_NOTCH.powf(self.notches);
        if (nearest..=farthest).contains(&multiple) {
            return multiple;
        }
        self.notches = self.notches.max(farthest.log(ZOOM_NOTCH)).min(nearest.log(ZOOM_NOTCH));
        ZOOM_NOTCH.powf(self.notches)
    }

    /// Drifts to rest for whatever part of the step comes after the wait. Returns the swing that is left, given
    /// that at the start of the step and how far the rest itself has moved.
    fn recenter(&mut self, swing: f64, rest_moved: f64, steering: &Steering, step: &Step) -> f64 {
        self.idle = if step.look() == DVec2::ZERO { self.idle + step.dt() } else { 0.0 };
        let drifting = steering.recenter_after.map_or(0.0, |wait| (self.idle - wait).min(step.dt()));
        if drifting <= 0.0 {
            return swing - rest_moved;
        }
        let (decay, share) = (Decay::over(drifting, steering.recenter_half_life), drifting / step.dt());
        self.raised = decay.trail(self.raised, 0.0);
        decay.trail(swing - rest_moved * (1.0 - share), -rest_moved * share)
    }

    /// The yaw that it faces, once it has been updated.
    pub fn yaw(&self) -> Option<f64> {
        self.yaw
    }

    /// Swings it to the left by that many degrees, once it has been updated.
    pub fn turn(&mut self, degrees: f64) {
        self.yaw = self.yaw.map(|yaw| angle::wrap(yaw + degrees));
    }
}
