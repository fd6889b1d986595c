//! What `audit` and `review` share: choosing files, opening the outputs, and running the pipeline.

mod clean;
mod files;
mod flags;
mod guard;
mod outputs;
mod progress;

pub use self::flags::RunFlags;
pub use self::flags::grouping;
pub use self::outputs::Outputs;
