//! One board, drawn as it was understood, with its finding in words.

use std::fmt;

use super::drawing::{Drawing, Mark, Spacing, View};
use super::solution::{false_label, write_solution};
use crate::board::storage::lines_through;
use crate::board::{Coord, Direction, Line, Player, Size, Verdict, kernel};
use crate::game::legality::{Legality, Reason};
use crate::input::escape;
use crate::record::{Claim, Finding, Format, Problem, Record, Symbol};

/// Screen lines left for the words around the drawing.
const LINES_OF_TEXT: usize = 12;

/// However small the screen, this many rows are drawn.
const FEWEST_ROWS: usize = 8;

pub const BAD_STEP: &str = "the board does not follow from the one before it: a disc has vanished, moved or changed colour, or a player has moved twice";

/// It displays as the verdict and the problems, a line for each.
pub struct Explanation<'a> {
    record: &'a Record,
    finding: &'a Finding,
    runs: Vec<Run>,
}

/// A player's first line, at its whole length.
struct Run {
    player: Player,
    line: Line,
    length: usize,
}

impl Run {
    fn holds(&self, at: Coord) -> bool {
        let steps = at.row.abs_diff(self.line.start.row).max(at.col.abs_diff(self.line.start.col));
        steps < self.length && self.line.cell(steps) == at
    }
}

impl<'a> Explanation<'a> {
    pub fn new(record: &'a Record, finding: &'a Finding) -> Self {
        Self { record, finding, runs: Self::runs(record) }
    }

    fn connect(&self) -> usize {
        self.record.connect()
    }

    pub fn mark(&self, at: Coord) -> Option<Mark> {
        match self.runs.iter().any(|run| run.holds(at)) {
            true => Some(Mark::Winning),
            false => self.record.board.floats(at).then_some(Mark::Floating),
        }
    }

    fn runs(record: &Record) -> Vec<Run> {
        let (board, connect) = (&record.board, record.connect());
        let scan = kernel::scan(board, connect);
        let run = |player: Player| {
            let first = scan.sides[player].line?;
            let (line, length) = lines_through(board, first.start, connect)
                .find(|(line, _)| line.direction == first.direction)?;
            Some(Run { player, line, length })
        };
        Player::BOTH.into_iter().filter_map(run).collect()
    }

    /// What matters most: a line, else a floating disc, else the highest disc, else the bottom.
    pub fn focus(&self) -> Coord {
        let (board, size) = (&self.record.board, self.finding.size);
        let floats = self.finding.problems.has(Problem::Floating);
        let on_line =
            self.runs.first().map(|run| run.line.cell(self.connect().min(FEWEST_ROWS) / 2));
        let on_disc = || {
            size.coords()
                .find(|at| if floats { board.floats(*at) } else { board.get(*at).is_some() })
        };
        on_line.or_else(on_disc).unwrap_or(Coord { row: size.rows - 1, col: 0 })
    }

    fn write_verdict(&self, f: &mut fmt::Formatter<'_>, runs: &[Run]) -> fmt::Result {
        let describe = |run: &Run| {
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
                self.connect()
            ),
            Verdict::Unfinished => {
                writeln!(f, "Verdict:  unfinished: nobody has {} in a row", self.connect())
            }
        }
    }

    fn write_problems(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let surplus = self.record.surplus_moves();
        let claim = self
            .record
            .claim
            .filter(|claim| *claim != Claim::Nobody)
            .map_or_else(|| "nobody".to_owned(), |claim| claim.to_string());
        let refuted = self.finding.solution.as_ref().and_then(|solution| solution.refuted);
        let explained = [
            (Problem::Floating, Reason::Floating.to_string()),
            (Problem::Counts, Reason::Counts.to_string()),
            (
                Problem::PlayAfterWin,
                if surplus > 0 { Reason::SurplusMoves(surplus).to_string() } else { String::new() },
            ),
            (Problem::Unreachable, String::new()),
            (
                Problem::WrongLabel,
                refuted.map_or_else(|| format!("the file says that {claim} won"), false_label),
            ),
            (
                Problem::BadStep,
                format!("on line {}, {BAD_STEP}", self.record.bad_step().unwrap_or(0)),
            ),
        ];
        for (problem, words) in
            explained.iter().filter(|(problem, _)| self.finding.problems.has(*problem))
        {
            writeln!(
                f,
                "Problem:  {}{}{words}",
                problem.name(),
                if words.is_empty() { "" } else { ": " }
            )?;
        }
        match &self.finding.legality {
            None => Ok(()),
            Some(Legality::Yes(moves)) if moves.is_empty() => {
                writeln!(f, "Legal:    yes, with no moves yet")
            }
            Some(Legality::Yes(moves)) => {
                let first_disc = Coord { row: self.finding.size.rows - 1, col: moves[0] };
                let starter = self
                    .record
                    .board
                    .get(first_disc)
                    .and_then(|player| self.record.legend.discs[player]);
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

    /// The board, or as much of it as fits on a `screen` of so many characters, and what its marks mean.
    pub fn picture(&self, screen: Size) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write_picture(f, screen))
    }

    fn write_picture(&self, f: &mut fmt::Formatter<'_>, screen: Size) -> fmt::Result {
        let (board, size, runs) = (&self.record.board, self.finding.size, &self.runs);
        let mark = |at| self.mark(at);
        let discs = self.record.legend.discs;
        let mut drawing = Drawing {
            board,
            discs,
            mark: &mark,
            view: View::whole(size),
            spacing: Spacing::Roomy,
            numbers_rows: true,
        };
        let room = drawing
            .cells_fitting(Size { rows: screen.rows.saturating_sub(LINES_OF_TEXT), ..screen });
        drawing.view =
            View::around(self.focus(), Size { rows: room.rows.max(FEWEST_ROWS), ..room }, size);
        writeln!(f, "{drawing}")?;

        if drawing.view != View::whole(size) {
            let View { rows, cols } = &drawing.view;
            writeln!(
                f,
                "Window:   rows {} to {} and columns {} to {}",
                rows.start,
                rows.end - 1,
                cols.start,
                cols.end - 1
            )?;
        }
        let marks = [
            (!runs.is_empty(), "[ ] in the line"),
            (self.finding.problems.has(Problem::Floating), "{ } floating"),
        ];
        let marks: Vec<_> =
            marks.iter().filter(|(is_used, _)| *is_used).map(|(_, meaning)| *meaning).collect();
        if !marks.is_empty() {
            writeln!(f, "Marks:    {}", marks.join(", "))?;
        }
        Ok(())
    }

    /// A line on how the file was read.
    pub fn reading(&self, format: Format) -> String {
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
        self.write_verdict(f, &self.runs)?;
        if let Some(winner) = self.record.by_forfeit {
            writeln!(f, "Result:   {winner} wins by forfeit")?;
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
