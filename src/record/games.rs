//! Joins consecutive boards of a file into games, for `--games` and for reviews, and checks each step between them.
//!
//! Whether one board continues another depends only on those two boards. So each chunk of a file can join its own
//! boards in parallel, and the runs at the ends of neighbouring chunks can be joined afterwards.

use super::claim::Claim;
use super::forfeit::Forfeit;
use super::label::Statement;
use super::reading::{ChosenMove, GameTrace, Reading, Record};
use super::step::{BadMove, BrokenRule};
use super::symbol::Symbol;
use crate::board::{Coord, EMPTY, Player, Verdict};

/// Consecutive boards of one game. A reading that cannot be joined, such as an error, is a run by itself.
pub struct GameRun {
    /// The number of the last board within its file.
    pub number: u64,
    pub last: Reading,
    /// The first board. `None` if the run has only one reading.
    first: Option<Box<Record>>,
    /// The columns played after the first board. `None` if some step changed a disc or added more than one.
    steps: Option<Vec<usize>>,
    /// Used to find a player who moves twice in a row, even across the join of two runs. It holds the run's first
    /// single-disc move, ready to be reported as out of turn, and the player who made the latest such move.
    movers: Option<(Box<BadMove>, Symbol)>,
    stated: StatedMoves,
    trace: GameTrace,
}

/// How the moves that a game's records state compare with the steps between their boards.
#[derive(Default)]
struct StatedMoves {
    /// How many steps are the move of the record before them.
    before: usize,
    /// How many are that of the record after them.
    after: usize,
    /// The first two steps that are not the move of the record before them.
    misses: Vec<BadMove>,
}

impl StatedMoves {
    /// With fewer steps that fit, one that does not is no slip.
    const STEPS_PER_MISS: usize = 4;

    /// Whether each record has the board before its move, but for at most one slip.
    fn lead_on(&self) -> bool {
        match self.misses.len() {
            0 => self.before > 0,
            1 => self.before >= Self::STEPS_PER_MISS && self.before > self.after,
            _ => false,
        }
    }

    fn add(&mut self, later: Self) {
        self.before += later.before;
        self.after += later.after;
        self.misses.extend(later.misses);
        self.misses.truncate(2);
    }
}

/// If more discs than this have vanished or changed colour, the board starts a new game instead of being a bad step.
const MAX_MISPLACED_DISCS: usize = 2;

/// A round is one move by each player. Some programs print the board only once a round.
const DISCS_PER_ROUND: usize = 2;

impl GameRun {
    /// A run of one reading, which is board `number` of its file.
    pub fn of(reading: Reading, number: u64) -> Self {
        let (steps, trace) = (Some(Vec::new()), GameTrace { boards: 1, ..GameTrace::default() });
        Self {
            number,
            last: reading,
            first: None,
            steps,
            movers: None,
            stated: StatedMoves::default(),
            trace,
        }
    }

