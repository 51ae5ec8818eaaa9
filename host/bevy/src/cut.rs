//! Frames that do not follow on from the last, and the effects that must forget that one.

use crate::{Camkit, CamkitCamera};
use bevy_ecs::prelude::*;
use std::sync::Arc;

/// Says whether a [`CamkitCamera`] has jumped in this frame. Each has one.
#[derive(Component, Clone, Debug, Default)]
pub struct CamkitCut {
    is_cut: bool,
    /// The core whose view it showed.
    core: Option<Arc<str>>,
}

impl CamkitCut {
    /// Whether its view has a `cut`, it has changed to another view, or the game has [loaded](Camkit::load_state) a
    /// snapshot. Reset whatever carries a picture over from frame to frame.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }
}

pub fn note(mut camkit: ResMut<Camkit>, mut cameras: Query<(&CamkitCamera, &mut CamkitCut)>) {
    let has_loaded = std::mem::take(&mut camkit.has_loaded);
    let frame = camkit.host().frame();
    for (tie, mut cut) in &mut cameras {
        let view = tie.view(frame).filter(|view| view.visible || !tie.tiled);
        let core = view.map(|view| &view.core);
        let is_cut = view.is_some_and(|view| view.cut || has_loaded || cut.core.as_ref() != core);
        if (cut.is_cut, cut.core.as_ref()) != (is_cut, core) {
            *cut = CamkitCut { is_cut, core: core.cloned() };
        }
    }
}

/// Drops the history of temporal anti-aliasing, and has the camera add nothing to this frame's motion vectors.
#[cfg(feature = "temporal-effects")]
pub fn reset_effects(
    mut smoothed: Query<(&CamkitCut, &mut bevy_anti_alias::taa::TemporalAntiAliasing)>,
    mut moved: Query<(
        &CamkitCut,
        &bevy_camera::Camera,
        &bevy_transform::components::GlobalTransform,
        &mut bevy_core_pipeline::prepass::PreviousViewData,
    )>,
) {
    smoothed.iter_mut().filter(|(cut, _)| cut.is_cut).for_each(|(_, mut smoothing)| smoothing.reset = true);
    for (_, camera, place, mut last) in moved.iter_mut().filter(|(cut, ..)| cut.is_cut) {
        (last.view_from_world, last.clip_from_view) = (place.to_matrix().inverse(), camera.clip_from_view());
        last.clip_from_world = last.clip_from_view * last.view_from_world;
        last.view_from_clip = last.clip_from_view.inverse();
        last.world_from_clip = place.to_matrix() * last.view_from_clip;
    }
}
