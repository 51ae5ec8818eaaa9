//! The pose table and the views' mixers, kept in line with the rigs and the director.

use super::alone::Alone;
use super::arrivals::Arrivals;
use super::catch_up;
use super::driving::{Changed, Sources};
use super::finish::Viewing;
use super::framing;
use super::mixer::Mixer;
use super::pipeline::{Pipeline, Update};
use super::pose::{ORIGIN, Shot};
use super::table::{PoseTable, Row};
use crate::base::Marks;
use crate::config::Lens;
use crate::config::drive::Source;
use crate::director::{Director, Shots};
use crate::rigs::{Camera, EntityId, Rigs};
use crate::types::{Registry, Surroundings};
use crate::world::{Values, World};
use camkit_api::{TargetRef, abi};
use glam::DVec3;
use slotmap::SecondaryMap;

#[derive(Default)]
pub struct Evaluator {
    pub(super) table: PoseTable,
    pub(super) pipeline: Pipeline,
    pub(super) alone: Alone,
    arrivals: Arrivals,
    /// By view, as the director last listed them.
    pub(super) mixers: Vec<Mixer>,
    pub(super) view_of: SecondaryMap<EntityId, u32>,
    /// Working memory: the rows that must catch up.
    concerned: Marks,
    /// Working memory: the rows whose drives read their own pose, and whether each is waking.
    self_reading: Vec<(Row, bool)>,
}

impl Evaluator {
    /// A live camera's latest shot.
    pub fn shot(&self, camera: &Camera) -> Option<&Shot> {
        self.table.shot(self.table.row_of(camera.instance)?)
    }

    /// What a core's view last came to, before it was finished.
    pub fn shown(&self, core: EntityId) -> Option<&Shot> {
        self.mixers[*self.view_of.get(core)? as usize].shown(&self.table)
    }

    /// Lets the live cameras that are concerned take in warps and edits. `warped` gets each core that a warp carried.
    pub fn catch_up(
        &mut self,
        rigs: &Rigs,
        types: &mut Registry,
        world: &World,
        around: &Surroundings,
        mut warped: impl FnMut(EntityId),
    ) {
        if rigs.camera_changes().has_new_code {
            self.pipeline.has_remote_code = types.has_remote_code();
        }
        let (targets, any_warped) = (world.targets(), world.targets().any_warped());
        catch_up::mark_concerned(&mut self.concerned, &self.table, rigs, targets);
        self.concerned.take(|row| {
            let update = catch_up::review(row, &mut self.table, any_warped, rigs, types, targets);
            if self.table.driven.has(row) {
                drive(&mut self.table, row, None, &world.values, types, around);
            }
            if let Some(update) = update {
                self.table.keep_shown(row);
                self.pipeline.add(&self.table.inputs[row as usize], update);
            }
        });
        self.alone.run(&mut self.pipeline, &mut self.table, types, around);
        for (core, view) in self.view_of.iter().take_while(|_| any_warped) {
            if self.mixers[*view as usize].note_warp(&self.table) {
                warped(core);
            }
        }
    }

    /// Lets the live cameras whose props follow a value take in its change, which holds from the start of the step.
    pub fn take_in_values(&mut self, values: &Values, types: &mut Registry, around: &Surroundings) {
        let driven = std::mem::take(&mut self.table.driven);
        for row in driven.iter() {
            if self.table.cameras[row as usize].driving.as_ref().is_some_and(|driving| driving.jumps)
                && self.table.inputs[row as usize].is_awake
                && drive(&mut self.table, row, None, values, types, around).props
            {
                self.pipeline.add(&self.table.inputs[row as usize], Update { row, ..Update::default() });
            }
        }
        self.table.driven = driven;
        self.alone.run(&mut self.pipeline, &mut self.table, types, around);
    }

    /// Makes the live cameras those that the director's views need.
    #[inline]
    pub fn follow(&mut self, director: &Director, rigs: &Rigs, types: &Registry, world: &World) {
        let has_changes = director.has_new_layout() || !director.changed_views().is_empty();
        if has_changes || self.alone.mixes.has_any(&self.table) || self.table.needs_sweep() {
            self.follow_changes(director, rigs, types, world);
        }
    }

