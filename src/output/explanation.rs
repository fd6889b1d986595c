//! Explains one board's finding in lines such as `Verdict:  R wins with ...`. `fourscan show` prints them, and the
//! HTML page puts them on the board's card.

use std::fmt;

use super::label::{NO_ANSWER, wrong_labels};
use super::move_text;
use super::picture::{Picture, WinningRun};
use super::solution::write_solution;
use crate::board::{Coord, Direction, Verdict};
use crate::game::legality::{Legality, Reason};
use crate::input::escape;
use crate::record::{BadMove, Finding, Format, Problem, Record, Symbol};

/// Displays as one line for each fact: the players, the verdict, each problem, the legality and the value.
/// `page::card` finds the end of a line's heading by the two spaces after it.
pub struct Explanation<'a> {
    record: &'a Record,
    finding: &'a Finding,
    pub picture: Picture<'a>,
}

impl<'a> Explanation<'a> {
    pub fn new(record: &'a Record, finding: &'a Finding) -> Self {
        Self { record, finding, picture: Picture::new(record, finding) }
    }

    fn write_verdict(&self, f: &mut fmt::Formatter<'_>, runs: &[WinningRun]) -> fmt::Result {
        let describe = |run: &WinningRun| {
            let way = match run.line.direction {
                Direction::Horizontal => "horizontal",
                Direction::Vertical => "vertical",
                Direction::DiagonalDown => "diagonal-down (\\)",
                Direction::DiagonalUp => "diagonal-up (/)",
            };
            let (disc, Coord { row, col }) =
                (self.record.legend.discs[run.player].unwrap_or(Symbol::Blank), run.line.start);
            (disc, format!("{} in a row, {way}, from row {row}, column {col}", run.length))
        };
        match self.finding.verdict {
            Verdict::Win(..) => runs
                .iter()
                .map(describe)
                .try_for_each(|(disc, line)| writeln!(f, "Verdict:  {disc} wins with {line}")),
            Verdict::Conflict => {
                writeln!(f, "Verdict:  conflict: both players have a line")?;
                runs.iter()
                    .map(describe)
                    .try_for_each(|(disc, line)| writeln!(f, "          {disc} has {line}"))
            }
            Verdict::Draw => writeln!(
                f,
                "Verdict:  draw: the board is full and nobody has {} in a row",
                self.record.connect()
            ),
            Verdict::Unfinished => {
                writeln!(f, "Verdict:  unfinished: nobody has {} in a row", self.record.connect())
            }
        }
    }

    fn write_problems(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (record, finding) = (self.record, self.finding);
        let describe_move = |bad_move: Option<&BadMove>| {
            bad_move.map(|bad_move| move_text::bad_move(bad_move, record))
        };
        let explained = [
            (Problem::Floating, Some(Reason::Floating.to_string())),
            (Problem::Counts, Some(Reason::Counts.to_string())),
            (
                Problem::PlayAfterWin,
                describe_move(record.move_after_win().as_deref())
                    .or(Some("play went on after a win".to_owned())),
            ),
            (Problem::Unreachable, Some("no game gives this board".to_owned())),
            (
                Problem::WrongLabel,
                Some(wrong_labels(record, finding).collect::<Vec<_>>().join("; ")),
            ),
            (Problem::BadStep, describe_move(record.bad_step())),
            (Problem::NoAnswer, Some(NO_ANSWER.to_owned())),
        ];
        for (problem, words) in
            explained.into_iter().filter(|(problem, _)| finding.problems.has(*problem))
        {
            writeln!(f, "Problem:  {}: {}", problem.name(), words.unwrap_or_default())?;
        }
        match &self.finding.legality {
            None => Ok(()),
            Some(Legality::Yes(moves)) if moves.is_empty() => {
                writeln!(f, "Legal:    yes, with no moves yet")
            }
            Some(Legality::Yes(moves)) => {
                let starter = self.record.board.starter(moves);
                let starter = starter.and_then(|player| self.record.legend.discs[player]);
                writeln!(
                    f,
                    "Legal:    yes, with {} first: {}",
                    starter.unwrap_or(Symbol::Blank),
                    moves.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
                )
            }
            Some(Legality::No(reason)) => writeln!(f, "Legal:    no: {reason}"),
            Some(Legality::Unknown) => {
                writeln!(f, "Legal:    unknown: {}", Legality::OUT_OF_BUDGET)
            }
        }
    }

    /// The `Read as:` line, which gives the file's format, the board's size and its symbols.
    pub fn read_as_line(&self, format: Format) -> String {
        let legend = self.record.legend;
        let discs: Vec<_> = legend.discs.iter().flatten().map(|disc| disc.quoted()).collect();
        let discs = if discs.is_empty() {
            "no discs".to_owned()
        } else {
            format!("discs {}", discs.join(" and "))
        };
        let empty = legend
            .empty
            .map_or_else(String::new, |empty| format!(", {} for empty", empty.quoted()));
        format!("Read as:  {format}, {}, {discs}{empty}\n", self.finding.size)
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some([first, second]) = self.record.players() {
            writeln!(
                f,
                "Players:  {} and {}",
                escape::for_terminal(first.into()),
                escape::for_terminal(second.into())
            )?;
        }
        self.write_verdict(f, &self.picture.runs)?;
        if let Some((forfeit, how)) = self.record.forfeit().zip(move_text::forfeit(self.record)) {
            writeln!(f, "Result:   {} wins by forfeit: {how}", forfeit.winner)?;
        }
        self.write_problems(f)?;
        match &self.finding.solution {
            Some(solution)
                if solution.value.is_ok() && self.finding.verdict != Verdict::Unfinished =>
            {
                writeln!(f, "Value:    the game is over")
            }
            Some(solution) => write_solution(f, solution),
            None => Ok(()),
        }
    }
}
