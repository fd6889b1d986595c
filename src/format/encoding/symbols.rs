//! Working out which of a board's symbols is the empty cell and which are the discs. The answer is a `Legend`.
//!
//! Some symbols, such as `.`, are always empty. Others are not certain: `0` is usually empty, but some files use `0`
//! and `1` for the players. Then the rules of the game decide. Each choice of empty symbol is scored by its
//! *violations* of the rules: the discs that would float, plus those by which one player would be too far ahead.
//!
//! ```text
//! 0 0 0 0      With 0 as the empty cell, this has no violations.
//! 0 1 2 0      With 1 as the empty cell, a 0 floats and there are five more 0s than 2s.
//! ```
//!
//! Finding faulty boards is the purpose of an audit, so a few violations never make another symbol the empty one. If
//! another fits much better, the result is an error and not a guess.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::symbol_grid::SymbolGrid;
use crate::board::{Board, Coord, Player};
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::record::{Emptiness, Fault, Legend, ReadError, Spot, Symbol};

/// A board needs this many violations before a choice of empty symbol with none can replace the usual one, or cast
/// doubt on the one that earlier boards used. With fewer, it may just be a faulty board.
const VIOLATIONS_TO_OVERRULE: usize = 6;

/// One choice of empty symbol is clearly better than another if the other has more than this many times its violations.
const CLEARLY_BETTER: usize = 3;

/// Two symbols that are both usually empty, such as ⚪ and ⚫, are too close to call unless one has more than this
/// many times the other's violations.
const TOO_CLOSE_RATIO: usize = 2;

/// A symbol that is seldom empty must fill this many rows' worth of cells to be taken for the empty one.
const MIN_EMPTY_ROWS: usize = 2;

/// On a board with fewer cells and only one or two symbols, an unusual one too easily looks empty by chance, so it is
/// taken for a disc.
const MIN_CELLS_TO_JUDGE: usize = 9;

/// Why a grid's symbols could not be sorted into the empty cell and two discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolError {
    /// A symbol that is neither the empty cell nor one of the two discs, and where it first appears.
    Stray(Symbol, Coord),
    /// It is unclear whether this symbol is a disc or the empty cell.
    MaybeEmpty(Symbol),
}

impl SymbolError {
    /// The error for `grid`, which starts on `line`. `place` gives a cell's line and spot.
    pub fn error(
        self,
        grid: &SymbolGrid,
        line: u64,
        place: impl FnOnce(Coord) -> (u64, Spot),
    ) -> ReadError {
        match self {
            Self::Stray(symbol, at) => {
                let (cell_line, spot) = place(at);
                Fault::Stray(symbol).at_spot(cell_line, spot).in_board_at(line)
            }
            Self::MaybeEmpty(symbol) => {
                let others = grid.symbols().iter().copied().filter(|other| *other != symbol);
                Fault::MaybeEmpty(symbol, others.collect()).at(line)
            }
        }
    }
}

/// Converts `grid` to a board. `named` is the empty cell and the two discs, if they are known. Otherwise they are
/// inferred from the grid and from `state`, which remembers the last board's empty symbol.
pub fn read(
    grid: &SymbolGrid,
    named: Option<[Symbol; 3]>,
    options: &Options,
    state: &mut ParserState,
) -> Result<(Board, Legend), SymbolError> {
    let legend = infer(grid, named, options, state.empty)?;
    state.note_legend(&legend);
    let player =
        |symbol| Player::BOTH.into_iter().find(|player| legend.discs[*player] == Some(symbol));
    match grid
        .symbols()
        .iter()
        .find(|symbol| legend.empty != Some(**symbol) && player(**symbol).is_none())
    {
        Some(symbol) => Err(stray(grid, *symbol)),
        None => Ok((grid.to_board(player), legend)),
    }
}

/// The legend of `grid`: the `named` symbols if there are any, or else what its cells show. `learnt` is the symbol
/// that the file's other boards use for an empty cell.
pub fn infer(
    grid: &SymbolGrid,
    named: Option<[Symbol; 3]>,
    options: &Options,
    learnt: Option<Symbol>,
) -> Result<Legend, SymbolError> {
    if let Some(named) = named {
        return Ok(Legend::named(named));
    }
    let empty = Evidence::of(grid).empty_symbol(learnt, options.no_gravity)?;
    let mut discs = grid.symbols().iter().copied().filter(|symbol| Some(*symbol) != empty);
    Ok(Legend { empty, discs: [discs.next(), discs.next()] })
}

/// A grid and the count of each of its symbols, for scoring the choices of empty symbol.
pub struct Evidence<'a> {
    grid: &'a SymbolGrid,
    counts: SmallVec<[(Symbol, usize); 4]>,
}

impl<'a> Evidence<'a> {
    pub fn of(grid: &'a SymbolGrid) -> Self {
        Self { grid, counts: grid.counts() }
    }

