//! Damping by half-life, for a gap that you keep yourself. It gives the same result at every frame rate.
//!
//! To trail a goal with no dead zone, use [`Damped`](crate::Damped), which also deals with waking and warps.

use std::f64::consts::LN_2;

/// The share of a gap that is left after `dt` seconds. A half-life of 0 leaves none.
///
/// ```
/// assert_eq!(camkit_api::damping::kept(1.0, 0.5), 0.25);
/// ```
#[inline]
pub fn kept(dt: f64, half_life: f64) -> f64 {
    if half_life > 0.0 { (-dt / half_life).exp2() } else { 0.0 }
}

/// The gap from a follower to its goal, after the goal has `moved` evenly for `dt` seconds. Within a dead zone of
/// `dead` either way the follower is still, and it closes half of whatever lies beyond in each half-life.
///
/// ```
/// use camkit_api::damping::trail;
///
/// // 4 m of this gap lie beyond the dead zone, and one half-life leaves 2 of them.
/// let (gap, moved, dead) = (5.0, 0.0, 1.0);
/// assert!((trail(gap, moved, dead, 0.5, 0.5) - 3.0).abs() < 1e-12);
/// ```
///
/// # Panics
/// It may if `dead` is negative or NaN.
#[inline]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_life_of_zero_is_rigid_but_for_the_dead_zone() {
        assert_eq!(kept(0.0, 0.0), 0.0);
        assert_eq!(trail(0.5, -4.0, 1.0, 0.0, 0.1), -1.0);
    }

    #[test]
    fn the_follower_is_still_within_the_dead_zone() {
        assert_eq!(trail(-0.5, 1.25, 1.0, 0.2, 0.1), 0.75);
    }

    #[test]
    fn a_steady_goal_is_trailed_by_the_dead_zone_and_its_speed_over_the_rate() {
        let gap = (0..600).fold(0.0, |gap, _| trail(gap, 3.0 / 60.0, 1.0, 0.2, 1.0 / 60.0));
        assert!((gap - (1.0 + 3.0 * 0.2 / LN_2)).abs() < 1e-9, "{gap}");
    }

    #[test]
    fn one_step_right_across_the_dead_zone_equals_many() {
        let in_many = (0..1000).fold(3.0, |gap, _| trail(gap, -0.009, 1.0, 0.3, 0.001));
        assert!(in_many < -1.0);
        assert!((trail(3.0, -9.0, 1.0, 0.3, 1.0) - in_many).abs() < 1e-9);
    }
}
