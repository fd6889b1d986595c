//! Explains one board's finding in lines such as `Verdict:  R wins with ...`. `fourscan show` prints them.

use std::fmt;

use super::message;
use super::message::{no_answer_for, winner, wrong_labels};
use super::picture::{Picture, WinningRun};
use super::words::{Fact, solution_facts};
use crate::board::{Coord, Direction, Verdict};
use crate::game::legality::{Legality, Reason};
use crate::input::escape;
use crate::record::{BadMove, Finding, Format, Problem, Record, Symbol};

/// Displays as a line for each fact: the result, the problems, and then the analysis.
pub struct Explanation<'a> {
    record: &'a Record,
    finding: &'a Finding,
    pub picture: Picture<'a>,
}

impl<'a> Explanation<'a> {
    pub fn new(record: &'a Record, finding: &'a Finding) -> Self {
        Self {
            record,
            finding,
            picture: Picture::of(record, finding.problems.contains(Problem::Floating)),
        }
    }

    /// The players, the verdict and any forfeit.
    fn result(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(players) = self.record.players() {
            let [first, second] = players.map(|name| escape::for_terminal(name.into()));
            facts.push(Fact::new("Players:", format!("{first} and {second}")));
        }
        facts.extend(self.verdict());
        if let Some((forfeit, how)) = self.record.forfeit().zip(message::forfeit(self.record)) {
            facts.push(Fact::new("Result:", format!("{} wins by forfeit: {how}", forfeit.winner)));
        }
        facts
    }

    fn verdict(&self) -> Vec<Fact> {
        let describe = |run: &WinningRun| {
            let direction = match run.line.direction {
                Direction::Horizontal => "horizontal",
                Direction::Vertical => "vertical",
                Direction::DiagonalDown => "diagonal-down (\\)",
                Direction::DiagonalUp => "diagonal-up (/)",
            };
            let (disc, Coord { row, col }) =
                (self.record.legend.discs[run.player].unwrap_or(Symbol::Blank), run.line.start);
            (disc, format!("{} in a row, {direction}, from row {row}, column {col}", run.length))
        };
        let (lines, connect) = (self.picture.runs.iter().map(describe), self.record.connect());
        let verdict = |words: String| Fact::new("Verdict:", words);
        match self.finding.verdict {
            Verdict::Win(..) => {
                lines.map(|(disc, line)| verdict(format!("{disc} wins with {line}"))).collect()
            }
            Verdict::Conflict => {
                let mut facts = vec![verdict("conflict: both players have a line".to_owned())];
                facts.extend(lines.map(|(disc, line)| Fact::new("", format!("{disc} has {line}"))));
                facts
            }
            Verdict::Draw => {
                vec![verdict(format!("draw: the board is full and nobody has {connect} in a row"))]
            }
            Verdict::Unfinished => {
                vec![verdict(format!("unfinished: nobody has {connect} in a row"))]
            }
        }
    }

    fn problems(&self) -> Vec<Fact> {
        let (record, finding) = (self.record, self.finding);
        let describe_move = |bad_move: Option<&BadMove>| {
            bad_move.map(|bad_move| message::bad_move(bad_move, record))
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
                Some(wrong_labels(record, finding, &winner).collect::<Vec<_>>().join("; ")),
            ),
            (Problem::BadStep, describe_move(record.bad_step())),
            (Problem::NoAnswer, Some(no_answer_for(record))),
        ];
        explained
            .into_iter()
            .filter(|(problem, _)| finding.problems.contains(*problem))
            .map(|(problem, words)| {
                Fact::new("Problem:", format!("{}: {}", problem.name(), words.unwrap_or_default()))
            })
            .collect()
    }

    /// What `--legal` and `--solve` found, if they were given.
    pub fn analysis(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(legality) = &self.finding.legality {
            facts.push(Fact::new("Legal:", self.describe_legality(legality)));
        }
        match &self.finding.solution {
            Some(solution)
                if solution.value.is_ok() && self.finding.verdict != Verdict::Unfinished =>
            {
                facts.push(Fact::new("Value:", "the game is over"));
            }
            Some(solution) => facts.extend(solution_facts(solution)),
            None => {}
        }
        facts
    }

    fn describe_legality(&self, legality: &Legality) -> String {
        match legality {
            Legality::Yes(moves) if moves.is_empty() => "yes, with no moves yet".to_owned(),
            Legality::Yes(moves) => {
                let starter = self.record.board.starter(moves);
                let starter = starter.and_then(|player| self.record.legend.discs[player]);
                let moves: Vec<_> = moves.iter().map(usize::to_string).collect();
                format!("yes, with {} first: {}", starter.unwrap_or(Symbol::Blank), moves.join(" "))
            }
            Legality::No(reason) => format!("no: {reason}"),
            Legality::Unknown => format!("unknown: {}", Legality::OUT_OF_BUDGET),
        }
    }

    /// The `Read as:` line, which gives the file's format, the board's size and its symbols.
    pub fn read_as_line(&self, format: Format) -> Fact {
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
        Fact::new("Read as:", format!("{format}, {}, {discs}{empty}", self.finding.size))
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = [self.result(), self.problems(), self.analysis()];
        facts.iter().flatten().try_for_each(|fact| fact.fmt(f))
    }
}
