//! Takes a colliding camera under a roof that is lower than its pivot, as when its target crawls.

use camkit_api::damping;
use camkit_api::prelude::*;

/// The seconds in which the eye goes halfway down, or back up.
const HALF_LIFE: f64 = 0.1;
/// It looks for a roof from this many metres above the target, which may stand in the floor.
const OFF_THE_FLOOR: f64 = 0.1;
/// Metres that are too few to see.
const NOTHING: f64 = 1e-4;

#[derive(Default, Serialize, Deserialize)]
pub struct Duck {
    /// How far it must lower the pivot, and how far it has lowered the eye.
    needed: f64,
    lowered: f64,
}

impl Duck {
    /// Lowers a pose whose pivot stands on its target, so that it hangs from the middle of the gap under any roof.
    #[inline]
    pub fn update(&mut self, pose: Pose, radius: f64, step: &Step) -> Pose {
        let Some(pivot) = pose.pivot() else { return pose };
        let stays_down = || {
            // The target is out, and the eye may still be inside.
            let free = |down: f64| {
                let [from, to] = [pivot, pose.position].map(|end| end - DVec3::Y * down);
                step.cast(from, to, radius).map_or(f64::INFINITY, |hit| hit.distance)
            };
            self.needed > 0.0 && !step.is_waking() && free(self.needed) > free(0.0) + radius
        };
        self.needed = depth_under_roof(pivot, radius, step)
            .or_else(|| stays_down().then_some(self.needed))
            .unwrap_or(0.0);
        if self.needed == 0.0 && self.lowered < NOTHING {
            self.lowered = 0.0;
            return pose;
        }
        let kept = if step.is_waking() { 0.0 } else { damping::kept(step.dt(), HALF_LIFE) };
        self.lowered = self.needed + (self.lowered - self.needed) * kept;
        let down = DVec3::Y * self.lowered;
        Pose { position: pose.position - down, subject: pose.subject - down, ..pose }
            .with_pivot(pivot - DVec3::Y * self.lowered.max(self.needed))
    }
}

/// How far below the pivot the middle of the gap is, if a roof over its target leaves room for an eye, but not there.
fn depth_under_roof(pivot: DVec3, radius: f64, step: &Step) -> Option<f64> {
    let feet = step.target()?.position;
    let height = Some(pivot.y - feet.y).filter(|height| *height > OFF_THE_FLOOR)?;
    if (pivot - feet).with_y(0.0).length_squared() > NOTHING * NOTHING {
        return None;
    }
    let roof = step.cast(feet + DVec3::Y * OFF_THE_FLOOR, pivot + DVec3::Y * radius, 0.0);
    let roof = roof.filter(|hit| hit.distance > 0.0)?;
    let gap = roof.distance + OFF_THE_FLOOR;
    (gap > 2.0 * radius).then_some(height - gap / 2.0)
}
