//! A harness's answers to what its one instance asks.

use super::Collider;
use crate::abi::Label;
use crate::{Bounds, Contact, DebugLine, Hit, driver};
use std::cell::RefCell;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Services {
    pub colliders: Vec<Collider>,
    pub values: BTreeMap<String, f64>,
    pub answers: RefCell<Answers>,
}

/// What one update has set.
#[derive(Default)]
pub struct Answers {
    layers: Vec<Label>,
    pub columns: BTreeMap<String, f64>,
    pub lines: Vec<DebugLine>,
}

impl driver::Services for Services {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        self.cast_for(0, from, to, radius).map(|contact| contact.hit)
    }

    fn cast_for(&self, _: usize, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact> {
        let layers = &self.answers.borrow().layers;
        let contacts = self
            .colliders
            .iter()
            .filter_map(|collider| collider.cast(from.into(), to.into(), radius, layers));
        contacts.min_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance))
    }

    fn set_layers(&self, _: usize, layers: &[Label]) {
        self.answers.borrow_mut().layers = layers.to_vec();
    }

    /// The test runner shows it if the test fails.
    fn log(&self, text: &str) {
        eprintln!("{text}");
    }

    fn column(&self, _: usize, name: &str) -> Option<f64> {
        self.answers.borrow().columns.get(name).copied()
    }

    fn set_column(&self, _: usize, name: &str, value: f64) {
        let columns = &mut self.answers.borrow_mut().columns;
        columns.insert(name.to_owned(), value);
        assert!(
            (1..=63).contains(&name.len()) && value.abs() <= 1e12 && columns.len() <= 64,
            "the update is a fault: it set the column {name:?} to {value}; a name has from 1 to 63 bytes, a value is \
            within ±1e12, and a pose has at most 64 columns"
        );
    }

    fn set_bounds(&self, _: usize, bounds: Bounds) {
        let is_valid =
            bounds.center.is_finite() && bounds.size.is_finite() && bounds.size.min_element() >= 0.0;
        assert!(is_valid, "the update is a fault: it set bounds that are not valid: {bounds:?}");
    }

    fn value(&self, _: u32, name: &str) -> Option<f64> {
        self.values.get(name).copied()
    }

    fn is_drawing(&self) -> bool {
        true
    }

    fn draw(&self, _: usize, line: DebugLine) {
        self.answers.borrow_mut().lines.push(line);
    }
}