    /// How far the grid is from a board that could have been played, if `empty` is the empty cell: the floating discs
    /// plus the imbalance. `None` takes the board to be full.
    pub fn rule_violations(&self, empty: Option<Symbol>) -> usize {
        empty.map_or(0, |empty| self.grid.floating(empty)) + self.imbalance(empty)
    }

    /// The discs by which one player leads, less the one that is allowed, plus all discs of any third symbol.
    pub fn imbalance(&self, empty: Option<Symbol>) -> usize {
        let mut discs = self
            .counts
            .iter()
            .filter(|(symbol, _)| Some(*symbol) != empty)
            .map(|(_, count)| *count);
        let lead = discs.next().unwrap_or(0).abs_diff(discs.next().unwrap_or(0));
        lead.saturating_sub(1) + discs.sum::<usize>()
    }

    fn symbols(&self) -> impl DoubleEndedIterator<Item = Symbol> {
        self.counts.iter().map(|(symbol, _)| *symbol)
    }

    /// An error that calls the rarest symbol that passes `test` a stray. On a tie, it is the last to appear.
    fn blame_rarest(&self, test: impl Fn(Symbol) -> bool) -> SymbolError {
        let rarest = self
            .counts
            .iter()
            .rev()
            .filter(|(symbol, _)| test(*symbol))
            .min_by_key(|(_, count)| *count);
        stray(self.grid, rarest.map_or(Symbol::Blank, |(symbol, _)| *symbol))
    }

    /// The empty symbol, or `None` for a full board. In order of preference it is a symbol that is always empty, the
    /// `learnt` one from earlier boards, one that is usually empty, and last any that leaves no violations.
    fn empty_symbol(
        &self,
        learnt: Option<Symbol>,
        no_gravity: bool,
    ) -> Result<Option<Symbol>, SymbolError> {
        let is_certain = |symbol: Symbol| symbol.emptiness() == Emptiness::Certain;
        if self.symbols().any(|symbol| !symbol.could_be_cell()) {
            return Err(self.blame_rarest(|symbol| !symbol.could_be_cell()));
        }
        if self.counts.len() > 3 {
            return Err(self.blame_rarest(|_| true));
        }
        if self.symbols().filter(|symbol| is_certain(*symbol)).count() > 1 {
            return Err(self.blame_rarest(is_certain));
        }
        if no_gravity {
            return self.empty_symbol_by_convention();
        }
        let usual = self.symbols().filter(|symbol| symbol.emptiness() == Emptiness::Usual);
        let usual = usual.map(|symbol| (self.rule_violations(Some(symbol)), symbol)).min();

        if let Some(certain) = self.symbols().find(|symbol| is_certain(*symbol)) {
            // One blank among zeros is a lost cell; taking it as the empty symbol would let the zeros win.
            return match usual {
                Some((violations, _))
                    if CLEARLY_BETTER * violations < self.rule_violations(Some(certain)) =>
                {
                    Err(stray(self.grid, certain))
                }
                _ => Ok(Some(certain)),
            };
        }
        match (learnt, usual) {
            (Some(learnt), _) if self.symbols().any(|symbol| symbol == learnt) => {
                self.confirm_learnt(learnt)
            }
            // The file's empty symbol is absent and the discs are even, so the board is full.
            (Some(_), _) if self.rule_violations(None) == 0 && self.counts.len() < 3 => Ok(None),
            (_, Some((violations, usual))) => self.confirm_usual(usual, violations),
            (_, None) => self.empty_symbol_by_rules(),
        }
    }

    /// The symbol that is more often empty than the others, for a board that obeys no rules.
    fn empty_symbol_by_convention(&self) -> Result<Option<Symbol>, SymbolError> {
        let most = self.symbols().map(Symbol::emptiness).max().unwrap_or(Emptiness::Unlikely);
        let mut likeliest = self.symbols().filter(|symbol| symbol.emptiness() == most);
        match (likeliest.next(), likeliest.next()) {
            _ if most < Emptiness::Usual && self.counts.len() < 3 => self.full_board(),
            (Some(symbol), Some(_)) => Err(SymbolError::MaybeEmpty(symbol)),
            (only, _) => Ok(only),
        }
    }

    /// Takes the board to be full, unless a letter that may be the empty cell fills most of it.
    fn full_board(&self) -> Result<Option<Symbol>, SymbolError> {
        let cells = self.grid.len();
        let mostly_filling = self.counts.iter().find(|(symbol, count)| {
            cells >= MIN_CELLS_TO_JUDGE && may_fill_for_empty(*symbol, *count, cells)
        });
        mostly_filling.map_or(Ok(None), |(symbol, _)| Err(SymbolError::MaybeEmpty(*symbol)))
    }

    /// The choice with the fewest violations other than `favourite`, as its violations and its empty symbol. A symbol of
    /// `None` is the choice that the board is full, and it loses a tie.
    fn best_alternative(&self, favourite: Symbol) -> Option<(usize, Option<Symbol>)> {
        let full = (self.counts.len() < 3).then_some(None);
        let alternatives =
            self.symbols().filter(|symbol| *symbol != favourite).map(Some).chain(full);
        alternatives
            .map(|alternative| (self.rule_violations(alternative), alternative))
            .min_by_key(|(violations, alternative)| (*violations, Reverse(*alternative)))
    }

