//! The level cameras that have `clone_per_channel`, and the rigs' copies of each.

use super::tree::EntityId;
use indexmap::{IndexMap, IndexSet};

#[derive(Default)]
pub struct Copies {
    /// By original: how many came before it, and its copies.
    by_original: IndexMap<EntityId, (u64, IndexSet<EntityId>)>,
    added: u64,
}

impl Copies {
    /// In the order in which they came.
    pub fn originals(&self) -> Vec<EntityId> {
        let mut originals = Vec::from_iter(self.by_original.keys().copied());
        originals.sort_by_cached_key(|id| self.by_original[id].0);
        originals
    }

    pub fn of(&self, original: EntityId) -> Option<&IndexSet<EntityId>> {
        self.by_original.get(&original).map(|(_, copies)| copies)
    }

    pub fn add_original(&mut self, original: EntityId) {
        self.by_original.entry(original).or_insert((self.added, IndexSet::new()));
        self.added += 1;
    }

    /// Forgets a camera, if it is an original, and returns its copies.
    pub fn remove_original(&mut self, camera: EntityId) -> IndexSet<EntityId> {
        self.by_original.swap_remove(&camera).unwrap_or_default().1
    }

    pub fn add(&mut self, original: EntityId, copy: EntityId) {
        self.by_original[&original].1.insert(copy);
    }

    pub fn remove(&mut self, original: EntityId, copy: EntityId) {
        self.by_original.entry(original).and_modify(|(_, copies)| _ = copies.swap_remove(&copy));
    }
}
