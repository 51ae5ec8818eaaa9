//! Which types exist, and what each name means.

use super::hints;
use crate::base::{Error, Name, Result};
use camkit_api::driver::{Declaration, Role};
use std::sync::Arc;

/// The built-in types that 1.0 lacks. A game or a kit may have had one of these names first, so it keeps that.
const NEWER_THAN_KITS: [&str; 5] = ["lock_on", "strategy", "mix", "pixel_snap", "patrol"];

/// No real type can have this name.
const MISSING: &str = "*missing*";

/// A type, for the whole run. A kit's new build keeps its types' ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeId(pub(super) usize);

/// Who registered a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    BuiltIn,
    Game,
    Kit(String),
}

impl Owner {
    pub fn kit(&self) -> Option<&str> {
        if let Self::Kit(name) = self { Some(name) } else { None }
    }

    /// What goes before the colon in a qualified name.
    pub fn prefix(&self) -> &str {
        match self {
            Self::BuiltIn => "camkit",
            Self::Game => "game",
            Self::Kit(name) => name,
        }
    }
}

#[derive(Clone)]
struct Entry {
    owner: Owner,
    declaration: Arc<Declaration>,
    /// Its bare name if it holds that, and otherwise its qualified one.
    label: Name,
    /// It was disposed of, or dropped from its kit. A kit that is merely removed keeps its types.
    forgotten: bool,
}

impl Entry {
    fn gives_way(&self) -> bool {
        self.owner == Owner::BuiltIn && NEWER_THAN_KITS.contains(&self.declaration.name.as_str())
    }
}

/// The declarations of every type. A bare name belongs to the first that claimed it.
#[derive(Clone, Default)]
pub struct Catalog {
    entries: Vec<Entry>,
}

impl Catalog {
    fn named(&self, role: Role, name: &str) -> impl Iterator<Item = (TypeId, &Entry)> {
        let (prefix, bare) = name.split_once(':').map_or((None, name), |(prefix, bare)| (Some(prefix), bare));
        self.all().filter(move |(_, entry)| {
            let declared = &entry.declaration;
            declared.role == role
                && declared.name == bare
                && prefix.is_none_or(|prefix| prefix == entry.owner.prefix())
        })
    }

    fn all(&self) -> impl Iterator<Item = (TypeId, &Entry)> {
        (0..).map(TypeId).zip(&self.entries)
    }

    fn current(&self, role: Role, name: &str) -> Option<TypeId> {
        self.named(role, name)
            .filter(|(_, entry)| !entry.forgotten)
            .min_by_key(|(_, entry)| entry.gives_way())
            .map(|(id, _)| id)
    }

    pub(crate) fn find(&self, role: Role, name: &str) -> Result<TypeId> {
        let unknown = || {
            Error::unknown(
                &format!("{} type", role.noun()),
                name,
                self.of_role(role).map(|id| self.label(id)),
            )
        };
        self.current(role, name).ok_or_else(|| hints::for_type(role, name).unwrap_or_else(unknown))
    }

    /// Whether it is a built-in type whose bare name another has taken.
    pub(crate) fn has_given_way(&self, id: TypeId) -> bool {
        self.entries[id.0].gives_way() && **self.label(id) != self.declaration(id).name
    }

    /// Whether it is the built-in `mix`, whose work the host does.
    pub(crate) fn is_mix(&self, id: TypeId) -> bool {
        *self.owner(id) == Owner::BuiltIn && self.declaration(id).name == "mix"
    }

    /// The type behind a name that once passed [`find`](Self::find), even if it has since been forgotten. If that was
    /// in another run, whose snapshot names it, it may be the [missing](Self::is_missing) type.
    pub(crate) fn recall(&self, role: Role, name: &str) -> TypeId {
        let forgotten = || self.named(role, name).next().map(|(id, _)| id);
        let missing = || self.named(role, MISSING).next().map(|(id, _)| id);
        self.current(role, name)
            .or_else(forgotten)
            .or_else(missing)
            .expect("a type's name is checked before it is used")
    }

    /// Whether it stands for types that this run has never had. It has no code, so its instances are on the bench.
    pub(crate) fn is_missing(&self, id: TypeId) -> bool {
        self.declaration(id).name == MISSING
    }

