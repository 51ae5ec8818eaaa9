//! Bringing code back from the bench.

use super::catalog::Owner;
use super::registry::{InstanceId, Registry, Standing};

impl Registry {
    /// Says that an instance is about to get other props or another lens, or to go. That may mend its type's fault.
    #[inline]
    pub fn note_retuning(&mut self, id: InstanceId) {
        let kind = self.type_of(id);
        if !self.is_available(kind) || self.has_faulted(kind) {
            self.bench.note_retuning(kind);
        }
    }

    /// Whether an instance's type is benched for a fault that other props may mend.
    pub fn may_be_mended(&self, id: InstanceId) -> bool {
        self.bench.is_to_blame(self.type_of(id))
    }

    /// Lets benched code come back at once, however often it has faulted.
    pub fn forgive_faults(&mut self) {
        self.bench.forgive();
    }

    #[inline]
    pub fn may_resume(&self) -> bool {
        self.bench.has_retuned()
    }

    /// Puts back the code whose faulty types have had new props, and returns its owners. Call it once a step. Their
    /// instances sleep until [`wake_all`](Self::wake_all).
    pub fn resume(&mut self) -> Vec<Owner> {
        let due = self.bench.take_due(|kind| self.faults.iter().any(|(faulty, _)| *faulty == kind));
        let mut owners = Vec::new();
        for (owner, drivers) in due {
            drivers.into_iter().for_each(|(kind, driver)| self.drivers[kind.0] = Some(driver));
            owner.kit().into_iter().for_each(|name| self.kits[name].standing = Standing::Running);
            self.revive(&owner);
            owners.push(owner);
        }
        owners
    }

    /// Starts a kit's process again, if a fault has ended it.
    pub(super) fn revive(&mut self, owner: &Owner) {
        for kind in self.catalog.of_owner(owner) {
            self.drivers[kind.0].iter_mut().for_each(|driver| driver.revive());
        }
    }
}
