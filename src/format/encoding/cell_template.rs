//! A fast path for decoding boards that are all written alike.
//!
//! In `[[0, 1, -1], [1, -1, 0]]` everything but the cells is the same from board to board, and a cell has only three
//! spellings. A template holds that fixed text and those spellings, so that a board is read in one pass with no
//! splitting or parsing.
//!
//! It is learnt from boards that were decoded the slow way, by `BoardEncoding::decode`. It reports no errors: text
//! that does not match is left to the slow way too.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::board::{Board, EMPTY, Player, Size};
use crate::format::order::Order;
use crate::record::{Record, Symbol};

/// With fewer boards than this, learning would cost more than it saves.
pub const MIN_EXAMPLES: usize = 8;

/// Larger boards get no template, since one takes some 100 bytes for each cell.
const MAX_CELLS: usize = 1 << 14;

/// A spelling is compared as one `u64`, so it can have at most this many bytes.
const WORD: usize = size_of::<u64>();

const SEPARATORS: &str = ",;|/[](){} \t\r\n";

#[derive(Clone, Debug)]
pub struct CellTemplate {
    size: Size,
    cells: Cells,
    /// The most bytes that a board can take.
    longest: usize,
}

#[derive(Clone, Debug)]
enum Cells {
    /// Each cell is one byte, so it is always at the same offset and can be read independently of the others.
    Fixed {
        /// The text of one example board.
        model: Vec<u8>,
        /// For each byte of `model`, 0xff if it is fixed text and 0 if it is a cell.
        mask: Vec<u8>,
        /// The offset in `model` of each cell, row by row from the top.
        offsets: Vec<u32>,
        /// For each byte of the input, the byte that a `Board` stores for it, or 0 if it is not a cell.
        meanings: Box<[u8; 256]>,
    },
    /// Cells may differ in length, as `1` and `-1` do, so they are read one after another.
    Varying {
        /// In the order written.
        cells: Vec<CellText>,
        /// What follows the last cell.
        end: Vec<u8>,
    },
}

/// One cell, and the fixed text before it.
#[derive(Clone, Debug)]
struct CellText {
    /// The start of the fixed text, if it is too long to fit in the spellings. It is usually empty.
    before: Vec<u8>,
    /// The longest comes last, so that it wins over one that it starts with.
    spellings: [Spelling; 3],
    /// The index of the cell in the bytes of a `Board`.
    index: usize,
}

/// One way to write a cell, with the end of the fixed text before it, packed for a single comparison.
#[derive(Clone, Copy, Debug)]
struct Spelling {
    bytes: u64,
    /// 0xff for each byte of `bytes` that is in use.
    mask: u64,
    /// The length in bytes, shifted left by 8, and in the low byte what a `Board` stores for this cell.
    meaning: usize,
}

impl CellTemplate {
    /// Learns a template from `examples`, each of which is a board's text and the record that it decoded to.
    /// `symbols` is the empty cell and then players A and B.
    ///
    /// `None` unless some template reads at least half of the examples and misreads none.
    pub fn learn(examples: &[(&str, &Record)], order: Order, symbols: [Symbol; 3]) -> Option<Self> {
        let has_all_three = |record: &Record| {
            let [a, b] = record.board.disc_counts();
            a > 0 && b > 0 && a + b < record.board.size().cells()
        };
        if examples.len() < MIN_EXAMPLES {
            return None;
        }
        let (text, model) = examples.iter().find(|(_, record)| has_all_three(record))?;
        let size = Some(model.board.size()).filter(|size| size.cells() <= MAX_CELLS)?;
        let ways_to_split = [words(text), padded_words(text), characters(text), columns(text)];
        let templates =
            ways_to_split.iter().filter_map(|spans| Self::new(text, spans, size, order, symbols));
        let scored =
            templates.filter_map(|template| Some((template.matches(examples, symbols)?, template)));
        let (matches, template) = scored.max_by_key(|(matches, _)| *matches)?;
        (2 * matches >= examples.len()).then_some(template)
    }