    /// Appends `later` and returns `None` if it continues this game. Otherwise returns `later` unchanged.
    pub fn extend(&mut self, later: Self) -> Option<Self> {
        let (Reading::Record(before), Reading::Record(last)) = (&self.last, &later.last) else {
            return Some(later);
        };
        let after = later.first.as_deref().unwrap_or(last);

        // A game id decides if both records have one. Without ids, each move list is a game of its own, and so is each pairing.
        let is_same_game = before.game.zip(after.game).map(|(before, after)| before == after);
        let is_move_list = before.history.is_some() || after.history.is_some();
        let has_other_players =
            before.players().zip(after.players()).is_some_and(|(before, after)| before != after);
        if !is_same_game.unwrap_or(!is_move_list && !has_other_players)
            || before.board.size() != after.board.size()
        {
            return Some(later);
        }
        let change = Change::between(before, after);
        let (added, lead) = (change.total_added(), change.lead());
        let is_over = || before.verdict() != Verdict::Unfinished;
        // A board continues the game if it covers the same cells and adds at most one round, or an even share for both
        // players while the game is under way. So does one that keeps most discs and misplaces few, as a bad step.
        let continues = match (after.episode.as_ref().map(|step| step.index), change.changed) {
            _ if is_same_game.is_some() => true,
            (Some(step), _) => step > 0,
            (None, 0) => added <= DISCS_PER_ROUND || (change.kept > 0 && lead <= 1 && !is_over()),
            (None, _) if change.vanished == 0 && (1..=DISCS_PER_ROUND).contains(&added) => true,
            (None, changed) => {
                changed <= MAX_MISPLACED_DISCS
                    && added <= DISCS_PER_ROUND + changed
                    && change.kept > changed
                    && (added > 0 || !is_over())
            }
        };
        if !continues {
            return Some(later);
        }

        let mover = change.mover().and_then(|player| after.legend.discs[player]);
        let bad_move = |rule| {
            let boards = Some([before, after].map(|record| (record.board.clone(), record.legend)));
            Box::new(BadMove {
                rule,
                number: before.disc_count() + 1,
                player: mover,
                line: after.line,
                boards,
            })
        };
        let is_after_win = added > 0
            && self.trace.after_win.is_none()
            && change.kept >= before.connect()
            && is_over();
        let after_win = is_after_win.then(|| bad_move(BrokenRule::AfterWin));
        let mut bad_step = change.broken_rule(after).map(bad_move);

        // After a gap of more than a round in which one player added more discs, it is unknown who moved last.
        self.movers.take_if(|_| added > DISCS_PER_ROUND && lead > 0);
        if let Some(mover) = mover.filter(|_| added == 1) {
            match &mut self.movers {
                Some((_, last)) if *last == mover => {
                    bad_step = bad_step.or_else(|| Some(bad_move(BrokenRule::OutOfTurn)))
                }
                Some((_, last)) => *last = mover,
                None => self.movers = Some((bad_move(BrokenRule::OutOfTurn), mover)),
            }
        }
        // Check that the first move of `later` is not by the player who has just moved.
        match (&mut self.movers, later.movers) {
            (Some((_, last)), Some((next, latest))) => {
                let is_repeated = next.player == Some(std::mem::replace(last, latest));
                let is_first =
                    later.trace.bad_step.as_ref().is_none_or(|other| next.number < other.number);
                bad_step = bad_step.or(Some(next).filter(|_| is_repeated && is_first));
            }
            (movers @ None, later) => *movers = later,
            (Some(_), None) => {}
        }
        if let (Some(ChosenMove::Column(stated)), Some(Coord { col: dropped, .. })) =
            (before.chosen.as_deref(), before.chosen.as_ref().and_then(|_| change.new_disc(after)))
        {
            let miss = || *bad_move(BrokenRule::OtherAction { stated: *stated as i64, dropped });
            self.stated.add(StatedMoves {
                before: usize::from(*stated == dropped),
                after: usize::from(after.chosen.as_deref() == Some(&ChosenMove::Column(dropped))),
                misses: Vec::from_iter((*stated != dropped).then(miss)),
            });
        }
        self.stated.add(later.stated);
        let shows_each_move = change.changed == 0 && added <= 1;
        self.steps = self.steps.take().zip(later.steps).filter(|_| shows_each_move).map(
            |(mut steps, rest)| {
                steps.extend(change.new_disc(after).map(|at| at.col).into_iter().chain(rest));
                steps
            },
        );
        // A transcript may announce the result just before it prints the final board.
        let is_final_board = last.labels.is_empty() && later.trace.boards == 1 && added <= 1;
        let announced = before
            .labels
            .iter()
            .find(|label| {
                is_final_board
                    && label.field.is_none()
                    && matches!(label.statement, Statement::Winner(_) | Statement::SomeoneWon(_))
            })
            .cloned();
        self.trace.bad_step = self.trace.bad_step.take().or(bad_step).or(later.trace.bad_step);
        self.trace.after_win = self.trace.after_win.take().or(after_win).or(later.trace.after_win);
        self.trace.boards += later.trace.boards;
        self.number = later.number;

        let earlier = std::mem::replace(&mut self.last, later.last);
        if let (None, Reading::Record(first)) = (&self.first, earlier) {
            self.first = Some(Box::new(first));
        }
        if let Reading::Record(last) = &mut self.last {
            last.labels.extend(announced);
        }
        None
    }

