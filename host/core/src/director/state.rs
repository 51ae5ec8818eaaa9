//! The views, and the camera that each should draw: a pick, else a dispatch, else its channel's winner.

use super::arbitration::Arbitration;
use super::routing::{Route, Viewer};
use super::screen::{MainView, Screen, Tile};
use super::shots::Shots;
use crate::base::{Event, Marks};
use crate::config::Layout;
use crate::rigs::{Camera, EntityId, Rigs};
use crate::types::Registry;
use crate::world::World;
use camkit_api::abi;
use slotmap::SecondaryMap;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Director {
    pub arbitration: Arbitration,
    /// By channel.
    picks: BTreeMap<u32, EntityId>,
    /// By core.
    dispatches: BTreeMap<EntityId, EntityId>,
    screen: Screen,
    /// By view: one for each channel that has a core, and then one for each free core in use.
    routes: Vec<Route>,
    view_of: SecondaryMap<EntityId, u32>,
    must_list_views: bool,
    /// The views that have changed in this step. One that blends does in every step.
    changed: Marks,
    /// The views have been listed or tiled anew in this step.
    has_new_layout: bool,
}

/// What it has decided.
impl Director {
    #[inline]
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    pub fn route_of(&self, core: EntityId) -> Option<&Route> {
        Some(&self.routes[*self.view_of.get(core)? as usize])
    }

    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.screen.tiles
    }

    pub fn screen_size(&self) -> [f64; 2] {
        self.screen.size
    }

    pub fn main_core(&self, rigs: &Rigs) -> Option<EntityId> {
        self.screen.main_core(rigs)
    }

    #[inline]
    pub fn changed_views(&self) -> &Marks {
        &self.changed
    }

    #[inline]
    pub fn has_new_layout(&self) -> bool {
        self.has_new_layout
    }

    pub fn pick_of(&self, channel: u32, rigs: &Rigs, types: &Registry) -> Option<EntityId> {
        usable(self.picks.get(&channel), rigs, types)
    }

    pub fn dispatch_of(&self, core: EntityId, rigs: &Rigs, types: &Registry) -> Option<EntityId> {
        usable(self.dispatches.get(&core), rigs, types)
    }

    /// The cameras that a view keeps live on standby, because its channel's arbiter reads their poses.
    pub fn watched<'a>(
        &self,
        view: u32,
        rigs: &'a Rigs,
        types: &Registry,
    ) -> impl Iterator<Item = (EntityId, &'a Camera)> + Clone + use<'a> {
        let channel = self.routes[view as usize]
            .channel
            .filter(|id| rigs.arbiter_has(*id, abi::TYPE_NEEDS_POSES, types));
        channel.into_iter().flat_map(|channel| rigs.table(channel)).filter(|(_, camera)| camera.def.enabled)
    }

    fn override_of(&self, route: &Route, rigs: &Rigs, types: &Registry) -> Option<EntityId> {
        route
            .channel
            .and_then(|id| self.pick_of(id, rigs, types))
            .or_else(|| self.dispatch_of(route.core, rigs, types))
    }

    /// The cores that have a pick or a dispatch, which may not be usable.
    fn overridden(&self, rigs: &Rigs) -> impl Iterator<Item = EntityId> {
        self.picks.keys().filter_map(|channel| rigs.core_of(*channel)).chain(self.dispatches.keys().copied())
    }
}

/// What calls and reloads tell it.
impl Director {
    #[inline]
    pub fn set_screen(&mut self, size: [f64; 2]) {
        self.screen.size = size;
    }

    pub fn set_main_view(&mut self, viewer: Viewer, core: EntityId, rigs: &Rigs) -> Option<Event> {
        let main = Some(match (viewer, rigs.stamp_of(core)) {
            (Viewer::Channel(channel), _) => MainView::Channel(channel),
            (_, Some(stamp)) => MainView::Channel(stamp.channel),
            (_, None) => MainView::LevelCore(core),
        });
        self.must_list_views |= std::mem::replace(&mut self.screen.main, main) != main;
        self.screen.watch_main_view(rigs)
    }

    pub fn set_dispatch(&mut self, core: EntityId, camera: Option<EntityId>, rigs: &Rigs) {
        let was = match camera {
            Some(camera) => self.dispatches.insert(core, camera),
            None => self.dispatches.remove(&core),
        };
        if was != camera {
            self.note_override(core, rigs);
        }
    }

