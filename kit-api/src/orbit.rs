//! The orbit that third-person cameras hang on.

use crate::{Damped, Pose, Step, angle};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// What one notch of zoom multiplies the distance by.
const ZOOM_NOTCH: f64 = 0.9;

/// The arm of an [`Orbit`]: where it rests, and how far the player may move it.
#[derive(Clone, Copy, Debug)]
pub struct Boom {
    distance: f64,
    elevation: f64,
    elevations: (f64, f64),
    zooms: (f64, f64),
    half_life: f64,
}

impl Boom {
    /// A rigid boom of `distance` metres, raised by `elevation` degrees, that does not zoom.
    pub fn new(distance: f64, elevation: f64) -> Self {
        Self { distance, elevation, elevations: (-89.0, 89.0), zooms: (1.0, 1.0), half_life: 0.0 }
    }

    /// Limits how low and how high the player may swing it, in degrees.
    pub fn elevations(self, lowest: f64, highest: f64) -> Self {
        Self { elevations: (lowest, highest), ..self }
    }

    /// Lets the player zoom between these multiples of its length.
    pub fn zooms(self, nearest: f64, farthest: f64) -> Self {
        Self { zooms: (nearest, farthest), ..self }
    }

    /// Eases changes of its length.
    pub fn half_life(self, half_life: f64) -> Self {
        Self { half_life, ..self }
    }
}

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
}

impl Orbit {
    /// Applies the step's look and zoom, and returns the pose that faces `pivot`.
    pub fn update(&mut self, pivot: DVec3, boom: &Boom, step: &Step) -> Pose {
        let mut yaw =
            self.yaw.unwrap_or_else(|| step.target().map_or(0.0, |target| angle::yaw_of(target.rotation)));
        if let Some(view) = step.inherited() {
            yaw = angle::yaw_of(view.rotation);
            self.raised = -angle::pitch_of(view.rotation) - boom.elevation;
        }
        let DVec2 { x: right, y: up } = step.look();
        yaw = angle::wrap(yaw - right + if self.yaw.is_some() { step.warp_turn() } else { 0.0 });
        self.yaw = Some(yaw);

        // Limits given the wrong way round must not panic, as `clamp` would.
        let (lowest, highest) = boom.elevations;
        let limited = |elevation: f64| elevation.max(lowest).min(highest);
        let elevation = limited(limited(boom.elevation + self.raised) - up);
        // Only the player's own swing is kept, so an edit that runs into a limit can be undone.
        if up != 0.0 {
            self.raised = elevation - boom.elevation;
        }
        let (nearest, farthest) = boom.zooms;
        self.notches =
            (self.notches + step.input().zoom).max(farthest.log(ZOOM_NOTCH)).min(nearest.log(ZOOM_NOTCH));

        let distance =
            self.distance.ease(boom.distance * ZOOM_NOTCH.powf(self.notches), boom.half_life, step);
        let rotation = angle::rotation(yaw, -elevation);
        Pose::new(pivot + rotation * DVec3::Z * distance, rotation).about(pivot)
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
