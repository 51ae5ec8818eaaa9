//! Gathers jobs by type, so that one call of a type serves many instances.

use super::catalog::{Owner, TypeId};
use super::registry::{InstanceId, Registry, Status};
use crate::base::{Columns, one_line};
use camkit_api::Hit;
use camkit_api::abi::Job;
use camkit_api::driver::{Scene, Services};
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

    /// Whether any type runs in another process.
    pub fn has_remote_code(&self) -> bool {
        self.drivers.iter().flatten().any(|driver| driver.is_remote())
    }
}

/// What a registration may ask of the world. Each method is its namesake in [`Services`].
pub trait Queries {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit>;
    fn visit_tugs_at(&self, point: [f64; 3], visit: &mut dyn FnMut(usize));
}

/// What every update call is given: the world as plain data, and the answers to what it may ask.
pub struct Surroundings<'a> {
    pub scene: Scene<'a>,
    pub queries: &'a dyn Queries,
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
    columns: RefCell<Vec<Columns>>,
}

impl<K: Copy + Default> Batch<K> {
    /// Adds a job for an instance, whose pose may already have columns.
    #[inline]
    pub fn add(&mut self, instance: Running, key: K, job: Job, columns: Option<&Columns>) {
        let call = self.call_for(instance.kind);
        if let Some(columns) = columns {
            columns_of(call.columns.get_mut(), call.jobs.len()).copy_from(columns);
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
        mut take: impl FnMut(K, &mut Job, &Columns) -> Result<(), &'static str>,
    ) {
        let none = Columns::default();
        for kind in self.busy.drain(..) {
            let Call { jobs, keys, columns } = &mut self.calls[kind.0];
            let host =
                CallServices { world: around.queries, jobs: jobs.len(), columns, fault: Cell::new(None) };
            // Code that has faulted in this step is about to be benched or rolled back. A built-in type never is.
            let may_run = !registry.has_faulted(kind) || *registry.catalog.owner(kind) == Owner::BuiltIn;
            let answered = may_run.then(|| {
                registry.call(kind, |driver| {
                    driver.update(&around.scene, jobs, &host)?;
                    host.fault.get().map_or(Ok(()), |cause| Err(cause.to_owned()))
                })
            });
            let columns = columns.get_mut();
            if answered.flatten().is_some() {
                for (index, (key, job)) in keys.iter().zip(jobs.iter_mut()).enumerate() {
                    if let Err(cause) = take(*key, job, columns.get(index).unwrap_or(&none)) {
                        registry.fault(kind, cause);
                    }
                }
            }
            columns.iter_mut().take(jobs.len()).for_each(Columns::clear);
            jobs.clear();
            keys.clear();
        }
    }
}

fn columns_of(columns: &mut Vec<Columns>, job: usize) -> &mut Columns {
    columns.resize_with(columns.len().max(job + 1), Columns::default);
    &mut columns[job]
}

/// The world's answers, with the columns of one call's jobs.
struct CallServices<'a> {
    world: &'a dyn Queries,
    jobs: usize,
    columns: &'a RefCell<Vec<Columns>>,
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

    fn column(&self, job: usize, name: &str) -> Option<f64> {
        self.columns.borrow().get(job)?.get(name)
    }

    fn set_column(&self, job: usize, name: &str, value: f64) {
        let outcome = match job < self.jobs {
            true => columns_of(&mut self.columns.borrow_mut(), job).set(name, value),
            false => Err("it set a column for a job that it was not given"),
        };
        self.fault.set(self.fault.get().or(outcome.err()));
    }
}
