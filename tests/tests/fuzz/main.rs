//! Good configs, levels, requests, recordings, snapshots and exported types, damaged at random. Whatever is made of them,
//! nothing panics, a refusal changes nothing, and each view is finite.
//!
//! The seed is fixed. `PROPTEST_CASES=20000 cargo test --test fuzz` runs for longer, and `PROPTEST_RNG_SEED` is a
//! number that chooses other cases.

mod configs;
mod damage;
mod extremes;
mod levels;
mod recordings;
mod requests;
mod snapshots;
mod types;

use camkit::{Host, Options};
use camkit_tests::{Value, assert_finite, events};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;

/// Tries `test` on so many of a strategy's values, or on as many as the environment asks. It says whether its input was
/// accepted, since damage that always is, or never is, would test little.
fn fuzz<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value) -> bool) {
    let mut config = Config { failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    let (cases, accepted) = (config.cases, Cell::new(0));
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        accepted.set(accepted.get() + u32::from(test(value)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    eprintln!("{} of {cases} were accepted", accepted.get());
    assert!((1..cases).contains(&accepted.get()));
}

fn new_host() -> Host {
    Host::new(Options::default().watch(false))
}

/// Input that was accepted must not make any of camkit's own types fault either.
#[track_caller]
fn assert_sound(frame: &Value) {
    assert_finite(frame);
    assert_eq!(events(frame, "kit_fault"), [&Value::Null; 0]);
    let warnings = events(frame, "warning");
    assert!(
        !warnings.iter().any(|warning| warning["message"].to_string().contains("failed: ")),
        "{warnings:?}"
    );
}
