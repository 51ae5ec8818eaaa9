//! Plays for those whom nobody else does, through the same input calls as a person.

mod atlas;
mod pilot;
mod route;

use crate::world::Body;
use atlas::Atlas;
use camkit::api::angle;
use camkit::{Event, Host, InputChange, Transform};
use glam::DQuat;
use pilot::Pilot;
use route::Route;
use std::collections::{BTreeMap, HashMap};

/// More seconds than this between two of its turns mean that it was switched off.
const LONGEST_STEP: f64 = 1.5;

/// The steady rotation of each channel's view.
type Views = HashMap<u32, DQuat>;

/// Walkers follow their route, or stroll between their start and the zones. Riders weave down their track.
#[derive(Default)]
pub struct Autopilot {
    atlas: Option<Atlas>,
    pilots: BTreeMap<String, Pilot>,
    /// Each channel's count of moves when the autopilot last had it. A higher one means that someone else has it.
    moves: HashMap<u32, u64>,
    /// The seconds played, when it last ran the clocks on.
    time: f64,
}

impl Autopilot {
    /// Sets the input of every channel in play, but for the one that a `person` plays, and any whose `move` someone
    /// else has set. As a game would, it also reports each hard landing as an impulse, and runs each value that
    /// is an arbiter's clock.
    pub fn drive(&mut self, host: &mut Host, person: Option<u32>) {
        if changes_the_world(&host.frame().events) {
            self.atlas = None;
        }
        let (time, bodies) = (host.frame().time, Body::all_in(&host.list_targets()));
        let passed = time - std::mem::replace(&mut self.time, time);
        for clock in host.clocks().iter().filter(|_| (0.0..LONGEST_STEP).contains(&passed)) {
            let now = host.value(clock, 0).unwrap_or_default() + passed;
            // It is declared, and stays in range for longer than anyone plays.
            host.set_value(clock, now, None).ok();
        }
        let is_free = |channel| Some(channel) != person && !self.has_yielded(host, channel);
        let seats: Vec<_> = seats(host).map(|(channel, name)| (channel, name, is_free(channel))).collect();
        let atlas = self.atlas.get_or_insert_with(|| Atlas::of(host));
        let bodies: HashMap<_, _> = bodies.iter().map(|body| (body.name(), body)).collect();
        let views = host.frame().views.iter();
        let views: Views =
            views.filter_map(|view| Some((view.channel?, DQuat::from_array(view.stable_rotation)))).collect();
        for (channel, name, is_free) in seats {
            let Some(body) = bodies.get(name.as_str()).filter(|body| body.mover.is_some()) else {
                continue;
            };
            let (start, route) = host.configured_target(&name).map_or_else(Default::default, |def| {
                (
                    def.position.unwrap_or_default().into(),
                    def.route.iter().map(|&point| point.into()).collect(),
                )
            });
            let route = Route { start, points: route };
            // A route is how a config asks for a player who has no view, such as a boss.
            if !views.contains_key(&channel) && route.points.is_empty() {
                continue;
            }
            let pilot = self.pilots.entry(name).or_default();
            if let Some(impulse) = pilot.landing(body) {
                // A name that is too long for a tag shakes nothing.
                host.add_impulse(&impulse).ok();
            }
            if !is_free {
                pilot.leave_route();
            }
            if pilot.has_rested(body, &route, atlas, time) {
                restart(host, body.name());
            } else if is_free {
                pilot.orient(body, walkers_forward(&views, channel, body, atlas));
                // Routes and zones are laid out on level ground. Under another up, it goes straight on and bears a little right.
                let is_tilted = body.track.is_none()
                    && host.explain(channel).is_ok_and(|channel| !channel["up"].is_null());
                let input = match is_tilted {
                    true => InputChange::default().movement(0.1, 1.0),
                    false => pilot.steer(body, &route, atlas, time, channel.into()),
                };
                // The channel exists, so it takes input.
                host.set_input(channel, &input).ok();
                self.moves.insert(channel, host.move_count(channel));
            }
        }
    }

    /// One that has every channel of a game which has just been put back in time.
    pub(crate) fn resuming(host: &Host) -> Self {
        let moves = seats(host).map(|(channel, _)| (channel, host.move_count(channel))).collect();
        Self { moves, time: host.frame().time, ..Self::default() }
    }

    /// Says who has failed to get along their route, and where. Each was put back at the start.
    pub fn troubles(&self) -> impl Iterator<Item = String> {
        self.pilots.iter().filter_map(|(name, pilot)| {
            let [x, y, z] = pilot.stuck_at?.to_array();
            Some(format!("`{name}` got stuck on its route at {x:.1}, {y:.1}, {z:.1}, and started again"))
        })
    }

    /// Whether someone else has set the channel's `move`.
    pub(crate) fn has_yielded(&self, host: &Host, channel: u32) -> bool {
        host.move_count(channel) != self.moves.get(&channel).copied().unwrap_or(0)
    }

    /// Forgets that anyone else has, and how far its walker had got.
    pub(crate) fn take_back(&mut self, host: &Host, channel: u32) {
        let seat = seats(host).find(|(seated, _)| *seated == channel);
        seat.and_then(|(_, name)| self.pilots.get_mut(&name)).into_iter().for_each(Pilot::leave_route);
        self.moves.insert(channel, host.move_count(channel));
    }
}

/// Puts a target back where the running config starts it.
fn restart(host: &mut Host, target: &str) {
    let Some(start) = host.configured_target(target).cloned() else { return };
    let warped = match &start.track {
        Some(place) => host.warp_target_on_track(target, place),
        None => {
            let rotation = start.rotation.unwrap_or(DQuat::IDENTITY.into());
            host.warp_target(target, Transform::at(start.position.unwrap_or_default()).rotated(rotation))
        }
    };
    // The config's places were checked when it was read.
    warped.ok();
}

/// Whether the scenery may differ after these events.
fn changes_the_world(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::ConfigReloaded | Event::Startup))
}

/// Each channel that has a target, and the name of that.
pub(crate) fn seats(host: &Host) -> impl Iterator<Item = (u32, String)> {
    let channels = (0..).map_while(|channel| Some((channel, host.explain(channel).ok()?)));
    channels.filter_map(|(channel, explained)| Some((channel, explained["target"].as_str()?.to_owned())))
}

/// The yaw that the `walk` mover takes for forward. A player with no view of their own watches channel 0.
fn walkers_forward(views: &Views, channel: u32, body: &Body, atlas: &Atlas) -> Option<f64> {
    if body.mover.as_deref() != Some("walk") {
        return None;
    } else if atlas.world_walkers.contains(body.name()) {
        return Some(0.0);
    }
    views.get(&channel).or(views.get(&0)).copied().map(angle::yaw_of)
}
