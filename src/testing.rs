//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

pub use crate::dice::Dice;

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}