    /// Ends the game. Returns its last reading, with the [`GameTrace`] attached, and that board's number in the file.
    pub fn finish(mut self) -> (Reading, u64) {
        if let Reading::Record(last) = &mut self.last {
            if let Some((_, last_mover)) = self.movers.filter(|_| self.stated.lead_on()) {
                let played = play_chosen_move(last, last_mover);
                self.steps
                    .iter_mut()
                    .for_each(|steps| steps.extend(played.as_ref().ok().copied().flatten()));
                let slip = self.stated.misses.pop().map(Box::new).or(played.err());
                self.trace.bad_step = self.trace.bad_step.take().or(slip);
            }
            // The list of moves is complete only if the first board has at most one disc.
            let first = &self.first.as_deref().unwrap_or(last).board;
            let mut discs = first.text().iter().enumerate().filter(|(_, cell)| **cell >= b'A');
            let opening = discs.next().map(|(index, _)| index % first.stride());
            let steps = self.steps.filter(|_| discs.next().is_none());
            let moves = steps.map(|steps| opening.into_iter().chain(steps).collect());
            let is_worth_keeping =
                moves.is_some() || self.trace.bad_step.is_some() || self.trace.after_win.is_some();
            last.trace = is_worth_keeping.then(|| Box::new(GameTrace { moves, ..self.trace }));
        }
        (self.last, self.number)
    }
}

/// Plays the move of a game's last `record`, which is on no board, for the opponent of `last_mover`. Returns its column
/// unless there is none to play. An illegal one is an error, unless it forfeits the game.
fn play_chosen_move(
    record: &mut Record,
    last_mover: Symbol,
) -> Result<Option<usize>, Box<BadMove>> {
    let chosen = record.chosen.as_deref().filter(|_| record.verdict() == Verdict::Unfinished);
    let (mover, column) = match (record.legend.player(last_mover).map(Player::other), chosen) {
        (Some(mover), Some(ChosenMove::Column(column))) => (mover, Some(*column)),
        (Some(mover), Some(ChosenMove::TooLow(_) | ChosenMove::Other(_))) => (mover, None),
        _ => return Ok(None),
    };
    let Some(at) = column.and_then(|col| record.board.landing(col)) else {
        let forfeit = Forfeit::by_illegal_move(record, mover, column, None).map(Box::new);
        record.forfeit = record.forfeit.take().or(forfeit);
        let (number, player, line) =
            (record.disc_count() + 1, record.legend.discs[mover], record.line);
        // Text that is no column, or a number below the first, may only stand for no move.
        return match (&record.forfeit, column) {
            (None, Some(_)) => Err(Box::new(BadMove {
                rule: BrokenRule::NoRoom,
                number,
                player,
                line,
                boards: None,
            })),
            _ => Ok(None),
        };
    };
    record.board.set(at, Some(mover));
    record.history.iter_mut().for_each(|history| history.moves.push(at.col));
    record.mover = Some(mover.other());
    if record.verdict() != Verdict::Unfinished {
        // These were about the board before the move.
        record.labels.retain(|label| label.statement != Statement::Winner(Claim::Nobody));
        record.forfeit = None;
    }
    record
        .labels
        .retain(|label| !matches!(label.statement, Statement::Value(_) | Statement::Score(_)));
    Ok(Some(at.col))
}

/// Appends each of `readings` to the `open` run, and calls `ended` with each game that ends. `boards` is the number
/// of boards in the file before `readings`.
pub fn join(
    readings: impl Iterator<Item = Reading>,
    mut boards: u64,
    open: &mut Option<GameRun>,
    mut ended: impl FnMut(GameRun),
) {
    for reading in readings {
        boards += u64::from(reading.line().is_some());
        append(open, GameRun::of(reading, boards), &mut ended);
    }
}

/// Appends `run` to the `open` run. If `run` starts another game, it becomes the open run and `ended` gets the old
/// one.
pub fn append(open: &mut Option<GameRun>, run: GameRun, mut ended: impl FnMut(GameRun)) {
    let unjoined = match open {
        Some(open) => open.extend(run),
        None => Some(run),
    };
    if let Some(game) = unjoined.and_then(|run| open.replace(run)) {
        ended(game);
    }
}

/// The difference between an earlier and a later board of the same size.
#[derive(Default)]
pub struct Change {
    /// How many discs each player has added, indexed by the later board's players.
    pub added: [usize; 2],
    /// How many discs of the earlier board are gone or have another colour.
    pub changed: usize,
    /// How many of those are gone.
    pub vanished: usize,
    /// How many discs of the earlier board are still in place.
    pub kept: usize,
    /// The offset in the board's text of one of the added discs.
    added_offset: usize,
}

