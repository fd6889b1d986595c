//! Checking that the records which a guess makes of a sample, the start of a file, are something that people store.
//!
//! Nearly any text can be read as something. One game with a move on each line is also twenty games of one move, and
//! a board written as a plane of 0 and 1 for each player is also two boards. Each record is valid by itself, so only
//! the sample as a whole shows that the guess is wrong.
//!
//! Each `check_` function returns the error to report if no better guess is found. A real file can fail a check, and
//! the caller then gets past it by stating the format or the field.

use std::collections::HashSet;

use crate::board::{Player, Size};
use crate::format::text::lines::Sample;
use crate::record::{Fault, ReadError, Record, Statement, Symbol};

/// With fewer short games than this, they may be chance.
const MIN_GAMES: usize = 4;
/// With fewer wrong labels than this, they may be real mistakes, which the audit should report.
const MIN_LABELS: usize = 5;

type Results = [Result<Record, ReadError>];

/// Refuses a sample in which two thirds of the games have at most two moves. That is more likely one game with a move
/// or two on each line. A list of openings is allowed: it has short games too, but never the same one twice.
pub fn check_games(results: &Results) -> Result<(), ReadError> {
    let games: Vec<_> = results.iter().flatten().filter_map(Record::moves).collect();
    let short: Vec<_> = games.iter().filter(|moves| moves.len() <= 2).collect();
    let has_repeats = short.iter().collect::<HashSet<_>>().len() < short.len();
    if short.len() >= MIN_GAMES && 3 * short.len() >= 2 * games.len() && has_repeats {
        return Err(Fault::ShortGames.of_file());
    }
    Ok(())
}

/// Refuses lines of numbers of which about half do not replay. Any number can be read as moves, so the rest are no
/// more games than those are.
pub fn check_replays(results: &Results, size: Size) -> Result<(), ReadError> {
    let errors: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    let (failed, lines) = (errors.len(), results.len());
    let is_off_board = |error: &&&ReadError| matches!(error.fault, Fault::MoveOffBoard { .. });
    let is_refused = 2 * errors.iter().filter(is_off_board).count() > lines
        || (failed >= MIN_GAMES && 5 * failed >= 2 * lines);
    match errors.first().and_then(|error| error.line()).filter(|_| is_refused) {
        Some(line) => Err(Fault::NotGames { failed, lines, size }.of_file_at(line)),
        None => Ok(()),
    }
}

/// Refuses grids that are more likely parts of a board than boards. They may be the players' planes. Or the only grid
/// is full, has one or two rows and is in a file that starts with white space, which suggests a larger board whose
/// empty cells are blanks.
pub fn check_grids(results: &Results, sample: Sample<'_>) -> Result<(), ReadError> {
    let records: Vec<_> = results.iter().flatten().collect();
    if [2, 3].into_iter().any(|planes| are_planes(&records, planes)) {
        return Err(Fault::PlanesOrBoards.of_file_at(records[0].line));
    }
    let is_tiny_and_full = |record: &&Record| {
        record.board.size().rows < 3 && record.disc_count() == record.board.size().cells()
    };
    match records[..] {
        [only]
            if is_tiny_and_full(&only)
                && sample.bytes.first().is_some_and(u8::is_ascii_whitespace) =>
        {
            Err(Fault::TinyBoard(only.board.size()).of_file_at(only.line))
        }
        _ => Ok(()),
    }
}

/// Refuses planes in which only the second ever leads. Then the first is the mover's, or the second player always began.
pub fn check_planes(results: &Results) -> Result<(), ReadError> {
    let leads = |player: Player| {
        results
            .iter()
            .flatten()
            .map(|record| record.board.disc_counts())
            .any(|discs| discs[player] == discs[player.other()] + 1)
    };
    if leads(Player::B) && !leads(Player::A) { Err(Fault::MoversView.of_file()) } else { Ok(()) }
}

/// Whether the records are grids of 0 and 1, and no cell has a 1 twice in any group of `planes` of them.
fn are_planes(records: &[&Record], planes: usize) -> bool {
    let symbol = |record: &Record, at| {
        record.board.get(at).map_or(record.legend.empty, |player| record.legend.discs[player])
    };
    let count = |group: &[&Record], at, bit| {
        group.iter().filter(|record| symbol(record, at) == Some(Symbol::Number(bit))).count()
    };
    let fits_together = |group: &[&Record]| {
        let size = group[0].board.size();
        group.iter().all(|record| record.board.size() == size)
            && size.coords().all(|at| {
                count(group, at, 1) <= 1 && count(group, at, 0) + count(group, at, 1) == planes
            })
    };
    let has_two_players =
        |group: &[&Record]| group.iter().filter(|record| record.disc_count() > 0).count() > 1;
    records.chunks_exact(planes).all(fits_together)
        && records.chunks_exact(planes).any(has_two_players)
}

/// Refuses a `field` that was taken for the winner, but is wrong on most records. It then means something else,
/// such as whose turn it is or who won in the end.
pub fn check_winners(results: &Results, field: &str) -> Result<(), ReadError> {
    let is_wrong = |record: &Record| {
        record.labels.iter().find_map(|label| match label.statement {
            Statement::Winner(claim) => {
                Some(!claim.agrees_with(record.legend.claim_for(record.verdict())))
            }
            _ => None,
        })
    };
    // An episode's result comes from its rewards, whose meaning is known.
    let answers: Vec<_> = results
        .iter()
        .flatten()
        .filter(|record| record.episode.is_none())
        .filter_map(is_wrong)
        .collect();
    let (wrong, labels) = (answers.iter().filter(|is_wrong| **is_wrong).count(), answers.len());
    if wrong >= MIN_LABELS && 2 * wrong > labels {
        return Err(Fault::MostlyWrongLabel { field: field.to_owned(), wrong, labels }.of_file());
    }
    Ok(())
}
