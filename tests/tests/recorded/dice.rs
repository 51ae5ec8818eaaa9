//! Seeded choices.

use camkit_tests::{Value, json};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::cell::RefCell;

/// It rolls through a shared reference, so that one roll can be the argument of another.
pub struct Dice(RefCell<TestRng>);

impl Dice {
    pub fn new(seed: u8, attempt: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed, attempt].repeat(16)).into())
    }

    pub fn below(&self, limit: usize) -> usize {
        self.0.borrow_mut().random_range(0..limit)
    }

    pub fn one_in(&self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of the words in a text.
    pub fn word<'a>(&self, words: &'a str) -> &'a str {
        self.pick(&words.split_whitespace().collect::<Vec<_>>())
    }

    /// It has two decimals, which keeps a recording small.
    pub fn number(&self, low: f64, high: f64) -> f64 {
        (self.0.borrow_mut().random_range(low..high) * 100.0).round() / 100.0
    }

    pub fn within(&self, reach: f64) -> f64 {
        self.number(-reach, reach)
    }

    /// A time that no sum of steps meets exactly, so that rounding cannot move its end to another step.
    pub fn seconds(&self, low: f64, high: f64) -> f64 {
        ((self.number(low, high) * 1e4).round() + 3.0) / 1e4
    }

    /// A point in the part of the world where everything happens.
    pub fn place(&self) -> [f64; 3] {
        [self.within(9.0), self.number(0.0, 2.0), self.within(9.0)]
    }

    /// Mostly a turn about the vertical.
    pub fn rotation(&self) -> [f64; 4] {
        [self.within(0.1), self.within(1.0), self.within(0.1), self.number(0.1, 1.0)]
    }

    /// About half of a table's keys.
    pub fn some_of(&self, mut table: Value) -> Value {
        table.as_object_mut().unwrap().retain(|_, _| self.one_in(2));
        table
    }

    /// Up to `most` things.
    pub fn list(&self, most: usize, make: impl Fn() -> Value) -> Value {
        json!((0..self.below(most + 1)).map(|_| make()).collect::<Vec<_>>())
    }
}
