//! The `fourscan` command.

fn main() -> std::process::ExitCode {
    fourscan::run()
}
