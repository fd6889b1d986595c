//! One board, drawn as it was understood, with its finding in words.

use std::fmt;

use super::drawing::{Drawing, Mark, Spacing, View};
use crate::board::storage::lines_through;
use crate::board::{Coord, Direction, Line, Player, Size, Verdict, kernel};
use crate::game::legality::{Legality, Reason};
use crate::record::{Claim, Finding, Format, Problem, Record, Symbol};

/// Screen lines left for the words around the drawing.
const LINES_OF_TEXT: usize = 12;

/// However small the screen, this many rows are drawn.
const FEWEST_ROWS: usize = 8;

pub struct Explanation<'a> {
    pub record: &'a Record,
    pub finding: &'a Finding,
    pub format: Format,
    /// In characters.
    pub screen: Size,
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

impl Explanation<'_> {
    fn connect(&self) -> usize {
        self.record.connect()
    }

    fn runs(&self) -> Vec<Run> {
        let (board, connect) = (&self.record.board, self.connect());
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
    fn focus(&self, runs: &[Run]) -> Coord {
        let (board, size) = (&self.record.board, self.finding.size);
        let floats = self.finding.problems.has(Problem::Floating);
        let on_line = runs.first().map(|run| run.line.cell(self.connect().min(FEWEST_ROWS) / 2));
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
        let explained = [
            (Problem::Floating, Reason::Floating.to_string()),
            (Problem::Counts, Reason::Counts.to_string()),
            (
                Problem::PlayAfterWin,
                if surplus > 0 { Reason::SurplusMoves(surplus).to_string() } else { String::new() },
            ),
            (Problem::Unreachable, String::new()),
            (Problem::WrongLabel, format!("the file says that {claim} won")),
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

    fn write_reading(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        writeln!(f, "Read as:  {}, {}, {discs}{empty}", self.format, self.finding.size)
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, size, runs) = (&self.record.board, self.finding.size, self.runs());
        let mark = |at| match () {
            () if runs.iter().any(|run| run.holds(at)) => Some(Mark::Winning),
            () => board.floats(at).then_some(Mark::Floating),
        };
        let discs = self.record.legend.discs;
        let mut drawing = Drawing {
            board,
            discs,
            mark: &mark,
            view: View::whole(size),
            spacing: Spacing::Roomy,
            numbers_rows: true,
        };
        let room = drawing.cells_fitting(Size {
            rows: self.screen.rows.saturating_sub(LINES_OF_TEXT),
            ..self.screen
        });
        drawing.view = View::around(
            self.focus(&runs),
            Size { rows: room.rows.max(FEWEST_ROWS), ..room },
            size,
        );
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
        self.write_verdict(f, &runs)?;
        self.write_problems(f)?;
        self.write_reading(f)
    }
}
