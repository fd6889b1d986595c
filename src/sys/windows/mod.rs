//! The platform layer for Windows. The functions of the same names in `unix` document what each is for.

pub mod files;
pub mod mapping;
pub mod output;
pub mod process;
