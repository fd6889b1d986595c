//! How `-h` differs from `--help`.

use clap::Command;

/// The examples are a command's `before_help`. They come ahead of the flags, as most readers need nothing else.
pub const TEMPLATE: &str =
    "{about-with-newline}\n{usage-heading} {usage}\n\n{before-help}{all-args}{after-help}";

/// The help that every command shares. It is a trait so that `#[command(...)]` can call it.
pub trait ShortHelp {
    /// Puts `examples` first, and leaves every flag but the `common` ones out of `-h`.
    fn short_help(self, examples: &'static str, common: &'static [&'static str]) -> Self;
}

impl ShortHelp for Command {
    fn short_help(self, examples: &'static str, common: &'static [&'static str]) -> Self {
        self.help_template(TEMPLATE)
            .before_help(examples)
            .after_help("These are the common flags. --help lists them all.")
            .mut_args(|arg| {
                let is_rare = arg.get_long().is_some_and(|name| !common.contains(&name));
                arg.hide_short_help(is_rare)
            })
    }
}
