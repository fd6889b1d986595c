//! What a player can type at a prompt.

use std::path::PathBuf;

use super::console::is_quit;
use crate::record::unquoted;
use crate::solve::Level;

pub const HELP: &str = "\
Type a column's number to drop a disk there, or one of these:
  hint        suggest a column, and say why
  undo        take back your last move
  review      name the move that threw the game away, and what would have held
  new         start a new game
  level NAME  change the level: easy, medium, hard, expert or perfect
  save FILE   save the game; fourscan play --load FILE resumes it
  help        show this list
  quit        leave the game";

pub const NO_ANSWER: &str = "Type a column's number, or help.";
pub const NO_COMMAND: &str = "That is not a column or a command. Type help to see the commands.";

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// Any whole number; one that is negative or huge becomes `usize::MAX`.
    Drop(usize),
    Hint,
    Undo,
    Review,
    New,
    /// `None` asks which it is.
    Level(Option<Level>),
    Save(PathBuf),
    Help,
    Quit,
}

impl Command {
    /// The error is a reason to show the player.
    pub fn parse(answer: &str) -> Result<Self, &'static str> {
        let (word, rest) = answer.split_once(char::is_whitespace).unwrap_or((answer, ""));
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        match (&*word.to_lowercase(), unquoted(rest.trim())) {
            ("", _) => Err(NO_ANSWER),
            ("save", "") => Err("Name the file to save to, as in: save game.txt"),
            ("save", file) => Ok(Self::Save(in_home(file).unwrap_or_else(|| file.into()))),
            ("hint", "") => Ok(Self::Hint),
            ("undo", "") => Ok(Self::Undo),
            ("review", "") => Ok(Self::Review),
            ("new", "") => Ok(Self::New),
            ("level", "") => Ok(Self::Level(None)),
            ("level", name) => Level::ALL
                .into_iter()
                .find(|level| level.name().eq_ignore_ascii_case(name))
                .map(|level| Self::Level(Some(level)))
                .ok_or("The levels are easy, medium, hard, expert and perfect."),
            ("help" | "?", "") => Ok(Self::Help),
            (word, "") if is_quit(word) => Ok(Self::Quit),
            (_, "") if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(Self::Drop(word.parse().unwrap_or(usize::MAX)))
            }
            _ => Err(NO_COMMAND),
        }
    }
}

/// No shell stands between the prompt and the path, so `~/` is expanded here.
fn in_home(file: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(file.strip_prefix("~/")?))
}
