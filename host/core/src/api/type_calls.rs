//! The registry as games see it.

use super::manager::Manager;
use crate::base::Result;
use crate::base::json::Table;
use crate::config::LensDef;
use crate::rigs::CatchUp;
use crate::types::{Disposer, Owner, props};
use camkit_api::driver::Role;
use camkit_api::{Registration, abi};
use serde::Serialize;
use serde_json::{Value, json};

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
        let disposer = self.types.register(Owner::Game, registration)?;
        self.adopt_code(&[Owner::Game], CatchUp::Glide);
        Ok(disposer)
    }

    /// Forgets one of the game's types. Whatever uses it is benched until it is registered again.
    pub fn dispose(&mut self, disposer: Disposer) {
        self.types.dispose(disposer);
        self.rigs.note_new_code();
    }

    /// The camera types that can run now: built-in ones, the game's and the kits'.
    pub fn list_cameras(&self) -> Vec<CameraInfo> {
        let catalog = self.types.catalog();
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
        catalog.of_role(Role::Camera).filter(|kind| self.types.is_available(*kind)).map(describe).collect()
    }

    /// Describes every camera, stage, mover and arbiter that can run now: its `role`, `name`, `description`, `kit`,
    /// `built_in` and `props`. A camera also has its `lens`, and a stage its `phase`.
    pub fn list_types(&self) -> Vec<Value> {
        let catalog = self.types.catalog();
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
                Role::Camera => described["lens"] = json!(LensDef::default().over(declaration.lens)),
                Role::Stage if has(abi::TYPE_ADDS_NOISE) => described["phase"] = json!("noise"),
                Role::Stage if has(abi::TYPE_REPOSITIONS) => described["phase"] = json!("reposition"),
                Role::Stage => described["phase"] = json!("aim"),
                Role::Mover | Role::Arbiter => {}
            }
            described
        };
        let kinds = Role::ALL.into_iter().flat_map(|role| catalog.of_role(role));
        kinds.filter(|kind| self.types.is_available(*kind)).map(describe).collect()
    }
}
