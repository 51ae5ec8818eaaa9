//! An instance's life: made from props, put to sleep as bytes when its code goes, and woken on new code.

use super::catalog::TypeId;
use super::props::{self, Bind};
use super::registry::{Instance, InstanceId, Registry, Saved, Status};
use crate::base::Key;
use crate::base::json::Table;
use crate::config::drive::holds_drive;
use crate::config::{Arbiters, Use};
use camkit_api::driver::{Declaration, Driver, Role};
use camkit_api::props::Value;
use serde_json::Value as Json;
use std::sync::Arc;

impl Registry {
    /// Whether an instance can take part: its code is loaded and not on the bench.
    pub fn is_ready(&self, id: InstanceId) -> bool {
        let instance = &self.instances[id];
        self.is_available(instance.kind) && instance.status != Status::Unfit
    }

    /// Its props. Those that a new build no longer takes have been dropped.
    pub fn props(&self, id: InstanceId) -> &Arc<Table> {
        &self.instances[id].props
    }

    /// Visits the name of each target that its props refer to.
    pub fn visit_targets(&self, id: InstanceId, visit: &mut dyn FnMut(&str)) {
        props::visit_targets(&self.declaration(id).props, self.props(id), visit);
    }

    /// Returns an instance of that type with those props: `existing` if it is of that type, with its state
    /// kept, and otherwise a new one in its place.
    pub fn assign(
        &mut self,
        existing: Option<InstanceId>,
        kind: TypeId,
        props: &Arc<Table>,
        bind: &mut Bind,
    ) -> InstanceId {
        if let Some(id) = existing {
            if self.type_of(id) == kind {
                if self.instances[id].props != *props {
                    self.note_retuning(id);
                    self.instances[id].props.clone_from(props);
                    self.configure(id, bind);
                }
                return id;
            }
            self.remove(id);
        }
        let id = self.instances.insert(Instance {
            kind,
            status: Status::Asleep,
            props: props.clone(),
            values: None,
            saved: None,
            handed_over: None,
            is_fresh: true.into(),
        });
        self.configure(id, bind);
        id
    }

    /// Changes some of an instance's props, to values that have been checked. It allocates nothing for a number.
    pub fn set_props(&mut self, id: InstanceId, changes: &[(&str, &Json)], bind: &mut Bind) {
        self.note_retuning(id);
        let instance = &mut self.instances[id];
        props::change(&mut instance.props, changes);
        let (kind, Status::Running(_)) = (instance.kind, instance.status) else {
            return self.configure(id, bind);
        };
        let declared = &self.catalog.declaration(kind).props;
        let patch = |mut values: Box<[Value]>| {
            for (name, given) in changes {
                let (place, value) = props::check_one(declared, name, given, bind).ok()?;
                values[place] = value;
            }
            Some(Value::List(values.into()))
        };
        if let Some(Value::List(values)) =
            instance.values.take().and_then(patch).or_else(|| self.fit(id, bind))
        {
            self.instances[id].values = Some(values.into());
            self.hand_over(id);
        }
    }

    /// [`assign`](Self::assign) for a place in the config that may be empty.
    pub fn assign_use(
        &mut self,
        place: &mut Option<InstanceId>,
        role: Role,
        used: Option<&Use>,
        bind: &mut Bind,
    ) {
        *place = match (place.take(), used) {
            (existing, Some(used)) => {
                Some(self.assign(existing, self.catalog.recall(role, &used.type_name), &used.props, bind))
            }
            (existing, None) => {
                existing.into_iter().for_each(|id| self.remove(id));
                None
            }
        };
    }

