//! Who sits where: each player's disc, name and turn. Standings, `to_move`, `--first` and the messages all ask here,
//! instead of deciding for themselves.

use std::cmp::Ordering;

use super::claim::{Claim, Seat, WinnerWord};
use super::details::Details;
use super::error::ReadError;
use super::fault::{Excerpt, Fault};
use super::label::PrintedAnswer;
use super::legend::Legend;
use super::reading::{Reading, Record, Scanned};
use super::symbol::Symbol;
use crate::board::{Player, Verdict};
use crate::game::legality::Legality;

/// The two players of one board or game.
#[derive(Clone, Copy)]
pub struct Seats<'a> {
    legend: Legend,
    details: Option<&'a Details>,
    starter: Starter<'a>,
}

#[derive(Clone, Copy)]
enum Starter<'a> {
    Known(Player),
    /// Finding out may take a scan of the board, and most questions do not need it.
    Of(&'a Record),
}

impl<'a> Seats<'a> {
    /// The players where there is no board, as in a program's output that has only an answer.
    pub const UNKNOWN: Self = Self::new([None; 2], Player::A, None);

    pub const fn new(
        discs: [Option<Symbol>; 2],
        starter: Player,
        details: Option<&'a Details>,
    ) -> Self {
        Self { legend: Legend { empty: None, discs }, details, starter: Starter::Known(starter) }
    }

    /// Who has `seat`. It goes with a disc where the file says so, as the columns `red` and `player1` do, and with the
    /// order of play otherwise.
    fn player(&self, seat: Seat) -> Player {
        let [first, second] = match self.details.filter(|details| details.players.is_some()) {
            Some(details) => details.discs,
            None => Seat::BOTH.map(|seat| Some(seat.number())),
        };
        let with_disc = |disc: Option<Symbol>| self.legend.player(disc?);
        let by_disc = with_disc(first).or_else(|| with_disc(second).map(Player::other));
        // Where the discs are 0 and 1, the disc 1 is not `player1`.
        let by_disc = by_disc.filter(|_| !self.has_disc(Symbol::ZERO));
        let in_first_seat = by_disc.unwrap_or_else(|| match self.starter {
            Starter::Known(player) => player,
            Starter::Of(record) => record.likely_starter(),
        });
        in_first_seat.after(seat as usize)
    }

    fn has_disc(&self, symbol: Symbol) -> bool {
        self.legend.discs.contains(&Some(symbol))
    }

    /// Whether `claim` can be about these players, which it cannot if it names a third disc, or a mark that only code or a sentence has.
    fn allows(&self, claim: Claim) -> bool {
        let is_punctuation =
            matches!(claim, Claim::One(Symbol::Char(mark)) if "\"'`.,:;?!(){}[]%$".contains(mark));
        (self.legend.discs.contains(&None) && !is_punctuation)
            || self.legend.resolve_claim(claim).is_some()
    }

    /// What a program's `text` answers. `is_reward` says that the key has rewards, so that `-1` is a winner.
    pub fn read_answer(&self, text: &str, is_reward: bool) -> PrintedAnswer {
        let claim = self.read_winner(text, is_reward).filter(|claim| self.allows(*claim));
        claim.map_or_else(|| PrintedAnswer::Other(Excerpt::of(text)), PrintedAnswer::Claim)
    }

    /// The disc of whoever does not have `disc`, if the board shows both.
    pub fn other_disc(&self, disc: Symbol) -> Option<Symbol> {
        self.legend.discs[self.legend.player(disc)?.other()]
    }

    /// The seat of `player`.
    pub fn seat(&self, player: Player) -> Seat {
        if self.player(Seat::One) == player { Seat::One } else { Seat::Two }
    }

    /// The seat of the player with this `disc`.
    pub fn seat_of(&self, disc: Symbol) -> Option<Seat> {
        Some(self.seat(self.legend.player_or_unseen(disc)?))
    }

