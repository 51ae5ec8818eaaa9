//! The pose table and the views' mixers, kept in line with the rigs and the director.

use super::catch_up;
use super::finish::Touches;
use super::mixer::Mixer;
use super::pipeline::Pipeline;
use super::pose::{ORIGIN, Shot};
use super::table::PoseTable;
use crate::base::Marks;
use crate::director::{Director, Shots};
use crate::rigs::{Camera, EntityId, Rigs};
use crate::types::{Registry, Surroundings};
use crate::world::Targets;
use camkit_api::TargetRef;
use slotmap::SecondaryMap;

#[derive(Default)]
pub struct Evaluator {
    table: PoseTable,
    pipeline: Pipeline,
    /// By view, as the director last listed them.
    mixers: Vec<Mixer>,
    view_of: SecondaryMap<EntityId, u32>,
    /// Working memory: the rows that must catch up.
    concerned: Marks,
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
        targets: &Targets,
        around: &Surroundings,
        mut warped: impl FnMut(EntityId),
    ) {
        if rigs.camera_changes().has_new_code {
            self.pipeline.has_remote_code = types.has_remote_code();
        }
        let any_warped = targets.any_warped();
        catch_up::mark_concerned(&mut self.concerned, &self.table, rigs, targets);
        self.concerned.take(|row| {
            if let Some(update) = catch_up::review(row, &mut self.table, any_warped, rigs, types, targets) {
                self.table.keep_shown(row);
                self.pipeline.add(&self.table.inputs[row as usize], update);
            }
        });
        self.pipeline.run(&mut self.table, types, around);
        for (core, view) in self.view_of.iter().take_while(|_| any_warped) {
            if self.mixers[*view as usize].note_warp(&self.table) {
                warped(core);
            }
        }
    }

    /// Makes the live cameras those that the director's views need.
    #[inline]
    pub fn follow(&mut self, director: &Director, rigs: &Rigs, types: &Registry) {
        if director.has_new_layout() {
            self.list_views(director);
        }
        director.changed_views().iter().for_each(|view| self.follow_view(view, director, rigs, types));
        if self.table.sweep() || director.has_new_layout() {
            self.table.inputs.iter_mut().for_each(|inputs| inputs.aspect = f64::INFINITY);
            for (mixer, tile) in self.mixers.iter().zip(director.tiles()) {
                mixer.rows().for_each(|row| self.table.narrow(row, tile.aspect));
            }
        }
    }

    fn follow_view(&mut self, view: u32, director: &Director, rigs: &Rigs, types: &Registry) {
        let (mixer, table) = (&mut self.mixers[view as usize], &mut self.table);
        let (route, aspect) = (&director.routes()[view as usize], director.tiles()[view as usize].aspect);
        let handover =
            route.takes_over.and_then(|inherit| Some((mixer.shown(table)?.stable.for_kits(), inherit)));
        mixer.follow(route.blends.layers(), aspect, table, rigs, types);
        mixer.watch(director.watched(view, rigs, types), aspect, table, rigs, types);
        if let Some((handover, row)) =
            handover.and_then(|handover| Some((handover, table.row_of(rigs[route.drawn?].instance)?)))
        {
            table.inputs[row as usize].handover = Some(Box::new(handover));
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
    #[inline]
    pub fn update(&mut self, types: &mut Registry, around: &Surroundings) {
        self.pipeline.update(&mut self.table, types, around);
    }

    /// Like [`update`](Self::update), where no [mix](Self::mix) follows.
    pub fn update_ahead(&mut self, types: &mut Registry, around: &Surroundings) {
        self.table.rows().for_each(|row| self.table.keep_shown(row));
        self.update(types, around);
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
            let shot = mixer.mix(&self.table, |finish, mixed, destination| {
                let (route, aspect) = (&director.routes()[index], director.tiles()[index].aspect);
                let (reduced_motion, is_blending) =
                    (rigs.reduced_motion_of(route.channel), route.blends.is_blending());
                finish.apply(mixed, destination, Touches { reduced_motion, aspect, is_blending }, around)
            });
            show(view, shot.unwrap_or_else(|| &ORIGIN));
        }
        self.table.note_mixed();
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

impl Shots for Evaluator {
    fn has_shown(&self, core: EntityId) -> bool {
        self.shown(core).is_some()
    }

    fn aspect(&self, camera: &Camera) -> Option<f64> {
        Some(self.table.inputs[self.table.row_of(camera.instance)? as usize].aspect)
    }

    fn pose(&self, camera: &Camera) -> Option<camkit_api::Pose> {
        Some(self.shot(camera)?.stable.for_kits())
    }
}