    /// Ends every dispatch of a camera that has been disabled.
    pub fn release_disabled(&mut self, rigs: &Rigs) {
        self.retain_dispatches(|id| rigs.camera(id).is_some_and(|camera| camera.def.enabled), rigs);
    }

    /// Ends the dispatches of each camera that `keep` does not want.
    pub fn retain_dispatches(&mut self, keep: impl Fn(EntityId) -> bool, rigs: &Rigs) {
        let ended: Vec<_> = self.dispatches.extract_if(.., |_, camera| !keep(*camera)).collect();
        ended.into_iter().for_each(|(core, _)| self.note_override(core, rigs));
    }

    /// Each dispatch of a core that serves a channel: the channel, the core and the camera.
    pub fn channel_dispatches(&self, rigs: &Rigs) -> Vec<(u32, EntityId, EntityId)> {
        self.dispatches
            .iter()
            .filter_map(|(core, camera)| Some((rigs.channel_of(*core)?, *core, *camera)))
            .collect()
    }

    /// Moves each of those to any core that has since taken over its channel.
    pub fn restore_dispatches(&mut self, dispatches: Vec<(u32, EntityId, EntityId)>, rigs: &Rigs) {
        for (channel, old, camera) in dispatches {
            if let Some(core) = rigs.core_of(channel).filter(|core| *core != old) {
                self.set_dispatch(old, None, rigs);
                if rigs.camera(camera).is_some_and(|camera| camera.def.enabled) {
                    self.set_dispatch(core, Some(camera), rigs);
                }
            }
        }
    }

    pub fn set_pick(&mut self, channel: u32, camera: EntityId, rigs: &Rigs) {
        self.picks.insert(channel, camera);
        rigs.core_of(channel).into_iter().for_each(|core| self.note_override(core, rigs));
    }

    /// Ends the picks of the channels that `ends` wants, and returns their cameras for the caller to remove.
    pub fn take_picks(&mut self, ends: impl Fn(u32) -> bool, rigs: &Rigs) -> Vec<EntityId> {
        let (channels, picks): (Vec<_>, _) = self.picks.extract_if(.., |channel, _| ends(*channel)).unzip();
        channels
            .into_iter()
            .filter_map(|id| rigs.core_of(id))
            .for_each(|core| self.note_override(core, rigs));
        picks
    }

    /// Tidies up after any core that has gone.
    pub fn forget_lost_cores(&mut self, rigs: &Rigs) -> Option<Event> {
        self.dispatches.retain(|core, _| rigs.is_core(*core));
        self.screen.watch_main_view(rigs)
    }

    /// Has each view that holds such a camera blend from where it is.
    pub fn soften(&mut self, has_lost_state: impl Fn(EntityId) -> bool) {
        for (view, route) in (0..).zip(&mut self.routes) {
            if route.blends.cameras().any(&has_lost_state) {
                route.soften();
                self.changed.mark(view);
            }
        }
    }

    pub fn count_warp(&mut self, core: EntityId) {
        self.view_of.get(core).into_iter().for_each(|view| self.routes[*view as usize].warps += 1);
    }

    /// A free core has a view only while it has something to draw.
    fn note_override(&mut self, core: EntityId, rigs: &Rigs) {
        self.must_list_views |= rigs.channel_of(core).is_none();
        self.changed.extend(self.view_of.get(core).copied());
    }
}

/// Its part in a step.
impl Director {
    /// Works out which views the changes to the rigs concern.
    #[inline]
    pub fn take_changes(&mut self, rigs: &mut Rigs, types: &Registry) {
        self.arbitration.take_stale(rigs);
        if !rigs.camera_changes().is_empty() {
            let mut changed = std::mem::take(&mut self.changed);
            changed.extend(self.overridden(rigs).filter_map(|core| self.view_of.get(core).copied()));
            self.changed = changed;
            let is_listed = |core: &EntityId| self.view_of.contains_key(*core);
            self.must_list_views |=
                self.dispatches.keys().any(|core| self.has_view(*core, rigs, types) != is_listed(core));
        }
        if std::mem::take(&mut self.must_list_views) | rigs.take_new_cores() {
            self.list_views(rigs, types);
        }
        self.take_changed_channels(rigs);
    }

    #[inline]
    fn take_changed_channels(&mut self, rigs: &Rigs) {
        self.arbitration.changed.take(|id| {
            self.changed.extend(rigs.core_of(id).and_then(|core| self.view_of.get(core)).copied())
        });
    }

