//! The `lock_on` camera.
//!
//! It swings behind its target, on the line from the second, but only so fast. Whenever that leaves either of the two
//! near an edge of the screen, as when the second flies overhead, it backs away.

use camkit_api::angle::fade;
use camkit_api::damping;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct LockOnProps {
    /// What it keeps in view beside its target. Without this, or while that is absent, the player looks around.
    second: Option<TargetRef>,
    /// How far behind the pivot it rests.
    #[prop(default = 5.0, min = 0.0, unit = "m")]
    distance: f64,
    /// How far above the target the pivot is.
    #[prop(default = 1.5, unit = "m")]
    height: f64,
    /// How far above the second's position its top is.
    #[prop(default = 1.8, unit = "m")]
    second_height: f64,
    /// How far above the pivot it rests.
    #[prop(default = 16.0, min = -80.0, max = 80.0, unit = "°")]
    elevation: f64,
    /// How far to the right it sits, so that the target does not hide the second.
    #[prop(default = 0.7, unit = "m")]
    shoulder: f64,
    /// The fraction of the screen to leave clear round the two.
    #[prop(default = 0.12, min = 0.0, max = 0.9)]
    margin: f64,
    /// The fastest that it turns by itself.
    #[prop(default = 180.0, min = 1.0, unit = "°/s")]
    max_turn_rate: f64,
    /// The time to close half the gap to the target, and half the angle to the second.
    #[prop(default = 0.12, min = 0.0, unit = "s")]
    half_life: f64,
    #[prop(flatten)]
    steering: Steering,
}

/// The seconds that a turn takes to reach its top rate.
const WIND_UP: f64 = 0.15;
/// It does not turn for a second that is nearer than the first of these metres, as seen from above, and turns at its full
/// rate from the other. Close in, a step to one side would swing it right round.
const CLOSE: [f64; 2] = [0.3, 2.5];
/// A second that outruns this many metres a second has teleported, and is as good as another.
const FASTEST: f64 = 150.0;
/// The seconds over which a new second comes to count, as the swing toward it ends.
const TAKE_HOLD: f64 = 0.3;
/// It starts to back away this many metres before it must, so that it does not start with a jolt.
const CUSHION: f64 = 1.0;
/// The seconds in which it comes halfway back in.
const RETURN_HALF_LIFE: f64 = 0.4;

#[derive(Default, Serialize, Deserialize)]
pub struct LockOn {
    pivot: Damped<DVec3>,
    orbit: Orbit,
    /// Where the target was in the last update.
    feet: DVec3,
    lock: Option<Lock>,
    /// Its yaw and pitch, and those that it was making for.
    angles: DVec2,
    goal: DVec2,
    /// Degrees a second.
    rate: DVec2,
    /// Metres that it has backed away by.
    back: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Lock {
    second: TargetRef,
    /// From the target to the second, and how far the camera's idea of that trails it.
    way: DVec3,
    lag: DVec3,
    /// The seconds until the second must be in view.
    grace: f64,
}

impl Camera for LockOn {
    type Props = LockOnProps;
    const LENS: Lens = Lens::STANDARD.with_fov(55.0);

    fn update(&mut self, props: &LockOnProps, step: &Step) -> Option<Pose> {
        let feet = step.target()?.position;
        let head = feet + DVec3::Y * props.height;
        let pivot = self.pivot.follow_turning(head, props.half_life, step);
        let has_warped = std::mem::replace(&mut self.feet, feet) != feet && step.is_warp();
        let is_cut = step.is_waking() || has_warped || step.warp_turn() != 0.0;
        let second = props.second.and_then(|name| Some((name, step.find(name)?)));
        match second {
            Some((name, second)) => self.turn_to(name, second.position - feet, is_cut, props, step),
            None => self.look_around(pivot, is_cut, props, step),
        }

        let rotation = angle::rotation(self.angles.x, self.angles.y);
        let mut pose =
            Pose::new(pivot + rotation * DVec3::new(props.shoulder, 0.0, props.distance), rotation);
        // Looking up, it backs along the ground and not into it.
        let away = angle::rotation(self.angles.x, self.angles.y.min(0.0)) * DVec3::Z;
        let needed = second.zip(self.lock).map_or(0.0, |((_, second), lock)| {
            let top = second.position + DVec3::Y * props.second_height;
            let bodies = [(feet, 0.0), (head, 0.0), (second.position, second.radius), (top, 0.0)];
            let grip = fade(lock.grace, TAKE_HOLD, 0.0);
            props.room_for(bodies, &pose, away, step) * grip * grip * (3.0 - 2.0 * grip)
        });
        let kept = if step.is_waking() { 0.0 } else { damping::kept(step.dt(), RETURN_HALF_LIFE) };
        self.back = needed + (self.back - needed).max(0.0) * kept;
        pose.position += away * self.back;
        Some(pose.about(pivot).with_pivot(head))
    }
}

impl LockOn {
    fn look_around(&mut self, pivot: DVec3, is_cut: bool, props: &LockOnProps, step: &Step) {
        let boom =
            Boom::new(props.distance, props.elevation).elevations(-45.0, 80.0).steering(props.steering);
        let is_released = self.lock.take().is_some();
        if is_released {
            // A new orbit takes its first update to learn a yaw that can be turned.
            self.orbit = Orbit::default();
            self.orbit.update(pivot, &boom, step);
            self.orbit.turn(self.angles.x - self.orbit.yaw().unwrap_or_default());
        }
        let rotation = self.orbit.update(pivot, &boom, step).rotation;
        let goal = DVec2::new(self.orbit.yaw().unwrap_or_default(), angle::pitch_of(rotation));
        let lag = wrap(if is_released { goal } else { self.goal } - self.angles);
        let turn =
            self.limit(lag * (1.0 - damping::kept(step.dt(), props.half_life)), props.max_turn_rate, step);
        (self.goal, self.angles) = (goal, if is_cut { goal } else { goal - lag + turn });
    }

