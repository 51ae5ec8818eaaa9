//! Types and their instances. Every call into a registration goes through here, so this is where faults are
//! caught and where state crosses a reload.

mod batch;
mod catalog;
mod described;
mod instances;
mod owners;
pub mod props;

pub use batch::{Batch, Running};
pub use catalog::{Catalog, Owner, TypeId};
pub use described::read_props;
pub use instances::InstanceId;
pub use owners::{Disposer, Recovery, check_kit};

use camkit_api::driver::{Declaration, Driver, describe_panic};
use indexmap::IndexMap;
use instances::Instance;
use owners::KitRecord;
use slotmap::SlotMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Default)]
pub struct Registry {
    catalog: Catalog,
    /// By type. A type with none is on the bench.
    drivers: Vec<Option<Box<dyn Driver>>>,
    instances: SlotMap<InstanceId, Instance>,
    kits: IndexMap<String, KitRecord>,
    /// Faults that have not been dealt with yet.
    faults: Vec<(TypeId, String)>,
    warnings: Vec<String>,
    /// Instances whose state their new code could not take.
    fresh_starts: Vec<InstanceId>,
}

impl Registry {
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn is_available(&self, kind: TypeId) -> bool {
        self.drivers[kind.0].is_some()
    }

    pub fn type_of(&self, instance: InstanceId) -> TypeId {
        self.instances[instance].kind
    }

    pub fn declaration(&self, instance: InstanceId) -> &Declaration {
        self.catalog.declaration(self.type_of(instance))
    }

    pub fn take_fresh_starts(&mut self) -> Vec<InstanceId> {
        std::mem::take(&mut self.fresh_starts)
    }

    #[inline]
    pub fn has_faults_or_warnings(&self) -> bool {
        !(self.faults.is_empty() && self.warnings.is_empty())
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Calls a type's driver. A library catches its own panics; this catches those of code that is linked in.
    fn try_call<T>(
        &mut self,
        kind: TypeId,
        call: impl FnOnce(&mut dyn Driver) -> Result<T, String>,
    ) -> Result<T, String> {
        let driver = self.drivers[kind.0].as_deref_mut().ok_or("it is not available")?;
        catch_unwind(AssertUnwindSafe(|| call(driver))).unwrap_or_else(|panic| Err(describe_panic(&*panic)))
    }

    /// Like [`try_call`](Self::try_call), where a failure is a fault.
    fn call<T>(
        &mut self,
        kind: TypeId,
        call: impl FnOnce(&mut dyn Driver) -> Result<T, String>,
    ) -> Option<T> {
        self.try_call(kind, call).map_err(|cause| self.fault(kind, &cause)).ok()
    }

    fn has_faulted(&self, kind: TypeId) -> bool {
        self.faults.iter().any(|(faulty, _)| *faulty == kind)
    }

    fn fault(&mut self, kind: TypeId, cause: &str) {
        if !self.has_faulted(kind) {
            let Declaration { role, name, .. } = self.catalog.declaration(kind);
            self.faults.push((kind, format!("the {} `{name}` failed: {cause}", role.noun())));
        }
    }
}
