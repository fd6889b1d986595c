//! Works out who began a game and whose turn it is. Other modules call these methods instead of deciding for
//! themselves.

use std::cmp::Ordering;

use super::error::ReadError;
use super::fault::Fault;
use super::reading::Record;
use super::symbol::Symbol;
use crate::board::Player;
use crate::game::legality::Legality;

impl Record {
    /// The player who is stated to have begun, or `None` if nobody says. The caller's `first` (`--first`) takes
    /// priority over the file. Fails if `first` is not one of the board's discs, unless the record is a move list.
    pub(crate) fn starter(&self, first: Option<Symbol>) -> Result<Option<Player>, ReadError> {
        let by_file = || self.first.and_then(|symbol| self.legend.player_or_unseen(symbol));
        match first.map(|symbol| (symbol, self.legend.player_or_unseen(symbol))) {
            Some((_, Some(player))) => Ok(Some(player)),
            // A move list has no symbols of its own, so an unknown `first` is ignored: it may be meant for other
            // files.
            Some((symbol, None)) if self.history.is_none() => {
                Err(Fault::UnknownStarter(symbol).at(self.line))
            }
            _ => Ok(by_file()),
        }
    }

    /// Who made the first move, if the file shows the moves.
    pub(crate) fn first_mover(&self) -> Option<Player> {
        let by_board = self.played().and_then(|moves| self.board.starter(moves));
        by_board.or(self.history.as_ref().map(|_| Player::A))
    }

    /// The player to move, or both players if that cannot be decided. `first` is as in [`Self::starter`].
    ///
    /// The first of these that gives an answer decides: the turn that the file states, the disc counts, the moves,
    /// [`Self::starter`], and whether only one player can legally have begun.
    pub(crate) fn movers(&self, first: Option<Symbol>) -> Result<&'static [Player], ReadError> {
        let starter = match self.first_mover() {
            Some(player) => Some(player),
            None => self.starter(first)?,
        };
        let discs = self.board.disc_counts();
        let behind = Player::BOTH.into_iter().find(|player| discs[*player] < discs[player.other()]);
        let may_start =
            |player| !matches!(self.board.legality(self.connect(), Some(player)), Legality::No(_));
        let possible = match self.mover.or(behind).or(starter) {
            Some(mover) => Player::BOTH.map(|player| player == mover),
            None => Player::BOTH.map(may_start),
        };
        Ok(match possible {
            [true, false] => &[Player::A],
            [false, true] => &[Player::B],
            _ => &Player::BOTH,
        })
    }

    /// Returns 0 if `player` began, 1 if they came second, and `None` if that is unknown.
    ///
    /// If the file does not say, the player with more discs began. With equal counts, a winner moved last and so came
    /// second.
    pub(crate) fn turn_order(&self, player: Symbol) -> Option<usize> {
        let [a, b] = self.board.disc_counts();
        let by_discs = || match a.cmp(&b) {
            Ordering::Greater => Some(Player::A),
            Ordering::Less => Some(Player::B),
            Ordering::Equal => self.verdict().winner().map(Player::other),
        };
        let first =
            self.first.or_else(|| self.legend.discs[self.first_mover().or_else(by_discs)?])?;
        Some(usize::from(player != first))
    }

    /// The name of the player whose disc is `player`, if the file gives one.
    pub(crate) fn name_of(&self, player: Symbol) -> Option<&str> {
        Some(self.players()?[self.turn_order(player)?])
    }

    /// Notes whose turn the file says it is, which also tells who began.
    pub(crate) fn set_mover(&mut self, mover: Player) {
        let discs: usize = self.disc_count();
        self.mover = Some(mover);
        self.first = self.legend.discs[mover.after(discs)].or(self.first);
    }
}
