//! The numbers that the config declares and the game sets.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// A name keeps its index for good.
#[derive(Default)]
pub struct Values {
    by_name: IndexMap<String, Held, foldhash::fast::FixedState>,
    has_changed: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Held {
    #[serde(skip)]
    is_declared: bool,
    for_all: f64,
    by_channel: Vec<Option<f64>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedValues {
    /// In the config's order.
    held: Vec<Held>,
    has_changed: bool,
}

impl Values {
    pub(super) fn refer(&mut self, name: &str) -> u32 {
        let known = self.by_name.get_index_of(name);
        known.unwrap_or_else(|| self.by_name.insert_full(name.to_owned(), Held::default()).0) as u32
    }

    /// The index of a name that is declared.
    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        self.by_name.get_full(name).filter(|(.., held)| held.is_declared).map(|(index, ..)| index as u32)
    }

    #[inline]
    pub fn get(&self, index: u32, channel: u32) -> f64 {
        let held = &self.by_name[index as usize];
        held.by_channel.get(channel as usize).copied().flatten().unwrap_or(held.for_all)
    }

    /// Sets one for a channel, or with none for all.
    #[inline]
    pub fn set(&mut self, index: u32, channel: Option<u32>, value: f64) {
        let held = &mut self.by_name[index as usize];
        match channel.map(|channel| channel as usize) {
            Some(channel) => {
                held.by_channel.resize(held.by_channel.len().max(channel + 1), None);
                held.by_channel[channel] = Some(value);
            }
            None => {
                held.by_channel.clear();
                held.for_all = value;
            }
        }
        self.has_changed = true;
    }

    /// What the game has set stays, unless the edit changed where that value starts.
    pub fn apply(&mut self, old: &IndexMap<String, f64>, new: &IndexMap<String, f64>) {
        for (name, start) in new.iter().filter(|(name, start)| old.get(*name) != Some(start)) {
            let index = self.refer(name);
            self.set(index, None, *start);
        }
        self.by_name.iter_mut().for_each(|(name, held)| held.is_declared = new.contains_key(name));
    }

    pub(super) fn save(&self, declared: &IndexMap<String, f64>) -> SavedValues {
        SavedValues {
            held: declared.keys().map(|name| self.by_name[name].clone()).collect(),
            has_changed: self.has_changed,
        }
    }

    /// `declared` is as it was for the save.
    pub(super) fn restore(&mut self, saved: SavedValues, declared: &IndexMap<String, f64>) {
        for (name, held) in declared.keys().zip(saved.held) {
            let index = self.refer(name) as usize;
            self.by_name[index] = Held { is_declared: true, ..held };
        }
        self.has_changed = saved.has_changed;
    }

    /// Whether any has been set since this was last asked.
    #[inline]
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}
