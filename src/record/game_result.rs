//! [`GameResult`], the one value for how a game ended. The report, the standings and the checks of labels all read it.
//!
//! A game that is not over is a forfeit if its record names a winner and gives a reason, or if its last move is illegal
//! and its record names the other player. A Kaggle episode says both in its own way.

use super::claim::Claim;
use super::details::EpisodeEnd;
use super::fault::Excerpt;
use super::finding::Finding;
use super::forfeit::{Forfeit, ForfeitReason, words};
use super::label::Statement;
use super::reading::Record;
use super::symbol::Symbol;
use crate::board::{Player, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult<'a> {
    Unfinished,
    /// One player has a line, or both have.
    Line(Claim),
    /// The board is full, with no line.
    Full,
    Forfeit(&'a Forfeit),
}

impl<'a> GameResult<'a> {
    /// `record` is `None` for a board whose cells were not kept.
    #[inline]
    pub fn of(finding: &Finding, record: Option<&'a Record>) -> Self {
        match (finding.verdict, record.and_then(Record::forfeit)) {
            (Verdict::Unfinished, Some(forfeit)) => Self::Forfeit(forfeit),
            (Verdict::Unfinished, None) => Self::Unfinished,
            (Verdict::Draw, _) => Self::Full,
            (Verdict::Win(..) | Verdict::Conflict, _) => Self::Line(finding.winner),
        }
    }

    /// `None` if the game has not ended.
    pub fn winner(self) -> Option<Claim> {
        match self {
            Self::Unfinished => None,
            Self::Line(winner) => Some(winner),
            Self::Full => Some(Claim::Nobody),
            Self::Forfeit(forfeit) => Some(Claim::One(forfeit.winner)),
        }
    }

    /// The value of the report's column `ending`.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Unfinished => "",
            Self::Line(_) => "line",
            Self::Full => "full",
            Self::Forfeit(_) => "forfeit",
        }
    }
}

/// Whether `reason` says nothing, or only that the game was played to its end. That is no excuse for a board with no line.
fn is_normal_end(reason: &str) -> bool {
    const WORDS: &str = "normal none null ok done completed finished game over win won line four 4 in a row connect \
                         connect4 horizontal vertical diagonal draw full board n na nan unknown 0 false";
    words(reason).all(|word| WORDS.split(' ').any(|normal| normal.eq_ignore_ascii_case(word)))
}

impl Forfeit {
    /// The forfeit in `record`, whose field for the reason says `reason`.
    pub fn by_reason(record: &Record, reason: &str) -> Option<Self> {
        if is_normal_end(reason) || record.verdict() != Verdict::Unfinished {
            return None;
        }
        let winner = stated_winner(record)?;
        let loser = record.legend.discs[record.legend.player_or_unseen(winner)?.other()];
        let (reason, quote) = (ForfeitReason::parse(reason), Some(Excerpt::of(reason)));
        Some(Self { winner, loser, reason, quote, column: None })
    }

    /// The forfeit in `record`, if `mover` then made an illegal move in `column` and that ended the game.
    pub fn by_illegal_move(
        record: &Record,
        mover: Player,
        column: Option<usize>,
        reason: Option<&str>,
    ) -> Option<Self> {
        let winner = stated_winner(record)
            .filter(|disc| record.legend.player(*disc) == Some(mover.other()))?;
        let (loser, quote) = (record.legend.discs[mover], reason.map(Excerpt::of));
        Some(Self { winner, loser, reason: Some(ForfeitReason::Illegal), quote, column })
    }

    /// The forfeit with which an episode comes to this `end`. ConnectX gives the loser a status such as `TIMEOUT`. Game Arena
    /// just stops before the game is over, and the agents' rewards show who lost.
    pub fn in_episode(end: &EpisodeEnd<'_>) -> Option<Self> {
        let faults = end.statuses.map(|status| ForfeitReason::parse(status?));
        let (loser, reason) = match (faults, end.stopped_for) {
            ([reason @ Some(_), None], _) => (Player::A, reason),
            ([None, reason @ Some(_)], _) => (Player::B, reason),
            ([None, None], Some(Claim::One(winner))) => {
                let loser = if winner == end.discs[Player::A] { Player::B } else { Player::A };
                (loser, end.is_rejected[loser].then_some(ForfeitReason::Illegal))
            }
            _ => return None,
        };
        let column = end.actions[loser].and_then(|action| usize::try_from(action).ok());
        Some(Self {
            winner: end.discs[loser.other()],
            loser: Some(end.discs[loser]),
            reason,
            quote: None,
            column,
        })
    }
}

/// The disc that the labels of `record` say has won its game.
fn stated_winner(record: &Record) -> Option<Symbol> {
    record.labels.iter().find_map(|label| match label.statement {
        Statement::Winner(Claim::One(disc)) | Statement::Outcome(Claim::One(disc)) => Some(disc),
        _ => None,
    })
}