impl Change {
    pub fn between(before: &Record, after: &Record) -> Self {
        // Each record has its own legend, so player A of one board may be player B of the other.
        let [old_symbols, new_symbols] = [before, after].map(|record| record.legend.discs);
        let is_swapped = (old_symbols[0].is_some() && old_symbols[0] == new_symbols[1])
            || (old_symbols[1].is_some() && old_symbols[1] == new_symbols[0]);
        let mut change = Self::default();
        let blocks =
            before.board.text().chunks(BLOCK_BYTES).zip(after.board.text().chunks(BLOCK_BYTES));
        for (block, (old, new)) in blocks.enumerate() {
            let (old, new) = (discs_in(old), discs_in(new));
            let kept = Player::BOTH.map(|player| {
                let later = if is_swapped { player.other() } else { player };
                if old_symbols[player] == new_symbols[later] { old[player] & new[later] } else { 0 }
            });
            let (kept, taken) = (kept[0] | kept[1], old[0] | old[1]);
            change.kept += kept.count_ones() as usize;
            change.changed += (taken & !kept).count_ones() as usize;
            change.vanished += (taken & !(new[0] | new[1])).count_ones() as usize;
            for player in Player::BOTH.into_iter().filter(|player| new[*player] & !taken != 0) {
                let added = new[player] & !taken;
                change.added[player] += added.count_ones() as usize;
                let bit = added.trailing_zeros() as usize;
                // Undo the bit order of `discs_in`.
                change.added_offset = block * BLOCK_BYTES + bit % 8 * 8 + bit / 8;
            }
        }
        change
    }

    pub fn total_added(&self) -> usize {
        self.added[0] + self.added[1]
    }

    /// How many more discs one player has added than the other.
    pub fn lead(&self) -> usize {
        self.added[0].abs_diff(self.added[1])
    }

    /// The one player who has added discs, if only one has.
    pub fn mover(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| self.added[*player] > 0 && self.added[player.other()] == 0)
    }

    /// The cell of the new disc on the board `after`. `None` unless exactly one disc was added.
    pub fn new_disc(&self, after: &Record) -> Option<Coord> {
        let stride = after.board.stride();
        (self.total_added() == 1)
            .then(|| Coord { row: self.added_offset / stride, col: self.added_offset % stride })
    }

    /// The rule that this step breaks, if any. `after` is the later board. Rules that depend on earlier steps, such
    /// as a player moving twice, are checked in `games`.
    pub fn broken_rule(&self, after: &Record) -> Option<BrokenRule> {
        let actions = after.episode.as_ref().map_or([None; 2], |step| step.actions);
        if self.changed > 0 {
            return Some(BrokenRule::DiscChanged);
        } else if self.lead() > 1 || (self.total_added() > 1 && actions != [None; 2]) {
            return Some(BrokenRule::SeveralDiscs);
        }
        let (at, player) = (self.new_disc(after)?, after.legend.discs[self.mover()?]);
        let is_second = after.first.is_some() && player != after.first;
        if after.board.floats(at) {
            return Some(BrokenRule::Floats);
        }
        if is_second && self.kept == 0 {
            return Some(BrokenRule::OutOfTurn);
        }
        match actions[usize::from(is_second)] {
            Some(stated) if stated != at.col as i64 => {
                Some(BrokenRule::OtherAction { stated, dropped: at.col })
            }
            _ => None,
        }
    }
}

/// Boards are compared in blocks of this many bytes, so that a player's discs in a block fit in one `u64`.
const BLOCK_BYTES: usize = 64;

/// Returns a bit mask of each player's discs in one block of a board's text. The bits are transposed: the byte at
/// offset `8 * word + byte` maps to bit `8 * byte + word`.
#[inline]
fn discs_in(text: &[u8]) -> [u64; 2] {
    const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
    let mut block = [EMPTY; BLOCK_BYTES];
    block[..text.len()].copy_from_slice(text);
    let words = block.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes)).enumerate();
    // A board's text holds only `A`, `B`, `.` and newlines. Only `A` and `B` have bit 6 set, and only `A` has bit 0.
    let (first, taken) = words.fold((0, 0), |(first, taken), (index, word)| {
        (first | (word & LOW_BITS) << index, taken | (word >> 6 & LOW_BITS) << index)
    });
    [first, taken ^ first]
}
