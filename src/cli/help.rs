//! How `-h` differs from `--help`.

use clap::Arg;

/// The examples are a command's `before_help`. They come ahead of the flags, as most readers need nothing else.
pub const TEMPLATE: &str =
    "{about-with-newline}\n{usage-heading} {usage}\n\n{before-help}{all-args}{after-help}";

/// The last line of every `-h` that leaves flags out.
pub const MORE: &str = "These are the common flags. --help lists them all.";

/// For `mut_args`: leaves every flag but the `common` ones out of `-h`.
pub fn only_common(common: &'static [&'static str]) -> impl FnMut(Arg) -> Arg {
    move |arg| {
        let is_rare = arg.get_long().is_some_and(|name| !common.contains(&name));
        arg.hide_short_help(is_rare)
    }
}
