//! Gathers jobs by type, so that one call of a type serves many instances.

use super::catalog::{Owner, TypeId};
use super::registry::{InstanceId, Registry, Status};
use camkit_api::abi::Job;
use camkit_api::driver::{Scene, Services};

/// An instance as its driver knows it. That holds until the registry next changes.
#[derive(Clone, Copy, PartialEq)]
pub struct Running {
    kind: TypeId,
    number: u64,
}

impl Registry {
    #[inline]
    pub fn running(&self, instance: InstanceId) -> Option<Running> {
        let instance = &self.instances[instance];
        let Status::Running(number) = instance.status else { return None };
        Some(Running { kind: instance.kind, number })
    }

    /// It has faulted in this step, and is about to be benched or rolled back. A built-in type never is.
    #[inline]
    fn is_condemned(&self, kind: TypeId) -> bool {
        self.has_faulted(kind) && *self.catalog.owner(kind) != Owner::BuiltIn
    }

    /// Whether any type runs in another process.
    pub fn has_remote_code(&self) -> bool {
        self.drivers.iter().flatten().any(|driver| driver.is_remote())
    }
}

/// Jobs waiting to run, each with a key that says whose it is. It keeps its memory from step to step.
pub struct Batch<K> {
    /// By type.
    lanes: Vec<(Vec<Job>, Vec<K>)>,
    /// The types that have jobs.
    busy: Vec<TypeId>,
}

impl<K> Default for Batch<K> {
    fn default() -> Self {
        Self { lanes: Vec::new(), busy: Vec::new() }
    }
}

impl<K: Copy> Batch<K> {
    /// Adds a blank job.
    #[inline(always)]
    pub fn add(&mut self, Running { kind, number }: Running, key: K) -> &mut Job {
        if self.lanes.get(kind.0).is_none_or(|(jobs, _)| jobs.is_empty()) {
            self.open_lane(kind);
        }
        let (jobs, keys) = &mut self.lanes[kind.0];
        keys.push(key);
        let job = jobs.push_mut(Job::BLANK);
        job.instance = number;
        job
    }

    fn open_lane(&mut self, kind: TypeId) {
        if self.lanes.len() <= kind.0 {
            self.lanes.resize_with(kind.0 + 1, Default::default);
        }
        self.busy.push(kind);
    }

    /// Runs the jobs and hands each answer to `take`. An answer that it refuses is a fault.
    #[inline]
    pub fn run(
        &mut self,
        registry: &mut Registry,
        scene: &Scene,
        host: &dyn Services,
        mut take: impl FnMut(K, &mut Job) -> Result<(), &'static str>,
    ) {
        for &kind in &self.busy {
            let (jobs, keys) = &mut self.lanes[kind.0];
            if !registry.is_condemned(kind)
                && registry.call(kind, |driver| driver.update(scene, jobs, host)).is_some()
            {
                for (key, job) in keys.iter().zip(jobs.iter_mut()) {
                    if let Err(cause) = take(*key, job) {
                        registry.fault(kind, cause);
                    }
                }
            }
            jobs.clear();
            keys.clear();
        }
        self.busy.clear();
    }
}
