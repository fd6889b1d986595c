//! Words an error for the command line. The library's messages name no flags, so this file adds the flags that mend it.

use crate::input::escape;
use crate::record::{Contents, Fault, FieldNames, ReadError, Role, Setting, SizeRequirement};

/// The most fields that one error offers.
const MAX_CHOICES: usize = 4;

pub fn wording(error: &ReadError) -> String {
    let prefix = error.prefix();
    let advice = match &error.fault {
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
        Fault::UnknownSymbols(symbols) => format!(
            "if {} is the empty cell, give {}",
            symbols[0].quoted(),
            to_paste(Setting::Symbols(*symbols))
        ),
        Fault::MaybeEmpty(empty, others) if others.len() == 2 => format!(
            "if it is empty, give {}, or else put the empty one first",
            to_paste(Setting::Symbols([*empty, others[0], others[1]]))
        ),
        Fault::TableOrGrid(1) => {
            format!(
                "if each is a move, give {}",
                to_paste(Setting::Role(Role::Move, "1".to_owned()))
            )
        }
        Fault::UnclearField(FieldNames(names)) => {
            let choices: Vec<_> = names
                .iter()
                .take(MAX_CHOICES)
                .map(|name| to_paste(Setting::Field(name.clone())))
                .collect();
            format!("give {}", choices.join(" or "))
        }
        Fault::MostlyWrongLabel { field, .. } => {
            let [outcome, winner] = [Role::Outcome, Role::Winner]
                .map(|role| to_paste(Setting::Role(role, field.clone())));
            format!("give {outcome} if it says how the game ended later, or {winner} to check it")
        }
        fault => match settling_flag(fault) {
            Some(advice) => advice.to_owned(),
            None => return error.to_string(),
        },
    };
    format!("{error}; {advice}")
}

/// A flag in backticks, which are only for a value that the file itself shows.
fn to_paste(setting: Setting) -> String {
    format!("`{}`", flags(&[setting]))
}

/// Names the flag that settles `fault`, if one does.
fn settling_flag(fault: &Fault) -> Option<&'static str> {
    use Fault::*;
    Some(match fault {
        NoBoardAmong(Contents::Lines(_)) => {
            "if it has boards or games, pick them out with --match and a group (?<board>...), (?<moves>...) or (?<move>...)"
        }
        NoBoardAmong(Contents::BareTable(..)) => {
            "say which column holds what with --field board=NUMBER, --field moves=NUMBER or --field move=NUMBER"
        }
        NoBoardAmong(Contents::Table(_) | Contents::Json(_)) => {
            "say which holds what with --field board=NAME, --field moves=NAME or --field move=NAME"
        }
        NotGames { .. } => "if they are games all the same, say so with --format moves",
        ShortGames => {
            "say which with --format moves, or name the column of moves with --field move=NUMBER"
        }
        UnclearIds => {
            "if they are moves, say so with --format moves, or else name the moves' columns with --field"
        }
        LeftOut(_) | SecondBoard => "pick out what is wanted with --match",
        UnclearMover => "name it as the first disc of --symbols",
        MaybeEmpty(..) => "name the empty cell and the two discs with --symbols",
        Stray(_) | ForeignMark { may_be_disc: true, .. } => {
            "if it is a cell, name the empty cell and the two discs with --symbols"
        }
        UnknownSize(..) => "state its size with --rows and --cols",
        HeaderDiffers(..) | RulerDiffers { .. } | LostRows { .. } | DoubtfulGrid(_) => {
            "if it is a board as it stands, state its size with --rows and --cols"
        }
        LoneDisc | UnclearGap | UnclearSpacing => "state the boards' height with --rows",
        TableOrGrid(_) | TinyBoard(_) | PlanesOrBoards => "say what the file is with --format",
        UnclearZero | UnclearNumbering(_) | OpenNumbering => {
            "number the leftmost column with --moves-from"
        }
        MoversView => "add --relative if it is, or else say who began with --first",
        GarbledName(_) => "name the file's encoding with --encoding",
        _ => return None,
    })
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
