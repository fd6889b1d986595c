//! What a field, a JSON value or the rest of a line holds, once it has been taken out of its wrapping.

use super::encoding::cells::{self, CellList, PlacedError};
use super::encoding::order::Order;
use super::encoding::symbol_grid::SymbolGrid;
use super::encoding::{planes, symbols};
use super::gate::score::SampleScore;
use super::grid;
use super::moves::{self, FIRST_LETTER};
use super::notes::Notes;
use super::options::Options;
use super::state::ParserState;
use super::text::comments::has_word;
use crate::record::{Emptiness, ReadError, Record, Setting, Symbol};

/// A content that reads none of this many pieces is given up.
const MOST_MISSES: usize = 6;

/// A longer piece lists no board of a size that people play on, and only those can earn a reading.
const LONGEST_LISTING: usize = 256 << 10;

/// The UCI data set's symbols: `b` is blank, and `x` starts.
pub const UCI_SYMBOLS: [Symbol; 3] = [Symbol::Char('B'), Symbol::Char('X'), Symbol::Char('O')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// With the empty cell and the discs, if the sample shows all three.
    Cells(Order, Option<[Symbol; 3]>),
    /// Lines with a grid among them.
    Drawing,
    /// A 0 or a 1 for each cell and player: all of one plane and then the next, or cell by cell.
    Planes { order: Order, is_interleaved: bool },
    /// With the number of the leftmost column.
    Moves(usize),
}

impl Content {
    /// Reads `text`, which starts on `line`. `None` if it is plainly words.
    pub fn read(
        self,
        text: &str,
        line: u64,
        notes: &Notes,
        options: &Options,
        state: &mut ParserState,
    ) -> Option<Result<Record, ReadError>> {
        let at = |(fault, spot): PlacedError| fault.at_spot(line, spot);
        let result = match self {
            Self::Cells(order, symbols) => CellList::of_text(text)
                .and_then(|listing| listing.arrange(order, notes.sides, options))
                .map_err(at)
                .and_then(|sheet| {
                    of_sheet(&sheet, order, symbols.or(options.symbols), line, state)
                }),
            Self::Drawing => {
                return Some(notes.apply(grid::read_first(
                    &text.replace("\\n", "\n"),
                    line,
                    options,
                    state,
                )?));
            }
            Self::Planes { order, is_interleaved } => {
                planes::sheet(text, order, is_interleaved, notes.sides, options)
                    .map_err(|fault| fault.at(line))
                    .and_then(|sheet| {
                        of_sheet(&sheet, order, Some([0, 1, 2].map(Symbol::Number)), line, state)
                    })
            }
            Self::Moves(origin) => moves::read_field(text, origin, line, notes, options),
        };
        (result.is_ok() || !is_prose(text)).then(|| notes.apply(result))
    }

    /// The content that makes the most sense of `pieces`, of those that the options allow.
    pub fn best(
        pieces: &[(String, Notes)],
        options: &Options,
        is_allowed: impl Fn(Self) -> bool,
    ) -> Option<(Self, SampleScore)> {
        pieces.iter().any(|(text, _)| may_hold(text) || options.field.is_some()).then_some(())?;
        if options.field.is_none() && pieces.iter().all(|(text, _)| text.len() > LONGEST_LISTING) {
            return None;
        }
        let orders = options.order().map_or(Order::ALL.to_vec(), |order| vec![order]);
        let cells = legends(pieces, options)
            .into_iter()
            .flat_map(|symbols| orders.iter().map(move |order| Self::Cells(*order, symbols)));
        let planes = [false, true].into_iter().flat_map(|is_interleaved| {
            orders.iter().map(move |&order| Self::Planes { order, is_interleaved })
        });
        let moves = options
            .moves_from
            .map_or(vec![1, 0, FIRST_LETTER], |origin| vec![origin])
            .into_iter()
            .map(Self::Moves);

        let mut best: Option<(Self, SampleScore)> = None;
        for content in cells
            .chain([Self::Drawing])
            .chain(planes)
            .chain(moves)
            .filter(|content| is_allowed(*content))
        {
            let (mut state, mut results) = (ParserState::default(), Vec::new());
            let mut misses = 0;
            for (text, notes) in pieces {
                let result = content.read(text, 1, notes, options, &mut state);
                misses += usize::from(!matches!(result, Some(Ok(_))));
                results.extend(result);
                // Most contents fit no piece at all.
                if misses == MOST_MISSES && results.iter().all(Result::is_err) {
                    break;
                }
            }
            let weight = SampleScore::of(&results);
            if weight.boards > 0 && best.is_none_or(|(_, best)| weight.rank() > best.rank()) {
                best = Some((content, weight));
            }
            if weight.sensible == pieces.len() {
                break;
            }
        }
        best
    }

