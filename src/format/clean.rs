//! The fast lane: files of bare grids, whose bytes go straight to the kernel.
//!
//! It takes only what the tolerant reader would read the same way, and reports no errors: at the
//! first board in any doubt it stops, and [`Boards`](super::Boards) carries on from there.

use std::ops::Range;

use super::{Entry, Format, Legend, Options, grid};
use crate::board::{Board, EMPTY, Player, Size};
use crate::detect::{Ending, Layout, Scan, Scanner, Text};
use crate::limits;
use crate::line::USUAL_CONNECT;
use crate::source::Input;
use crate::symbol::Symbol;

/// The largest board that can be one of several, or be found without guessing.
const BOARD_BYTES: usize = 4 << 20;

/// Where the search for the first board's end starts.
const FIRST_LOOK: usize = 64 << 10;

/// The most blank space that may follow a file's last board.
const TAIL_BYTES: usize = 16;

/// Boards of one size, each followed by one blank line, so that any board's place is a product.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub layout: Layout,
}

impl Lattice {
    /// The lattice that `text` starts on: its only board, or its first two, lie on it and are clean.
    pub fn find(text: &mut Input<'_>, options: &Options) -> Option<Self> {
        let lattice = Self::guess(text, options)?;
        let scanner = Scanner::new(lattice.layout, USUAL_CONNECT);
        let window = lattice.window(text, 2);
        (window.scan_each(&scanner, 0..window.boards(), |_, _| {}) == window.boards())
            .then_some(lattice)
    }

    /// The lattice of the first board in `text`, going by its line ends alone.
    pub fn guess(text: &mut Input<'_>, options: &Options) -> Option<Self> {
        let first_row = first_row(text, options)?;
        let rows = count_rows(text, first_row, BOARD_BYTES)?;
        let lattice = Self { layout: with_rows(first_row, rows, options)? };
        let is_alone = lattice.window(text, 1).is_last;
        // The tolerant reader weighs whether squat boards are parts of one.
        (is_alone || !(grid::is_squat(lattice.size()) || options.last)).then_some(lattice)
    }

    pub fn size(self) -> Size {
        self.layout.size
    }

    /// Bytes from one board to the next.
    pub fn period(self) -> usize {
        self.layout.span() + 2 * self.layout.ending.bytes().len()
    }

    /// The line on which the board at `index`, from 0, starts.
    pub fn line_of(self, index: u64) -> u64 {
        index * (self.size().rows as u64 + 1) + 1
    }

    /// The next `boards` places on the lattice, or as many as the input has.
    pub fn window<'a>(self, text: &'a mut Input<'_>, boards: usize) -> Window<'a> {
        let wanted = boards * self.period() + TAIL_BYTES;
        let is_end = text.peek(wanted).len() < wanted && !text.has_failed();
        let bytes = text.peek(wanted);
        let content = if is_end { without_line_ends(bytes).len() } else { bytes.len() };
        let places = content.div_ceil(self.period());
        Window {
            lattice: self,
            bytes,
            boards: places.min(boards),
            content,
            is_last: is_end && places <= boards,
        }
    }
}

/// A stretch of input that starts on a board of a [`Lattice`].
pub struct Window<'a> {
    lattice: Lattice,
    bytes: &'a [u8],
    boards: usize,
    /// The length of `bytes` without the line ends that close the file.
    content: usize,
    /// Whether nothing follows these boards.
    pub is_last: bool,
}

impl Window<'_> {
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// The text from the board at `index` on.
    #[inline]
    pub fn text_of(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.lattice.period()..]
    }

    /// Passes each of `boards` to `visit` with its index, up to the first that is not for the fast lane.
    /// Gives how many it passed.
    #[inline(always)]
    pub fn scan_each(
        &self,
        scanner: &Scanner,
        boards: Range<usize>,
        mut visit: impl FnMut(usize, &Scan),
    ) -> usize {
        let Layout { size, ending } = self.lattice.layout;
        let (span, period) = (self.lattice.layout.span(), self.lattice.period());
        let is_closed = |index: &usize| {
            let after = self.bytes.get(index * period + span..).unwrap_or_default();
            let is_before_blank_line = match ending {
                Ending::Lf => after.starts_with(b"\n\n"),
                Ending::CrLf => after.starts_with(b"\r\n\r\n"),
            };
            is_before_blank_line || (self.is_last && index * period + span == self.content)
        };
        let texts = boards.clone().take_while(is_closed).map(|index| &self.bytes[index * period..]);
        scanner.scan_each(
            texts,
            #[inline(always)]
            |offset, scan| {
                // One letter with several discs may be two players, told apart by its case.
                let is_taken =
                    has_plain_roles(&scan, size) && (scan.sides[1].discs > 0 || scan.discs() < 2);
                if is_taken {
                    visit(boards.start + offset, &scan);
                }
                is_taken
            },
        )
    }
}

/// A file that may be one clean board, too large to measure line by line before scanning it.
pub struct Giant {
    pub layout: Layout,
}

