//! Types arriving and leaving: a game's one at a time, and a kit's all together.

use super::bench::Drivers;
use super::catalog::{Owner, TypeId};
use super::props;
use super::registry::{KitRecord, Registry, Standing};
use crate::base::{At, Result, ensure, names};
use camkit_api::driver::{Declaration, Driver};
use camkit_api::{Kit, Manifest, Registration};
use serde_json::{Value, json};

/// Stands for a registration. Give it to `dispose` to take the type away; dropping it leaves the type for good.
#[derive(Debug)]
pub struct Disposer(TypeId);

/// What was done about a fault.
pub struct Recovery {
    pub owner: Owner,
    pub message: String,
    pub rolled_back: bool,
}

fn check_declaration(declaration: &Declaration) -> Result<()> {
    names::check_word(&declaration.name)?;
    ensure!(declaration.lens.is_valid(), "its lens is not valid")
        .and(props::check_declarations(&declaration.props))
        .at(&declaration.name)
}

/// Checks what a kit declares, before any of it is registered.
pub fn check_kit<'a>(name: &str, declarations: impl IntoIterator<Item = &'a Declaration>) -> Result<()> {
    let plain = name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
    ensure!(plain, "a kit's name holds only letters, digits, `-` and `_`, and this one is {name:?}")?;
    names::check_word(name)?;
    ensure!(
        name != Owner::BuiltIn.prefix() && name != Owner::Game.prefix(),
        "the kit name `{name}` is reserved"
    )?;
    let mut seen = Vec::new();
    for declaration in declarations {
        check_declaration(declaration)?;
        let Declaration { role, name, .. } = declaration;
        ensure!(!seen.contains(&(role, name)), "it registers the {} `{name}` twice", role.noun())?;
        seen.push((role, name));
    }
    Ok(())
}

impl Registry {
    pub fn register(&mut self, owner: Owner, registration: Registration) -> Result<Disposer> {
        let Registration { declaration, driver } = registration;
        check_declaration(&declaration)?;
        let Declaration { role, name, .. } = &declaration;
        let earlier = self.catalog.find(*role, &format!("{}:{name}", owner.prefix()));
        let taken = earlier.is_ok_and(|kind| self.is_available(kind));
        ensure!(!taken, AlreadyExists, "the game has already registered the {} `{name}`", role.noun())?;
        let kind = self.catalog.declare(&owner, declaration.into());
        self.set_driver(kind, driver);
        Ok(Disposer(kind))
    }

    pub fn dispose(&mut self, Disposer(kind): Disposer) {
        // A disposer from another host must not take away some unrelated type.
        if self.catalog.of_owner(&Owner::Game).contains(&kind) {
            self.retire(kind);
            self.catalog.forget(kind);
        }
    }

    /// Gives a type its driver. Instances that were unfit for the last one get another chance.
    fn set_driver(&mut self, kind: TypeId, driver: Box<dyn Driver>) {
        self.drivers.resize_with(self.drivers.len().max(kind.0 + 1), || None);
        self.retire(kind);
        self.drivers[kind.0] = Some(driver);
    }

    /// Puts a checked kit's build in place, and says whether it replaced one. Its instances sleep until
    /// [`wake_all`](Self::wake_all), so that a new config can give them new props first.
    pub fn install(&mut self, kit: Kit) -> bool {
        let name = kit.manifest.name.clone();
        let owner = Owner::Kit(name.clone());
        let faulted = self.faults.iter().any(|(kind, _)| *self.catalog.owner(*kind) == owner);
        let known = self.kits.get(&name).map(|record| (record.standing, record.reloads));
        let previous = self.withdraw(&name);
        let fallback = previous.filter(|_| !faulted);
        let replaces = known.is_some_and(|(standing, _)| standing != Standing::Removed);
        let reloads = known.map_or(0, |(_, reloads)| reloads + u32::from(replaces));
        let manifest = self.adopt_kit(kit);
        self.kits.insert(
            name,
            KitRecord { manifest, standing: Standing::Running, reloads, fallback, displaced: None },
        );
        replaces
    }