    /// [`assign`](Self::assign) for a list. Whatever has the type of one of the `old` instances takes that over.
    pub fn assign_all<'a>(
        &mut self,
        mut old: Vec<InstanceId>,
        role: Role,
        uses: impl Iterator<Item = (&'a String, &'a Arc<Table>)>,
        bind: &mut Bind,
    ) -> Vec<InstanceId> {
        let assigned = uses.map(|(type_name, props)| {
            let kind = self.catalog.recall(role, type_name);
            let kept = old.extract_if(.., |id| self.type_of(*id) == kind).next();
            self.assign(kept, kind, props, bind)
        });
        let assigned = assigned.collect();
        old.into_iter().for_each(|id| self.remove(id));
        assigned
    }

    /// The same, for an `arbiter` key that may not be there.
    pub fn assign_arbiters(
        &mut self,
        place: &mut Option<Box<[InstanceId]>>,
        listed: Option<&Arbiters>,
        bind: &mut Bind,
    ) {
        let uses = listed.iter().flat_map(|listed| &listed.list).map(|used| (&used.type_name, &used.props));
        let assigned = self.assign_all(place.take().unwrap_or_default().into(), Role::Arbiter, uses, bind);
        *place = listed.map(|_| assigned.into());
    }

    pub fn remove(&mut self, id: InstanceId) {
        if self.instances.contains_key(id) {
            self.note_retuning(id);
        }
        if let Some(Instance { kind, status: Status::Running(number), .. }) = self.instances.remove(id) {
            self.call(kind, |driver| driver.destroy(number));
        }
    }

    /// Starts every instance that has been waiting for its code.
    pub fn wake_all(&mut self, bind: &mut Bind) {
        for id in self.select(|instance| instance.status == Status::Asleep) {
            self.configure(id, bind);
        }
    }

    fn select(&self, wanted: impl Fn(&Instance) -> bool) -> Vec<InstanceId> {
        self.instances.iter().filter(|(_, instance)| wanted(instance)).map(|(id, _)| id).collect()
    }

    /// Hands an instance's props to its driver, and starts it there if need be.
    pub(super) fn configure(&mut self, id: InstanceId, bind: &mut Bind) {
        let Instance { kind, status, .. } = self.instances[id];
        self.instances[id].values = None;
        if !self.is_available(kind) {
            return;
        }
        let props = self.fit(id, bind);
        match (&props, status) {
            (Some(props), Status::Running(number)) => {
                self.call(kind, |driver| driver.set_props(number, props));
            }
            (Some(props), _) => {
                if let Some(number) = self.call(kind, |driver| driver.create(props)) {
                    self.instances[id].status = Status::Running(number);
                    let has_state = self.restore(id, number);
                    *self.instances[id].is_fresh.get_mut() |= !has_state;
                }
            }
            (None, _) => {
                self.put_to_sleep(id);
                self.instances[id].status = Status::Unfit;
            }
        }
        let has_use =
            self.declares_points(id) || self.catalog.is_mix(kind) || self.props(id).values().any(holds_drive);
        if let Some(Value::List(values)) = props.filter(|_| has_use) {
            self.instances[id].values = Some(values.into());
        }
    }

    /// Checks an instance's props, and leaves out those that do not fit. A new build can outdate those that a call
    /// set, and they go for good. A build that is back after a fault may predate the config's, and they stay for
    /// the next.
    fn fit(&mut self, id: InstanceId, bind: &mut Bind) -> Option<Value> {
        let is_stand_in = self.is_rolled_back(self.type_of(id));
        let instance = &mut self.instances[id];
        let declaration = self.catalog.declaration(instance.kind);
        let (noun, name) = (declaration.role.noun(), &declaration.name);
        let (given, verb) = if is_stand_in {
            (&mut instance.props.clone(), "ignores a prop that the previous build does not take")
        } else {
            (&mut instance.props, "drops a prop that no longer fits")
        };
        loop {
            let error = match props::check(&declaration.props, given, bind) {
                Ok(props) => return Some(props),
                Err(error) => error,
            };
            let left_out = matches!(error.path(), [Key::Name(key), ..] if Arc::make_mut(given).shift_remove(key).is_some());
            let outcome = if left_out { verb } else { "cannot run" };
            self.warnings.push(format!("a `{name}` {noun} {outcome}: {error}"));
            if !left_out {
                return None;
            }
        }
    }

    /// Says whether it had a state to restore, and its code took that.
    fn restore(&mut self, id: InstanceId, number: u64) -> bool {
        let Some(saved) = self.instances[id].saved.take() else { return false };
        let kind = self.type_of(id);
        let spare = self.instances[id].handed_over.take().filter(|_| self.is_rolled_back(kind));
        let refusal = self.offer(kind, number, &saved).err();
        let refusal = refusal.filter(|_| spare.is_none_or(|spare| self.offer(kind, number, &spare).is_err()));
        if let Some(cause) = &refusal {
            let Declaration { name, role, .. } = self.declaration(id);
            self.warnings.push(format!("a `{name}` {} starts afresh: {cause}", role.noun()));
            self.fresh_starts.push(id);
        }
        // If this build faults, the last one takes this state back.
        self.instances[id].saved = Some(saved);
        refusal.is_none()
    }

    pub(super) fn offer(&mut self, kind: TypeId, number: u64, saved: &Saved) -> Result<(), String> {
        let version = self.catalog.declaration(kind).state_version;
        if saved.version != version {
            return Err(format!("its state version went from {} to {version}", saved.version));
        }
        self.try_call(kind, |driver| driver.restore(number, &saved.bytes))
            .map_err(|cause| format!("this build cannot read its state: {cause}"))
    }

    /// Makes a type's instances start afresh on its next code.
    pub(super) fn forget_state(&mut self, kind: TypeId) {
        for instance in self.instances.values_mut().filter(|instance| instance.kind == kind) {
            (instance.saved, instance.handed_over) = (None, None);
        }
    }

    /// Takes every instance of a type off its driver, and returns the driver.
    pub(super) fn retire(&mut self, kind: TypeId) -> Option<Box<dyn Driver>> {
        for id in self.select(|instance| instance.kind == kind) {
            self.put_to_sleep(id);
        }
        self.faults.retain(|(faulty, _)| *faulty != kind);
        self.bench.forget(kind);
        self.drivers[kind.0].take()
    }

    /// Saves an instance's state, unless its type has faulted and may have spoilt that, and frees it.
    fn put_to_sleep(&mut self, id: InstanceId) {
        let Status::Running(number) = std::mem::replace(&mut self.instances[id].status, Status::Asleep)
        else {
            return;
        };
        let (kind, version) = (self.type_of(id), self.declaration(id).state_version);
        if !self.has_faulted(kind) {
            let bytes = self.try_call(kind, |driver| driver.save(number)).inspect_err(|cause| {
                self.warnings
                    .push(format!("`{}` could not save its state: {cause}", self.catalog.label(kind)))
            });
            let instance = &mut self.instances[id];
            instance.handed_over = instance.saved.take();
            instance.saved = bytes.ok().map(|bytes| Box::new(Saved { version, bytes }));
        }
        // Code on its way out has nothing left to lose by failing here.
        self.try_call(kind, |driver| driver.destroy(number)).ok();
    }
}

/// The ABI promises a kit that its instances are destroyed before it is closed. Another process's go with that.
impl Drop for Registry {
    fn drop(&mut self) {
        for (_, Instance { kind, status, .. }) in std::mem::take(&mut self.instances) {
            if let Status::Running(number) = status {
                self.try_call(
                    kind,
                    |driver| if driver.is_remote() { Ok(()) } else { driver.destroy(number) },
                )
                .ok();
            }
        }
    }
}
