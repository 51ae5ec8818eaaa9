//! Takes a colliding camera over or round an obstacle, so that it keeps its distance.

use camkit_api::damping;
use camkit_api::prelude::*;

/// The steepest that it rises to, and the furthest that it swings, in degrees.
const MAX_ELEVATION: f64 = 85.0;
const MAX_SWING: f64 = 90.0;
/// It looks for a way out at angles this many degrees apart, and then narrows that down by halves.
const STRIDE: f64 = 10.0;
const HALVINGS: usize = 10;
/// The seconds in which it goes halfway over or round. Meanwhile it comes in as far as it must.
const HALF_LIFE: f64 = 0.1;
/// Degrees that are too few to see.
const NOTHING: f64 = 1e-4;

#[derive(Props)]
pub struct AvoidProps {
    /// Whether it comes in front of an obstacle, rises over it, or swings round it. With no way past, it comes in.
    #[prop(default = Way::CloseIn)]
    avoid: Way,
    /// The nearest that it comes to its pivot. It rises along a wall to keep that, and gives it up only under a roof.
    #[prop(default = 0.0, min = 0.0, unit = "m")]
    min_distance: f64,
}

#[derive(Props, Clone, Copy, PartialEq)]
pub enum Way {
    CloseIn,
    Rise,
    Swing,
}

/// The degrees by which it has gone each way.
#[derive(Default, Serialize, Deserialize)]
pub struct Avoid {
    swung: f64,
    risen: f64,
}

impl Avoid {
    /// Turns a pose about its pivot. `half_life` is that of the way back.
    #[inline]
    pub fn update(
        &mut self,
        props: &AvoidProps,
        pose: Pose,
        radius: f64,
        half_life: f64,
        step: &Step,
    ) -> Pose {
        let is_idle = props.avoid == Way::CloseIn && props.min_distance == 0.0;
        match pose.pivot() {
            Some(pivot) if !is_idle || self.swung != 0.0 || self.risen != 0.0 => {
                self.turn(props, &Arm { pose, pivot, radius, step }, half_life)
            }
            _ => pose,
        }
    }

    fn turn(&mut self, props: &AvoidProps, arm: &Arm, half_life: f64) -> Pose {
        let ease = |now: f64, goal: f64| {
            let half_life = if goal.abs() > now.abs() { HALF_LIFE } else { half_life };
            let left = if arm.step.is_waking() {
                0.0
            } else {
                (now - goal) * damping::kept(arm.step.dt(), half_life)
            };
            goal + if left.abs() < NOTHING { 0.0 } else { left }
        };
        let whole = arm.pose.position.distance(arm.pivot);
        let headroom =
            MAX_ELEVATION - (arm.pose.position - arm.pivot).normalize_or_zero().y.asin().to_degrees();
        let swing_to = |side: f64| {
            least(MAX_SWING, |swing| arm.is_free(side * swing, 0.0, whole)).map(|swing| side * swing)
        };
        let swing = match props.avoid {
            // It keeps to the side that it has taken, for as long as that has a way.
            Way::Swing if self.swung.abs() > 1.0 => {
                swing_to(self.swung.signum()).or_else(|| swing_to(-self.swung.signum()))
            }
            Way::Swing => {
                [-1.0, 1.0].into_iter().filter_map(swing_to).min_by(|a, b| a.abs().total_cmp(&b.abs()))
            }
            _ => None,
        };
        self.swung = ease(self.swung, swing.unwrap_or(0.0));

        let rise_for = |length: f64| least(headroom, |rise| arm.is_free(self.swung, rise, length.min(whole)));
        let needed = Some(props.min_distance).filter(|least| *least > 0.0).and_then(rise_for).unwrap_or(0.0);
        let wanted = Some(whole).filter(|_| props.avoid == Way::Rise).and_then(rise_for).unwrap_or(0.0);
        self.risen = ease(self.risen, wanted.max(needed)).max(needed).min(headroom.max(0.0));
        arm.turned(self.swung, self.risen)
    }
}

struct Arm<'a> {
    pose: Pose,
    pivot: DVec3,
    radius: f64,
    step: &'a Step<'a>,
}

impl Arm<'_> {
    fn turned(&self, swing: f64, rise: f64) -> Pose {
        let arm = self.pose.position - self.pivot;
        let hinge = arm.cross(DVec3::Y).normalize_or(DVec3::X);
        let turn = angle::rotation(swing, 0.0) * DQuat::from_axis_angle(hinge, rise.to_radians());
        Pose { position: self.pivot + turn * arm, rotation: turn * self.pose.rotation, ..self.pose }
    }

    /// Whether so many metres of it are clear, once it is turned.
    fn is_free(&self, swing: f64, rise: f64, length: f64) -> bool {
        let end = self.pivot.move_towards(self.turned(swing, rise).position, length);
        self.step.cast(self.pivot, end, self.radius).is_none()
    }
}

/// The least angle that is free, up to the `most`.
fn least(most: f64, is_free: impl Fn(f64) -> bool) -> Option<f64> {
    if is_free(0.0) {
        return Some(0.0);
    }
    let strides = (1..=(most / STRIDE).ceil() as u32).map(|count| (f64::from(count) * STRIDE).min(most));
    let free = strides.into_iter().find(|angle| is_free(*angle))?;
    let (_, free) = (0..HALVINGS).fold(((free - STRIDE).max(0.0), free), |(blocked, free), _| {
        let middle = f64::midpoint(blocked, free);
        if is_free(middle) { (blocked, middle) } else { (middle, free) }
    });
    Some(free)
}