    /// A template for boards whose text equals `model`, except for one byte at each of the `offsets`. Those are the
    /// cells, row by row from the top. `meanings` maps each input byte to the byte that a `Board` stores, or to 0.
    pub fn with_fixed_cells(
        model: &[u8],
        size: Size,
        offsets: Vec<u32>,
        meanings: [u8; 256],
    ) -> Self {
        let mut mask = vec![u8::MAX; model.len()];
        offsets.iter().for_each(|offset| mask[*offset as usize] = 0);
        let cells =
            Cells::Fixed { model: model.to_vec(), mask, offsets, meanings: Box::new(meanings) };
        Self { size, cells, longest: model.len() }
    }

    /// A template from one board's `text`, whose cells lie at `spans`. `None` if there is not one span for each cell,
    /// or the spans do not show all three `symbols`.
    fn new(
        text: &str,
        spans: &[Range<usize>],
        size: Size,
        order: Order,
        symbols: [Symbol; 3],
    ) -> Option<Self> {
        if spans.len() != size.cells() {
            return None;
        }
        let spelling = |symbol| {
            let mut cells = spans.iter().map(|span| &text[span.clone()]);
            cells.find(|cell| Symbol::parse(cell) == Some(symbol) && cell.len() <= WORD)
        };
        let mut spellings = [
            (spelling(symbols[0])?, EMPTY),
            (spelling(symbols[1])?, Player::A.letter()),
            (spelling(symbols[2])?, Player::B.letter()),
        ];
        spellings.sort_by_key(|(spelling, _)| spelling.len());
        let widest = spellings[2].0.len();
        if spellings[0].0.len() == 1 && widest == 1 && spans.iter().all(|span| span.len() == 1) {
            let mut meanings = [0; 256];
            spellings
                .iter()
                .for_each(|(spelling, cell)| meanings[usize::from(spelling.as_bytes()[0])] = *cell);
            let offsets =
                size.coords().map(|at| spans[order.place(at, size)].start as u32).collect();
            return Some(Self::with_fixed_cells(text.as_bytes(), size, offsets, meanings));
        }

        let mut indices = vec![0; size.cells()];
        size.coords()
            .for_each(|at| indices[order.place(at, size)] = at.row * (size.cols + 1) + at.col);
        let (mut cells, mut end, mut longest) = (Vec::new(), 0, 0);
        for (span, index) in spans.iter().zip(indices) {
            let fixed = text.as_bytes().get(end..span.start)?;
            let (before, lead) = fixed.split_at(fixed.len().saturating_sub(WORD - widest));
            let spellings = spellings.map(|(spelling, cell)| {
                let bytes = [lead, spelling.as_bytes()].concat();
                let mask = word_of(&vec![u8::MAX; bytes.len()]);
                Spelling {
                    bytes: word_of(&bytes),
                    mask,
                    meaning: bytes.len() << 8 | usize::from(cell),
                }
            });
            cells.push(CellText { before: before.to_vec(), spellings, index });
            (end, longest) = (span.end, longest + fixed.len() + widest);
        }
        let end = text.as_bytes()[end..].to_vec();
        Some(Self { size, longest: longest + end.len(), cells: Cells::Varying { cells, end } })
    }