    /// What a caller could say to get this reading.
    pub fn settings(self) -> Vec<Setting> {
        match self {
            Self::Cells(order, _) | Self::Planes { order, .. } => order.settings(),
            Self::Moves(origin @ 0..=1) => vec![Setting::MovesFrom(origin)],
            _ => Vec::new(),
        }
    }
}

/// The record of a sheet that was listed in `order`.
pub fn of_sheet(
    sheet: &SymbolGrid,
    order: Order,
    symbols: Option<[Symbol; 3]>,
    line: u64,
    state: &mut ParserState,
) -> Result<Record, ReadError> {
    let (board, legend) = symbols::read(sheet, symbols, state)
        .map_err(|doubt| cells::error_for(doubt, line, order, sheet.size()))?;
    let first = (symbols == Some(UCI_SYMBOLS) && order == Order::ColumnsFromBottom)
        .then_some(UCI_SYMBOLS[1]);
    Ok(Record { first, ..Record::new(line, board, legend) })
}

/// A quick test that rules out nearly all text as a board or a game: those have several marks, of few kinds.
pub fn may_hold(text: &str) -> bool {
    let lines = text.split('\n').flat_map(|line| line.split("\\n"));
    has_few_kinds(text)
        || lines.take(100).filter(|line| line.len() > 3 && has_few_kinds(line)).nth(3).is_some()
}

fn has_few_kinds(text: &str) -> bool {
    let marks = text
        .bytes()
        .take(256)
        .filter(|byte| byte.is_ascii_alphanumeric() || b".-_*".contains(byte) || *byte >= 0xe0);
    let (count, kinds) = marks.fold((0, 0u128), |(count, kinds), byte| {
        (count + 1, kinds | 1 << (byte.to_ascii_lowercase() % 128))
    });
    let mut words =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(8);
    match kinds.count_ones() {
        kinds @ ..=11 if count > 2 * kinds => true,
        ..=11 => count >= 3 && words.next().is_none(),
        _ => count > 40 && words.all(|word| Symbol::parse(word).is_some()),
    }
}

/// Whether most of `text` is words, so that it is no damaged board either.
fn is_prose(text: &str) -> bool {
    let is_word =
        |word: &&str| has_word(word, 3) && word.len() < 16 && Symbol::parse(word).is_none();
    let letters: usize =
        text.split(|c: char| !c.is_alphabetic()).filter(is_word).map(str::len).sum();
    2 * letters > text.trim().len()
}

/// The ways to give roles to the commonest symbols of `pieces`, with the likeliest empty cell first.
fn legends(pieces: &[(String, Notes)], options: &Options) -> Vec<Option<[Symbol; 3]>> {
    let mut all = SymbolGrid::new(1);
    for listing in pieces
        .iter()
        .filter(|(text, _)| may_hold(text))
        .filter_map(|(text, _)| CellList::of_text(text).ok())
    {
        let mut own = SymbolGrid::new(1);
        own.extend(listing.cells());
        all.extend(own.symbols().iter().copied().filter(|_| own.symbols().len() <= 3));
    }
    let counts = all.commonest();
    let mut symbols = match counts[..] {
        _ if options.symbols.is_some() => return vec![None],
        _ if counts.iter().take(3).any(|(symbol, _)| {
            !symbol.could_be_cell() && !matches!(symbol, Symbol::Char('+' | '#'))
        }) =>
        {
            return Vec::new();
        }
        [] => return Vec::new(),
        [(a, _), (b, _), (c, _), ..] => [a, b, c],
        _ => return vec![None],
    };
    if symbols.iter().all(|symbol| UCI_SYMBOLS.contains(symbol)) {
        return vec![Some(UCI_SYMBOLS)];
    }
    symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.emptiness()));
    let [a, b, c] = symbols;
    let may_be_empty = |symbols: &[Symbol; 3]| {
        a.emptiness() < Emptiness::Certain || symbols[0].emptiness() == Emptiness::Certain
    };
    [[a, b, c], [b, a, c], [c, a, b]]
        .into_iter()
        .filter(may_be_empty)
        .map(Some)
        .chain([None])
        .collect()
}