    #[inline(never)]
    fn follow_changes(&mut self, director: &Director, rigs: &Rigs, types: &Registry, world: &World) {
        if director.has_new_layout() {
            self.list_views(director);
        }
        director.changed_views().iter().for_each(|view| self.follow_view(view, director, rigs, types));
        let has_mixes = self.alone.mixes.hold_parts(&mut self.table, rigs, types, world);
        if self.table.sweep() || has_mixes || director.has_new_layout() {
            self.table.inputs.iter_mut().for_each(|inputs| inputs.aspect = f64::INFINITY);
            for (mixer, tile) in self.mixers.iter().zip(director.tiles()) {
                mixer.rows().for_each(|row| self.table.narrow(row, tile.aspect));
            }
            self.alone.mixes.narrow_parts(&mut self.table);
        }
    }

    fn follow_view(&mut self, view: u32, director: &Director, rigs: &Rigs, types: &Registry) {
        let (mixer, table) = (&mut self.mixers[view as usize], &mut self.table);
        let (route, aspect) = (&director.routes()[view as usize], director.tiles()[view as usize].aspect);
        let handover = route.takes_over.and_then(|inherit| Some((mixer.shown(table)?.for_kits(), inherit)));
        mixer.follow(route.blends.layers(), aspect, table, rigs, types);
        mixer.watch(director.watched(view, rigs, types), aspect, table, rigs, types);
        if let Some(row) = route.drawn.and_then(|drawn| table.row_of(rigs.camera(drawn)?.instance)) {
            if let Some(handover) = handover {
                table.inputs[row as usize].handover = Some(Box::new(handover));
            }
            let late = route.drawn_for.filter(|_| !table.inputs[row as usize].is_awake);
            table.cameras[row as usize].driving.iter_mut().for_each(|driving| driving.late = late);
            // A mix has nothing to go by until its parts have been updated.
            if !table.mixes.has(row) {
                self.arrivals.add(row, &table.inputs[row as usize], route.drawn_for);
            }
        }
    }

    fn list_views(&mut self, director: &Director) {
        let cores = director.routes().iter().map(|route| route.core);
        let mut old = std::mem::take(&mut self.mixers);
        let carry_over = |core| self.view_of.get(core).map(|view| std::mem::take(&mut old[*view as usize]));
        self.mixers = cores.clone().map(carry_over).map(Option::unwrap_or_default).collect();
        self.view_of = cores.zip(0..).collect();
        old.iter().flat_map(Mixer::rows).for_each(|row| self.table.release(row));
    }

    /// Updates every live camera.
    #[inline(always)]
    pub fn update(&mut self, values: &Values, types: &mut Registry, around: &Surroundings) {
        if !self.table.driven.is_empty() {
            self.follow_drives(values, types, around);
        }
        self.arrivals.update((&mut self.pipeline, &mut self.alone), &mut self.table, types, around);
        self.pipeline.update(&mut self.table, types, around);
        if !self.pipeline.set_aside.is_empty() {
            self.alone.run(&mut self.pipeline, &mut self.table, types, around);
        }
        self.arrivals.rejoin(&mut self.table);
        if !self.self_reading.is_empty() {
            self.follow_poses(values, types, around);
        }
    }

    #[inline(never)]
    fn follow_drives(&mut self, values: &Values, types: &mut Registry, around: &Surroundings) {
        let driven = std::mem::take(&mut self.table.driven);
        for row in driven.iter() {
            drive(&mut self.table, row, None, values, types, around);
            let reads_pose =
                self.table.cameras[row as usize].driving.as_ref().is_some_and(|driving| driving.reads_pose);
            self.self_reading.extend(reads_pose.then(|| (row, !self.table.inputs[row as usize].is_awake)));
        }
        self.table.driven = driven;
    }

    /// Follows the drives that read a camera's own pose, and updates it again, so that they are not a frame late.
    #[inline(never)]
    fn follow_poses(&mut self, values: &Values, types: &mut Registry, around: &Surroundings) {
        /// One drive may move the pose that another reads, so a camera that wakes goes round this often to settle.
        const ROUNDS: usize = 4;
        for _ in 0..ROUNDS {
            for &(row, is_waking) in &self.self_reading {
                drive(&mut self.table, row, Some(is_waking), values, types, around);
                let flags = if is_waking { abi::JOB_WAKING } else { 0 };
                self.pipeline.add(&self.table.inputs[row as usize], Update { row, flags, turn: 0.0 });
            }
            self.alone.run(&mut self.pipeline, &mut self.table, types, &around.paused());
            self.self_reading.retain(|(_, is_waking)| *is_waking);
            if self.self_reading.is_empty() {
                break;
            }
        }
        self.self_reading.clear();
    }

    /// Like [`update`](Self::update), where no [mix](Self::mix) follows.
    pub fn update_ahead(&mut self, values: &Values, types: &mut Registry, around: &Surroundings) {
        self.table.rows().for_each(|row| self.table.keep_shown(row));
        self.update(values, types, around);
    }

