//! How the autopilot moves one target.

use crate::world::{Body, Scenery, Track};
use camkit::api::angle;
use camkit::{Impulse, InputChange};
use glam::{DVec2, DVec3};

/// Seconds that a walker spends on each place that it visits.
const VISIT: f64 = 14.0;
/// The radius, in metres, of the circle in which it strolls there.
const STROLL: f64 = 1.5;
/// Seconds that anyone waits at the end of a track or a route before starting again.
const REST: f64 = 1.5;
/// A walker makes for the point this many metres further along its route.
const LEAD: f64 = 1.0;
/// It jumps when that point is this far above its feet.
const HURDLE: f64 = 0.5;
/// The speed of a fall, in metres a second, that lands with an impulse of strength 1. Under half of it there is none.
const HARD_LANDING: f64 = 10.0;

#[derive(Default)]
pub struct Pilot {
    stick: DVec2,
    /// The yaw that pushing forward means.
    forward: f64,
    /// When it reached the end of its track or route.
    finished: Option<f64>,
    /// The metres along its route of the point that it makes for.
    along: Option<f64>,
    /// The fastest that it has dropped since it last stood.
    falling: f64,
}

impl Pilot {
    /// The blow of a fall that has just ended, tagged with the target's name.
    pub fn landing(&mut self, body: &Body) -> Option<Impulse> {
        if body.velocity.y < -0.01 && body.track.is_none() {
            self.falling = self.falling.max(-body.velocity.y);
            return None;
        }
        let strength = std::mem::take(&mut self.falling) / HARD_LANDING;
        (strength >= 0.5).then(|| Impulse::default().at(body.position).strength(strength).tag(body.name()))
    }

    pub fn has_rested(&mut self, body: &Body, scenery: &Scenery, time: f64) -> bool {
        let way = match &body.track {
            Some(place) => scenery.tracks.iter().find(|track| track.name == place.name).zip(Some(place.along)),
            None => scenery.route_of(body.name()).zip(self.along),
        };
        let at_end = way.is_some_and(|(track, along)| !track.closed && along >= track.length - 0.01);
        self.finished = self.finished.or(Some(time)).filter(|_| at_end && body.velocity.length() < 0.01);
        let has_rested = self.finished.is_some_and(|finished| time - finished > REST);
        self.along.take_if(|_| has_rested);
        has_rested
    }

    /// Where forward is not `known`, it is learnt from where the last push led.
    pub fn orient(&mut self, body: &Body, known: Option<f64>) {
        let pushed = DVec3::new(self.stick.x, 0.0, -self.stick.y);
        let learnt = || Some(angle::yaw_along(body.velocity)? - angle::yaw_along(pushed)?);
        self.forward = known.or_else(learnt).unwrap_or(self.forward);
    }

    /// `phase` keeps the players from moving in step.
    pub fn steer(&mut self, body: &Body, start: DVec3, scenery: &Scenery, time: f64, phase: f64) -> InputChange {
        if let Some(place) = &body.track {
            let weave = 2.0 * (time * 0.7 + phase * 2.0).sin();
            return InputChange::default()
                .movement((weave - place.across).clamp(-1.0, 1.0), f64::from(body.velocity.length() < 12.0));
        }
        let Some(route) = scenery.route_of(body.name()) else {
            let place = place_to_visit(body, start, scenery, time);
            return self.make_for(place + angle::direction(time * 60.0 + phase * 90.0) * STROLL - body.position);
        };
        let gap = self.follow(route, body.position) - body.position;
        self.make_for(gap / LEAD).buttons((gap.y > HURDLE).then_some("jump"))
    }

    fn make_for(&mut self, gap: DVec3) -> InputChange {
        let way = (angle::rotation(-self.forward, 0.0) * gap.with_y(0.0)).clamp_length_max(1.0);
        self.stick = DVec2::new(way.x, -way.z);
        InputChange::default().movement(self.stick.x, self.stick.y)
    }

    /// Returns the point to make for. A walker that is new to its route, or far off it, joins where it is nearest.
    fn follow(&mut self, route: &Track, feet: DVec3) -> DVec3 {
        const PACE: f64 = LEAD / 50.0;
        let gap = |along| (route.at(along) - feet).with_y(0.0).length();
        let kept = self.along.filter(|along| gap(*along) < 3.0 * LEAD);
        let mut along = kept.unwrap_or_else(|| route.nearest(feet));
        let end = if route.closed { along + route.length } else { route.length };
        while gap(along) < LEAD && along < end {
            along += PACE;
        }
        route.at(*self.along.insert(along))
    }
}

/// Everyone is at the last place at the same time, which is where a finale would be.
fn place_to_visit(body: &Body, start: DVec3, scenery: &Scenery, time: f64) -> DVec3 {
    let zones = scenery
        .zones
        .iter()
        .filter(|zone| zone.targets.as_ref().is_none_or(|names| names.iter().any(|name| name == body.name())));
    let round = (time / VISIT) as usize % (scenery.zones.len() + 1);
    zones.take(round).last().map_or(start, |zone| zone.shape.center())
}
