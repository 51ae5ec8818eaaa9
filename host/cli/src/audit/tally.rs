//! Adds frames up into findings, in a fixed amount of memory.

use super::report::{Finding, Moment};
use std::sync::Arc;

/// A rate under this is rounding, and a peak must pass the last by this share to be a later worst moment.
const ROUNDING: f64 = 1e-6;

/// One step of one view.
pub struct Tick<'a> {
    /// When it ended.
    pub time: f64,
    pub dt: f64,
    pub camera: &'a Arc<str>,
}

impl Tick<'_> {
    fn moment(&self, time: f64, value: f64) -> Moment {
        Moment { time, value, camera: self.camera.clone() }
    }
}

/// The time for which something has been wrong. Its worst moment is its longest spell.
#[derive(Default)]
pub struct Spells {
    pub finding: Finding,
    running: Option<Moment>,
}

impl Spells {
    pub fn add(&mut self, tick: &Tick, is_wrong: bool) {
        self.finding.series.add(tick.time - tick.dt, tick.time, f64::from(is_wrong));
        if !is_wrong {
            return self.interrupt();
        }
        let spell = self.running.get_or_insert_with(|| tick.moment(tick.time - tick.dt, 0.0));
        spell.value += tick.dt;
        self.finding.value += tick.dt;
        if self.finding.worst.as_ref().is_none_or(|worst| spell.value > worst.value + ROUNDING) {
            self.finding.worst = Some(spell.clone());
        }
    }

    pub fn interrupt(&mut self) {
        self.running = None;
    }
}

/// A count of cuts. The worst is the one that ends the shortest shot.
#[derive(Default)]
pub struct Cuts {
    pub finding: Finding,
    /// When the present shot began.
    pub since: f64,
}

impl Cuts {
    pub fn add(&mut self, tick: &Tick) {
        let held = tick.time - std::mem::replace(&mut self.since, tick.time);
        self.finding.series.add(tick.time, tick.time, 1.0);
        self.finding.value += 1.0;
        if self.finding.worst.as_ref().is_none_or(|worst| held < worst.value - ROUNDING) {
            self.finding.worst = Some(tick.moment(tick.time, held));
        }
    }
}

/// The highest that a rate has been.
#[derive(Default)]
pub struct Peak {
    pub finding: Finding,
}

impl Peak {
    pub fn add(&mut self, tick: &Tick, rate: f64) {
        self.finding.series.add(tick.time - tick.dt, tick.time, rate);
        if rate > self.finding.value + ROUNDING * self.finding.value.max(1.0) {
            (self.finding.value, self.finding.worst) = (rate, Some(tick.moment(tick.time, rate)));
        }
    }
}