impl Giant {
    /// For a file of `len` bytes that `text` is the start of. Only [`Self::scan`] can confirm the guess.
    pub fn guess(
        text: &mut Input<'_>,
        file: &impl Text,
        len: usize,
        options: &Options,
    ) -> Option<Self> {
        if len <= BOARD_BYTES {
            return None;
        }
        let first_row = first_row(text, options)?;
        let mut buffer = Vec::new();
        let tail = file.part(len - TAIL_BYTES..len, &mut buffer)?;
        let span = len - TAIL_BYTES + without_line_ends(tail).len();
        let layout = with_rows(first_row, span.div_ceil(first_row.stride()), options)?;
        (layout.span() == span).then_some(Self { layout })
    }

    /// Holds the rest of a stream in memory, if it may be one board that is within the limit.
    pub fn hold<'a>(text: &'a mut Input<'_>, options: &Options) -> Option<(Self, &'a [u8])> {
        let first_row = first_row(text, options)?;
        let rows = count_rows(text, first_row, limits::HELD_CELLS + 2 * limits::SIDE + 1)?;
        let layout = with_rows(first_row, rows, options)?;
        let window = Lattice { layout }.window(text, 1);
        (window.is_last && window.content == layout.span())
            .then_some((Self { layout }, window.bytes))
    }

    pub fn scan(&self, text: &impl Text, connect: usize) -> Option<Scan> {
        Scanner::new(self.layout, connect)
            .scan_in_bands(text)
            .filter(|scan| has_plain_roles(scan, self.layout.size))
    }
}

/// The legend of a scanned grid, with the players in the order of the scan's sides.
#[inline]
pub fn legend(scan: &Scan) -> Legend {
    let discs =
        scan.sides.map(|side| (side.discs > 0).then_some(Symbol::Char(char::from(side.letter))));
    Legend { empty: Some(Symbol::Char(char::from(EMPTY))), discs }
}

/// The scanned grid at the start of `text`, as the tolerant reader would give it.
pub fn entry(text: &[u8], layout: Layout, scan: &Scan, line: u64) -> Entry {
    let board = Board::from_fn(layout.size, |at| match text[at.row * layout.stride() + at.col] {
        EMPTY => None,
        letter if letter.to_ascii_uppercase() == scan.sides[Player::A].letter => Some(Player::A),
        _ => Some(Player::B),
    });
    Entry::new(line, board, legend(scan))
}

/// With no dot and next to none of one letter, the other letter may be the empty cell.
#[inline]
fn has_plain_roles(scan: &Scan, size: Size) -> bool {
    scan.discs() < size.cells() || scan.sides.iter().all(|side| side.discs > 1)
}

/// The layout of the first line, if the flags leave the fast lane open.
fn first_row(text: &mut Input<'_>, options: &Options) -> Option<Layout> {
    if options.format.is_some_and(|format| format != Format::Grid)
        || options.symbols.is_some()
        || options.bottom_first
    {
        return None;
    }
    let start = text.peek(limits::SIDE + 2);
    let row = &start[..memchr::memchr(b'\n', start)?];
    let (row, ending) =
        row.strip_suffix(b"\r").map_or((row, Ending::Lf), |row| (row, Ending::CrLf));
    let starts_clean = row.iter().take(8).all(|byte| byte.is_ascii_alphabetic() || *byte == EMPTY);
    // A line as long as a whole board may be one.
    let may_be_table = options.format.is_none() && row.len() == options.assumed_size().cells();
    let is_fit = starts_clean
        && !may_be_table
        && (grid::SMALLEST_SURE_SIDE..=limits::SIDE).contains(&row.len());
    is_fit.then_some(Layout { size: Size { rows: 1, cols: row.len() }, ending })
}

/// How many rows come before a blank line or the end, if they take under `most_bytes`.
fn count_rows(text: &mut Input<'_>, first_row: Layout, most_bytes: usize) -> Option<usize> {
    let stride = first_row.stride();
    let (mut rows, mut wanted) = (1, FIRST_LOOK);
    loop {
        let bytes = text.peek(wanted);
        // Each of these runs from one row's line feed into the next row.
        let joints = bytes.get(rows * stride - 1..).unwrap_or_default().chunks(stride);
        rows += joints
            .take(limits::SIDE - rows)
            .take_while(|joint| matches!(joint, [b'\n', b' '..=b'~', ..]))
            .count();
        match bytes.get(rows * stride - 1..=rows * stride) {
            Some([b'\n', b'\n' | b'\r']) => return Some(rows),
            Some(_) => return None,
            None if bytes.len() < wanted => return Some(rows),
            None => {}
        }
        wanted = Some((2 * wanted).min(most_bytes)).filter(|more| *more > wanted)?;
    }
}

fn with_rows(first_row: Layout, rows: usize, options: &Options) -> Option<Layout> {
    let size = Size { rows, ..first_row.size };
    let is_fit = (grid::SMALLEST_SURE_SIDE..=limits::SIDE).contains(&rows)
        && options.objection(size).is_none();
    is_fit.then_some(Layout { size, ..first_row })
}

fn without_line_ends(mut bytes: &[u8]) -> &[u8] {
    while let [rest @ .., b'\n' | b'\r'] = bytes {
        bytes = rest;
    }
    bytes
}
