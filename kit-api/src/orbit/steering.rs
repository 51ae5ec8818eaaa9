//! How an orbit answers the player's look.

use crate as camkit_api;
use crate::{Heading, Props, Step};
use glam::DVec2;

/// The props that every orbit shares. Put one in a camera's props under `#[prop(flatten)]`, and pass it to
/// [`Boom::steering`](super::Boom::steering).
#[derive(Props, Clone, Copy, Debug)]
pub struct Steering {
    /// The way that it faces at rest: 0 is −Z, and 90 is −X. Without this it is the way that the target faces.
    #[prop(unit = "°")]
    yaw: Option<f64>,
    /// How far it can swing to either side of its rest. Without this it goes all the way round.
    #[prop(min = 0.0, max = 180.0, unit = "°")]
    pub(super) max_yaw: Option<f64>,
    /// It drifts back to rest once the player has not looked for this long. Without this it stays.
    #[prop(min = 0.0, unit = "s")]
    pub(super) recenter_after: Option<f64>,
    /// The time to drift halfway back.
    #[prop(default = 0.4, min = 0.0, unit = "s")]
    pub(super) recenter_half_life: f64,
    /// Whether looking right turns it left.
    #[prop(default = false)]
    invert_x: bool,
    /// Whether looking up turns it down.
    #[prop(default = false)]
    invert_y: bool,
}

impl Steering {
    pub(super) const FREE: Self = Self {
        yaw: None,
        max_yaw: None,
        recenter_after: None,
        recenter_half_life: 0.0,
        invert_x: false,
        invert_y: false,
    };

    /// The degrees right and up that the view should turn in this step.
    pub(super) fn look(&self, step: &Step) -> DVec2 {
        step.look() * DVec2::from([self.invert_x, self.invert_y].map(|on| if on { -1.0 } else { 1.0 }))
    }

    /// The yaw at rest.
    pub(super) fn rest(&self, heading: &mut Heading, step: &Step) -> f64 {
        let facing = step.target().map(|target| heading.follow(target.rotation, step));
        self.yaw.or(facing).unwrap_or(0.0)
    }
}
