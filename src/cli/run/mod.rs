//! What `audit` and `review` share: choosing files, opening the outputs, and running the pipeline.

mod clean;
mod files;
mod flags;
mod grouping;
mod guard;
mod keep_all;
mod outputs;
mod progress;

pub use self::flags::RunFlags;
pub use self::grouping::grouping;
pub use self::outputs::Outputs;