    /// How many of the `examples` the template reads. `None` if it reads one differently from the slow way.
    fn matches(&self, examples: &[(&str, &Record)], symbols: [Symbol; 3]) -> Option<usize> {
        let (mut board, mut matches) = (Board::empty(self.size), 0);
        for (text, record) in examples {
            if self.read(text.as_bytes(), &mut board) == Some(text.len()) {
                let is_same = |at| {
                    board.get(at).map(|player| symbols[1 + player as usize])
                        == record.board.get(at).and_then(|player| record.legend.discs[player])
                };
                if record.board.size() != self.size || !self.size.coords().all(is_same) {
                    return None;
                }
                matches += 1;
            }
        }
        Some(matches)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn longest(&self) -> usize {
        self.longest
    }

    /// Reads the board that `text` starts with into `board`, and returns its length in bytes. `None` if the text does
    /// not match, in which case `board` may be partly overwritten.
    #[inline]
    pub fn read(&self, text: &[u8], board: &mut Board) -> Option<usize> {
        match &self.cells {
            Cells::Fixed { model, mask, offsets, meanings } => {
                let text = text.get(..model.len())?;
                let bytes = text.iter().zip(model).zip(mask);
                if bytes.fold(0, |all, ((found, wanted), mask)| all | (found ^ wanted) & mask) != 0
                {
                    return None;
                }
                let (cols, stride, mut lowest) = (self.size.cols, board.stride(), u8::MAX);
                for (row, offsets) in board.text_mut().chunks_mut(stride).zip(offsets.chunks(cols))
                {
                    for (cell, offset) in row.iter_mut().zip(offsets) {
                        *cell = meanings[usize::from(text[*offset as usize])];
                        lowest = lowest.min(*cell);
                    }
                }
                (lowest > 0).then_some(model.len())
            }
            Cells::Varying { cells, end } => {
                let length = read_varying(cells, text, board.text_mut())?;
                strip_start(&text[length..], end).map(|_| length + end.len())
            }
        }
    }
}

#[inline]
fn read_varying(cells: &[CellText], text: &[u8], board: &mut [u8]) -> Option<usize> {
    let mut offset = 0;
    for CellText { before, spellings, index } in cells {
        strip_start(&text[offset..], before)?;
        offset += before.len();
        let rest = &text[offset..];
        let word =
            rest.first_chunk().map_or_else(|| word_of(rest), |bytes| u64::from_le_bytes(*bytes));
        // Which spelling comes next cannot be predicted, so it is found without a branch.
        let meaning = spellings.iter().fold(0, |found, spelling| {
            select_unpredictable(word & spelling.mask == spelling.bytes, spelling.meaning, found)
        });
        if meaning == 0 {
            return None;
        }
        board[*index] = meaning as u8;
        offset += meaning >> 8;
    }
    Some(offset)
}

/// Like `strip_prefix`, but without its call to `memcmp`, which costs more than the few bytes that are compared here.
#[inline]
pub fn strip_start<'a>(text: &'a [u8], start: &[u8]) -> Option<&'a [u8]> {
    let (found, rest) = text.split_at_checked(start.len())?;
    found.iter().zip(start).all(|(found, wanted)| found == wanted).then_some(rest)
}

/// Up to [`WORD`] bytes, with zeros after them.
fn word_of(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte))
}

/// The range in `text` of each of the `parts`, which must be slices of it.
fn spans<'a>(text: &'a str, parts: impl Iterator<Item = &'a str>) -> Vec<Range<usize>> {
    let start = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    parts.map(|part| start(part)..start(part) + part.len()).collect()
}

/// The cells of `[0, 1, -1]`.
fn words(text: &str) -> Vec<Range<usize>> {
    spans(text, text.split(|c| SEPARATORS.contains(c)).filter(|word| !word.is_empty()))
}

/// The cells of `[ 0.  1. -1.]`, where blanks bring each to the width of the widest.
fn padded_words(text: &str) -> Vec<Range<usize>> {
    let words = words(text);
    let widest = words.iter().map(Range::len).max().unwrap_or(0);
    let padded = |word: &Range<usize>| {
        let blanks = text[..word.start].bytes().rev().take_while(|byte| *byte == b' ').count();
        word.start - blanks.min(widest - word.len())..word.end
    };
    words.iter().map(padded).collect()
}

/// The cells of `["..X", "OOX"]`.
fn characters(text: &str) -> Vec<Range<usize>> {
    spans(text, text.matches(|c| !SEPARATORS.contains(c) && c != '"' && c != '\''))
}

/// The cells of `R,,Y`, where an empty one is blank.
fn columns(text: &str) -> Vec<Range<usize>> {
    spans(text, text.split([',', ';', '\t']))
}
