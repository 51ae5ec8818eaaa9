//! Stands between a rehearsal's manager and its subject, to see what that does.

use super::casting::VALUE;
use crate::reload::lock;
use camkit_api::abi::{Job, Label};
use camkit_api::driver::{Driver, Scene, Services};
use camkit_api::props::Value;
use camkit_api::{Bounds, Contact, DebugLine, Hit};
use std::cell::Cell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Turns saved state into something else.
pub type Tamper = fn(&[u8]) -> Vec<u8>;

/// What a subject has done so far.
#[derive(Clone, Default)]
pub struct Notes {
    /// How long each update took.
    pub timings: Vec<Duration>,
    pub asked: Asked,
}

/// How often it has asked the host for each thing.
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub casts: usize,
    /// The casts that met something.
    pub hits: usize,
    pub values: usize,
}

/// The subject's driver, timed, and perhaps handed other state than it saved.
pub struct Observed {
    pub driver: Box<dyn Driver>,
    pub tamper: Option<Tamper>,
    /// Whether any name at all reads as the game's one value.
    pub has_every_value: bool,
    pub notes: Arc<Mutex<Notes>>,
}

impl Driver for Observed {
    fn create(&mut self, props: &Value) -> Result<u64, String> {
        self.driver.create(props)
    }

    fn set_props(&mut self, instance: u64, props: &Value) -> Result<(), String> {
        self.driver.set_props(instance, props)
    }

    fn destroy(&mut self, instance: u64) -> Result<(), String> {
        self.driver.destroy(instance)
    }

    fn save(&mut self, instance: u64) -> Result<Vec<u8>, String> {
        self.driver.save(instance)
    }

    fn restore(&mut self, instance: u64, state: &[u8]) -> Result<(), String> {
        self.driver.restore(instance, &self.tamper.unwrap_or(<[u8]>::to_vec)(state))
    }

    fn update(&mut self, scene: &Scene, jobs: &mut [Job], host: &dyn Services) -> Result<(), String> {
        let mut notes = lock(&self.notes);
        let host = Counting { host, has_every_value: self.has_every_value, asked: Cell::new(notes.asked) };
        let began = Instant::now();
        let outcome = self.driver.update(scene, jobs, &host);
        notes.timings.push(began.elapsed());
        notes.asked = host.asked.get();
        outcome
    }
}

struct Counting<'a> {
    host: &'a dyn Services,
    has_every_value: bool,
    asked: Cell<Asked>,
}

impl Counting<'_> {
    fn count_cast<T>(&self, met: Option<T>) -> Option<T> {
        let hit = usize::from(met.is_some());
        self.asked.update(|asked| Asked { casts: asked.casts + 1, hits: asked.hits + hit, ..asked });
        met
    }
}

impl Services for Counting<'_> {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        self.count_cast(self.host.cast(from, to, radius))
    }

    fn cast_for(&self, job: usize, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact> {
        self.count_cast(self.host.cast_for(job, from, to, radius))
    }

    fn value(&self, channel: u32, name: &str) -> Option<f64> {
        self.asked.update(|asked| Asked { values: asked.values + 1, ..asked });
        self.host.value(channel, if self.has_every_value { VALUE } else { name })
    }

    fn set_layers(&self, job: usize, layers: &[Label]) {
        self.host.set_layers(job, layers);
    }

    fn log(&self, text: &str) {
        self.host.log(text);
    }

    fn column(&self, job: usize, name: &str) -> Option<f64> {
        self.host.column(job, name)
    }

    fn set_column(&self, job: usize, name: &str, value: f64) {
        self.host.set_column(job, name, value);
    }

    fn set_bounds(&self, job: usize, bounds: Bounds) {
        self.host.set_bounds(job, bounds);
    }

    fn is_drawing(&self) -> bool {
        self.host.is_drawing()
    }

    fn draw(&self, job: usize, line: DebugLine) {
        self.host.draw(job, line);
    }
}
