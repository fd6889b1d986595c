//! What a field, a JSON value or the rest of a line holds, once it has been taken out of its wrapping.

use super::carry::Carry;
use super::listing::{self, Flaw, Listing, Sides};
use super::moves::Replay;
use super::notes::Notes;
use super::options::Options;
use super::order::Order;
use super::sheet::Sheet;
use super::weight::Weight;
use super::{grid, roles};
use crate::board::Size;
use crate::record::{Emptiness, Excerpt, Fault, ReadError, Record, Setting, Spot, Symbol, limits};

/// A content that reads none of this many pieces is given up.
const MOST_MISSES: usize = 6;

/// As a digit, `a` is this.
const FIRST_LETTER: usize = 10;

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
        carry: &mut Carry,
    ) -> Option<Result<Record, ReadError>> {
        let at = |(fault, spot): Flaw| fault.at_spot(line, spot);
        let result = match self {
            Self::Cells(order, symbols) => Listing::of_text(text)
                .and_then(|listing| listing.arrange(order, notes.sides, options))
                .map_err(at)
                .and_then(|sheet| {
                    of_sheet(&sheet, order, symbols.or(options.symbols), line, carry)
                }),
            Self::Drawing => {
                return Some(notes.apply(grid::read_first(
                    &text.replace("\\n", "\n"),
                    line,
                    options,
                    carry,
                )?));
            }
            Self::Planes { order, is_interleaved } => {
                planes(text, order, is_interleaved, notes.sides, options)
                    .map_err(|fault| fault.at(line))
                    .and_then(|sheet| {
                        of_sheet(&sheet, order, Some([0, 1, 2].map(Symbol::Number)), line, carry)
                    })
            }
            Self::Moves(origin) => moves(text, origin, line, notes, options),
        };
        (result.is_ok() || !is_prose(text)).then(|| notes.apply(result))
    }

    /// The content that makes the most sense of `pieces`, of those that the options allow.
    pub fn best(
        pieces: &[(String, Notes)],
        options: &Options,
        is_allowed: impl Fn(Self) -> bool,
    ) -> Option<(Self, Weight)> {
        pieces.iter().any(|(text, _)| may_hold(text) || options.field.is_some()).then_some(())?;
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

        let mut best: Option<(Self, Weight)> = None;
        for content in cells
            .chain([Self::Drawing])
            .chain(planes)
            .chain(moves)
            .filter(|content| is_allowed(*content))
        {
            let (mut carry, mut results) = (Carry::default(), Vec::new());
            let mut misses = 0;
            for (text, notes) in pieces {
                let result = content.read(text, 1, notes, options, &mut carry);
                misses += usize::from(!matches!(result, Some(Ok(_))));
                results.extend(result);
                // Most contents fit no piece at all.
                if misses == MOST_MISSES && results.iter().all(Result::is_err) {
                    break;
                }
            }
            let weight = Weight::of(&results);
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
    sheet: &Sheet,
    order: Order,
    symbols: Option<[Symbol; 3]>,
    line: u64,
    carry: &mut Carry,
) -> Result<Record, ReadError> {
    let (board, legend) = roles::read(sheet, symbols, carry)
        .map_err(|doubt| listing::error_for(doubt, line, order, sheet.size()))?;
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
    let is_word = |word: &&str| {
        super::lines::has_word(word, 3) && word.len() < 16 && Symbol::parse(word).is_none()
    };
    let letters: usize =
        text.split(|c: char| !c.is_alphabetic()).filter(is_word).map(str::len).sum();
    2 * letters > text.trim().len()
}

/// The ways to give roles to the commonest symbols of `pieces`, with the likeliest empty cell first.
fn legends(pieces: &[(String, Notes)], options: &Options) -> Vec<Option<[Symbol; 3]>> {
    let mut all = Sheet::new(1);
    for listing in pieces
        .iter()
        .filter(|(text, _)| may_hold(text))
        .filter_map(|(text, _)| Listing::of_text(text).ok())
    {
        let mut own = Sheet::new(1);
        own.extend(listing.cells());
        all.extend(own.symbols().iter().copied().filter(|_| own.symbols().len() <= 3));
    }
    let mut counts = all.counts();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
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

/// A third plane, which marks the empty cells or whose turn it is, is left out.
fn planes(
    text: &str,
    order: Order,
    is_interleaved: bool,
    sides: Sides,
    options: &Options,
) -> Result<Sheet, Fault> {
    let bit = |word: &str| match Symbol::parse(word) {
        Some(Symbol::Number(bit @ 0..=1)) => Ok(bit),
        _ if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false") => {
            Ok(i32::from(word.len() == 4))
        }
        _ => Err(Fault::NotA(Excerpt::of(word), "0 or a 1")),
    };
    let words = text
        .split(|c: char| c.is_whitespace() || "[](),;".contains(c))
        .filter(|word| !word.is_empty());
    let bits = words.map(bit).collect::<Result<Vec<_>, _>>()?;
    let size = match (dimensions(text), is_interleaved) {
        (Some([_, groups, cells]), false) | (Some([groups, cells, _]), true) => {
            order.size(groups, cells)
        }
        (None, _) => options.size_given(sides.rows, sides.cols),
    };
    let count = (2..=3).find(|count| {
        count * size.cells() == bits.len()
            && size.cells() > 0
            && size.rows.max(size.cols) <= limits::SIDE
    });
    let count = count.ok_or(Fault::UnknownSize(bits.len(), size))?;
    let sheet = Sheet::from_fn(size, |at| {
        let place = order.place(at, size);
        let of = |plane| {
            bits[if is_interleaved { place * count + plane } else { plane * size.cells() + place }]
        };
        Symbol::Number(of(0) + 2 * of(1))
    });
    if sheet.symbols().contains(&Symbol::Number(3)) { Err(Fault::SharedCell) } else { Ok(sheet) }
}

/// The lengths of a list of lists of lists, from the outside in.
fn dimensions(text: &str) -> Option<[usize; 3]> {
    let (mut depth, mut opened) = (0usize, [0usize; 3]);
    for byte in text.bytes() {
        match byte {
            b'[' => {
                *opened.get_mut(depth)? += 1;
                depth += 1;
            }
            b']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    let innermost = text.split(']').next()?.rsplit('[').next()?;
    let length = innermost.split([',', ' ']).filter(|word| !word.trim().is_empty()).count();
    (opened[2] > 0).then(|| [opened[1], opened[2] / opened[1], length])
}

fn moves(
    text: &str,
    origin: usize,
    line: u64,
    notes: &Notes,
    options: &Options,
) -> Result<Record, ReadError> {
    let is_between = |c: char| c.is_whitespace() || ",;|[]()\"'".contains(c);
    let mut words: Vec<_> = text.split(is_between).filter(|word| !word.is_empty()).collect();
    // A list of fixed length is filled up with -1.
    while words.pop_if(|word| Symbol::parse(word) == Some(Symbol::Number(-1))).is_some() {}
    if let [only] = words[..]
        && !text.contains('[')
    {
        words = if only.contains('-') {
            only.split('-').collect()
        } else {
            only.split_inclusive(|_| true).collect()
        };
    }
    let column = |word: &&str| match Symbol::parse(word) {
        Some(Symbol::Number(number @ 0..)) if origin < FIRST_LETTER => Ok(number as usize),
        Some(Symbol::Char(letter @ 'A'..='Z')) if origin == FIRST_LETTER => {
            Ok(FIRST_LETTER + letter as usize - 'A' as usize)
        }
        _ => Err(Fault::NotA(Excerpt::of(word), "move").at_spot(line, Spot::Anywhere)),
    };
    let columns = words.iter().map(column).collect::<Result<Vec<_>, _>>()?;
    let size: Size = options.size_given(notes.sides.rows, notes.sides.cols);
    if columns.is_empty() && !text.contains('[') {
        return Err(Fault::NoMoves.at(line));
    } else if size.cells() > limits::HELD_CELLS {
        return Err(Fault::LargeBoard.at(line));
    }
    Replay::new(size, options.connect_given(notes.connect), origin)
        .record(line, columns.into_iter())
}
