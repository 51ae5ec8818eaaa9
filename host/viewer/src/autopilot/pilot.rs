//! How the autopilot moves one target.

use super::atlas::Atlas;
use super::route::{Progress, Route};
use crate::world::Body;
use camkit::api::angle;
use camkit::{Impulse, InputChange};
use glam::{DVec2, DVec3};

/// Seconds that a walker spends on each place that it visits.
const VISIT: f64 = 14.0;
/// The radius, in metres, of the circle in which it strolls there.
const STROLL: f64 = 1.5;
/// Seconds that anyone waits at the end of a track or a route before starting again.
const REST: f64 = 1.5;
/// Seconds that a walker tries to get nearer to the next point of its route.
const PATIENCE: f64 = 5.0;
/// It jumps when that point is this many metres above its feet.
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
    progress: Option<Progress>,
    /// Where it first gave up on its route.
    pub stuck_at: Option<DVec3>,
    /// The fastest that it has dropped since it last stood.
    falling: f64,
}

impl Pilot {
    /// The blow of a fall that has just ended, tagged with the target's name.
    pub fn landing(&mut self, body: &Body) -> Option<Impulse> {
        let drop = body.velocity.dot(body.rotation * DVec3::NEG_Y);
        if drop > 0.01 && body.track.is_none() {
            self.falling = self.falling.max(drop);
            return None;
        }
        let strength = std::mem::take(&mut self.falling) / HARD_LANDING;
        (strength >= 0.5).then(|| Impulse::default().at(body.position).strength(strength).tag(body.name()))
    }

    /// It will join its route afresh, since someone else is moving it.
    pub fn leave_route(&mut self) {
        self.progress = None;
    }

    /// Whether it is time to start again.
    pub fn has_rested(&mut self, body: &Body, route: &Route, atlas: &Atlas, time: f64) -> bool {
        let ends_track = body.track.as_ref().is_some_and(|place| {
            atlas.track_ends.get(&place.name).is_some_and(|end| place.along >= end - 0.01)
        });
        let ends_route = self.progress.is_some_and(|progress| route.ends_at(progress, body.position));
        let at_end = ends_route || (ends_track && body.velocity.length() < 0.01);
        self.finished = self.finished.or(Some(time)).filter(|_| at_end);

        let is_stuck = !at_end && self.progress.is_some_and(|progress| time - progress.gained > PATIENCE);
        self.stuck_at = self.stuck_at.or(is_stuck.then_some(body.position));
        let has_rested = is_stuck || self.finished.is_some_and(|finished| time - finished > REST);
        self.progress.take_if(|_| has_rested);
        has_rested
    }

    /// Where forward is not `known`, it is learnt from where the last push led.
    pub fn orient(&mut self, body: &Body, known: Option<f64>) {
        let pushed = DVec3::new(self.stick.x, 0.0, -self.stick.y);
        let learnt = || Some(angle::yaw_along(body.velocity)? - angle::yaw_along(pushed)?);
        self.forward = known.or_else(learnt).unwrap_or(self.forward);
    }

    /// `phase` keeps the players from moving in step.
    pub fn steer(&mut self, body: &Body, route: &Route, atlas: &Atlas, time: f64, phase: f64) -> InputChange {
        if let Some(place) = &body.track {
            let weave = 2.0 * (time * 0.7 + phase * 2.0).sin();
            return InputChange::default()
                .movement((weave - place.across).clamp(-1.0, 1.0), f64::from(body.velocity.length() < 12.0));
        }
        self.progress = route.advance(self.progress, body.position, time);
        let Some(progress) = self.progress else {
            let place = atlas.zone_to_visit(body.name(), (time / VISIT) as usize).unwrap_or(route.start);
            return self
                .make_for(place + angle::direction(time * 60.0 + phase * 90.0) * STROLL - body.position);
        };
        let gap = route.points[progress.next] - body.position;
        // It slows only for the end.
        let way = if route.is_last(progress) { gap * 2.0 } else { gap.with_y(0.0).normalize_or_zero() };
        self.make_for(way).buttons((gap.y > HURDLE).then_some("jump"))
    }

    fn make_for(&mut self, gap: DVec3) -> InputChange {
        let way = (angle::rotation(-self.forward, 0.0) * gap.with_y(0.0)).clamp_length_max(1.0);
        self.stick = DVec2::new(way.x, -way.z);
        InputChange::default().movement(self.stick.x, self.stick.y)
    }
}
