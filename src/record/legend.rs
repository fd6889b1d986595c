//! Maps the symbols of a file, such as `.`, `X` and `O`, to the empty cell and the two players.

use super::claim::Claim;
use super::symbol::Symbol;
use crate::board::{Player, Verdict};

/// The symbols that one board uses. A symbol that does not appear on the board may be unknown, and is then `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legend {
    pub empty: Option<Symbol>,
    /// Each player's disc, indexed by [`Player`].
    pub discs: [Option<Symbol>; 2],
}

impl Legend {
    /// A legend in which all three symbols are known.
    pub fn named([empty, a, b]: [Symbol; 3]) -> Self {
        Self { empty: Some(empty), discs: [Some(a), Some(b)] }
    }

    /// The player whose disc is `symbol`. An exact match wins over another name for the disc, such as `red` for `R`.
    pub fn player(&self, symbol: Symbol) -> Option<Player> {
        let is_theirs =
            |player: &Player| self.discs[*player].is_some_and(|disc| disc.stands_for(symbol));
        let exact = Player::BOTH.into_iter().find(|player| self.discs[*player] == Some(symbol));
        exact.or_else(|| Player::BOTH.into_iter().find(is_theirs))
    }

    /// Like [`Self::player`], but if a player's disc is still unknown, any other symbol except the empty cell is
    /// taken to be that player's.
    pub fn player_or_unseen(&self, symbol: Symbol) -> Option<Player> {
        let unseen = Player::BOTH.into_iter().find(|player| self.discs[*player].is_none());
        self.player(symbol).or(unseen.filter(|_| self.empty != Some(symbol)))
    }

    /// Rewrites `claim` with this board's own symbol, so that `red` becomes `R`. Returns `None` if the claimed winner
    /// is neither disc, as with a player's name or seat number.
    pub fn resolve_claim(&self, claim: Claim) -> Option<Claim> {
        let Claim::One(symbol) = claim else { return Some(claim) };
        self.discs[self.player(symbol)?].map(Claim::One)
    }

    /// Converts `verdict` to a claim that names the winner by the file's own symbol.
    #[inline]
    pub fn claim_for(&self, verdict: Verdict) -> Claim {
        match verdict {
            Verdict::Win(player, _) => self.discs[player].map_or(Claim::Nobody, Claim::One),
            Verdict::Draw | Verdict::Unfinished => Claim::Nobody,
            Verdict::Conflict => Claim::Both,
        }
    }
}
