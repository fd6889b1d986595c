//! Windows. `unix` says what each name is for.

pub mod files;
pub mod mapping;
pub mod output;
pub mod paths;
pub mod process;
