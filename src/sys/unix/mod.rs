//! The platform layer for Linux, macOS and other Unix systems.

pub mod files;
pub mod mapping;
pub mod output;
pub mod process;
