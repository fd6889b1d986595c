//! Parses what a player types at the prompt: a column or a command.

use std::path::PathBuf;

use super::console::{YES_OR_NO, is_quit};
use crate::cli::play::session::typed_path;
use crate::record::unquoted;
use crate::solve::Level;

pub const HELP: &str = "\
Type a column's number to play there, or one of these:
  hint        suggest a column, and say why
  hint all    show what best play makes of each column
  undo        take back your last move
  review      list your mistakes, and what would have held
  load 4453   go on from these moves, with columns from 1, or from a file
  new         start a new game
  level NAME  change the level: easy, medium, hard, expert or perfect
  save FILE   save the game; fourscan play --load FILE resumes it
  help        show this list
  quit        leave the game";

/// Why the player's input was rejected. It displays as the message for the player.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("Type a column's number, or help.")]
    Blank,
    #[error("That is not a column or a command. Type help to see the commands.")]
    Unknown,
    #[error("Name the file to save to, as in: save game.txt")]
    NoFile,
    #[error("Give the moves or a file, as in: load 4453")]
    NothingToLoad,
    #[error("The levels are easy, medium, hard, expert and perfect.")]
    NoSuchLevel,
    #[error("{YES_OR_NO}")]
    NotYesOrNo,
}

#[derive(Debug, PartialEq, Eq)]
pub enum PromptCommand {
    /// A column. Any whole number is accepted here, and one that is negative or huge becomes `usize::MAX`.
    Drop(usize),
    Hint,
    HintAll,
    /// A list of moves, or the path of a file.
    Load(PathBuf),
    Undo,
    Review,
    New,
    /// Sets the level, or with `None` shows it.
    Level(Option<Level>),
    Save(PathBuf),
    Help,
    Quit,
}

impl PromptCommand {
    pub fn parse(answer: &str) -> Result<Self, Refusal> {
        let (word, rest) = answer.split_once(char::is_whitespace).unwrap_or((answer, ""));
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        match (&*word.to_lowercase(), unquoted(rest.trim())) {
            ("", _) => Err(Refusal::Blank),
            ("save", "") => Err(Refusal::NoFile),
            ("save", file) => Ok(Self::Save(typed_path(file))),
            ("load", "") => Err(Refusal::NothingToLoad),
            ("load", file) => Ok(Self::Load(typed_path(file))),
            ("hint", all) if all.eq_ignore_ascii_case("all") => Ok(Self::HintAll),
            ("hint", "") => Ok(Self::Hint),
            ("undo", "") => Ok(Self::Undo),
            ("review", "") => Ok(Self::Review),
            ("new", "") => Ok(Self::New),
            ("level", "") => Ok(Self::Level(None)),
            ("level", name) => Ok(Self::Level(Some(name.parse().or(Err(Refusal::NoSuchLevel))?))),
            ("help" | "?", "") => Ok(Self::Help),
            (word, "") if is_quit(word) => Ok(Self::Quit),
            (_, "") if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(Self::Drop(word.parse().unwrap_or(usize::MAX)))
            }
            _ => Err(Refusal::Unknown),
        }
    }
}
