//! Keeps one frame up to date. Names are shared and not copied, so a step allocates nothing here.

use super::frame::{Frame, View};
use super::saved::SavedFrame;
use crate::base::{Events, Space};
use crate::director::Director;
use crate::rigs::{EntityId, Rigs};
use crate::types::Registry;
use glam::DVec3;

#[derive(Default)]
pub struct FrameWriter {
    frame: Frame,
}

impl FrameWriter {
    #[inline]
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Writes all but the pose of each view that has changed, and returns the views for their poses.
    #[inline]
    pub fn label(&mut self, time: f64, director: &Director, rigs: &Rigs, types: &Registry) -> &mut [View] {
        let name_of = |id: Option<EntityId>| id.map(|id| rigs.name(id).clone());
        if director.has_new_layout() {
            self.frame.views.resize_with(director.routes().len(), View::default);
            (self.frame.tier, self.frame.main_view) =
                (rigs.config().tier(), name_of(director.main_core(rigs)));
        }
        for index in director.changed_views().iter().map(|view| view as usize) {
            let (view, route, tile) =
                (&mut self.frame.views[index], &director.routes()[index], director.tiles()[index]);
            view.core = rigs.name(route.core).clone();
            view.winner =
                name_of(route.channel.and_then(|channel| director.arbitration.winner_of(channel, rigs)));
            view.camera = name_of(route.drawn);
            view.camera_type = route.drawn.map(|id| types.label(rigs[id].instance).clone());
            (view.channel, view.blending) = (route.channel, route.blends.is_blending());
            view.cut = !route.follows_on;
            (view.viewport, view.aspect, view.visible) = (tile.viewport, tile.aspect, tile.visible);
        }
        self.frame.time = time;
        &mut self.frame.views
    }

    /// Gives the frame these events, in place of its last ones.
    #[inline]
    pub fn finish(&mut self, events: &mut Events) -> &Frame {
        events.move_to(&mut self.frame.events);
        &self.frame
    }

    pub fn restore(&mut self, saved: SavedFrame, space: Space) {
        self.frame = saved.restored(space);
    }

    /// Counts the frame's eyes from an origin that has moved by that much in the game's space.
    pub fn rebase(&mut self, by: DVec3) {
        self.frame.views.iter_mut().for_each(|view| view.move_by(-by));
    }
}
