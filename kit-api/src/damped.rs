//! Damping that gives the same result at every frame rate.

use crate::{Step, angle};
use glam::{DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::f64::consts::LN_2;
use std::ops::{Add, Mul, Sub};

/// A quantity that [`Damped`] can hold.
pub trait Dampable:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self>
{
}

impl Dampable for f64 {}
impl Dampable for DVec2 {}
impl Dampable for DVec3 {}

/// A value that trails a goal, and closes half the gap in each half-life. A half-life of 0 is rigid.
///
/// It starts on its goal, settles there when its camera wakes, and keeps its lag through a warp.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Damped<T> {
    goal: Option<T>,
    lag: T,
}

impl<T: Dampable> Damped<T> {
    /// Trails a goal that moved evenly through the step, such as a target's position.
    #[inline]
    pub fn follow(&mut self, goal: T, half_life: f64, step: &Step) -> T {
        self.advance(goal, step, |lag, last| step.decay(half_life).trail(lag, goal - last))
    }

    /// Approaches a goal that stood still through the step, such as a setting or a held button.
    #[inline]
    pub fn ease(&mut self, goal: T, half_life: f64, step: &Step) -> T {
        self.advance(goal, step, |lag, last| (lag + (goal - last)) * step.decay(half_life).kept)
    }

    #[inline]
    fn advance(&mut self, goal: T, step: &Step, next_lag: impl FnOnce(T, T) -> T) -> T {
        let (is_waking, is_warp) = (step.is_waking(), step.is_warp());
        self.lag = match self.goal.replace(goal) {
            Some(last) if !(is_waking | is_warp) => next_lag(self.lag, last),
            Some(_) if !is_waking => self.lag,
            _ => T::default(),
        };
        goal - self.lag
    }
}

impl Damped<f64> {
    /// Like [`follow`](Self::follow) for an angle in degrees, which takes the short way round.
    #[inline]
    pub fn follow_angle(&mut self, goal: f64, half_life: f64, step: &Step) -> f64 {
        self.advance(goal, step, |lag, last| {
            angle::wrap(step.decay(half_life).trail(lag, angle::wrap(goal - last)))
        })
    }
}

impl Damped<DVec3> {
    /// Like [`follow`](Self::follow), with a half-life for each axis.
    #[inline]
    pub fn follow_by_axis(&mut self, goal: DVec3, half_lives: DVec3, step: &Step) -> DVec3 {
        if half_lives == DVec3::splat(half_lives.x) {
            return self.follow(goal, half_lives.x, step);
        }
        self.advance(goal, step, |lag, last| {
            let trail = |axis: usize| step.decay(half_lives[axis]).trail(lag[axis], goal[axis] - last[axis]);
            DVec3::from([0, 1, 2].map(trail))
        })
    }

    /// Like [`follow`](Self::follow), for a camera that turns with its target: a warp turns the lag too.
    #[inline]
    pub fn follow_turning(&mut self, goal: DVec3, half_life: f64, step: &Step) -> DVec3 {
        self.turn_with_warp(step);
        self.follow(goal, half_life, step)
    }

    /// Like [`ease`](Self::ease), for a goal that turns with the target, as its velocity does.
    #[inline]
    pub fn ease_turning(&mut self, goal: DVec3, half_life: f64, step: &Step) -> DVec3 {
        self.turn_with_warp(step);
        self.ease(goal, half_life, step)
    }

    #[inline]
    fn turn_with_warp(&mut self, step: &Step) {
        if step.warp_turn() != 0.0 {
            self.turn(step.warp_turn());
        }
    }

    #[cold]
    fn turn(&mut self, degrees: f64) {
        self.lag = DQuat::from_rotation_y(degrees.to_radians()) * self.lag;
    }
}

/// The exact solution of `lag' = velocity − k·lag` over one step, where `k = ln 2 / half-life`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decay {
    /// The share of the old lag that is left.
    kept: f64,
    /// The share of the goal's movement that becomes lag.
    trailed: f64,
}

impl Decay {
    #[cold]
    pub(crate) fn over(dt: f64, half_life: f64) -> Self {
        if half_life <= 0.0 {
            return Self { kept: 0.0, trailed: 0.0 };
        }
        let rate = LN_2 * dt / half_life;
        let closed = -(-rate).exp_m1();
        Self { kept: 1.0 - closed, trailed: if rate > 0.0 { closed / rate } else { 1.0 } }
    }

    #[inline]
    pub(crate) fn trail<T: Dampable>(&self, lag: T, moved: T) -> T {
        lag * self.kept + moved * self.trailed
    }
}

/// The last half-life that an update asked about, with its decay. The next value to be damped mostly has the same.
#[derive(Clone, Default)]
pub struct LastDecay(Cell<(f64, Decay)>);

impl Step<'_> {
    #[inline]
    fn decay(&self, half_life: f64) -> Decay {
        let last = &self.scene.last_decay.0;
        if last.get().0 != half_life {
            last.set((half_life, Decay::over(self.dt(), half_life)));
        }
        last.get().1
    }
}
