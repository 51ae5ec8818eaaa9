//! Letting time pass for the targets: first they go where calls sent them, and then their movers move them.

use super::casts::Physics;
use super::movers::Steering;
use super::state::World;
use crate::types::Registry;
use camkit_api::{Target, TargetRef};
use glam::DVec3;

impl World {
    /// Moves the clocks on, and hands over the input, if any time passes.
    #[inline]
    pub fn begin_step(&mut self, dt: f64, real_dt: f64) {
        self.has_stepped = true;
        self.drawing.clear();
        if dt > 0.0 || real_dt > 0.0 {
            (self.time, self.real_time) = (self.time + dt, self.real_time + real_dt);
            self.pace = if real_dt > 1e-9 { dt / real_dt } else { self.pace };
            self.inputs.begin_step(dt > 0.0);
            self.impulses.forget_old(self.time);
            self.real_impulses.forget_old(self.real_time);
        }
    }

    /// Moves the targets through the step's `dt` seconds.
    pub fn advance(
        &mut self,
        dt: f64,
        physics: Option<&dyn Physics>,
        types: &mut Registry,
        steering: impl Fn(TargetRef) -> Steering,
    ) {
        // A step too short to divide by leaves the velocities as they were.
        let rate = (dt > 1e-9).then(|| dt.recip());
        let set_velocity = move |target: &mut Target, start: DVec3| {
            target.velocity = rate.map_or(target.velocity, |rate| (target.position - start) * rate);
        };
        self.targets.goals.reach(
            &mut self.targets.data,
            self.sample_fraction,
            &self.tracks,
            |id, target, start, mover| match mover {
                Some(mover) => self.movers.due.push((id, start, mover)),
                None => set_velocity(target, start),
            },
        );
        if !self.movers.due.is_empty() {
            self.run_movers(dt, physics, types, steering, set_velocity);
        }
    }

    #[inline(never)]
    fn run_movers(
        &mut self,
        dt: f64,
        physics: Option<&dyn Physics>,
        types: &mut Registry,
        steering: impl Fn(TargetRef) -> Steering,
        set_velocity: impl Fn(&mut Target, DVec3) + Copy,
    ) {
        let mut due = std::mem::take(&mut self.movers.due);
        // Platforms move first, so that those who stand on them do not trail by a step.
        for are_carriers in [true, false] {
            for &(id, start, mover) in
                due.iter().filter(|(id, ..)| self.colliders.is_carrier(*id) == are_carriers)
            {
                let target = &mut self.targets.data[id.0 as usize];
                match types.running(mover) {
                    Some(running) => {
                        self.movers.add(running, types.take_fresh(mover), id, start, steering(id), target)
                    }
                    None => set_velocity(target, start),
                }
            }
            if !self.movers.is_empty() {
                let mut movers = std::mem::take(&mut self.movers);
                movers.run(types, &self.queries(physics).surroundings(dt), &self.targets, &self.tracks);
                movers.apply(&mut self.targets, set_velocity);
                self.movers = movers;
            }
        }
        due.clear();
        self.movers.due = due;
    }
}
