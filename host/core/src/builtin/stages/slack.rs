//! Damping with a dead zone, solved exactly.

use std::f64::consts::LN_2;

/// The gap between a follower and its goal, after the goal has `moved` evenly for `dt` seconds. Within `dead` the
/// follower is still, and it closes half of whatever lies beyond in each half-life.
pub fn trail(mut gap: f64, moved: f64, dead: f64, half_life: f64, dt: f64) -> f64 {
    if half_life <= 0.0 {
        return (gap + moved).clamp(-dead, dead);
    }
    let rate = LN_2 * dt / half_life;
    // What lies beyond the dead zone after a share of the step, from an `excess` and with the goal's `speed` outward.
    let beyond = |excess: f64, speed: f64, share: f64| {
        let closed = -(-rate * share).exp_m1();
        excess * (1.0 - closed) + speed * if rate > 0.0 { closed / rate } else { share }
    };

    let mut left = 1.0;
    if gap.abs() > dead {
        let (excess, speed) = (gap.abs() - dead, moved * gap.signum());
        let end = beyond(excess, speed, 1.0);
        if end >= 0.0 {
            return (dead + end).copysign(gap);
        }
        left -= if rate > 0.0 { (excess * rate / -speed).ln_1p() / rate } else { excess / -speed };
        gap = dead.copysign(gap);
    }
    let free = gap + moved * left;
    if free.abs() <= dead {
        return free;
    }
    (dead + beyond(0.0, moved.abs(), (free.abs() - dead) / moved.abs())).copysign(free)
}
