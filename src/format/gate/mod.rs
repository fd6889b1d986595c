//! Checks that a reading explains its file: that it leaves no board out, and that it gives what people store.

pub mod coverage;
pub mod plausibility;
pub mod score;