    fn has_view(&self, core: EntityId, rigs: &Rigs, types: &Registry) -> bool {
        rigs.channel_of(core).is_some()
            || self.dispatch_of(core, rigs, types).is_some()
            || self.main_core(rigs) == Some(core)
    }

    /// A core that has no view forgets what it drew, so that its next camera is a cut.
    fn list_views(&mut self, rigs: &Rigs, types: &Registry) {
        let serving = rigs.channels().ids().filter_map(|channel| rigs.core_of(channel));
        let free = rigs.level_cores().iter().copied().filter(|core| rigs.channel_of(*core).is_none());
        let cores: Vec<_> = serving.chain(free.filter(|core| self.has_view(*core, rigs, types))).collect();
        let carry_over = |core: &EntityId| {
            let old = self.view_of.get(*core).map(|view| std::mem::take(&mut self.routes[*view as usize]));
            old.unwrap_or_default().serving(*core, rigs.channel_of(*core))
        };
        self.routes = cores.iter().map(carry_over).collect();
        self.view_of = cores.into_iter().zip(0..).collect();
        self.note_new_layout();
    }

    /// Switches each view that has changed to the camera that it should draw, and lets time pass for its blends.
    #[inline]
    pub fn route(
        &mut self,
        dt: f64,
        rigs: &Rigs,
        types: &Registry,
        world: &World,
        shots: &dyn Shots,
        events: &mut Vec<Event>,
    ) {
        self.take_changed_channels(rigs);
        let changed = std::mem::take(&mut self.changed);
        for view in changed.iter().map(|view| view as usize) {
            let route = &self.routes[view];
            let winner = || self.arbitration.winner_of(route.channel?, rigs);
            match self.override_of(route, rigs, types).or_else(winner) {
                wanted if wanted == route.drawn => {}
                Some(camera) => events.extend(self.switch(view, camera, rigs, world, shots)),
                None => self.routes[view].hold(),
            }
            events.extend(self.routes[view].advance(dt, rigs));
        }
        self.changed = changed;
    }

    fn switch(
        &mut self,
        view: usize,
        to: EntityId,
        rigs: &Rigs,
        world: &World,
        shots: &dyn Shots,
    ) -> Option<Event> {
        let route = &self.routes[view];
        let (style, shown) = (route.style_for(to, rigs, world), shots.has_shown(route.core));
        let inherit = style.is_some_and(|style| style.inherit);
        // A camera that is live only for an arbiter may still inherit. One that is in a view would jump there.
        let is_in_a_view =
            || self.routes.iter().any(|route| route.blends.cameras().any(|camera| camera == to));
        let takes_over = shown && (shots.aspect(&rigs[to]).is_none() || (inherit && !is_in_a_view()));
        self.routes[view].switch(to, style, takes_over.then_some(inherit), shown, rigs)
    }

    /// Tiles the screen, or gives all of it to the main view.
    #[inline]
    pub fn lay_out(&mut self, rigs: &Rigs, types: &Registry) {
        let is_collapsed = self.arbitration.collapsed().is_some() && self.are_channels_at_rest(rigs, types);
        let is_merged = is_collapsed || rigs.config().manager.layout == Layout::Main;
        let alone = is_merged.then(|| self.view_of.get(self.main_core(rigs)?).copied()).flatten();
        if self.screen.lay_out(self.routes.len(), alone) {
            self.note_new_layout();
        }
    }

    /// Whether every channel's view draws its winner, with no blend.
    fn are_channels_at_rest(&self, rigs: &Rigs, types: &Registry) -> bool {
        let changed = self.changed.iter().map(|view| &self.routes[view as usize]);
        let mut suspects = changed.chain(self.overridden(rigs).filter_map(|core| self.route_of(core)));
        suspects.all(|route| {
            route.channel.is_none()
                || !(route.blends.is_blending() || self.override_of(route, rigs, types).is_some())
        })
    }

    fn note_new_layout(&mut self) {
        self.changed.clear();
        self.changed.extend(0..self.routes.len() as u32);
        self.has_new_layout = true;
    }

    /// Says that later layers have taken in what changed.
    #[inline]
    pub fn forget_changes(&mut self) {
        self.changed.retain(|view| self.routes[view as usize].blends.is_blending());
        self.has_new_layout = false;
    }
}

/// A pick or a dispatch counts while its camera is there and can run.
fn usable(camera: Option<&EntityId>, rigs: &Rigs, types: &Registry) -> Option<EntityId> {
    camera.copied().filter(|id| rigs.camera(*id).is_some_and(|camera| camera.is_eligible(types)))
}
