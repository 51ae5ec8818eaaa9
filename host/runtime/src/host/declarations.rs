//! The declarations of a game's types, as a file for tools that do not have its code.

use super::Host;
use super::described::read_props;
use camkit_api::driver::{Declaration, Driver, Role, Scene, Services};
use camkit_api::props::Value as Props;
use camkit_api::{Kit, Lens, Registration, abi};
use camkit_core::config::LensDef;
use camkit_core::json::{self, Table};
use camkit_core::{Error, Result};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

const FORMAT: u64 = 1;

/// One entry of `list_types`.
#[derive(Deserialize)]
struct Exported {
    role: String,
    name: String,
    description: String,
    kit: Option<String>,
    props: Table,
    #[serde(default)]
    lens: LensDef,
    phase: Option<String>,
}

impl Host {
    /// The declarations of the game's own types and of its linked kits. Saved as JSON, they let
    /// `camkit check --types FILE` and `camkit schema --types FILE` know a config's types without the game.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("types.json");
    /// # let host = camkit::Host::new(Default::default());
    /// std::fs::write(file, format!("{:#}", host.export_types()))?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn export_types(&self) -> Value {
        let is_the_games = |listed: &Value| match listed["kit"].as_str() {
            Some(kit) => self.reconciler.is_linked(kit),
            None => listed["built_in"] == false,
        };
        let types: Vec<_> = self.list_types().into_iter().filter(is_the_games).collect();
        json!({ "camkit_types": FORMAT, "types": types })
    }

    /// Registers what a game has exported, with code that does nothing.
    #[doc(hidden)]
    pub fn import_types(&mut self, exported: &Value) -> Result<()> {
        match exported["camkit_types"].as_u64() {
            Some(FORMAT) => {}
            Some(other) => {
                return Err(Error::new(format!(
                    "it is of format {other}, and this camkit reads format {FORMAT}"
                )));
            }
            None => return Err(Error::new("it is not what `export_types` returns")),
        }
        let types: Vec<Exported> = json::read(&exported["types"]).map_err(|error| error.at("types"))?;
        let mut kits = IndexMap::new();
        for (index, exported) in types.into_iter().enumerate() {
            let blame = |error: Error| error.at(index).at("types");
            let registration =
                Registration { declaration: exported.declaration().map_err(blame)?, driver: Box::new(Idle) };
            match exported.kit {
                Some(kit) => {
                    kits.entry(kit).or_insert_with_key(|name| Kit::new(name)).registrations.push(registration)
                }
                None => _ = self.register(registration).map_err(blame)?,
            }
        }
        kits.into_values().try_for_each(|kit| self.link(kit))
    }
}

impl Exported {
    fn declaration(&self) -> Result<Declaration> {
        let role = Role::ALL.into_iter().find(|role| role.noun() == self.role);
        Ok(Declaration {
            role: role
                .ok_or_else(|| Error::unknown("role", &self.role, Role::ALL.map(Role::noun)).at("role"))?,
            // It is listed under its owner's prefix if another type holds its bare name.
            name: self.name.split_once(':').map_or(&*self.name, |(_, bare)| bare).to_owned(),
            description: self.description.clone(),
            props: read_props(&self.props).map_err(|error| error.at("props"))?,
            flags: match self.phase.as_deref() {
                Some("reposition") => abi::TYPE_REPOSITIONS,
                Some("noise") => abi::TYPE_ADDS_NOISE,
                _ => 0,
            },
            state_version: 1,
            lens: self.lens.over(Lens::STANDARD).for_kits(),
        })
    }
}

/// Leaves every pose, target and winner as it is.
struct Idle;

impl Driver for Idle {
    fn create(&mut self, _: &Props) -> Result<u64, String> {
        Ok(0)
    }

    fn set_props(&mut self, _: u64, _: &Props) -> Result<(), String> {
        Ok(())
    }

    fn destroy(&mut self, _: u64) -> Result<(), String> {
        Ok(())
    }

    fn save(&mut self, _: u64) -> Result<Vec<u8>, String> {
        Ok(Vec::new())
    }

    fn restore(&mut self, _: u64, _: &[u8]) -> Result<(), String> {
        Ok(())
    }

    fn update(&mut self, _: &Scene, _: &mut [abi::Job], _: &dyn Services) -> Result<(), String> {
        Ok(())
    }
}
