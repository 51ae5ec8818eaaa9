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
/// It gets out of the way of what its target's motion would bring there within these seconds.
const FORESIGHT: f64 = 0.35;
/// How many times the least angle it makes for.
const AMPLE: f64 = 1.2;
/// The most degrees a second that it rises at to keep its least distance, when it has had no warning.
const MAX_RISE_RATE: f64 = 360.0;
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
                let run = step.target().map_or(DVec3::ZERO, |target| target.velocity * FORESIGHT);
                let wall = step.cast(pivot, pivot + run, 2.0 * radius);
                let ahead = wall.map_or(run, |wall| run.clamp_length_max(wall.distance));
                self.turn(props, &Arm { pose, pivot, ahead, radius, step }, half_life)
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
            let swing = arm.foresee(|arm| ample(MAX_SWING, |swing| arm.is_free(side * swing, 0.0, whole)));
            swing.map(|swing| side * swing)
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

        let lengths = [if props.avoid == Way::Rise { whole } else { 0.0 }, props.min_distance.min(whole)];
        let rise_for =
            |length| arm.foresee(|arm| ample(headroom, |rise| arm.is_free(self.swung, rise, length)));
        let wanted = lengths.into_iter().filter(|length| *length > 0.0).find_map(rise_for);
        let keeps_distance = |rise| lengths[1] == 0.0 || arm.here().is_free(self.swung, rise, lengths[1]);
        let needed = least(headroom, keeps_distance).unwrap_or(0.0);
        let least = needed.min(self.risen + MAX_RISE_RATE * arm.step.dt());
        self.risen = ease(self.risen, wanted.unwrap_or(0.0)).max(least).min(headroom.max(0.0));
        arm.turned(self.swung, self.risen)
    }
}

struct Arm<'a> {
    pose: Pose,
    pivot: DVec3,
    /// How far the pivot is about to move.
    ahead: DVec3,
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

    /// An answer that holds all along the way ahead, or failing that, here.
    fn foresee(&self, answer: impl Fn(&Self) -> Option<f64>) -> Option<f64> {
        answer(self).or_else(|| (self.ahead != DVec3::ZERO).then(|| answer(&self.here()))?)
    }

    fn here(&self) -> Self {
        Self { ahead: DVec3::ZERO, ..*self }
    }

    /// Whether so many metres of it are clear, here and along the way ahead, once it is turned.
    fn is_free(&self, swing: f64, rise: f64, length: f64) -> bool {
        let end = self.pivot.move_towards(self.turned(swing, rise).position, length);
        let shares: &[f64] = if self.ahead == DVec3::ZERO { &[0.0] } else { &[0.0, 0.33, 0.67, 1.0] };
        let mut shifts = shares.iter().map(|share| self.ahead * *share);
        shifts.all(|shift| self.step.cast(self.pivot + shift, end + shift, self.radius).is_none())
    }
}

/// A free angle with some to spare. One that is eased toward the least would never get there.
fn ample(most: f64, is_free: impl Fn(f64) -> bool) -> Option<f64> {
    let least = least(most, &is_free)?;
    Some(Some((least * AMPLE).min(most)).filter(|ample| least > 0.0 && is_free(*ample)).unwrap_or(least))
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
