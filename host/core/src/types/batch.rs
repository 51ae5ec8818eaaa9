//! Gathers jobs by type, so that one call of a type serves many instances.

use super::catalog::{Owner, TypeId};
use super::registry::{InstanceId, Registry, Status};
use super::services::{CallServices, Extras, extras_of};
use super::surroundings::{Caster, Surroundings};
use crate::base::{Columns, Name};
use camkit_api::TargetRef;
use camkit_api::abi::{self, Job};
use camkit_api::driver::Role;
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

    /// Whether only a call with one job could tell whose a type's casts are. An arbiter's jobs cannot be parted.
    fn must_run_singly(&self, kind: TypeId) -> bool {
        let declaration = self.catalog.declaration(kind);
        declaration.flags & abi::TYPE_CASTS_BY_JOB == 0 && declaration.role != Role::Arbiter
    }

    /// Whether any type runs in another process.
    pub fn has_remote_code(&self) -> bool {
        self.drivers.iter().flatten().any(|driver| driver.is_remote())
    }
}

/// Jobs waiting to run, each with a key that says whose it is. It keeps its memory from step to step.
#[derive(Default)]
pub struct Batch<K> {
    /// By type.
    calls: Vec<Call<K>>,
    /// The types that have jobs.
    busy: Vec<TypeId>,
    /// The channel and the target of each job that is running, if the game may be told of them.
    owners: Vec<[u32; 2]>,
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
    pub fn run<'a>(
        &mut self,
        registry: &mut Registry,
        around: &Surroundings,
        camera_of: impl Fn(K) -> Option<&'a Name>,
        mut take: impl FnMut(K, &mut Job, &Extras) -> Result<(), &'static str>,
    ) {
        let none = Extras::default();
        for kind in self.busy.drain(..) {
            let Call { jobs, keys, extras } = &mut self.calls[kind.0];
            // A kit may write over its jobs, and the game must still be told the truth.
            let is_asked = around.queries.asks_the_game();
            self.owners.clear();
            if is_asked {
                self.owners.extend(jobs.iter().map(|job| [job.channel, job.target]));
            }
            let caster_of = |place: usize| {
                let Some(owner) = self.owners.get(place) else { return Caster::default() };
                let [channel, target] = owner.map(|index| (index != abi::NONE).then_some(index));
                Caster { layers: &[], channel, camera: camera_of(keys[place]), target: target.map(TargetRef) }
            };
            let size = if is_asked && registry.must_run_singly(kind) { 1 } else { jobs.len() };
            // Code that has faulted in this step is about to be benched or rolled back. A built-in type never is.
            let may_run = !registry.has_faulted(kind) || *registry.catalog.owner(kind) == Owner::BuiltIn;
            let answered = may_run.then(|| {
                registry.call(kind, |driver| {
                    let mut first = 0;
                    while let Some(jobs) = jobs.get_mut(first..first + size) {
                        let (world, places, fault) = (around.queries, first..first + size, Cell::new(None));
                        let host = CallServices { world, jobs: places, caster_of: &caster_of, extras, fault };
                        driver.update(&around.scene, jobs, &host)?;
                        host.fault.get().map_or(Ok(()), Err)?;
                        first += size;
                    }
                    Ok(())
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
            extras.iter_mut().take(jobs.len()).for_each(Extras::clear);
            jobs.clear();
            keys.clear();
        }
    }
}
