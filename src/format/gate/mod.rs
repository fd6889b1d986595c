//! Checks that a reading explains its file.

pub mod score;
