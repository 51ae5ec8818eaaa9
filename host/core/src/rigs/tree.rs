//! The entity tree: rig roots, cores and cameras, with their names and stamps.

use crate::base::{Error, Name, Result, ensure};
use compact_str::CompactString;
use foldhash::HashMap;
use slotmap::SlotMap;
use std::collections::BTreeMap;

slotmap::new_key_type! {
    /// An entity. The id of a removed one never comes to mean another.
    pub struct EntityId;
}

/// Marks a rig's root as a channel's. The token tells this stamping from every earlier one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub channel: u32,
    pub token: u64,
}

/// The prefix of the entities that are in no rig.
pub const LEVEL: &str = "level";

/// The name of a channel's root, and the prefix of all that is in it.
pub fn channel_prefix(channel: u32) -> String {
    format!("ch{channel}")
}

/// An entity that events may have to name after it has been renamed or removed.
#[derive(Clone)]
pub struct Mention {
    pub id: EntityId,
    pub(super) name: Name,
}

struct Entity {
    name: Name,
    parent: Option<EntityId>,
    /// In the order in which they came.
    children: BTreeMap<u64, EntityId>,
    /// Its key among its parent's children.
    place: u64,
    stamp: Option<Stamp>,
}

#[derive(Default)]
pub struct Tree {
    entities: SlotMap<EntityId, Entity>,
    by_name: HashMap<Name, EntityId>,
}

impl Tree {
    pub fn name(&self, id: EntityId) -> &Name {
        &self.entities[id].name
    }

    /// Its name without the prefix.
    pub fn short_name(&self, id: EntityId) -> &str {
        self.name(id).split_once('/').map_or("", |(_, short)| short)
    }

    pub fn mention(&self, id: EntityId) -> Mention {
        Mention { id, name: self.name(id).clone() }
    }

    /// Its name now, or if it is gone, the one that it was mentioned by.
    pub fn recall<'a>(&'a self, mention: &'a Mention) -> &'a Name {
        self.entities.get(mention.id).map_or(&mention.name, |entity| &entity.name)
    }

    pub fn parent(&self, id: EntityId) -> Option<EntityId> {
        self.entities[id].parent
    }

    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.entities.keys()
    }

    pub fn lookup(&self, name: &str) -> Option<EntityId> {
        self.by_name.get(name).copied()
    }

    pub fn find(&self, name: &str) -> Result<EntityId> {
        let known = self.entities.values().map(|entity| &entity.name);
        self.lookup(name)
            .ok_or_else(|| Error::not_in_table("entity", name, known, |name| self.lookup(name).is_some()))
    }

    /// The full name of something in a rig, or with no root in the level.
    pub fn name_under(&self, root: Option<EntityId>, short: &str) -> String {
        format!("{}/{short}", root.map_or(LEVEL, |root| self.name(root)))
    }

    pub fn lookup_under(&self, root: Option<EntityId>, short: &str) -> Option<EntityId> {
        // A name of the usual length stays on the stack.
        self.lookup(&CompactString::from_iter([root.map_or(LEVEL, |root| self.name(root)), "/", short]))
    }

    /// Adds an entity under a name that is free.
    pub(super) fn spawn(&mut self, name: &str, parent: Option<EntityId>) -> EntityId {
        let id = self.entities.insert(Entity {
            name: name.into(),
            parent: None,
            children: BTreeMap::new(),
            place: 0,
            stamp: None,
        });
        self.by_name.insert(self.name(id).clone(), id);
        self.set_parent(id, parent);
        id
    }

    pub(super) fn set_parent(&mut self, id: EntityId, parent: Option<EntityId>) {
        let old = std::mem::replace(&mut self.entities[id].parent, parent);
        if old == parent {
            return;
        }
        let place = self.entities[id].place;
        old.into_iter().for_each(|old| _ = self.entities[old].children.remove(&place));
        if let Some(siblings) = parent.map(|parent| &mut self.entities[parent].children) {
            let place = siblings.last_key_value().map_or(0, |(last, _)| last + 1);
            siblings.insert(place, id);
            self.entities[id].place = place;
        }
    }

    /// Keeps only the entities that are wanted, each with no parent, children or stamp.
    pub(super) fn strip(&mut self, is_wanted: impl Fn(EntityId) -> bool) {
        self.entities.retain(|id, entity| {
            (entity.parent, entity.stamp) = (None, None);
            entity.children.clear();
            is_wanted(id)
        });
        self.by_name.retain(|_, id| is_wanted(*id));
    }

    /// Removes one entity. Its children pass to its parent.
    pub(super) fn remove(&mut self, id: EntityId) {
        for child in std::mem::take(&mut self.entities[id].children).into_values() {
            self.set_parent(child, self.parent(id));
        }
        self.set_parent(id, None);
        if let Some(entity) = self.entities.remove(id) {
            self.by_name.remove(&entity.name);
        }
    }

    /// An entity and all below it, each after its parent.
    pub fn subtree(&self, root: EntityId) -> Vec<EntityId> {
        let (mut found, mut visited) = (vec![root], 0);
        while let Some(&id) = found.get(visited) {
            found.extend(self.entities[id].children.values());
            visited += 1;
        }
        found
    }

    /// An entity, its parent, and so on up.
    pub fn lineage(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        std::iter::successors(Some(id), |id| self.parent(*id))
    }

    /// The nearest stamped entity at or above this one, and its stamp.
    pub fn find_stamp(&self, id: EntityId) -> Option<(EntityId, Stamp)> {
        self.lineage(id).find_map(|id| Some((id, self.entities[id].stamp?)))
    }

    /// Refuses a token that is not that of the live stamp at or above an entity.
    pub fn check_token(&self, id: Option<EntityId>, token: u64) -> Result<()> {
        let stamped = id.and_then(|id| self.find_stamp(id));
        let (root, live) =
            stamped.ok_or_else(|| Error::new("a token belongs to a rig, and the parent is in none"))?;
        ensure!(
            token == live.token,
            Stale,
            "the token {token} is stale: {} is now stamped with {}",
            self.name(root),
            live.token
        )
    }

    /// Stamps roots, and names their entities for their channels. It takes several at once so that two can swap.
    pub(super) fn stamp(&mut self, stamps: &[(EntityId, Stamp)]) {
        let mut renamed = Vec::new();
        for &(root, stamp) in stamps {
            let old = self.entities[root].stamp.replace(stamp);
            if old.is_some_and(|old| old.channel != stamp.channel) {
                let prefix = channel_prefix(stamp.channel);
                let name_of = |id| {
                    if id == root { prefix.clone() } else { format!("{prefix}/{}", self.short_name(id)) }
                };
                renamed.extend(self.subtree(root).into_iter().map(|id| (id, Name::from(name_of(id)))));
            }
        }
        for (id, name) in &renamed {
            self.by_name.remove(&std::mem::replace(&mut self.entities[*id].name, name.clone()));
        }
        self.by_name.extend(renamed.into_iter().map(|(id, name)| (name, id)));
    }
}