    /// Adds the missing type of each role, unless that has been done. Returns how many types there are.
    pub(super) fn declare_missing(&mut self) -> usize {
        for role in Role::ALL {
            if self.named(role, MISSING).next().is_none() {
                let (name, lens) = (MISSING.to_owned(), camkit_api::Lens::STANDARD);
                let (description, props, flags, state_version) = Default::default();
                let declaration =
                    Declaration { role, name, description, props, flags, state_version, lens }.into();
                self.entries.push(Entry {
                    owner: Owner::Game,
                    declaration,
                    label: MISSING.into(),
                    forgotten: true,
                });
            }
        }
        self.entries.len()
    }

    pub(crate) fn of_role(&self, role: Role) -> impl Iterator<Item = TypeId> {
        self.all()
            .filter(move |(_, entry)| entry.declaration.role == role && !entry.forgotten)
            .map(|(id, _)| id)
    }

    pub(crate) fn of_owner(&self, owner: &Owner) -> Vec<TypeId> {
        self.all().filter(|(_, entry)| entry.owner == *owner).map(|(id, _)| id).collect()
    }

    pub(crate) fn declaration(&self, id: TypeId) -> &Declaration {
        &self.entries[id.0].declaration
    }

    pub(crate) fn owner(&self, id: TypeId) -> &Owner {
        &self.entries[id.0].owner
    }

    pub(crate) fn label(&self, id: TypeId) -> &Name {
        &self.entries[id.0].label
    }

    /// Adds a type, or replaces its owner's earlier one of that name.
    pub(super) fn declare(&mut self, owner: &Owner, declaration: Arc<Declaration>) -> TypeId {
        let (role, qualified) = (declaration.role, format!("{}:{}", owner.prefix(), declaration.name));
        let holder = self.current(role, &declaration.name).filter(|held| !self.entries[held.0].gives_way());
        // A forgotten type comes back in its old place, unless that would take its name from another.
        let earlier = self
            .named(role, &qualified)
            .find(|(id, entry)| !entry.forgotten || holder.is_none_or(|held| held.0 < id.0));
        let id = earlier.map_or(TypeId(self.entries.len()), |(id, _)| id);
        let label =
            if holder.is_none_or(|held| held == id) { declaration.name.as_str() } else { &qualified }.into();
        let entry = Entry { owner: owner.clone(), declaration, label, forgotten: false };
        match self.entries.get_mut(id.0) {
            Some(earlier) => *earlier = entry,
            None => self.entries.push(entry),
        }
        if NEWER_THAN_KITS.contains(&self.declaration(id).name.as_str()) {
            self.relabel();
        }
        id
    }

    pub(super) fn forget(&mut self, id: TypeId) {
        self.entries[id.0].forgotten = true;
        self.relabel();
    }

    /// Gives each type that gives way its bare name, unless another has that.
    fn relabel(&mut self) {
        for id in Vec::from_iter(self.all().filter(|(_, entry)| entry.gives_way()).map(|(id, _)| id)) {
            let Declaration { role, name, .. } = self.declaration(id);
            let is_held = self.current(*role, name) == Some(id);
            self.entries[id.0].label =
                if is_held { name.clone() } else { format!("{}:{name}", Owner::BuiltIn.prefix()) }.into();
        }
    }

    /// Makes these a kit's only types.
    pub(super) fn declare_kit(
        &mut self,
        kit: &str,
        declarations: impl Iterator<Item = Arc<Declaration>>,
    ) -> Vec<TypeId> {
        let owner = Owner::Kit(kit.to_owned());
        let declared: Vec<_> = declarations.map(|declaration| self.declare(&owner, declaration)).collect();
        for dropped in self.of_owner(&owner).into_iter().filter(|id| !declared.contains(id)) {
            self.forget(dropped);
        }
        declared
    }

    /// Whether these are a kit's types already, so that a build with them fits whatever the present one does.
    pub fn has_kit(&self, kit: &str, declarations: &[Arc<Declaration>]) -> bool {
        let is_the_kits =
            |entry: &&Entry| !entry.forgotten && matches!(&entry.owner, Owner::Kit(name) if name == kit);
        self.entries.iter().filter(is_the_kits).map(|entry| &entry.declaration).eq(declarations)
    }

    /// The catalog as it would be with a kit's build in place.
    pub fn with_kit(mut self, kit: &str, declarations: &[Arc<Declaration>]) -> Self {
        if !self.has_kit(kit, declarations) {
            self.declare_kit(kit, declarations.iter().cloned());
        }
        self
    }
}