    /// `way` leads from the target to the second.
    fn turn_to(&mut self, second: TargetRef, way: DVec3, is_cut: bool, props: &LockOnProps, step: &Step) {
        let is_same =
            |lock: &Lock| lock.second == second && !is_cut && lock.way.distance(way) <= FASTEST * step.dt();
        let last = self.lock.filter(is_same);
        let lag = last.map_or(DVec3::ZERO, |last| {
            let trail = |axis: usize| {
                damping::trail(last.lag[axis], (way - last.way)[axis], 0.0, props.half_life, step.dt())
            };
            DVec3::from([0, 1, 2].map(trail))
        });
        let (seen, facing) = (way - lag, step.target().map_or(0.0, |target| angle::yaw_of(target.rotation)));
        let yaw = angle::yaw_along(seen).unwrap_or(if is_cut { facing } else { self.angles.x });
        let goal = DVec2::new(yaw, props.pitch_for(seen, step));
        if is_cut {
            (self.angles, self.rate) = (goal, DVec2::ZERO);
        }
        let behind = wrap(last.map_or(goal, |_| self.goal) - self.angles);
        let grace = match last {
            Some(last) => (last.grace - step.dt()).max(0.0),
            None if is_cut => 0.0,
            None => (behind.length() / props.max_turn_rate).max(TAKE_HOLD),
        };
        let mut turn = wrap(goal - self.angles) - behind * damping::kept(step.dt(), props.half_life);
        let most = props.max_turn_rate * fade(seen.with_y(0.0).length(), CLOSE[0], CLOSE[1]) * step.dt();
        turn.x = turn.x.clamp(-most, most);
        self.angles = wrap(self.angles + self.limit(turn, props.max_turn_rate, step));
        (self.goal, self.lock) = (goal, Some(Lock { second, way, lag, grace }));
    }

    /// As much of a turn as the top rate allows, once it has wound up to that.
    fn limit(&mut self, turn: DVec2, max_rate: f64, step: &Step) -> DVec2 {
        if step.dt() == 0.0 {
            return DVec2::ZERO;
        }
        let gain = max_rate / WIND_UP * step.dt();
        let (least, most) = (self.rate.min(DVec2::ZERO) - gain, self.rate.max(DVec2::ZERO) + gain);
        self.rate = (turn / step.dt()).clamp(least, most).clamp_length_max(max_rate);
        self.rate * step.dt()
    }
}

impl LockOnProps {
    /// The tangents of the angles from the middle of the screen to its margins.
    fn slopes(&self, step: &Step) -> DVec2 {
        Lens { ortho_half_height: 0.0, ..step.lens() }.half_size(step.aspect(), 1.0) * (1.0 - self.margin)
    }

    /// It tilts halfway toward a second that is higher or lower, but never so far up that it loses the horizon.
    fn pitch_for(&self, way: DVec3, step: &Step) -> f64 {
        let rise = way.y.atan2(way.with_y(0.0).length() + self.distance).to_degrees();
        (rise / 2.0 - self.elevation).clamp(-85.0, self.slopes(step).y.atan().to_degrees() / 3.0)
    }

    /// The metres that a pose must go `away` to have these balls within its margins.
    fn room_for(&self, bodies: [(DVec3, f64); 4], pose: &Pose, away: DVec3, step: &Step) -> f64 {
        let (slopes, unturn) = (self.slopes(step), pose.rotation.inverse());
        let away = unturn * away;
        let sides =
            [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|side| side.extend(side.abs().dot(slopes)));
        let needs = bodies.into_iter().flat_map(|(center, radius)| {
            let seen = unturn * (center - pose.position);
            sides.map(|side| (side.dot(seen) + radius * side.length()) / side.dot(away).max(side.z / 4.0))
        });
        let need = needs.fold(-CUSHION, f64::max);
        if need < CUSHION { (need + CUSHION).powi(2) / (4.0 * CUSHION) } else { need }
    }
}

fn wrap(angles: DVec2) -> DVec2 {
    angles.with_x(angle::wrap(angles.x))
}
