//! An orbit whose distance changes with its elevation.

use crate as camkit_api;
use crate::Props;
use glam::DVec3;

/// Three level circles about a pivot, through which a [`Boom`](super::Boom) swings.
#[derive(Props, Clone, Copy, Debug)]
pub struct Rings {
    /// How far above the pivot the bottom, middle and top rings are.
    #[prop(default = [-0.8, 1.5, 6.0], unit = "m")]
    heights: DVec3,
    /// Their radii, in the same order.
    #[prop(default = [2.0, 5.0, 3.0], min = 0.01, unit = "m")]
    radii: DVec3,
}

/// A ring as the pivot sees it.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub elevation: f64,
    pub distance: f64,
}

impl Rings {
    /// The rings, from the lowest elevation up.
    pub(super) fn stops(&self) -> [Stop; 3] {
        let mut stops = [0, 1, 2].map(|ring| Stop {
            elevation: self.heights[ring].atan2(self.radii[ring]).to_degrees(),
            distance: self.heights[ring].hypot(self.radii[ring]),
        });
        stops.sort_unstable_by(|a, b| a.elevation.total_cmp(&b.elevation));
        stops
    }

    /// A curve through the rings' distances that has no corner, and never leaves the range of two neighbours.
    pub(super) fn distance_at(&self, elevation: f64) -> f64 {
        let [bottom, middle, top] = self.stops();
        let slope_to = |end: Stop| (end.distance - middle.distance) / (end.elevation - middle.elevation);
        let (below, above) = (slope_to(bottom), slope_to(top));
        // The harmonic mean is at most twice either slope, which is as much as a parabola takes without turning back.
        let slope = Some(2.0 / (below.recip() + above.recip()))
            .filter(|mean| below * above > 0.0 && mean.is_finite())
            .unwrap_or(0.0);

        let end = if elevation < middle.elevation { bottom } else { top };
        let span = end.elevation - middle.elevation;
        let share = if span == 0.0 { 0.0 } else { (elevation - middle.elevation) / span };
        middle.distance + (slope * span * (1.0 - share) + (end.distance - middle.distance) * share) * share
    }
}
