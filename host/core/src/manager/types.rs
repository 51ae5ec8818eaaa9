//! The registry as games see it, and what follows when a type's code changes or faults.

use super::Manager;
use crate::base::json::Table;
use crate::camera::Jolt;
use crate::config::BlendDef;
use crate::types::{Disposer, Owner, Recovery, props};
use crate::{Event, Result};
use camkit_api::driver::Role;
use camkit_api::{Registration, abi};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Seconds.
const FRESH_START_BLEND: f64 = 0.3;

/// A camera type that can be picked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CameraInfo {
    /// What to call it: `kit:name` if another type holds its bare name.
    pub name: String,
    /// One line on what it does.
    pub description: String,
    /// The kit that registered it, if any did.
    pub kit: Option<String>,
    /// Whether it moves with its target.
    pub follows_target: bool,
    /// Whether it keeps its target in view.
    pub aims_at_target: bool,
    /// Each prop's kind, default, range, unit and help, by name.
    pub props: Table,
}

impl Manager {
    /// Registers one of the game's own types. Do so before loading a config that names it.
    pub fn register(&mut self, registration: Registration) -> Result<Disposer> {
        let disposer = self.registry.register(Owner::Game, registration)?;
        self.disturb();
        self.adopt_code(&[Owner::Game], Jolt::Glide);
        Ok(disposer)
    }

    /// Forgets one of the game's types. Whatever uses it is benched until it is registered again.
    pub fn dispose(&mut self, disposer: Disposer) {
        self.registry.dispose(disposer);
        self.disturb();
        self.channels.mark_all_stale();
    }

    /// The camera types that can run now: built-in ones, the game's and the kits'.
    pub fn list_cameras(&self) -> Vec<CameraInfo> {
        let catalog = self.registry.catalog();
        let describe = |kind| {
            let declaration = catalog.declaration(kind);
            CameraInfo {
                name: catalog.label(kind).to_string(),
                description: declaration.description.clone(),
                kit: catalog.owner(kind).kit().map(str::to_owned),
                follows_target: declaration.flags & abi::TYPE_FOLLOWS_TARGET != 0,
                aims_at_target: declaration.flags & abi::TYPE_AIMS_AT_TARGET != 0,
                props: props::describe(&declaration.props),
            }
        };
        catalog.of_role(Role::Camera).filter(|kind| self.registry.is_available(*kind)).map(describe).collect()
    }

    /// Describes every camera, stage, mover and arbiter that can run now: its `role`, `name`, `description`, `kit`,
    /// `built_in` and `props`. A camera also has its `lens`, and a stage its `phase`.
    pub fn list_types(&self) -> Vec<Value> {
        let catalog = self.registry.catalog();
        let describe = |kind| {
            let declaration = catalog.declaration(kind);
            let has = |flag| declaration.flags & flag != 0;
            let mut described = json!({
                "role": declaration.role.noun(),
                "name": catalog.label(kind),
                "description": declaration.description,
                "kit": catalog.owner(kind).kit(),
                "built_in": *catalog.owner(kind) == Owner::BuiltIn,
                "props": props::describe(&declaration.props),
            });
            match declaration.role {
                Role::Camera => described["lens"] = super::inspect::describe_lens(declaration.lens),
                Role::Stage if has(abi::TYPE_ADDS_NOISE) => described["phase"] = json!("noise"),
                Role::Stage if has(abi::TYPE_REPOSITIONS) => described["phase"] = json!("reposition"),
                Role::Stage => described["phase"] = json!("aim"),
                Role::Mover | Role::Arbiter => {}
            }
            described
        };
        let kinds = Role::ALL.into_iter().flat_map(|role| catalog.of_role(role));
        kinds.filter(|kind| self.registry.is_available(*kind)).map(describe).collect()
    }

    /// Starts every instance on its owner's new code. Returns the channels whose rigs use any of it.
    pub(super) fn adopt_code(&mut self, owners: &[Owner], jolt: Jolt) -> BTreeSet<u32> {
        let mut rigs = BTreeSet::new();
        if owners.is_empty() {
            return rigs;
        }
        self.registry.wake_all(&mut self.world.binder());
        for (id, camera) in &mut self.cameras {
            let registry = &self.registry;
            if camera
                .instances()
                .any(|instance| owners.contains(registry.catalog().owner(registry.type_of(instance))))
            {
                camera.refresh(&mut self.registry, &mut self.world);
                camera.jolt(jolt);
                rigs.extend(self.tree.find_stamp(id).map(|(_, stamp)| stamp.channel));
            }
        }
        self.soften_fresh_starts();
        self.channels.mark_all_stale();
        rigs
    }

    /// A camera that has lost its state may be somewhere else, so each view that it is in blends from where it was.
    fn soften_fresh_starts(&mut self) {
        let fresh: BTreeSet<_> = self.registry.take_fresh_starts().into_iter().collect();
        let is_fresh = |id| {
            self.cameras
                .get(id)
                .is_some_and(|camera| camera.instances().any(|instance| fresh.contains(&instance)))
        };
        for core in self.cores.values_mut().filter(|core| core.mix.cameras().any(is_fresh)) {
            if let Some(drawn) = core.drawn {
                core.mix.cut_to(None);
                core.mix.blend_to(drawn, &BlendDef { seconds: FRESH_START_BLEND, ..BlendDef::default() });
            }
        }
    }

    /// Deals with the faults that have been caught. Returns whether any code was benched or replaced.
    pub(super) fn recover_from_faults(&mut self) -> bool {
        let mut changed = false;
        while let Some(Recovery { owner, message, rolled_back }) = self.registry.recover() {
            self.events.push(match owner {
                Owner::BuiltIn => Event::warning(message),
                _ => Event::KitFault { kit: owner.prefix().to_owned(), message },
            });
            changed |= owner != Owner::BuiltIn;
            self.disturb();
            self.channels.mark_all_stale();
            if rolled_back {
                let rigs = self.adopt_code(&[owner], Jolt::Reanchor);
                self.restamp_rigs(rigs);
            }
        }
        self.report_registry_warnings();
        changed
    }

    /// Gives each warning once, however many instances raised it.
    pub(super) fn report_registry_warnings(&mut self) {
        let warnings = self.registry.take_warnings();
        if !warnings.is_empty() {
            self.events.extend(BTreeSet::from_iter(warnings).into_iter().map(Event::warning));
        }
    }
}
