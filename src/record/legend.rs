//! Which symbol is the empty cell, and which are the discs.

use super::claim::Claim;
use super::symbol::Symbol;
use crate::board::{Player, Verdict};

/// The roles of a board's symbols. A role that no cell has may be unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legend {
    pub empty: Option<Symbol>,
    /// By [`Player`].
    pub discs: [Option<Symbol>; 2],
}

impl Legend {
    pub fn named([empty, a, b]: [Symbol; 3]) -> Self {
        Self { empty: Some(empty), discs: [Some(a), Some(b)] }
    }

    pub fn player(&self, symbol: Symbol) -> Option<Player> {
        let is_theirs =
            |player: &Player| self.discs[*player].is_some_and(|disc| disc.names(symbol));
        let exact = Player::BOTH.into_iter().find(|player| self.discs[*player] == Some(symbol));
        exact.or_else(|| Player::BOTH.into_iter().find(is_theirs))
    }

    /// Like [`Self::player`], but any other symbol is taken for a player who has no disc yet, if there is one.
    pub fn player_or_unseen(&self, symbol: Symbol) -> Option<Player> {
        let unseen = Player::BOTH.into_iter().find(|player| self.discs[*player].is_none());
        self.player(symbol).or(unseen.filter(|_| self.empty != Some(symbol)))
    }

    /// `claim` in the board's own symbols. `None` if it names no disc, as a name or a seat number does not.
    pub fn admit(&self, claim: Claim) -> Option<Claim> {
        let Claim::One(symbol) = claim else { return Some(claim) };
        self.discs[self.player(symbol)?].map(Claim::One)
    }

    /// A verdict in the file's own symbols.
    #[inline]
    pub fn spell(&self, verdict: Verdict) -> Claim {
        match verdict {
            Verdict::Win(player, _) => self.discs[player].map_or(Claim::Nobody, Claim::One),
            Verdict::Draw | Verdict::Unfinished => Claim::Nobody,
            Verdict::Conflict => Claim::Both,
        }
    }
}
