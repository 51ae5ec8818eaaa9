//! A snapshot knows an entity by its place in its own list, since an id means nothing in another run.

use super::state::Rigs;
use super::tree::{EntityId, Mention};
use crate::base::Name;
use slotmap::{Key, SecondaryMap};

/// Stands for an entity that had been removed.
const GONE: u32 = u32::MAX;

/// Every entity, each after its parent.
pub struct Numbering {
    pub(super) ids: Vec<EntityId>,
    numbers: SecondaryMap<EntityId, u32>,
}

impl Numbering {
    /// The level's cores come first, in their order, and the rest by name.
    pub fn of(rigs: &Rigs) -> Self {
        let is_other = |id: &EntityId| rigs.tree.parent(*id).is_none() && !rigs.is_core(*id);
        let mut others = Vec::from_iter(rigs.tree.ids().filter(is_other));
        others.sort_unstable_by_key(|id| rigs.name(*id));
        Self::new(rigs.level_cores.iter().chain(&others).flat_map(|top| rigs.tree.subtree(*top)).collect())
    }

    pub(super) fn new(ids: Vec<EntityId>) -> Self {
        Self { numbers: ids.iter().copied().zip(0..).collect(), ids }
    }

    pub fn number(&self, id: EntityId) -> u32 {
        self.numbers.get(id).copied().unwrap_or(GONE)
    }

    /// For any number that is no camera's, it is the id of one that has been removed.
    pub fn camera(&self, number: u32, rigs: &Rigs) -> EntityId {
        self.id(number).filter(|id| rigs.camera(*id).is_some()).unwrap_or_else(EntityId::null)
    }

    /// Likewise.
    pub fn core(&self, number: u32, rigs: &Rigs) -> EntityId {
        self.id(number).filter(|id| rigs.is_core(*id)).unwrap_or_else(EntityId::null)
    }

    fn id(&self, number: u32) -> Option<EntityId> {
        self.ids.get(number as usize).copied()
    }

    pub fn save_mention(&self, mention: &Mention) -> (u32, Name) {
        (self.number(mention.id), mention.name.clone())
    }

    pub fn mention(&self, (number, name): (u32, Name), rigs: &Rigs) -> Mention {
        Mention { id: self.camera(number, rigs), name }
    }
}
