//! Linux, macOS and their kin.

pub mod files;
pub mod mapping;
pub mod output;
pub mod paths;
pub mod process;
