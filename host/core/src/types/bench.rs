//! Code that has faulted, kept for another try. A prop may be the cause, so a change of props brings it back.

use super::catalog::{Owner, TypeId};
use camkit_api::driver::Driver;

/// How often code may fault and come straight back, between two edits of the config. After that it sits out `REST`
/// steps first, so that a game which sets a prop in every frame does not meet a fault in every frame.
const QUICK_TRIES: u32 = 8;
const REST: u32 = 60;

pub type Drivers = Vec<(TypeId, Box<dyn Driver>)>;

#[derive(Default)]
pub struct Bench {
    entries: Vec<Entry>,
    /// The types that have had new props since they faulted.
    retuned: Vec<TypeId>,
    tries: u32,
}

/// A kit's build, or one of the game's types.
struct Entry {
    owner: Owner,
    drivers: Drivers,
    faulty: Vec<TypeId>,
    /// The steps for which it is yet to ignore new props.
    rest: u32,
}

impl Bench {
    pub fn add(&mut self, owner: Owner, drivers: Drivers, faulty: Vec<TypeId>) {
        let rest = if self.tries < QUICK_TRIES { 0 } else { REST };
        self.entries.push(Entry { owner, drivers, faulty, rest });
    }

    /// Drops the code that a type had, with the rest of its kit's.
    pub fn forget(&mut self, kind: TypeId) {
        self.entries.retain(|entry| entry.drivers.iter().all(|(benched, _)| *benched != kind));
    }

    /// Whether it was a type's own fault that brought it here.
    pub fn is_to_blame(&self, kind: TypeId) -> bool {
        self.entries.iter().any(|entry| entry.faulty.contains(&kind))
    }

    pub fn note_retuning(&mut self, kind: TypeId) {
        if !self.retuned.contains(&kind) {
            self.retuned.push(kind);
        }
    }

    #[inline]
    pub fn has_retuned(&self) -> bool {
        !self.retuned.is_empty()
    }

    /// Lets code come back at once, however often it has faulted.
    pub fn forgive(&mut self) {
        self.tries = 0;
        self.entries.iter_mut().for_each(|entry| entry.rest = 0);
    }

    /// Counts a step, and gives up the code that is due another try. `is_coming` says whether a type has a fault that
    /// has yet to bring it here.
    pub fn take_due(&mut self, is_coming: impl Fn(TypeId) -> bool) -> Vec<(Owner, Drivers)> {
        let Self { entries, retuned, tries } = self;
        let is_due = |entry: &mut Entry| {
            let rest = entry.rest;
            entry.rest = rest.saturating_sub(1);
            rest == 0 && entry.faulty.iter().any(|kind| retuned.contains(kind))
        };
        let due = Vec::from_iter(entries.extract_if(.., is_due).map(|entry| (entry.owner, entry.drivers)));
        *tries = tries.saturating_add(due.len() as u32);
        retuned.retain(|kind| is_coming(*kind) || entries.iter().any(|entry| entry.faulty.contains(kind)));
        due
    }
}
