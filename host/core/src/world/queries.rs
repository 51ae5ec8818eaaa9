//! What registrations see of the world, and the answers to what they ask of it.

use super::casts::{Cast, Layers, Physics, nearer};
use super::state::World;
use crate::types::{Queries, RealClock, Surroundings, Sweep};
use camkit_api::driver::Scene;
use camkit_api::{Contact, DebugLine, Hit};
use glam::DVec3;

impl World {
    #[inline]
    pub fn queries<'a>(&'a self, physics: Option<&'a dyn Physics>) -> WorldQueries<'a> {
        WorldQueries { world: self, physics }
    }
}

/// Answers what registrations ask of the world, and of the game's physics.
pub struct WorldQueries<'a> {
    world: &'a World,
    physics: Option<&'a dyn Physics>,
}

impl WorldQueries<'_> {
    /// What registrations see in an update in which `dt` seconds pass.
    #[inline]
    pub fn surroundings(&self, dt: f64) -> Surroundings<'_> {
        self.on_both_clocks(dt, dt)
    }

    /// The same, where `real_dt` seconds pass for those that go by real time.
    #[inline]
    pub fn on_both_clocks(&self, dt: f64, real_dt: f64) -> Surroundings<'_> {
        let world = self.world;
        let scene = Scene {
            last_decay: Default::default(),
            time: world.time,
            dt,
            targets: &world.targets.data,
            members: world.groups.members(),
            tracks: world.tracks.spans(),
            samples: world.tracks.samples(),
            tracks_revision: world.tracks.revision,
            inputs: world.inputs.over(dt),
            buttons: world.inputs.buttons(),
            states: &world.states,
            tugs: &world.tugs.tugs,
            tags: &world.tugs.tags,
            impulses: world.impulses.recent(),
            candidates: &[],
        };
        let (inputs, impulses) = (world.inputs.over(real_dt), world.real_impulses.recent());
        let real = RealClock { time: world.real_time, dt: real_dt, pace: world.pace, inputs, impulses };
        Surroundings { scene, queries: self, real, held: world.inputs.over(0.0) }
    }

    /// Puts a cast to the game, in its own space.
    fn ask(&self, physics: &dyn Physics, sweep: &Sweep) -> Option<Contact> {
        let (World { space, origin, targets, .. }, caster) = (self.world, sweep.caster);
        let [from, to] = [sweep.from, sweep.to].map(|point| space.offset_out(point - origin));
        let mut contact = physics.contact(&Cast {
            from,
            to,
            radius: space.length_out(sweep.radius),
            layers: Layers::of(caster.layers),
            channel: caster.channel,
            camera: caster.camera.cloned(),
            target: caster.target.map(|target| targets.name(target).clone()),
        })?;
        // A slip in the game's physics must not count against the camera that asked.
        let Hit { distance, normal } = Some(contact.hit).filter(|hit| hit.distance.is_finite())?;
        contact.hit = Hit {
            distance: space.length_in(distance.max(0.0)),
            normal: space.direction_in(normal).normalize_or_zero().into(),
        };
        contact.carrier = None;
        Some(contact)
    }
}

/// A cast with a larger number meets nothing. Its squares could overflow, here or in the game's physics.
const REACH: f64 = 1e15;

impl Queries for WorldQueries<'_> {
    fn cast(&self, sweep: &Sweep) -> Option<Contact> {
        let is_in_reach = |point: DVec3| point.abs().cmple(DVec3::splat(REACH)).all();
        if !(is_in_reach(sweep.from) && is_in_reach(sweep.to) && (0.0..=REACH).contains(&sweep.radius)) {
            return None;
        }
        let games = self.physics.and_then(|physics| self.ask(physics, sweep));
        nearer(self.world.colliders.cast(sweep, &self.world.targets), games, |contact| contact.hit.distance)
    }

    fn asks_the_game(&self) -> bool {
        self.physics.is_some()
    }

    fn visit_tugs_at(&self, point: [f64; 3], visit: &mut dyn FnMut(usize)) {
        self.world.tugs.visit_at(point.into(), visit);
    }

    fn value(&self, channel: u32, name: &str) -> Option<f64> {
        self.world.values.find(name).map(|index| self.world.values.get(index, channel))
    }

    fn is_drawing(&self) -> bool {
        self.world.drawing.is_on()
    }

    fn draw(&self, line: DebugLine) {
        self.world.drawing.add(line);
    }
}
