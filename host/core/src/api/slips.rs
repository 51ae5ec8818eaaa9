//! What the manager remembers in order to warn of each slip once.

use crate::base::Marks;
use crate::rigs::EntityId;
use crate::types::InstanceId;
use indexmap::IndexSet;
use slotmap::SecondaryMap;

#[derive(Default)]
pub struct Slips {
    /// The cameras whose limits calls may have changed since the last step.
    pub tuned: IndexSet<EntityId, foldhash::fast::FixedState>,
    /// The limits that each camera has been warned of, and still crosses.
    pub crossed: SecondaryMap<EntityId, Vec<(InstanceId, [String; 2])>>,
    /// Working memory: the targets that have been looked at.
    pub seen: Marks,
}

impl Slips {
    pub fn note_limits(&mut self, camera: EntityId) {
        self.tuned.insert(camera);
    }
}
