//! Gathers jobs by type, so that one call of a type serves many instances.

use super::catalog::{Owner, TypeId};
use super::registry::{InstanceId, Registry, Status};
use crate::base::{Columns, one_line};
use camkit_api::abi::Job;
use camkit_api::driver::{Scene, Services};
use camkit_api::{Bounds, Hit, Impulse, Input};
use std::cell::{Cell, RefCell};

/// An instance as its driver knows it. That holds until the instance or its code next changes.
#[derive(Clone, Copy, PartialEq)]
pub struct Running {
    pub kind: TypeId,
    pub number: u64,
}

impl Registry {
    #[inline]
    pub fn running(&self, instance: InstanceId) -> Option<Running> {
        let instance = &self.instances[instance];
        let Status::Running(number) = instance.status else { return None };
        Some(Running { kind: instance.kind, number })
    }

    /// Whether an instance has started with no state since this was last asked. Its next job must say that it is waking.
    #[inline]
    pub fn take_fresh(&self, instance: InstanceId) -> bool {
        self.instances[instance].is_fresh.take()
    }

    /// Whether any type runs in another process.
    pub fn has_remote_code(&self) -> bool {
        self.drivers.iter().flatten().any(|driver| driver.is_remote())
    }
}

/// What a registration may ask of the world. Each method is its namesake in [`Services`].
pub trait Queries {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit>;
    fn visit_tugs_at(&self, point: [f64; 3], visit: &mut dyn FnMut(usize));
    fn value(&self, channel: u32, name: &str) -> Option<f64>;
}

/// What every update call is given: the world as plain data, and the answers to what it may ask.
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

/// What an answer holds besides its job, which is frozen. It comes through the host's extensions.
#[derive(Default)]
pub struct Extras {
    pub columns: Columns,
    /// At most one of each kind.
    pub bounds: Vec<Bounds>,
}

/// Jobs waiting to run, each with a key that says whose it is. It keeps its memory from step to step.
#[derive(Default)]
pub struct Batch<K> {
    /// By type.
    calls: Vec<Call<K>>,
    /// The types that have jobs.
    busy: Vec<TypeId>,
}

#[derive(Default)]
struct Call<K> {
    jobs: Vec<Job>,
    keys: Vec<K>,
    /// By job. It reaches only as far as jobs have had any.
    extras: RefCell<Vec<Extras>>,
}

impl<K: Copy + Default> Batch<K> {
    /// Adds a job for an instance, whose pose may already have columns.
    #[inline]
    pub fn add(&mut self, instance: Running, key: K, job: Job, columns: Option<&Columns>) {
        let call = self.call_for(instance.kind);
        if let Some(columns) = columns {
            extras_of(call.extras.get_mut(), call.jobs.len()).columns.copy_from(columns);
        }
        call.keys.push(key);
        call.jobs.push(Job { instance: instance.number, ..job });
    }

    /// Adds jobs for instances of one type, each of which has its number already.
    #[inline]
    pub fn extend(&mut self, kind: TypeId, keys: impl Iterator<Item = K>, jobs: impl Iterator<Item = Job>) {
        let call = self.call_for(kind);
        call.keys.extend(keys);
        call.jobs.extend(jobs);
    }

    #[inline]
    fn call_for(&mut self, kind: TypeId) -> &mut Call<K> {
        if self.calls.len() <= kind.0 {
            self.calls.resize_with(kind.0 + 1, Default::default);
        }
        if self.calls[kind.0].jobs.is_empty() {
            self.busy.push(kind);
        }
        &mut self.calls[kind.0]
    }

    /// Runs the jobs and hands each answer to `take`. An answer that it refuses is a fault.
    #[inline]
    pub fn run(
        &mut self,
        registry: &mut Registry,
        around: &Surroundings,
        mut take: impl FnMut(K, &mut Job, &Extras) -> Result<(), &'static str>,
    ) {
        let none = Extras::default();
        for kind in self.busy.drain(..) {
            let Call { jobs, keys, extras } = &mut self.calls[kind.0];
            let host =
                CallServices { world: around.queries, jobs: jobs.len(), extras, fault: Cell::new(None) };
            // Code that has faulted in this step is about to be benched or rolled back. A built-in type never is.
            let may_run = !registry.has_faulted(kind) || *registry.catalog.owner(kind) == Owner::BuiltIn;
            let answered = may_run.then(|| {
                registry.call(kind, |driver| {
                    driver.update(&around.scene, jobs, &host)?;
                    host.fault.get().map_or(Ok(()), |cause| Err(cause.to_owned()))
                })
            });
            let extras = extras.get_mut();
            if answered.flatten().is_some() {
                for (index, (key, job)) in keys.iter().zip(jobs.iter_mut()).enumerate() {
                    if let Err(cause) = take(*key, job, extras.get(index).unwrap_or(&none)) {
                        registry.fault(kind, cause);
                    }
                }
            }
            for Extras { columns, bounds } in extras.iter_mut().take(jobs.len()) {
                columns.clear();
                bounds.clear();
            }
            jobs.clear();
            keys.clear();
        }
    }
}

fn extras_of(extras: &mut Vec<Extras>, job: usize) -> &mut Extras {
    extras.resize_with(extras.len().max(job + 1), Extras::default);
    &mut extras[job]
}

/// The world's answers, with the extras of one call's jobs.
struct CallServices<'a> {
    world: &'a dyn Queries,
    jobs: usize,
    extras: &'a RefCell<Vec<Extras>>,
    fault: Cell<Option<&'static str>>,
}

impl Services for CallServices<'_> {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        self.world.cast(from, to, radius)
    }

    fn log(&self, text: &str) {
        tracing::info!("{}", one_line(text));
    }

    fn visit_tugs_at(&self, _: &Scene, point: [f64; 3], visit: &mut dyn FnMut(usize)) {
        self.world.visit_tugs_at(point, visit);
    }

    fn value(&self, channel: u32, name: &str) -> Option<f64> {
        self.world.value(channel, name)
    }

    fn column(&self, job: usize, name: &str) -> Option<f64> {
        self.extras.borrow().get(job)?.columns.get(name)
    }

    fn set_column(&self, job: usize, name: &str, value: f64) {
        let outcome = match job < self.jobs {
            true => extras_of(&mut self.extras.borrow_mut(), job).columns.set(name, value),
            false => Err("it set a column for a job that it was not given"),
        };
        self.fault.set(self.fault.get().or(outcome.err()));
    }

    fn set_bounds(&self, job: usize, bounds: Bounds) {
        let is_finite = (bounds.center.length_squared() + bounds.size.length_squared()).is_finite();
        if job < self.jobs && is_finite && bounds.size.min_element() >= 0.0 && bounds.kind <= Bounds::BOX {
            let mut extras = self.extras.borrow_mut();
            let held = &mut extras_of(&mut extras, job).bounds;
            held.retain(|other| other.kind != bounds.kind);
            held.push(bounds);
        } else {
            self.fault.set(
                self.fault.get().or(Some("it set bounds that are not valid, or not for one of its jobs")),
            );
        }
    }
}