    /// Accepts the empty symbol of earlier boards, unless it gives this board many violations and another choice none.
    fn confirm_learnt(&self, learnt: Symbol) -> Result<Option<Symbol>, SymbolError> {
        let is_overturned = self.rule_violations(Some(learnt)) >= VIOLATIONS_TO_OVERRULE
            && matches!(self.best_alternative(learnt), Some((0, _)));
        if is_overturned { Err(SymbolError::MaybeEmpty(learnt)) } else { Ok(Some(learnt)) }
    }

    /// Accepts `usual`, a symbol such as `0` that is empty by convention and gives this many `violations`, unless another
    /// choice fits the board much better.
    fn confirm_usual(
        &self,
        usual: Symbol,
        violations: usize,
    ) -> Result<Option<Symbol>, SymbolError> {
        let is_usual = |alternative: Option<Symbol>| {
            alternative.is_some_and(|alternative| alternative.emptiness() == Emptiness::Usual)
        };
        match self.best_alternative(usual).filter(|_| violations > 0) {
            // A choice with no violations replaces one with many. But zeros and ones in equal numbers are not taken for
            // a full board, since they could also be one player's discs on an impossible board.
            Some((0, alternative))
                if violations >= VIOLATIONS_TO_OVERRULE
                    && (alternative.is_some() || usual != Symbol::ZERO) =>
            {
                Ok(alternative)
            }
            Some((alternative_violations, _))
                if CLEARLY_BETTER * alternative_violations < violations =>
            {
                Err(SymbolError::MaybeEmpty(usual))
            }
            Some((alternative_violations, alternative))
                if is_usual(alternative)
                    && alternative_violations <= TOO_CLOSE_RATIO * violations =>
            {
                Err(SymbolError::MaybeEmpty(usual))
            }
            _ => Ok(Some(usual)),
        }
    }

    /// For a grid in which no symbol is empty by convention, such as one of `1`, `2` and `3`. A symbol is taken for
    /// the empty cell only if that leaves no violations.
    fn empty_symbol_by_rules(&self) -> Result<Option<Symbol>, SymbolError> {
        let size = self.grid.size();
        let may_be_empty = |symbol: Symbol| {
            symbol.emptiness() == Emptiness::Possible || matches!(symbol, Symbol::Number(_))
        };
        let obeys_rules = |symbol: Symbol| self.rule_violations(Some(symbol)) == 0;
        match self.counts[..] {
            [(only, _)] if may_be_empty(only) && size.cells() >= MIN_CELLS_TO_JUDGE => {
                Err(SymbolError::MaybeEmpty(only))
            }
            [_, _] if size.cells() >= MIN_CELLS_TO_JUDGE => {
                let empty =
                    self.symbols().find(|symbol| may_be_empty(*symbol) && obeys_rules(*symbol));
                if empty.is_some() { Ok(empty) } else { self.full_board() }
            }
            [_, _, _] => {
                let is_plausible = |(symbol, count): &&(Symbol, usize)| {
                    (symbol.emptiness() == Emptiness::Possible
                        || *count >= MIN_EMPTY_ROWS * size.cols)
                        && obeys_rules(*symbol)
                };
                match self.counts.iter().filter(is_plausible).collect::<Vec<_>>()[..] {
                    [] => Err(self.blame_rarest(|_| true)),
                    [(symbol, _)] => Ok(Some(*symbol)),
                    [(symbol, _), ..] => Err(SymbolError::MaybeEmpty(*symbol)),
                }
            }
            _ => Ok(None),
        }
    }
}

/// Whether `symbol`, which has `count` of a full board's `cells`, is more likely its empty cell than a player.
#[inline]
pub fn may_fill_for_empty(symbol: Symbol, count: usize, cells: usize) -> bool {
    symbol.emptiness() == Emptiness::Possible && 4 * count >= 3 * cells
}

fn stray(grid: &SymbolGrid, symbol: Symbol) -> SymbolError {
    SymbolError::Stray(symbol, grid.find(symbol).unwrap_or(Coord { row: 0, col: 0 }))
}

/// Whether people often use `symbol` for a disc, as they do `X`, `R`, `1`, `red` and emoji.
pub fn is_usual_disc(symbol: Symbol) -> bool {
    match symbol {
        Symbol::Char(c) => "RGYBXO".contains(c) || !(c.is_ascii() || c.is_alphabetic()),
        Symbol::Number(number) => (-1..=2).contains(&number),
        Symbol::Colour(_) => true,
        Symbol::Blank => false,
    }
}

/// The UCI data set's symbols: `b` is blank, and `x` starts.
pub const UCI_SYMBOLS: [Symbol; 3] = [Symbol::Char('B'), Symbol::Char('X'), Symbol::Char('O')];
