//! The readers of pasted text.
#![cfg(not(target_arch = "wasm32"))]

mod damage;
mod numbers;
mod round_trips;
mod samples;
mod tables;

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}
