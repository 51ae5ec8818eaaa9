//! What has been decided, as a snapshot holds it. Entities go by their numbers there.
//!
//! No view is saved as changed. The rigs come back with new cores, so the next step lists them all anew.

use super::blends::{BlendStack, Layer, MAX_BLENDS};
use super::routing::Route;
use super::screen::MainView;
use super::state::Director;
use crate::base::snapshot::{demand, demand_within};
use crate::base::{Name, Result};
use crate::config::{Curve, Shape};
use crate::rigs::{Numbering, Rigs};
use crate::world::{Influence, SavedWorld, ZoneWatch};
use camkit_api::{CameraRef, TargetRef};
use serde::{Deserialize, Serialize};

/// An entity's number, and its name in case it has gone.
type Mentioned = (u32, Name);

#[derive(Serialize, Deserialize)]
pub struct SavedDirector {
    channels: Vec<SavedChannel>,
    collapsed: Option<Mentioned>,
    influences: Vec<(Option<u32>, Influence)>,
    /// Each core with its camera.
    dispatches: Vec<(u32, u32)>,
    screen: SavedScreen,
    routes: Vec<SavedRoute>,
}

#[derive(Serialize, Deserialize)]
struct SavedChannel {
    winner: Option<u32>,
    is_due: bool,
    zones: u64,
    pick: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct SavedScreen {
    size: [f64; 2],
    /// The channel that has the main view, or else the level's core that has.
    main: [Option<u32>; 2],
    announced: Option<(Option<u32>, Name)>,
    /// The size that it was last tiled for, and any view that had it all.
    tiled_for: ([f64; 2], Option<u32>),
}

#[derive(Serialize, Deserialize)]
struct SavedRoute {
    core: u32,
    channel: Option<u32>,
    drawn: Option<u32>,
    layers: Vec<SavedLayer>,
    serial: u32,
    announced: Option<[Mentioned; 2]>,
    last: Option<(Mentioned, Option<u32>)>,
    cuts: u64,
    warps: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedLayer {
    serial: u32,
    camera: Option<u32>,
    shape: Shape,
    reversed: bool,
    curve: Curve,
    seconds: f64,
    elapsed: f64,
}

impl SavedDirector {
    pub fn check(&self, channel_count: usize, world: &SavedWorld) -> Result<()> {
        demand(self.channels.len() == channel_count, "it has the wrong number of channels")?;
        demand(self.screen.size.iter().all(|side| *side >= 1.0), "its screen has no size")?;
        let channels = self.routes.iter().filter_map(|route| route.channel);
        demand_within(channels.chain(self.screen.main[0]), channel_count, "a channel")?;
        demand_within(
            self.influences.iter().filter_map(|(target, _)| *target),
            world.target_count(),
            "a target",
        )?;
        let names = self.routes.iter().filter_map(|route| route.last.as_ref()?.1);
        let names = names.chain(self.influences.iter().map(|(_, influence)| influence.camera.0));
        demand_within(names, world.camera_name_count(), "a camera")?;
        let is_sound = |SavedRoute { layers, cuts, warps, .. }: &SavedRoute| {
            layers.len() <= MAX_BLENDS + 1
                && layers.iter().skip(1).all(|layer| layer.seconds > 0.0)
                && *cuts.max(warps) < u64::MAX / 2
        };
        demand(self.routes.iter().all(is_sound), "a view's blends make no sense")
    }
}

impl Director {
    pub fn save(&self, rigs: &Rigs, numbering: &Numbering) -> SavedDirector {
        let (Self { arbitration, overrides, screen, .. }, number) = (self, |id| numbering.number(id));
        let channel = |id| SavedChannel {
            winner: arbitration.last_winner(id, rigs).map(number),
            is_due: arbitration.due.has(id),
            zones: arbitration.zones.get(id as usize).map_or(0, ZoneWatch::save),
            pick: overrides.any_pick_of(id).map(number),
        };
        let mut dispatches = Vec::from_iter(
            overrides.dispatches.iter().map(|(core, camera)| (number(*core), number(*camera))),
        );
        dispatches.retain(|(core, _)| rigs.is_core(numbering.core(*core, rigs)));
        dispatches.sort_unstable();
        let main = match screen.main {
            Some(MainView::Channel(channel)) => [Some(channel), None],
            Some(MainView::LevelCore(core)) => [None, Some(number(core))],
            None => [None; 2],
        };
        let (size, announced, (tiled_size, _, alone)) =
            (screen.size, screen.announced.clone(), screen.tiled_for);
        SavedDirector {
            channels: rigs.channels().ids().map(channel).collect(),
            collapsed: arbitration.collapsed().map(|camera| numbering.save_mention(camera)),
            influences: arbitration.influences.save(),
            dispatches,
            screen: SavedScreen { size, main, announced, tiled_for: (tiled_size, alone) },
            routes: self.routes.iter().map(|route| SavedRoute::of(route, numbering)).collect(),
        }
    }

