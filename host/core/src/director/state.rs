//! The views, and the camera that each should draw: a pick, else a dispatch, else its channel's winner.

use super::arbitration::Arbitration;
use super::overrides::Overrides;
use super::routing::{Route, Viewer};
use super::screen::{MainView, Screen, Tile};
use super::shots::Shots;
use crate::base::{Event, Events, Marks};
use crate::config::{Clock, Layout};
use crate::rigs::{Camera, EntityId, Rigs};
use crate::types::Registry;
use crate::world::World;
use camkit_api::abi;
use slotmap::SecondaryMap;

#[derive(Default)]
pub struct Director {
    pub arbitration: Arbitration,
    pub overrides: Overrides,
    pub(super) screen: Screen,
    /// By view: one for each channel that has a core, and then one for each free core in use.
    pub(super) routes: Vec<Route>,
    pub(super) view_of: SecondaryMap<EntityId, u32>,
    has_new_main_view: bool,
    /// The views that have drawn a pick or a dispatch.
    overridden: Marks,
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
        self.has_new_main_view |= std::mem::replace(&mut self.screen.main, main) != main;
        self.watch_main_view(rigs)
    }

    pub fn watch_main_view(&mut self, rigs: &Rigs) -> Option<Event> {
        self.screen.watch_main_view(rigs)
    }

    /// Has each view that holds such a camera blend from where it is.
    pub fn blend_from_frozen(&mut self, has_lost_state: impl Fn(EntityId) -> bool) {
        for (view, route) in (0..).zip(&mut self.routes) {
            if route.blends.cameras().any(&has_lost_state) {
                route.blend_from_frozen();
                self.changed.mark(view);
            }
        }
    }

    pub fn count_warp(&mut self, core: EntityId) {
        self.view_of.get(core).into_iter().for_each(|view| self.routes[*view as usize].warps += 1);
        self.note_jump(core);
    }

    /// Says that a core's next frame does not follow on from its last.
    pub fn note_jump(&mut self, core: EntityId) {
        if let Some(&view) = self.view_of.get(core) {
            self.routes[view as usize].follows_on = false;
            self.changed.mark(view);
        }
    }
}

/// Its part in a step.
impl Director {
    /// Works out which views the changes to the rigs concern.
    #[inline]
    pub fn take_changes(&mut self, rigs: &mut Rigs, types: &Registry) {
        self.arbitration.take_stale(rigs);
        let mut must_list = std::mem::take(&mut self.has_new_main_view) | rigs.take_new_cores();
        if std::mem::take(&mut self.overrides.has_changed) || !rigs.camera_changes().is_empty() {
            self.overridden.take(|view| self.changed.mark(view));
            self.changed
                .extend(self.overrides.cores(rigs).filter_map(|core| self.view_of.get(core)).copied());
            let is_outdated =
                |core: &_| self.has_view(*core, rigs, types) != self.view_of.contains_key(*core);
            must_list |= rigs.level_cores().iter().any(is_outdated);
        }
        if must_list {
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

    /// A free core has a view only while it has something to draw.
    fn has_view(&self, core: EntityId, rigs: &Rigs, types: &Registry) -> bool {
        rigs.channel_of(core).is_some()
            || self.overrides.dispatch_of(core, rigs, types).is_some()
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
        self.overridden.clear();
        self.view_of = cores.into_iter().zip(0..).collect();
        self.note_new_layout();
    }

    /// Switches each view that has changed to the camera that it should draw, and lets time pass for its blends.
    #[inline]
    pub fn route(
        &mut self,
        [dt, real_dt]: [f64; 2],
        rigs: &Rigs,
        types: &Registry,
        world: &World,
        shots: &dyn Shots,
        events: &mut Events,
    ) {
        self.take_changed_channels(rigs);
        let changed = std::mem::take(&mut self.changed);
        for view in changed.iter().map(|view| view as usize) {
            let route = &self.routes[view];
            let winner = || self.arbitration.winner_of(route.channel?, rigs);
            let chosen = self.override_of(route, rigs, types);
            self.overridden.extend(chosen.map(|_| view as u32));
            let mut drawn_for = None;
            match chosen.or_else(winner) {
                wanted if wanted == route.drawn => {}
                Some(camera) => {
                    drawn_for = route
                        .channel
                        .filter(|_| chosen.is_none())
                        .and_then(|id| self.arbitration.backdate_of(id));
                    events
                        .extend(drawn_for.and_then(|seconds| self.routes[view].advance(dt - seconds, rigs)));
                    events.extend(self.switch(view, camera, rigs, world, shots));
                }
                None => self.routes[view].hold(),
            }
            self.routes[view].drawn_for = drawn_for;
            // A blend to or from a camera that goes by real time does too.
            let is_real = |id| rigs.camera(id).is_some_and(|camera| camera.def.clock == Clock::Real);
            let dt =
                if real_dt != dt && self.routes[view].blends.cameras().any(is_real) { real_dt } else { dt };
            events.extend(self.routes[view].advance(drawn_for.unwrap_or(dt), rigs));
        }
        self.arbitration.backdates.clear();
        self.changed = changed;
    }

    fn override_of(&self, route: &Route, rigs: &Rigs, types: &Registry) -> Option<EntityId> {
        let pick = route.channel.and_then(|channel| self.overrides.pick_of(channel, rigs, types));
        pick.or_else(|| self.overrides.dispatch_of(route.core, rigs, types))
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
    #[inline(always)]
    pub fn lay_out(&mut self, rigs: &Rigs, types: &Registry) {
        let is_collapsed = self.arbitration.collapsed().is_some() && self.are_channels_at_rest(rigs, types);
        let is_merged = is_collapsed || rigs.config().manager.layout == Layout::Main;
        let alone = is_merged.then(|| self.view_of.get(self.main_core(rigs)?).copied()).flatten();
        if self.screen.lay_out(self.routes.len(), alone) {
            self.note_new_layout();
        }
    }

    /// Whether every channel's view draws its winner, with no blend.
    #[inline(never)]
    fn are_channels_at_rest(&self, rigs: &Rigs, types: &Registry) -> bool {
        let routes =
            self.changed.iter().chain(self.overridden.iter()).map(|view| &self.routes[view as usize]);
        let is_at_rest =
            |route: &Route| !route.blends.is_blending() && self.override_of(route, rigs, types).is_none();
        routes.filter(|route| route.channel.is_some()).all(is_at_rest)
    }

    #[inline(never)]
    fn note_new_layout(&mut self) {
        self.changed.clear();
        self.changed.extend(0..self.routes.len() as u32);
        self.has_new_layout = true;
    }

    /// Says that later layers have taken in what changed.
    #[inline]
    pub fn forget_changes(&mut self) {
        self.changed.retain(|view| {
            let route = &mut self.routes[view as usize];
            (route.takes_over, route.drawn_for) = (None, None);
            route.blends.is_blending() || !route.follows_on
        });
        self.has_new_layout = false;
    }

    /// Says that a step has ended, so that the next follows on from it.
    #[inline]
    pub fn note_frame(&mut self) {
        self.changed.iter().for_each(|view| self.routes[view as usize].follows_on = true);
    }
}