    /// The name of the player in `seat`, if the file gives one.
    pub fn name(&self, seat: Seat) -> Option<&'a str> {
        Some(&self.details?.players.as_ref()?[seat as usize])
    }

    /// The seats whose player is called `name`. A bot that plays itself has both.
    pub fn called(&self, name: &str) -> impl Iterator<Item = Seat> {
        let is_called = move |seat: &Seat| {
            self.name(*seat).is_some_and(|own| own.eq_ignore_ascii_case(name.trim()))
        };
        Seat::BOTH.into_iter().filter(is_called)
    }

    /// Who `word` says has won. A symbol that is no disc here comes back as it is, and agrees with no winner.
    #[inline]
    pub fn winner(&self, word: WinnerWord) -> Claim {
        let in_seat =
            |seat, unseen| Claim::One(self.legend.discs[self.player(seat)].unwrap_or(unseen));
        match word {
            WinnerWord::Nobody => Claim::Nobody,
            WinnerWord::Both => Claim::Both,
            WinnerWord::Symbol(symbol) if self.legend.player(symbol).is_some() => {
                Claim::One(symbol)
            }
            WinnerWord::Symbol(Symbol::Number(0 | -1)) => Claim::Nobody,
            WinnerWord::Symbol(symbol) if self.legend.empty == Some(symbol) => Claim::Nobody,
            // A list of moves has no colours, but the fields with its players' names may.
            WinnerWord::Symbol(symbol) => {
                let is_named_after = |seat: &Seat| {
                    self.details.and_then(|details| details.discs[*seat as usize]).is_some_and(
                        |disc| matches!(disc, Symbol::Colour(_)) && disc.stands_for(symbol),
                    )
                };
                Seat::BOTH
                    .into_iter()
                    .find(is_named_after)
                    .map_or(Claim::One(symbol), |seat| in_seat(seat, symbol))
            }
            WinnerWord::Seat(seat) => in_seat(seat, seat.number()),
            // Where the discs are 0 and 1, the same three numbers are the players and nobody.
            WinnerWord::Reward(seat) if self.has_disc(Symbol::ZERO) => {
                self.winner(WinnerWord::Symbol(seat.reward()))
            }
            WinnerWord::Reward(seat) if self.has_disc(Seat::Two.reward()) => {
                Claim::One(seat.reward())
            }
            WinnerWord::Reward(seat) => in_seat(seat, seat.reward()),
        }
    }

    /// Who `text` says has won, in the board's own symbols where it names a disc or a player. With `is_reward`, it
    /// comes from a list of [rewards](WinnerWord::are_rewards). `None` if it cannot be read as a winner.
    #[inline]
    pub fn read_winner(&self, text: &str, is_reward: bool) -> Option<Claim> {
        let word =
            WinnerWord::parse(text).map(|word| if is_reward { word.as_reward() } else { word });
        let claim = word.map(|word| self.winner(word));
        let by_name = || match self.called(text).collect::<Vec<_>>()[..] {
            [seat] => Some(self.winner(WinnerWord::Seat(seat))),
            _ => None,
        };
        claim.and_then(|claim| self.legend.resolve_claim(claim)).or_else(by_name).or(claim)
    }
}

/// Who began, going by the `discs` of each player: the one with more. With equal counts, a `winner` moved last and so
/// came second.
fn starter_by_discs(discs: [usize; 2], winner: impl FnOnce() -> Option<Player>) -> Player {
    match discs[0].cmp(&discs[1]) {
        Ordering::Greater => Player::A,
        Ordering::Less => Player::B,
        Ordering::Equal => winner().map_or(Player::A, Player::other),
    }
}

impl Reading {
    pub fn seats(&self) -> Seats<'_> {
        match self {
            Self::Record(record) => record.seats(),
            Self::Scanned(scanned) => scanned.seats(),
            Self::Error(_) => Seats::UNKNOWN,
        }
    }
}

impl Scanned {
    pub fn seats(&self) -> Seats<'static> {
        let discs = self.scan.sides.map(|side| side.discs);
        let starter = starter_by_discs(discs, || Verdict::of(self.size, &self.scan).winner());
        Seats { legend: self.legend, details: None, starter: Starter::Known(starter) }
    }
}

impl Record {
    #[inline]
    pub(crate) fn seats(&self) -> Seats<'_> {
        Seats { legend: self.legend, details: self.details.as_deref(), starter: Starter::Of(self) }
    }

    /// Who began, by what the file states or shows, or else by the discs.
    fn likely_starter(&self) -> Player {
        let stated = self.first.and_then(|disc| self.legend.player_or_unseen(disc));
        stated.or_else(|| self.first_mover()).unwrap_or_else(|| {
            starter_by_discs(self.board.disc_counts(), || self.verdict().winner())
        })
    }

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
        let by_board = self.moves().and_then(|moves| self.board.starter(moves));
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

    /// Notes whose turn the file says it is, which also tells who began.
    pub(crate) fn set_mover(&mut self, mover: Player) {
        let discs: usize = self.disc_count();
        self.mover = Some(mover);
        self.first = self.legend.discs[mover.after(discs)].or(self.first);
    }
}
