//! What an update is given: the world as plain data, and the answers to what it may ask.

use crate::base::Name;
use camkit_api::abi::Label;
use camkit_api::driver::Scene;
use camkit_api::{Contact, DebugLine, Hit, Impulse, Input, TargetRef};
use glam::DVec3;

/// What a registration may ask of the world. Most methods are their namesakes in [`camkit_api::driver::Services`].
pub trait Queries {
    fn cast(&self, sweep: &Sweep) -> Option<Contact>;
    /// Whether casts reach the game's physics, which is told whose they are.
    fn asks_the_game(&self) -> bool;
    fn visit_tugs_at(&self, point: [f64; 3], visit: &mut dyn FnMut(usize));
    fn value(&self, channel: u32, name: &str) -> Option<f64>;
    fn is_drawing(&self) -> bool;
    fn draw(&self, line: DebugLine);
}

/// A cast, in the coordinates of the scene.
pub struct Sweep<'a> {
    pub from: DVec3,
    pub to: DVec3,
    pub radius: f64,
    pub caster: Caster<'a>,
}

/// Whom a cast is for, and what may stop it.
#[derive(Clone, Copy, Default)]
pub struct Caster<'a> {
    pub layers: &'a [Label],
    pub channel: Option<u32>,
    pub camera: Option<&'a Name>,
    pub target: Option<TargetRef>,
}

impl Caster<'_> {
    pub fn cast(self, world: &dyn Queries, from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
        world.cast(&Sweep { from, to, radius, caster: self }).map(|contact| contact.hit)
    }
}

pub struct Surroundings<'a> {
    pub scene: Scene<'a>,
    pub queries: &'a dyn Queries,
    pub real: RealClock<'a>,
    /// The input that is held, with no look or zoom.
    pub held: &'a [Input],
}

/// What is different in the scene of a camera that goes by real time.
#[derive(Clone, Copy, Default)]
pub struct RealClock<'a> {
    pub time: f64,
    pub dt: f64,
    /// Game seconds in a real one, as of the last step in which any of those passed.
    pub pace: f64,
    pub inputs: &'a [Input],
    pub impulses: &'a [Impulse],
}

impl<'a> Surroundings<'a> {
    /// The same, for an update that takes the last so many of the step's seconds, with this input.
    pub fn lasting(&self, dt: f64, inputs: &'a [Input]) -> Self {
        let real_dt = if dt > 0.0 { self.real.dt * dt / self.scene.dt } else { 0.0 };
        let scene = Scene { dt, inputs, last_decay: Default::default(), ..self.scene };
        Self { scene, real: RealClock { dt: real_dt, inputs, ..self.real }, ..*self }
    }

    /// The same, for a further update in which no time passes.
    pub fn paused(&self) -> Self {
        self.lasting(0.0, self.held)
    }

    /// The same, as a camera that goes by real time sees it.
    pub fn on_real_clock(&self) -> Self {
        let RealClock { time, dt, inputs, impulses, .. } = self.real;
        Self {
            scene: Scene { time, dt, inputs, impulses, last_decay: Default::default(), ..self.scene },
            ..*self
        }
    }
}
