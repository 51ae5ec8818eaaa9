//! Gathers jobs by type, so that each type is called once for all its instances.

use super::instances::Status;
use super::{InstanceId, Registry, TypeId};
use camkit_api::abi::Job;
use camkit_api::driver::Scene;

/// Jobs waiting to run, each with a key that says whose it is. It keeps its memory from step to step.
pub struct Batch<K> {
    lanes: Vec<(Vec<Job>, Vec<K>)>,
}

impl<K> Default for Batch<K> {
    fn default() -> Self {
        Self { lanes: Vec::new() }
    }
}

impl<K> Batch<K> {
    /// Adds a blank job for an instance, unless that is not running.
    #[inline(always)]
    pub fn add(&mut self, registry: &Registry, instance: InstanceId, key: K) -> Option<&mut Job> {
        let instance = &registry.instances[instance];
        let Status::Running(number) = instance.status else { return None };
        if self.lanes.len() <= instance.kind.0 {
            self.lanes.resize_with(instance.kind.0 + 1, Default::default);
        }
        let (jobs, keys) = &mut self.lanes[instance.kind.0];
        keys.push(key);
        let job = jobs.push_mut(Job::BLANK);
        job.instance = number;
        Some(job)
    }

    /// Runs the jobs and hands each answer to `take`. An answer that it refuses is a fault.
    pub fn run(
        &mut self,
        registry: &mut Registry,
        scene: &Scene,
        mut take: impl FnMut(K, &mut Job) -> Result<(), &'static str>,
    ) {
        for (kind, (jobs, keys)) in
            (0..).map(TypeId).zip(&mut self.lanes).filter(|(_, (jobs, _))| !jobs.is_empty())
        {
            let answered = registry.call(kind, |driver| driver.update(scene, jobs)).is_some();
            for (key, job) in keys.drain(..).zip(jobs.iter_mut()).filter(|_| answered) {
                if let Err(cause) = take(key, job) {
                    registry.fault(kind, cause);
                }
            }
            jobs.clear();
        }
    }
}
