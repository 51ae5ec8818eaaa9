//! One step, from the movers to the frame. Each phase works through what has changed, which is mostly nothing.
//!
//! So a phase's check for work is inlined here, and the work itself is not: merely to enter a large function costs as much
//! as several checks.

use super::manager::Manager;
use crate::base::{At, Result, ensure};
use crate::director::Shots;
use crate::world::{Physics, Steering};

/// The longest step, in seconds.
const MAX_DT: f64 = 1e6;

impl Manager {
    pub(super) fn step(&mut self, dt: f64, real_dt: f64, physics: Option<&dyn Physics>) -> Result<()> {
        for (key, dt) in [("dt", dt), ("real_dt", real_dt)] {
            let is_sound = (0.0..=MAX_DT).contains(&dt);
            ensure!(is_sound, OutOfRange, "{dt} is out of range: it must be from 0 to {MAX_DT} seconds")
                .at(key)?;
        }
        if self.types.may_resume() {
            self.resume_benched_code();
        }
        self.report_crossed_limits();
        self.catch_up(physics);
        self.world.begin_step(dt, real_dt);
        if dt > 0.0 {
            self.move_targets(dt, physics);
        }
        self.world.update_groups();
        self.world.sweep_triggers(&mut self.events);
        self.present(dt, real_dt, physics);

        // A fault is mended within its step, so no frame is drawn by a benched camera.
        while self.recover_from_faults() {
            self.catch_up(physics);
            self.present(0.0, 0.0, physics);
        }
        self.director.note_frame();
        Ok(())
    }

    /// Lets the live cameras take in what calls and reloads have done since the last step.
    #[inline]
    fn catch_up(&mut self, physics: Option<&dyn Physics>) {
        loop {
            self.director.take_changes(&mut self.rigs, &self.types);
            if self.world.targets().any_jumped() || !self.rigs.camera_changes().is_empty() {
                self.take_in_jumps(physics);
            }
            if self.world.values.take_change() {
                self.take_in_values(physics);
            }
            if !self.director.changed_views().is_empty() {
                self.wake_watched_cameras(physics);
            }
            self.report_held_cameras();
            if !self.recover_from_faults() {
                return;
            }
        }
    }

    #[inline(never)]
    fn take_in_jumps(&mut self, physics: Option<&dyn Physics>) {
        let Self { types, world, rigs, director, evaluator, .. } = self;
        world.update_groups();
        let queries = world.queries(physics);
        evaluator.catch_up(rigs, types, world, &queries.surroundings(0.0), |core| director.count_warp(core));
        rigs.forget_camera_changes();
        world.forget_jumps();
    }

    #[inline(never)]
    fn take_in_values(&mut self, physics: Option<&dyn Physics>) {
        let Self { types, world, evaluator, .. } = self;
        evaluator.take_in_values(&world.values, types, &world.queries(physics).surroundings(0.0));
    }

    /// Cameras whose poses an arbiter is about to ask for wake now, so that its first verdict is as good as any.
    #[inline(never)]
    fn wake_watched_cameras(&mut self, physics: Option<&dyn Physics>) {
        let Self { types, world, rigs, director, evaluator, .. } = self;
        let lacks_poses =
            |view| director.watched(view, rigs, types).any(|(_, camera)| evaluator.aspect(camera).is_none());
        if director.changed_views().iter().any(lacks_poses) {
            director.lay_out(rigs, types);
            evaluator.follow(director, rigs, types, world);
            evaluator.update_ahead(&world.values, types, &world.queries(physics).surroundings(0.0));
        }
    }

    fn move_targets(&mut self, dt: f64, physics: Option<&dyn Physics>) {
        let Self { types, world, rigs, evaluator, .. } = self;
        // A player with no view of their own watches channel 0.
        let view_of = |channel| Some(evaluator.shown(rigs.core_of(channel).or(rigs.core_of(0))?)?.for_kits());
        world.advance(dt, physics, types, |target| {
            let channel = rigs.steering(target);
            let up = channel.map_or(rigs.config().manager.up, |channel| rigs.up_of(channel));
            Steering { channel, view: channel.and_then(view_of), up }
        });
    }

    /// Works out who is drawn, poses them, and writes the views.
    fn present(&mut self, dt: f64, real_dt: f64, physics: Option<&dyn Physics>) {
        let Self { types, world, rigs, director, evaluator, output, events, .. } = self;
        let (queries, space, origin) = (world.queries(physics), world.space(), world.origin());
        let around = queries.on_both_clocks(dt, real_dt);

        director.arbitration.watch_zones(rigs.channels().ids(), rigs, world);
        director.arbitration.run(rigs, types, world, &around, evaluator, events);
        director.route([dt, real_dt], rigs, types, world, evaluator, events);
        director.lay_out(rigs, types);

        evaluator.follow(director, rigs, types, world);
        evaluator.update(&world.values, types, &around);
        evaluator.take_restarted(|core| director.note_jump(core));
        let views = output.label(world.time(), director, rigs, types);
        evaluator.mix(
            director,
            rigs,
            &around,
            views,
            #[inline(always)]
            |view, shot| view.show(shot, space, origin),
        );
        self.report_held_cameras();
        self.report_missing_targets();
        self.director.forget_changes();
    }
}
