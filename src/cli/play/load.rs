//! Loads a game to continue, for `--load` and the `load` command. The source is a saved game, a list of moves, or any
//! file with one board that `audit` can read.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use super::saved::SavedGame;
use super::seats::Seats;
use crate::cli::wording::wording;
use crate::format::{Options, Text};
use crate::game::legality::Legality;
use crate::game::{Game, Rules};
use crate::input::walk::position_in;
use crate::input::{Records, decode};
use crate::record::{Criteria, Format, Judge, Record, Symbol};
use crate::solve::Level;

/// How much of a file's start is checked for the title of a saved game.
const TITLE_PEEK_BYTES: usize = 1024;

/// A game to go on from.
#[derive(Clone)]
pub struct Start {
    pub game: Game,
    /// Whether the source has only a board, so that the order of the moves is one of many that give it.
    pub is_guessed: bool,
    /// What the player should know about how it was read.
    pub note: Option<String>,
    /// What a saved game was played with.
    pub settings: Option<(Seats, Level)>,
}

impl From<Game> for Start {
    fn from(game: Game) -> Self {
        Self { game, is_guessed: false, note: None, settings: None }
    }
}

/// `path` may also be a list of moves, such as `4453`. `first` is the file's disc that started, if the user said.
pub fn load(path: &Path, options: &Options, first: Option<Symbol>) -> anyhow::Result<Start> {
    let load = || {
        if let Some(moves) = position_in(path) {
            let options =
                Options { format: Some(Format::Moves), moves_from: Some(1), ..options.clone() };
            let record =
                Records::new(Text::whole(moves.as_bytes()), &options).next().context("no moves")?;
            return replay(&record.map_err(|error| anyhow!("{}", error.fault))?, None);
        }
        let mut file = decode(Text::stream(File::open(path)?), options, None);
        if SavedGame::has_title(file.first.text.peek(TITLE_PEEK_BYTES)) {
            ensure!(
                options.rows.or(options.cols).or(options.connect).is_none(),
                "a saved game has its own rules, so leave out --rows, --cols and --connect"
            );
            let SavedGame { game, seats, level } = SavedGame::read(file.first.text)?;
            return Ok(Start { settings: Some((seats, level)), ..game.into() });
        }
        let mut records = Records::new(file, options);
        let record = if options.last { records.by_ref().last() } else { records.next() };
        let record = record.context("no board found")?.map_err(|error| anyhow!(wording(&error)))?;
        ensure!(
            records.next().is_none(),
            "it holds more than one board; --last takes the final one"
        );
        replay(&record, first)
    };
    load().with_context(|| format!("cannot load {}", path.display()))
}

/// Finds a legal move order for the board of `record`, and plays it.
fn replay(record: &Record, first: Option<Symbol>) -> anyhow::Result<Start> {
    let rules = Rules::new(record.board.size(), record.connect())?;
    let order = |first| -> anyhow::Result<Vec<usize>> {
        let criteria = Criteria { legal: true, first, ..Criteria::default() };
        match Judge::new(&criteria)
            .judge_record(record)
            .map_err(|error| anyhow!(wording(&error)))?
            .legality
        {
            Some(Legality::Yes(moves)) => Ok(moves),
            Some(Legality::No(reason)) => bail!("its board could not have been played: {reason}"),
            _ => bail!(Legality::OUT_OF_BUDGET),
        }
    };
    // Red always starts in `play`, so first try an order in which the file's own red disc starts.
    let is_red = |disc: &Symbol| disc.stands_for(Symbol::Char('R'));
    let red = record.legend.discs.into_iter().flatten().find(is_red);
    let moves = order(first.or(red)).or_else(|_| order(first))?;
    let game = Game::replay(rules, &moves).map_err(|(_, illegal)| illegal)?;

    let starter = record.board.starter(&moves).filter(|_| record.history.is_none());
    let note = starter.and_then(|starter| {
        let (disc, other) = (record.legend.discs[starter]?, record.legend.discs[starter.other()]);
        let is_open = first.or(record.first).is_none() && other.is_some() && order(other).is_ok();
        let advice = if is_open { " The other disc could have, too: --first chooses." } else { "" };
        (is_open || !is_red(&disc))
            .then(|| format!("The file's {disc} started, and plays red.{advice}"))
    });
    Ok(Start { note, is_guessed: record.history.is_none(), ..game.into() })
}
