//! The registry's state, and the one door to a type's code.

use super::bench::Bench;
use super::catalog::{Catalog, TypeId};
use crate::base::Name;
use crate::base::json::Table;
use camkit_api::driver::{Declaration, Driver, describe_panic};
use camkit_api::props::Value;
use camkit_api::{Kit, Manifest};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use slotmap::SlotMap;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

#[derive(Default)]
pub struct Registry {
    pub(super) catalog: Catalog,
    /// By type. A type with none is on the bench.
    pub(super) drivers: Vec<Option<Box<dyn Driver>>>,
    pub(super) instances: SlotMap<InstanceId, Instance>,
    pub(super) kits: IndexMap<String, KitRecord>,
    /// Faults that have not been dealt with yet.
    pub(super) faults: Vec<(TypeId, String)>,
    pub(super) bench: Bench,
    pub(super) warnings: Vec<String>,
    /// Instances whose state their new code could not take.
    pub(super) fresh_starts: Vec<InstanceId>,
    /// See [`take_other_code`](Self::take_other_code).
    pub(super) has_met_other_code: bool,
}

slotmap::new_key_type! {
    /// One camera, stage, mover or arbiter. It outlives the code that runs it.
    pub struct InstanceId;
}

pub(super) struct Instance {
    pub kind: TypeId,
    pub status: Status,
    pub props: Arc<Table>,
    /// Those props as its driver reads them. They are kept if a step may need them, or once a call has changed one.
    pub values: Option<Box<[Value]>>,
    /// Its state when its code was last swapped or benched.
    pub saved: Option<Box<Saved>>,
    /// The state before that, for a build that comes back and cannot read what its successor saved.
    pub handed_over: Option<Box<Saved>>,
    /// It has started with no state, and has yet to be told that it is waking.
    pub is_fresh: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    /// Its driver knows it by this number.
    Running(u64),
    /// It will run once its type has a driver.
    Asleep,
    /// It lacks a prop that its type now requires.
    Unfit,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Saved {
    pub version: u32,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

pub(super) struct KitRecord {
    pub manifest: Manifest,
    pub standing: Standing,
    pub reloads: u32,
    /// The build before this one, to go back to if this one faults.
    pub fallback: Option<Kit>,
    /// The later build that this one stands in for, since that faulted.
    pub displaced: Option<Kit>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Standing {
    Running,
    Benched,
    Removed,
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

    /// What to call an instance's type.
    pub fn label(&self, instance: InstanceId) -> &Name {
        self.catalog.label(self.type_of(instance))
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
    pub(super) fn try_call<T>(
        &mut self,
        kind: TypeId,
        call: impl FnOnce(&mut dyn Driver) -> Result<T, String>,
    ) -> Result<T, String> {
        let driver = self.drivers[kind.0].as_deref_mut().ok_or("it is not available")?;
        catch_unwind(AssertUnwindSafe(|| call(driver))).unwrap_or_else(|panic| Err(describe_panic(&*panic)))
    }

    /// Like [`try_call`](Self::try_call), where a failure is a fault.
    pub(super) fn call<T>(
        &mut self,
        kind: TypeId,
        call: impl FnOnce(&mut dyn Driver) -> Result<T, String>,
    ) -> Option<T> {
        self.try_call(kind, call).map_err(|cause| self.fault(kind, &cause)).ok()
    }

    #[inline]
    pub(super) fn has_faulted(&self, kind: TypeId) -> bool {
        self.faults.iter().any(|(faulty, _)| *faulty == kind)
    }

    pub(super) fn fault(&mut self, kind: TypeId, cause: &str) {
        if !self.has_faulted(kind) {
            let Declaration { role, name, .. } = self.catalog.declaration(kind);
            self.faults.push((kind, format!("the {} `{name}` failed: {cause}", role.noun())));
        }
    }
}