    /// The lens that its drives have given a live camera.
    pub fn driven_lens(&self, camera: &Camera) -> Option<Lens> {
        let row = self.table.row_of(camera.instance).filter(|row| self.table.driven.has(*row))?;
        Some(self.table.inputs[row as usize].lens)
    }

    /// The damped input of a live camera's drives that have this source and half-life.
    pub fn input_of(&self, camera: &Camera, source: Source, half_life: f64) -> Option<f64> {
        let row = self.table.row_of(camera.instance)?;
        self.table.cameras[row as usize].driving.as_ref()?.input_of(source, half_life)
    }

    /// Works out each view's shot, and hands it to `show` with that view's place in `views`.
    #[inline]
    pub fn mix<V>(
        &mut self,
        director: &Director,
        rigs: &Rigs,
        around: &Surroundings,
        views: &mut [V],
        show: impl Fn(&mut V, &Shot),
    ) {
        for (index, (mixer, view)) in self.mixers.iter_mut().zip(views).enumerate() {
            if let Some(shot) = mixer.plain(&self.table) {
                show(view, shot);
                continue;
            }
            let reduced_motion = rigs.reduced_motion_of(director.routes()[index].channel);
            let viewing = Viewing { reduced_motion, aspect: director.tiles()[index].aspect };
            show(view, mixer.mix(&self.table, viewing, around).unwrap_or_else(|| &ORIGIN));
        }
        self.table.note_mixed();
    }

    /// Hands over each core whose picture has jumped since this was last called, because its camera started afresh.
    #[inline]
    pub fn take_restarted(&mut self, mut visit: impl FnMut(EntityId)) {
        if !self.table.woken.is_empty() {
            let has_woken =
                |view: u32| self.mixers[view as usize].shown_rows().any(|row| self.table.woken.has(row));
            self.view_of.iter().filter(|(_, view)| has_woken(**view)).for_each(|(core, _)| visit(core));
            self.table.woken.clear();
        }
    }

    #[inline]
    pub fn has_poseless(&self) -> bool {
        !self.pipeline.poseless.is_empty()
    }

    /// Hands over each camera that has had no pose to give since this was last called, with its target.
    #[inline]
    pub fn take_poseless(&mut self, mut visit: impl FnMut(EntityId, TargetRef)) {
        self.pipeline.poseless.iter().for_each(|&(camera, target)| visit(camera, target));
        self.pipeline.poseless.clear();
    }

    /// Makes a camera live for good, with no view.
    pub fn hold(&mut self, id: EntityId, camera: &Camera, aspect: f64, rigs: &Rigs, types: &Registry) {
        self.table.hold(id, camera, aspect, rigs, types);
    }
}

/// Follows a row's drives through an update. With `of_pose` it is the turn of those that read its pose, and that says
/// whether they settle.
#[inline]
fn drive(
    table: &mut PoseTable,
    row: Row,
    of_pose: Option<bool>,
    values: &Values,
    types: &mut Registry,
    around: &Surroundings,
) -> Changed {
    let (inputs, camera, shot) =
        (&mut table.inputs[row as usize], &mut table.cameras[row as usize], &table.shots[row as usize]);
    let sight =
        of_pose.and(shot.as_ref()).map(|shot| [shot.stable.position, shot.stable.rotation * DVec3::NEG_Z]);
    let Some(driving) = camera.driving.as_mut().filter(|_| sight.is_some() == of_pose.is_some()) else {
        return Changed::default();
    };
    let frame = camera.frame.as_deref();
    let dt = if frame.is_some_and(|frame| frame.setting.is_real) { around.real.dt } else { around.scene.dt };
    let up = frame.map_or(DVec3::Y, |frame| frame.basis.rotation * DVec3::Y);
    let sources = Sources {
        values,
        channel: inputs.channel,
        target: framing::find(&around.scene, inputs.target),
        up,
        sight,
    };
    let changed = driving.follow(dt, of_pose.unwrap_or(!inputs.is_awake), &sources, types);
    if changed.lens {
        inputs.lens = driving.whole_lens();
    }
    changed
}

impl Shots for Evaluator {
    fn has_shown(&self, core: EntityId) -> bool {
        self.shown(core).is_some()
    }

    fn aspect(&self, camera: &Camera) -> Option<f64> {
        Some(self.table.inputs[self.table.row_of(camera.instance)? as usize].aspect)
    }

    fn pose(&self, camera: &Camera) -> Option<camkit_api::Pose> {
        Some(self.shot(camera)?.for_kits())
    }
}
