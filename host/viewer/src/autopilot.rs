//! Plays for those whom nobody else does, through the same input calls as a person.

use crate::world::{Body, Scenery};
use camkit::api::angle;
use camkit::{Event, Host, InputChange, Transform};
use glam::{DQuat, DVec2, DVec3};
use std::collections::HashMap;

/// Seconds that a walker spends on each place that it visits.
const VISIT: f64 = 14.0;
/// The radius, in metres, of the circle in which it strolls there.
const STROLL: f64 = 1.5;
/// Seconds that a rider waits at the end of a track before starting again.
const REST: f64 = 1.5;

/// Walkers stroll between their start and the zones, and riders weave down their track again and again.
#[derive(Default)]
pub struct Autopilot {
    scenery: Option<Scenery>,
    pilots: HashMap<String, Pilot>,
    /// Each channel's count of moves when the autopilot last had it. A higher one means that someone else has it.
    moves: HashMap<u32, u64>,
}

#[derive(Default)]
struct Pilot {
    stick: DVec2,
    /// The yaw that pushing forward has been seen to mean.
    forward: f64,
    /// When it reached the end of its track.
    finished: Option<f64>,
}

impl Autopilot {
    /// Sets the input of every channel with a view, but for the one that a `person` plays, and any whose
    /// `move` someone else has set.
    pub fn drive(&mut self, host: &mut Host, person: Option<u32>) {
        if changes_the_world(&host.frame().events) {
            self.scenery = None;
        }
        let (time, bodies) = (host.frame().time, Body::all_in(&host.list_targets()));
        let channels: Vec<_> = host.frame().views.iter().filter_map(|view| view.channel).collect();
        let yielded: Vec<_> =
            channels.iter().copied().filter(|channel| self.has_yielded(host, *channel)).collect();
        let scenery = self.scenery.get_or_insert_with(|| Scenery::of(host));
        for channel in channels {
            let Some(body) = body_of(host, channel, &bodies).filter(|body| body.mover.is_some()) else {
                continue;
            };
            let is_free = Some(channel) != person && !yielded.contains(&channel);
            let pilot = self.pilots.entry(body.name().to_owned()).or_default();
            if pilot.has_rested(body, scenery, time) {
                restart(host, body.name());
            }
            if is_free {
                let start = host.configured_target(body.name()).and_then(|start| start.position);
                pilot.steer(body, start.unwrap_or_default().into(), scenery, time, f64::from(channel));
                // The channel has a view, so it takes input.
                host.set_input(channel, &InputChange::default().movement(pilot.stick.x, pilot.stick.y)).ok();
                self.moves.insert(channel, host.move_count(channel));
            }
        }
    }

    /// Whether someone else has set the channel's `move`.
    pub(crate) fn has_yielded(&self, host: &Host, channel: u32) -> bool {
        host.move_count(channel) != self.moves.get(&channel).copied().unwrap_or(0)
    }

    /// Forgets that anyone else has.
    pub(crate) fn take_back(&mut self, host: &Host, channel: u32) {
        self.moves.insert(channel, host.move_count(channel));
    }
}

/// Puts a target back where the running config starts it.
pub(crate) fn restart(host: &mut Host, target: &str) {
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
pub(crate) fn changes_the_world(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::ConfigReloaded | Event::Startup))
}

fn body_of<'a>(host: &Host, channel: u32, bodies: &'a [Body]) -> Option<&'a Body> {
    let explained = host.explain(channel).ok()?;
    bodies.iter().find(|body| explained["target"] == body.name())
}

impl Pilot {
    fn has_rested(&mut self, body: &Body, scenery: &Scenery, time: f64) -> bool {
        let at_end = body.track.as_ref().is_some_and(|place| {
            scenery
                .tracks
                .iter()
                .any(|track| track.name == place.name && !track.closed && place.along >= track.length - 0.01)
        });
        self.finished = self.finished.or(Some(time)).filter(|_| at_end && body.velocity.length() < 0.01);
        self.finished.is_some_and(|finished| time - finished > REST)
    }

    /// `phase` keeps the players from moving in step.
    fn steer(&mut self, body: &Body, start: DVec3, scenery: &Scenery, time: f64, phase: f64) {
        if let Some(place) = &body.track {
            let weave = 2.0 * (time * 0.7 + phase * 2.0).sin();
            self.stick =
                DVec2::new((weave - place.across).clamp(-1.0, 1.0), f64::from(body.velocity.length() < 12.0));
            return;
        }

        // Forward depends on the camera and the mover, so it is learnt from where the last push led.
        let pushed = DVec3::new(self.stick.x, 0.0, -self.stick.y);
        if let Some((went, pushed)) = angle::yaw_along(body.velocity).zip(angle::yaw_along(pushed)) {
            self.forward = went - pushed;
        }
        let zones = scenery.zones.iter().filter(|zone| {
            zone.targets.as_ref().is_none_or(|names| names.iter().any(|name| name == body.name()))
        });
        let places: Vec<_> = [start].into_iter().chain(zones.map(|zone| zone.shape.center())).collect();
        // Everyone is at the last place at the same time, which is where a finale would be.
        let round = (time / VISIT) as usize % (scenery.zones.len() + 1);
        let place = places[round.min(places.len() - 1)];
        let goal = place + angle::direction(time * 60.0 + phase * 90.0) * STROLL;
        let way =
            (angle::rotation(-self.forward, 0.0) * (goal - body.position).with_y(0.0)).clamp_length_max(1.0);
        self.stick = DVec2::new(way.x, -way.z);
    }
}
