//! Words an error for the command line. The library's messages name no flags, so this file adds the flags that mend it.

use crate::input::escape;
use crate::record::{Contents, Fault, ReadError, Setting, SizeRequirement};

pub fn wording(error: &ReadError) -> String {
    let prefix = error.prefix();
    let aside = match &error.fault {
        Fault::Unwanted(size, SizeRequirement::Rows(rows)) => {
            return format!("{prefix}the board has {} rows, but --rows is {rows}", size.rows);
        }
        Fault::Unwanted(size, SizeRequirement::Cols(cols)) => {
            return format!("{prefix}the board has {} columns, but --cols is {cols}", size.cols);
        }
        Fault::Unwanted(size, SizeRequirement::Square) => {
            return format!("{prefix}the board is {size}, which is not square (--square)");
        }
        Fault::UnknownStarter(symbol) => {
            return format!(
                "{prefix}--first is {}, which is not one of this board's discs",
                symbol.quoted()
            );
        }
        Fault::UnknownSize(..) => ", which is the size unless --rows and --cols give another",
        Fault::UnclearNumbering(_) => " (see --moves-from)",
        Fault::OpenNumbering => "; say which with --moves-from",
        Fault::MoversView => "; add --relative if it is, or else say who began with --first",
        Fault::GarbledName(_) => "; name the file's encoding with --encoding",
        _ => "",
    };
    let remedies: Vec<_> = error
        .remedies
        .iter()
        .flat_map(|all| all.iter())
        .map(|remedy| format!("`{}`", flags(remedy)))
        .collect();
    if remedies.is_empty() {
        format!("{error}{aside}{}", roles_to_fill_in(&error.fault))
    } else {
        format!("{error}{aside}; give {}", remedies.join(" or "))
    }
}

/// What to try where no flags were found to work. It has no backticks, which are for flags that can be pasted.
fn roles_to_fill_in(fault: &Fault) -> &'static str {
    match fault {
        Fault::NoBoardAmong(Contents::Lines(_)) => {
            "; if it has boards or games, pick them out with --match and a group (?<board>...), (?<moves>...) or (?<move>...)"
        }
        Fault::NoBoardAmong(Contents::BareTable(..)) | Fault::ShortGames => {
            "; say which column holds what with --field board=NUMBER, --field moves=NUMBER or --field move=NUMBER"
        }
        Fault::NoBoardAmong(Contents::Table(_) | Contents::Json(_)) => {
            "; say which holds what with --field board=NAME, --field moves=NAME or --field move=NAME"
        }
        Fault::LeftOut(_) | Fault::SecondBoard => "; pick out what is wanted with --match",
        Fault::UnclearMover => "; name it as the first disc of --symbols",
        _ => "",
    }
}

/// The flags for `settings`, quoted for a shell.
pub fn flags(settings: &[Setting]) -> String {
    let flag = |setting: &Setting| match setting {
        Setting::Format(format) => format!("--format {}", format!("{format:?}").to_lowercase()),
        Setting::Rows(rows) => format!("--rows {rows}"),
        Setting::Cols(cols) => format!("--cols {cols}"),
        Setting::Connect(connect) => format!("--connect {connect}"),
        Setting::Symbols(symbols) => with_value(
            "--symbols",
            &symbols.map(|symbol| symbol.to_string().trim().to_owned()).join(","),
        ),
        Setting::BottomFirst => "--bottom-first".to_owned(),
        Setting::ByColumns => "--by-columns".to_owned(),
        Setting::MovesFrom(origin) => format!("--moves-from {origin}"),
        Setting::Field(name) => with_value("--field", name),
        Setting::Role(role, name) => with_value("--field", &format!("{role}={name}")),
        Setting::Match(pattern) => with_value("--match", pattern),
    };
    settings.iter().map(flag).collect::<Vec<_>>().join(" ")
}

/// `flag` and its `value`, which is quoted if a shell would change it.
pub fn with_value(flag: &str, value: &str) -> String {
    let is_plain = !value.is_empty()
        && value.chars().all(|c| c.is_alphanumeric() || ".,_-+@=".contains(c) || !c.is_ascii());
    let quoted =
        if is_plain { value.to_owned() } else { format!("'{}'", value.replace('\'', "'\\''")) };
    format!("{flag} {}", escape::for_terminal(quoted.into()))
}