    fn adopt_kit(&mut self, kit: Kit) -> Manifest {
        let parts = |Registration { declaration, driver }| (declaration.into(), driver);
        let (declarations, drivers): (Vec<_>, Vec<_>) = kit.registrations.into_iter().map(parts).unzip();
        let kinds = self.catalog.declare_kit(&kit.manifest.name, declarations.into_iter());
        for (kind, driver) in kinds.into_iter().zip(drivers) {
            self.set_driver(kind, driver);
        }
        kit.manifest
    }

    /// Takes a kit's running build off its instances, and returns it.
    fn withdraw(&mut self, name: &str) -> Option<Kit> {
        let drivers = self.retire_all(self.catalog.of_owner(&Owner::Kit(name.to_owned())));
        let record = self.kits.get(name).filter(|record| record.standing == Standing::Running)?;
        let register =
            |(kind, driver)| Registration { declaration: self.catalog.declaration(kind).clone(), driver };
        Some(Kit {
            manifest: record.manifest.clone(),
            registrations: drivers.into_iter().map(register).collect(),
        })
    }

    fn retire_all(&mut self, kinds: Vec<TypeId>) -> Drivers {
        kinds.into_iter().filter_map(|kind| Some((kind, self.retire(kind)?))).collect()
    }

    /// Puts another of a kit's builds in the running one's place, and returns that.
    fn swap_build(&mut self, name: &str, build: Kit) -> Option<Kit> {
        let was = self.withdraw(name);
        self.kits[name].manifest = self.adopt_kit(build);
        was
    }

    /// Benches a kit that has faulted. Where two builds have, the later is the one to try again.
    fn bench_kit(&mut self, name: &str) {
        let owner = Owner::Kit(name.to_owned());
        let mut faulty = self.catalog.of_owner(&owner);
        faulty.retain(|kind| self.has_faulted(*kind));
        // The state that a type was handed may be what it choked on, and would bench it again.
        faulty.iter().for_each(|kind| self.forget_state(*kind));
        if let Some(latest) = self.kits[name].displaced.take() {
            self.kits[name].fallback = self.swap_build(name, latest);
        }
        let drivers = self.retire_all(self.catalog.of_owner(&owner));
        self.bench.add(owner, drivers, faulty);
        self.kits[name].standing = Standing::Benched;
    }

    /// Benches a kit's types. They stay in the catalog, and their instances keep their state.
    pub fn remove_kit(&mut self, name: &str) {
        self.withdraw(name);
        if let Some(record) = self.kits.get_mut(name) {
            (record.standing, record.fallback, record.displaced) = (Standing::Removed, None, None);
        }
    }

    pub(super) fn is_rolled_back(&self, kind: TypeId) -> bool {
        matches!(self.catalog.owner(kind), Owner::Kit(name) if self.kits[name].displaced.is_some())
    }

    /// Deals with the oldest fault: a kit goes back to its previous build if it can, and is otherwise benched.
    pub fn recover(&mut self) -> Option<Recovery> {
        let (faulty, cause) = self.faults.first().cloned()?;
        let owner = self.catalog.owner(faulty).clone();
        let mut rolled_back = false;
        let outcome = match &owner {
            Owner::BuiltIn => {
                self.faults.remove(0);
                "it holds its pose"
            }
            Owner::Game => {
                self.forget_state(faulty);
                let drivers = self.retire_all(vec![faulty]);
                self.bench.add(Owner::Game, drivers, vec![faulty]);
                "it is benched until it is registered again, or its props change"
            }
            Owner::Kit(name) => match self.kits[name].fallback.take() {
                Some(fallback) => {
                    self.kits[name].displaced = self.swap_build(name, fallback);
                    self.revive(&owner);
                    rolled_back = true;
                    "the kit has gone back to its previous build"
                }
                None => {
                    self.bench_kit(name);
                    "the kit is benched until a new build arrives, or that type's props change"
                }
            },
        };
        Some(Recovery { owner, message: format!("{cause}; {outcome}"), rolled_back })
    }

    pub fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        self.kits
            .values()
            .filter(|record| record.standing != Standing::Removed)
            .map(|record| &record.manifest)
    }

    pub fn describe_kits(&self) -> Vec<Value> {
        let describe = |KitRecord { manifest, standing, reloads, .. }: &KitRecord| {
            json!({
                "name": manifest.name,
                "version": manifest.version,
                "license": manifest.license,
                "description": manifest.description,
                "status": standing,
                "reloads": reloads,
            })
        };
        self.kits.values().map(describe).collect()
    }
}