    pub fn restored(saved: SavedDirector, rigs: &Rigs, numbering: &Numbering) -> Self {
        let (camera, core) = (|number| numbering.camera(number, rigs), |number| numbering.core(number, rigs));
        let routes = Vec::from_iter(saved.routes.into_iter().map(|route| route.restored(rigs, numbering)));
        let mut director = Self::default();
        (director.view_of, director.routes) =
            (routes.iter().map(|route| route.core).zip(0..).collect(), routes);

        let Self { arbitration, overrides, screen, routes, .. } = &mut director;
        for (id, channel) in (0..).zip(saved.channels) {
            arbitration.winners.push((channel.winner.map(camera), rigs.channels()[id].restarts));
            arbitration.zones.push(ZoneWatch::restored(channel.zones));
            arbitration.due.extend(channel.is_due.then_some(id));
            overrides.picks.extend(channel.pick.map(|pick| (id, camera(pick))));
        }
        arbitration.collapsed = saved.collapsed.map(|camera| numbering.mention(camera, rigs));
        for (target, influence) in saved.influences {
            arbitration.influences.remove(target.map(TargetRef), &influence.source);
            // No game can have saved more than there is room for.
            arbitration.influences.add(target.map(TargetRef), influence).ok();
        }
        overrides.dispatches =
            saved.dispatches.into_iter().map(|(from, to)| (core(from), camera(to))).collect();

        let SavedScreen { size, main: [channel, level_core], announced, tiled_for } = saved.screen;
        screen.size = tiled_for.0;
        screen.lay_out(routes.len(), tiled_for.1);
        (screen.size, screen.announced) = (size, announced);
        screen.main = channel.map(MainView::Channel).or(level_core.map(core).map(MainView::LevelCore));
        director
    }
}

impl SavedRoute {
    fn of(route: &Route, numbering: &Numbering) -> Self {
        let number = |id| numbering.number(id);
        let layer = |&Layer { serial, camera, shape, reversed, curve, seconds, elapsed }| SavedLayer {
            serial,
            camera: camera.map(number),
            shape,
            reversed,
            curve,
            seconds,
            elapsed,
        };
        Self {
            core: number(route.core),
            channel: route.channel,
            drawn: route.drawn.map(number),
            layers: route.blends.layers.iter().map(layer).collect(),
            serial: route.blends.serial,
            announced: route
                .announced
                .as_deref()
                .map(|ends| ends.each_ref().map(|end| numbering.save_mention(end))),
            last: route
                .last
                .as_ref()
                .map(|(camera, name)| (numbering.save_mention(camera), name.map(|name| name.0))),
            cuts: route.cuts,
            warps: route.warps,
        }
    }

    fn restored(self, rigs: &Rigs, numbering: &Numbering) -> Route {
        let (id, mention) =
            (|number| numbering.camera(number, rigs), |camera| numbering.mention(camera, rigs));
        let layer = |SavedLayer { serial, camera, shape, reversed, curve, seconds, elapsed }| Layer {
            serial,
            camera: camera.map(id),
            shape,
            reversed,
            curve,
            seconds,
            elapsed,
        };
        Route {
            core: numbering.core(self.core, rigs),
            channel: self.channel,
            drawn: self.drawn.map(id),
            takes_over: None,
            drawn_for: None,
            blends: BlendStack { layers: self.layers.into_iter().map(layer).collect(), serial: self.serial },
            announced: self.announced.map(|ends| ends.map(mention).into()),
            cuts: self.cuts,
            warps: self.warps,
            follows_on: true,
            last: self.last.map(|(camera, name)| (mention(camera), name.map(CameraRef))),
        }
    }
}
