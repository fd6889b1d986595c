//! What the audit has to say about one board.

use std::fmt;

use crate::board::{Player, Size};
use crate::detect::{self, Scan};
use crate::format::{Entry, Legend, ReadError};
use crate::legality::{self, Legality, Reason};
use crate::line::{Line, USUAL_CONNECT};
use crate::symbol::{Symbol, Victor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(Symbol, Line),
    Draw,
    Unfinished,
    /// Both players have a line.
    Conflict,
}

impl Verdict {
    pub fn status(self) -> &'static str {
        match self {
            Self::Win(..) => "win",
            Self::Draw => "draw",
            Self::Unfinished => "unfinished",
            Self::Conflict => "conflict",
        }
    }

    pub fn victor(self) -> Victor {
        match self {
            Self::Win(symbol, _) => Victor::One(symbol),
            Self::Draw | Self::Unfinished => Victor::Nobody,
            Self::Conflict => Victor::Both,
        }
    }
}

/// In the order in which the report lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Floating,
    Counts,
    PlayAfterWin,
    Unreachable,
    WrongLabel,
    Mismatch,
}

impl Problem {
    const NAMES: [&str; 6] =
        ["floating", "counts", "play-after-win", "unreachable", "wrong-label", "mismatch"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl From<Reason> for Problem {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Floating => Self::Floating,
            Reason::Counts => Self::Counts,
            Reason::BothWon
            | Reason::LoserMovedLast
            | Reason::NoLastMove
            | Reason::SurplusMoves(_) => Self::PlayAfterWin,
            Reason::WrongStarter | Reason::NoOrder => Self::Unreachable,
        }
    }
}

/// A set of [`Problem`]s. It displays as in the report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Problems(u8);

impl Problems {
    pub fn add_if(&mut self, problem: Problem, is_present: bool) {
        self.0 |= u8::from(is_present) << problem as u8;
    }

    pub fn has(self, problem: Problem) -> bool {
        self.0 & (1 << problem as u8) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Problem::NAMES.iter().enumerate().filter(|(bit, _)| self.0 & (1 << bit) != 0);
        names.enumerate().try_for_each(|(index, (_, name))| {
            f.write_str(if index == 0 { "" } else { ";" }).and(f.write_str(name))
        })
    }
}

/// How boards are judged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Criteria {
    /// Whether to decide [`Legality`].
    pub legal: bool,
    /// Who must have started. It overrides a format's convention.
    pub first: Option<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub size: Size,
    pub discs: usize,
    pub verdict: Verdict,
    pub problems: Problems,
    /// Only if it was asked for.
    pub legality: Option<Legality>,
}

impl Finding {
    /// What a scan alone shows. `legend` names its sides.
    #[inline(always)]
    pub fn of_scan(size: Size, scan: &Scan, legend: &Legend) -> Self {
        let win = |player: Player| legend.discs[player].zip(scan.sides[player].line);
        let verdict = match (win(Player::A), win(Player::B)) {
            (Some(_), Some(_)) => Verdict::Conflict,
            (Some((symbol, line)), None) | (None, Some((symbol, line))) => {
                Verdict::Win(symbol, line)
            }
            (None, None) if scan.discs() == size.cells() => Verdict::Draw,
            (None, None) => Verdict::Unfinished,
        };
        let mut problems = Problems::default();
        problems.add_if(Problem::Floating, scan.floating);
        problems.add_if(Problem::Counts, scan.counts_are_off());
        Self { size, discs: scan.discs(), verdict, problems, legality: None }
    }

    /// Judges a board by all that its file says. It fails if the starter in `criteria` is not a player.
    pub fn of_entry(entry: &Entry, criteria: &Criteria) -> Result<Self, ReadError> {
        let connect = entry.connect.unwrap_or(USUAL_CONNECT);
        let scan = detect::scan(&entry.board, connect);
        let mut finding = Self::of_scan(entry.board.size(), &scan, &entry.legend);
        let surplus = entry.history.as_ref().map_or(0, |history| history.surplus);
        finding.problems.add_if(Problem::PlayAfterWin, surplus > 0);
        finding.problems.add_if(
            Problem::WrongLabel,
            entry.claim.is_some_and(|claim| !claim.agrees_with(finding.verdict.victor())),
        );
        if !criteria.legal {
            return Ok(finding);
        }
        Ok(finding.with_legality(match &entry.history {
            Some(_) if surplus > 0 => Legality::No(Reason::SurplusMoves(surplus)),
            Some(history) => Legality::Yes(history.moves.clone()),
            None => legality::decide(&entry.board, &scan, connect, starter(entry, criteria)?),
        }))
    }

    pub fn with_legality(mut self, legality: Legality) -> Self {
        if let Legality::No(reason) = legality {
            self.problems.add_if(reason.into(), true);
        }
        Self { legality: Some(legality), ..self }
    }
}

fn starter(entry: &Entry, criteria: &Criteria) -> Result<Option<Player>, ReadError> {
    // A player with no disc yet has no symbol either.
    let unnamed = Player::BOTH.into_iter().find(|player| entry.legend.discs[*player].is_none());
    let player = |symbol: Symbol| {
        entry.legend.player(symbol).or(unnamed.filter(|_| entry.legend.empty != Some(symbol)))
    };
    match criteria.first {
        Some(symbol) => player(symbol).map(Some).ok_or_else(|| {
            ReadError::at(
                entry.line,
                format_args!(
                    "--first is {}, which is not one of this board's discs",
                    symbol.quoted()
                ),
            )
        }),
        None => Ok(entry.first.and_then(player)),
    }
}
