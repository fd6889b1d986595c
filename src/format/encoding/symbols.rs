//! Working out which symbol is the empty cell and which are the discs.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::symbol_grid::SymbolGrid;
use crate::board::{Board, Coord, Player};
use crate::format::state::ParserState;
use crate::record::{Emptiness, Fault, Legend, ReadError, Spot, Symbol};

/// With this many faults, the usual reading gives way to one that has none.
const OVERWHELMING: usize = 6;

/// Why a grid's symbols could not be given roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolError {
    /// A symbol too many, and where it first appears.
    Stray(Symbol, Coord),
    /// It cannot be told whether this symbol is a disc.
    MaybeEmpty(Symbol),
}

impl SymbolError {
    /// The error for a board that starts on `line`. `place` gives a cell's line and spot.
    pub fn error(self, line: u64, place: impl FnOnce(Coord) -> (u64, Spot)) -> ReadError {
        match self {
            Self::Stray(symbol, at) => {
                let (cell_line, spot) = place(at);
                Fault::Stray(symbol).at_spot(cell_line, spot).in_board_at(line)
            }
            Self::MaybeEmpty(symbol) => Fault::MaybeEmpty(symbol).at(line),
        }
    }
}

/// The board that `grid` shows, by the `named` symbols or else by its own evidence and the boards before it.
pub fn read(
    grid: &SymbolGrid,
    named: Option<[Symbol; 3]>,
    state: &mut ParserState,
) -> Result<(Board, Legend), SymbolError> {
    let legend = infer(grid, named, state.empty)?;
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

/// `learnt` is the symbol that the file's other boards use for an empty cell.
pub fn infer(
    grid: &SymbolGrid,
    named: Option<[Symbol; 3]>,
    learnt: Option<Symbol>,
) -> Result<Legend, SymbolError> {
    if let Some(named) = named {
        return Ok(Legend::named(named));
    }
    let empty = Evidence::of(grid).empty_symbol(learnt)?;
    let mut discs = grid.symbols().iter().copied().filter(|symbol| Some(*symbol) != empty);
    Ok(Legend { empty, discs: [discs.next(), discs.next()] })
}

/// What a grid's own cells say about its symbols.
pub struct Evidence<'a> {
    grid: &'a SymbolGrid,
    counts: SmallVec<[(Symbol, usize); 4]>,
}

impl<'a> Evidence<'a> {
    pub fn of(grid: &'a SymbolGrid) -> Self {
        Self { grid, counts: grid.counts() }
    }

    /// How far the grid is from a played board if `empty` is the empty cell.
    pub fn faults(&self, empty: Option<Symbol>) -> usize {
        empty.map_or(0, |empty| self.grid.floating(empty)) + self.imbalance(empty)
    }

    /// By how much more than one disc a player leads.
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

    /// Blames the rarest symbol that passes `test`, and of those the last to appear.
    fn blame_rarest(&self, test: impl Fn(Symbol) -> bool) -> SymbolError {
        let rarest = self
            .counts
            .iter()
            .rev()
            .filter(|(symbol, _)| test(*symbol))
            .min_by_key(|(_, count)| *count);
        stray(self.grid, rarest.map_or(Symbol::Blank, |(symbol, _)| *symbol))
    }

    /// The empty symbol, or `None` for a full board.
    fn empty_symbol(&self, learnt: Option<Symbol>) -> Result<Option<Symbol>, SymbolError> {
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
        let usual = self.symbols().filter(|symbol| symbol.emptiness() == Emptiness::Usual);
        let usual = usual.map(|symbol| (self.faults(Some(symbol)), symbol)).min();

        if let Some(certain) = self.symbols().find(|symbol| is_certain(*symbol)) {
            // One blank among zeros is a lost cell; taking it as the empty symbol would let the zeros win.
            return match usual {
                Some((faults, _)) if 3 * faults < self.faults(Some(certain)) => {
                    Err(stray(self.grid, certain))
                }
                _ => Ok(Some(certain)),
            };
        }
        match (learnt, usual) {
            (Some(learnt), _) if self.symbols().any(|symbol| symbol == learnt) => {
                self.confirm_learnt(learnt)
            }
            (Some(_), _) if self.faults(None) == 0 && self.counts.len() < 3 => Ok(None),
            (_, Some((faults, usual))) => self.confirm_usual(usual, faults),
            (_, None) => self.unconventional(),
        }
    }

    /// The reading with the fewest faults, other than `favourite` as the empty cell.
    fn best_rival(&self, favourite: Symbol) -> Option<(usize, Option<Symbol>)> {
        let full = (self.counts.len() < 3).then_some(None);
        let rivals = self.symbols().filter(|symbol| *symbol != favourite).map(Some).chain(full);
        rivals
            .map(|rival| (self.faults(rival), rival))
            .min_by_key(|(faults, rival)| (*faults, Reverse(*rival)))
    }

    fn confirm_learnt(&self, learnt: Symbol) -> Result<Option<Symbol>, SymbolError> {
        let is_overturned = self.faults(Some(learnt)) >= OVERWHELMING
            && matches!(self.best_rival(learnt), Some((0, _)));
        if is_overturned { Err(SymbolError::MaybeEmpty(learnt)) } else { Ok(Some(learnt)) }
    }

    fn confirm_usual(&self, usual: Symbol, faults: usize) -> Result<Option<Symbol>, SymbolError> {
        let is_usual = |rival: Option<Symbol>| {
            rival.is_some_and(|rival| rival.emptiness() == Emptiness::Usual)
        };
        match self.best_rival(usual).filter(|_| faults > 0) {
            // Zeros and ones in equal numbers could also be one player's discs on an impossible board.
            Some((0, rival))
                if faults >= OVERWHELMING && (rival.is_some() || usual != Symbol::ZERO) =>
            {
                Ok(rival)
            }
            Some((rival_faults, _)) if 3 * rival_faults < faults => {
                Err(SymbolError::MaybeEmpty(usual))
            }
            Some((rival_faults, rival)) if is_usual(rival) && rival_faults <= 2 * faults => {
                Err(SymbolError::MaybeEmpty(usual))
            }
            _ => Ok(Some(usual)),
        }
    }

    /// No symbol is empty by convention, so only a faultless reading can make one so.
    fn unconventional(&self) -> Result<Option<Symbol>, SymbolError> {
        let size = self.grid.size();
        let is_suspect = |symbol: Symbol| {
            symbol.emptiness() == Emptiness::Possible || matches!(symbol, Symbol::Number(_))
        };
        let is_faultless = |symbol: Symbol| self.faults(Some(symbol)) == 0;
        match self.counts[..] {
            [(only, _)] if is_suspect(only) && size.cells() >= 9 => {
                Err(SymbolError::MaybeEmpty(only))
            }
            [_, _] if size.cells() >= 9 => {
                Ok(self.symbols().find(|symbol| is_suspect(*symbol) && is_faultless(*symbol)))
            }
            [_, _, _] => {
                let is_plausible = |(symbol, count): &&(Symbol, usize)| {
                    (symbol.emptiness() == Emptiness::Possible || *count >= 2 * size.cols)
                        && is_faultless(*symbol)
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

fn stray(grid: &SymbolGrid, symbol: Symbol) -> SymbolError {
    SymbolError::Stray(symbol, grid.find(symbol).unwrap_or(Coord { row: 0, col: 0 }))
}
