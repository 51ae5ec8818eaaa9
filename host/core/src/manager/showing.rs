//! From the cameras' shots to the frame's views, and the short cut that a steady step takes there.

use super::Manager;
use crate::base::names::Name;
use crate::blend::Mix;
use crate::camera::{Cameras, Pipeline, Shot};
use crate::physics::StepServices;
use crate::tree::EntityId;
use crate::{View, prefetch};
use camkit_api::Pose;
use glam::DVec3;
use std::sync::Arc;

/// Whether steps need only move the live cameras, because nothing has happened that could change which those are.
#[derive(Default)]
pub struct Steadiness {
    pub is_steady: bool,
    /// By view: its pose came straight from its camera in this step. Its core's mix is meanwhile left behind.
    is_posed: Vec<bool>,
}

impl Steadiness {
    /// What a mix came to in the last step.
    pub fn outcome(&self, mix: &Mix, cameras: &Cameras, pipeline: &Pipeline) -> Option<Shot> {
        let sole = mix.cameras().next().filter(|_| self.is_steady);
        sole.and_then(|id| pipeline.shot(cameras.get(id)?.seat())).or(mix.shot().copied())
    }
}

impl Manager {
    /// Makes the next step, or the rest of this one, a full one.
    pub(super) fn disturb(&mut self) {
        if std::mem::take(&mut self.steadiness.is_steady) {
            for (view, shot) in self.pipeline.unwire() {
                if let Some(core) = self.cores.get_mut(self.screen.panes[view].core) {
                    core.mix.update(|_| Some(shot));
                }
            }
        }
    }

    /// Writes all of the frame but its poses. Names are shared and not copied, so this allocates nothing.
    pub(super) fn label_views(&mut self) {
        let mut views = std::mem::take(&mut self.frame.views);
        views.resize_with(self.screen.panes.len(), View::default);
        for (view, pane) in views.iter_mut().zip(&self.screen.panes) {
            let core = &self.cores[pane.core];
            let name_of = |id: Option<EntityId>| id.map(|id| self.tree.name(id));
            let type_of = |id: EntityId| {
                self.registry.catalog().label(self.registry.type_of(self.cameras[id].instance))
            };
            if !Arc::ptr_eq(&view.core, self.tree.name(pane.core)) {
                view.core = self.tree.name(pane.core).clone();
            }
            share(&mut view.winner, name_of(pane.channel.and_then(|channel| self.winner_of(channel))));
            share(&mut view.camera, name_of(core.drawn));
            share(&mut view.camera_type, core.drawn.map(type_of));
            (view.channel, view.blending) = (pane.channel, core.mix.is_blending());
            (view.viewport, view.aspect, view.visible) = (pane.viewport, pane.aspect, pane.visible);
        }
        let main = self.main_core().map(|core| self.tree.name(core));
        share(&mut self.frame.main_view, main);

        self.steadiness.is_steady = views.iter().all(|view| !view.blending);
        self.steadiness.is_posed.resize(views.len(), false);
        (self.frame.views, self.frame.tier) = (views, self.config.tier());
    }

    /// Updates the live cameras, and writes the views' poses.
    pub(super) fn pose_views(&mut self, dt: f64, services: &StepServices) {
        let Steadiness { is_steady, is_posed } = &mut self.steadiness;
        let (views, origin) = (&mut self.frame.views, self.world.origin);
        let scene = self.world.scene(dt);
        self.pipeline.update(&mut self.cameras, &mut self.registry, &scene, services, |view, pose| {
            prefetch::ahead_of(views, view);
            show(&mut views[view], pose, pose, origin);
            is_posed[view] = true;
        });
        for (view, (is_posed, pane)) in is_posed.iter_mut().zip(&self.screen.panes).enumerate() {
            if std::mem::take(is_posed) {
                continue;
            }
            let core = &mut self.cores[pane.core];
            let seat_of = |id| self.cameras.get(id)?.seat();
            core.mix.update(|id| self.pipeline.shot(seat_of(id)));
            core.finish.update(&core.mix, pane.reduced_motion, pane.aspect, dt, services);
            let shot = core.shot().unwrap_or(&Shot::ORIGIN);
            show(&mut views[view], &shot.stable, shot.drawn(), origin);
            if *is_steady
                && core.finish.shot().is_none()
                && let Some(seat) = core.mix.cameras().next().and_then(seat_of)
            {
                self.pipeline.wire(seat, view);
            }
        }
        self.frame.time = self.world.time;
    }
}

#[inline(always)]
fn show(view: &mut View, stable: &Pose, drawn: &Pose, origin: DVec3) {
    view.position = (drawn.position - origin).into();
    view.rotation = drawn.rolled().into();
    view.stable_position = (stable.position - origin).into();
    view.stable_rotation = stable.rolled().into();
    (view.fov, view.near, view.far) = (drawn.lens.fov, drawn.lens.near, drawn.lens.far);
    view.ortho_half_height = drawn.lens.is_orthographic().then_some(drawn.lens.ortho_half_height);
}

fn share(field: &mut Option<Name>, name: Option<&Name>) {
    if !field.as_ref().zip(name).is_some_and(|(held, name)| Arc::ptr_eq(held, name)) {
        *field = name.cloned();
    }
}
