//! The points that a config has the autopilot walk through.

use glam::{DVec3, Vec3Swizzles};

/// A walker has reached a point when it is this near, in metres, as seen from above.
const NEAR: f64 = 0.3;
/// The metres by which it must get nearer to a point, for that to count as getting on.
const GAIN: f64 = 0.05;

/// One whose last point is the start is a loop.
pub struct Route {
    pub start: DVec3,
    pub points: Vec<DVec3>,
}

#[derive(Clone, Copy)]
pub struct Progress {
    /// The index of the point that the walker makes for.
    pub next: usize,
    /// The nearest that it has been to that point, and the time then.
    nearest: f64,
    pub gained: f64,
    feet: DVec3,
}

impl Route {
    /// How far a walker has got. One that is new to the route joins the nearest leg. An empty route gives `None`.
    pub fn advance(&self, last: Option<Progress>, feet: DVec3, time: f64) -> Option<Progress> {
        let toward = |next| Progress { next, nearest: f64::INFINITY, gained: time, feet };
        let kept = last.filter(|last| last.next < self.points.len());
        let mut progress = kept.or_else(|| self.nearest_leg(feet).map(toward))?;

        // A long stride can pass right over a point.
        let [from, to, point] = [progress.feet, feet, self.points[progress.next]].map(|at| at.with_y(0.0));
        if distance_to_leg(point, from, to) < NEAR && !self.is_last(progress) {
            progress = toward((progress.next + 1) % self.points.len());
        } else if to.distance(point) < progress.nearest - GAIN {
            (progress.nearest, progress.gained) = (to.distance(point), time);
        }
        Some(Progress { feet, ..progress })
    }

    /// Whether no point comes after the one that a walker makes for.
    pub fn is_last(&self, progress: Progress) -> bool {
        progress.next + 1 == self.points.len() && self.points[progress.next].distance(self.start) >= NEAR
    }

    /// Whether a walker has come to the end.
    pub fn ends_at(&self, progress: Progress, feet: DVec3) -> bool {
        self.is_last(progress) && self.points[progress.next].xz().distance(feet.xz()) < NEAR
    }

    fn nearest_leg(&self, feet: DVec3) -> Option<usize> {
        let legs = [&self.start].into_iter().chain(&self.points).zip(&self.points);
        // Legs that are near enough tie, and the first of those wins.
        let gaps = legs.map(|(from, to)| distance_to_leg(feet, *from, *to).max(NEAR));
        gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

fn distance_to_leg(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let along = (point - from).dot((to - from).normalize_or_zero());
    point.distance(from.move_towards(to, along.max(0.0)))
}
