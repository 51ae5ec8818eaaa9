//! An instance's state, as a snapshot holds it.

use super::catalog::Owner;
use super::props::Bind;
use super::registry::{InstanceId, Registry, Saved, Status};
use crate::base::{ErrorKind, Result};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct SavedInstance {
    /// One that has never run has none.
    state: Option<Saved>,
    is_fresh: bool,
    was_ready: bool,
}

impl Registry {
    /// Lets instances be made of types that this run has never had, as a snapshot may ask.
    pub fn allow_missing_types(&mut self) {
        self.drivers.resize_with(self.catalog.declare_missing(), || None);
    }

    pub fn save(&mut self, id: InstanceId) -> Result<SavedInstance> {
        let (instance, version) = (&self.instances[id], self.declaration(id).state_version);
        let (kind, is_fresh, was_ready) = (instance.kind, instance.is_fresh.get(), self.is_ready(id));
        let Status::Running(number) = instance.status else {
            return Ok(SavedInstance { state: instance.saved.as_deref().cloned(), is_fresh, was_ready });
        };
        let bytes = self.try_call(kind, |driver| driver.save(number)).map_err(|cause| {
            ErrorKind::WrongState
                .because(format!("`{}` could not save its state: {cause}", self.catalog.label(kind)))
        })?;
        Ok(SavedInstance { state: Some(Saved { version, bytes }), is_fresh, was_ready })
    }

    /// Like [`save`](Self::save), for a list that may not be there.
    pub fn save_all(&mut self, ids: Option<&[InstanceId]>) -> Result<Vec<SavedInstance>> {
        ids.unwrap_or_default().iter().map(|id| self.save(*id)).collect()
    }

    /// Gives an instance that state. If its code cannot take it, it starts afresh as after a reload.
    ///
    /// With `has_new_indices`, the names in its props are looked up again.
    pub fn restore_saved(
        &mut self,
        id: InstanceId,
        saved: SavedInstance,
        has_new_indices: bool,
        bind: &mut Bind,
    ) {
        let instance = &mut self.instances[id];
        instance.is_fresh.set(saved.is_fresh);
        let (kind, status) = (instance.kind, instance.status);
        if let Status::Running(number) = status {
            // The ABI lets only a new instance be given a state.
            let takes_it_in_place = !has_new_indices && *self.catalog.owner(kind) == Owner::BuiltIn;
            if takes_it_in_place
                && saved.state.as_ref().is_some_and(|state| self.offer(kind, number, state).is_ok())
            {
                self.has_met_other_code |= !saved.was_ready;
                return;
            }
            self.call(kind, |driver| driver.destroy(number));
        }
        let instance = &mut self.instances[id];
        (instance.status, instance.saved, instance.handed_over) =
            (Status::Asleep, saved.state.map(Box::new), None);
        self.configure(id, bind);
        self.has_met_other_code |= self.is_ready(id) != saved.was_ready;
    }

    /// Whether any instance that has been restored since this was last asked had other code when it was saved: it was on
    /// the bench and is not, or the reverse, or it has started afresh.
    pub fn take_other_code(&mut self) -> bool {
        std::mem::take(&mut self.has_met_other_code) || !self.fresh_starts.is_empty()
    }
}
