//! The fast reader of grids. A template holds the bytes that are the same from board to board, where the cells lie among
//! them, and the kinds of text that may stand between two boards, such as a blank line or `Game 12`.
//!
//! Reading a board is then a comparison of bytes and one call of the kernel. A template reports no damage: it stops at
//! the first board that does not match, which the careful reader takes. For a clean grid (rows of `.` and two letters)
//! the file's own bytes go to the kernel. Any other drawing has its cells copied into a clean grid first.

use std::borrow::Cow;

use crate::board::kernel::{GridLayout, LineEnding, Scan, Scanner};
use crate::board::{Board, EMPTY, Player, Size};
use crate::format::batch::{Batch, Need};
use crate::format::encoding::cell_template::CellTemplate;
use crate::format::encoding::symbols::may_fill_for_empty;
use crate::format::leftover::profile;
use crate::format::score::SampleScore;
use crate::format::state::ParserState;
use crate::format::text::window::Text;
use crate::record::{Claim, Emptiness, Fault, Label, Legend, Reading, Record, Scanned, Symbol};
use crate::sys::has_memory;

/// Fewer line ends than this may follow a file's last board. With more, the careful reader takes that board.
pub const TAIL_BYTES: usize = 16;

/// In a [`BoardSeparator`], this byte stands for any number of up to [`MAX_TITLE_DIGITS`] digits.
pub const ANY_NUMBER: u8 = 0;

/// The limit tells the reader how many bytes it needs at hand. A longer number leaves the board to the careful reader.
const MAX_TITLE_DIGITS: usize = 10;

/// How the boards of one file are drawn.
#[derive(Clone, Debug)]
pub struct Template {
    /// The layout of the clean grid that the kernel is given.
    layout: GridLayout,
    /// `None` if the file's own bytes are that grid.
    drawing: Option<Box<DrawnTemplate>>,
    /// What may stand between two boards, longest first.
    separators: Cow<'static, [BoardSeparator]>,
    /// The most bytes that one of them can take.
    longest_separator: usize,
}

/// The lines between two boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardSeparator {
    pub bytes: Cow<'static, [u8]>,
    pub lines: u64,
    /// The result that it announces for the board before it, if results are wanted.
    pub claim: Option<Claim>,
}

static NO_SEPARATOR: BoardSeparator =
    BoardSeparator { bytes: Cow::Borrowed(b""), lines: 0, claim: None };

/// How a board that is not a clean grid is drawn, from its first row to the line end after its last.
#[derive(Clone, Debug)]
pub struct DrawnTemplate {
    pub cells: CellTemplate,
    pub lines: u64,
    /// The offset of the first line feed, if every board has it in the same place.
    pub first_line_end: usize,
    /// The empty cell, then the symbols that the two letters stand for.
    pub symbols: [Symbol; 3],
}

impl Template {
    /// Clean grids with a blank line between them.
    pub fn clean(layout: GridLayout) -> Self {
        static LF: [BoardSeparator; 1] =
            [BoardSeparator { bytes: Cow::Borrowed(b"\n"), lines: 1, claim: None }];
        static CR_LF: [BoardSeparator; 1] =
            [BoardSeparator { bytes: Cow::Borrowed(b"\r\n"), lines: 1, claim: None }];
        let separators = if layout.ending == LineEnding::Lf { &LF } else { &CR_LF };
        Self::new(layout, None, Cow::Borrowed(separators))
    }

    pub fn new(
        layout: GridLayout,
        drawing: Option<DrawnTemplate>,
        separators: Cow<'static, [BoardSeparator]>,
    ) -> Self {
        let most_bytes = |separator: &BoardSeparator| {
            separator.bytes.len()
                + MAX_TITLE_DIGITS
                    * separator.bytes.iter().filter(|byte| **byte == ANY_NUMBER).count()
        };
        let longest_separator = separators.iter().map(most_bytes).max().unwrap_or(0);
        Self { layout, drawing: drawing.map(Box::new), separators, longest_separator }
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// The most bytes that a board takes, and its number of lines.
    fn extent(&self) -> (usize, u64) {
        match &self.drawing {
            Some(drawing) => (drawing.cells.longest(), drawing.lines),
            None => (self.layout.size.rows * self.layout.stride(), self.layout.size.rows as u64),
        }
    }

    /// Reads boards for as long as they match and are followed by a separator or the end, and gives how many.
    /// The first has no separator if `is_at_board`.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        is_at_board: bool,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> usize {
        let (size, (board_bytes, board_lines)) = (self.layout.size, self.extent());
        let boards_seen = 1 + usize::from(batch.options.games);
        let wanted = boards_seen * (board_bytes + self.longest_separator)
            + self.longest_separator
            + TAIL_BYTES;
        let scanner = Scanner::new(self.layout, batch.options.connect_given(state.connect));
        let mut count = if is_at_board { 0 } else { self.scan_usual(&scanner, text, state, batch) };
        let mut separator =
            if is_at_board { Some((0, &NO_SEPARATOR)) } else { self.separator(text.peek(wanted)) };
        let mut gathered = self.drawing.as_ref().map(|_| Board::empty(size));
        // The cells of the last board, if it is small enough to have a profile.
        let (mut last, has_profile) = (Vec::new(), SampleScore::is_usual_size(size));
        let first_line_end = match &self.drawing {
            Some(drawing) => drawing.first_line_end,
            None => self.layout.stride() - 1,
        };
        while let Some((separator_bytes, &BoardSeparator { lines: separator_lines, .. })) =
            separator.filter(|_| !batch.is_full(text.position()))
        {
            text.peek_at_least(wanted);
            let bytes = &text.at_hand()[separator_bytes..];
            let (grid, length) = match (&self.drawing, &mut gathered) {
                (Some(drawing), Some(board)) => match drawing.cells.read(bytes, board) {
                    Some(length) => (board.text(), length),
                    None => break,
                },
                _ if self.has_last_line_end(bytes) => (bytes, board_bytes.min(bytes.len())),
                _ => break,
            };
            separator = self
                .separator(&bytes[length..])
                .filter(|_| self.drawing.is_some() || length == board_bytes);
            // With --games, the next board must follow at once. Any other text may announce a result, which the
            // careful reader has to see.
            separator = separator.filter(|(next, _)| {
                let is_line_end = |offset: usize| bytes.get(length + next + offset) == Some(&b'\n');
                !batch.options.games || (is_line_end(first_line_end) && is_line_end(length - 1))
            });
            if separator.is_none() && !(text.is_all_at_hand() && is_tail(&bytes[length..])) {
                break;
            }
            let Some(scan) = scanner.scan(grid) else { break };
            let Some(legend) = self.legend(&scan, state, batch) else { break };

            let line = text.position().line + separator_lines;
            match batch.need {
                Need::Scan => batch.push_scanned(Scanned { line, size, scan, legend }),
                Need::Cells if !has_memory(grid.len()) => batch.push(Err(Fault::NoMemory.at(line))),
                Need::Cells => {
                    let claim = separator
                        .and_then(|(_, separator)| separator.claim)
                        .and_then(|claim| legend.resolve_claim(claim));
                    let record = self.record(line, grid, &scan, legend, state, batch);
                    batch.push(Ok(Record {
                        labels: claim.map(Label::announced).into_iter().collect(),
                        ..record
                    }));
                }
            }
            state.note_size(size);
            if has_profile {
                last.clear();
                last.extend_from_slice(&grid[..grid.len().min(size.rows * self.layout.stride())]);
            }
            if count == 0 {
                state.note_legend(&legend);
            }
            count += 1;
            text.advance(separator_bytes + length, separator_lines + board_lines);
        }
        if !last.is_empty() || (count > 0 && !has_profile) {
            state.profile = profile(&last, size, self.layout.stride());
        }
        count
    }

    /// Does what [`Self::read`] does for the commonest file of all, small clean grids with a blank line between
    /// them, in a loop that has nothing else to ask. Gives how many it read.
    #[inline(never)]
    fn scan_usual(
        &self,
        scanner: &Scanner,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> usize {
        let (size, span, ending) =
            (self.layout.size, self.layout.span(), self.layout.ending.bytes());
        let is_usual = self.drawing.is_none()
            && batch.need == Need::Scan
            && matches!(&*self.separators, [separator] if *separator.bytes == *ending);
        let Some(grids) = text.at_hand().strip_prefix(ending).filter(|_| is_usual) else {
            return 0;
        };
        let (step, lines, start) = (span + 2 * ending.len(), size.rows as u64 + 1, text.position());
        let (most, mut count) = (batch.room_for(start, step), 0);
        scanner.scan_each(
            grids,
            step,
            #[inline(always)]
            |grid, scan| {
                let is_parted =
                    matches!((&grid[span..step], ending.len()), (b"\n\n", 1) | (b"\r\n\r\n", 2));
                let Some(legend) = clean_legend(&scan, size).filter(|_| is_parted && count < most)
                else {
                    return false;
                };
                batch.push_scanned(Scanned {
                    line: start.line + 1 + count as u64 * lines,
                    size,
                    scan,
                    legend,
                });
                count += 1;
                true
            },
        );
        if let (1.., Some(Reading::Scanned(last))) = (count, batch.readings.last()) {
            // Noting the size twice is enough to mark it as repeated.
            (0..count.min(2)).for_each(|_| state.note_size(size));
            state.note_legend(&last.legend);
            state.profile = profile(&grids[(count - 1) * step..], size, self.layout.stride());
        }
        text.advance(count * step, count as u64 * lines);
        count
    }

    /// Whether `text` has a separator, and another after the length of a board.
    pub fn seems_to_match(&self, text: &[u8]) -> bool {
        let board = self.separator(text).map(|(length, _)| &text[length..]).unwrap_or_default();
        let length = match &self.drawing {
            Some(drawing) => drawing.cells.read(board, &mut Board::empty(self.size())),
            None => Some(self.extent().0),
        };
        length.and_then(|length| self.separator(board.get(length..)?)).is_some()
    }

    /// The separator that `text` starts with, and its length there.
    #[inline(always)]
    fn separator(&self, text: &[u8]) -> Option<(usize, &BoardSeparator)> {
        // `find_map` would stay a call of its own, for every board.
        for separator in &*self.separators {
            if let Some(length) = separator.length_in(text) {
                return Some((length, separator));
            }
        }
        None
    }

    /// The kernel checks every line end but this one, which the file's last board may lack.
    #[inline]
    fn has_last_line_end(&self, board: &[u8]) -> bool {
        let end = board.get(self.layout.span()..).unwrap_or_default();
        end.iter().zip(self.layout.ending.bytes()).all(|(found, wanted)| found == wanted)
    }

    /// Which symbol is which on the scanned board. `None` if that is in doubt, and the careful reader has to decide.
    #[inline(always)]
    fn legend(&self, scan: &Scan, state: &ParserState, batch: &Batch<'_>) -> Option<Legend> {
        let Some(DrawnTemplate { symbols, .. }) = self.drawing.as_deref() else {
            return clean_legend(scan, self.layout.size);
        };
        let disc = |player: Player| {
            let side = &scan.sides[player];
            (side.discs > 0).then(|| symbols[1 + usize::from(side.letter == Player::B.letter())])
        };
        let is_sound = !scan.floating && !scan.counts_are_off();
        let is_sure =
            symbols[0].emptiness() == Emptiness::Certain || state.empty == Some(symbols[0]);
        let has_empty = scan.discs() < self.layout.size.cells();
        (batch.options.symbols.is_some() || (is_sound && is_sure && has_empty))
            .then(|| Legend { empty: Some(symbols[0]), discs: Player::BOTH.map(disc) })
    }

    /// Builds the whole record, for a caller that needs the cells and not only the scan.
    fn record(
        &self,
        line: u64,
        grid: &[u8],
        scan: &Scan,
        legend: Legend,
        state: &ParserState,
        batch: &Batch<'_>,
    ) -> Record {
        // The players are in the order of the named symbols, or else in that of their first discs.
        let (first, legend) = match batch.options.symbols {
            Some(named) => (Player::A.letter(), Legend::named(named)),
            None => (scan.sides[Player::A].letter, legend),
        };
        let translate = |bytes: &mut [u8], cells: &[u8]| {
            for (byte, cell) in bytes.iter_mut().zip(cells) {
                let player = if cell.to_ascii_uppercase() == first { Player::A } else { Player::B };
                *byte = if cell.is_ascii_alphabetic() { player.letter() } else { *cell };
            }
        };
        let (size, stride) = (self.layout.size, self.layout.stride());
        let mut board = Board::from_rows(size, |row, bytes| {
            if self.layout.ending == LineEnding::CrLf {
                translate(bytes, &grid[row * stride..]);
            }
        });
        // With the same line ends, one pass takes all the rows.
        if self.layout.ending == LineEnding::Lf {
            translate(board.text_mut(), &grid[..grid.len().min(size.rows * stride)]);
        }
        Record { connect: state.connect, ..Record::new(line, board, legend) }
    }
}

/// The legend of a clean grid, unless the roles of its letters are in doubt.
#[inline(always)]
pub fn clean_legend(scan: &Scan, size: Size) -> Option<Legend> {
    let [first, second] = scan.sides.map(|side| side.discs);
    // With no dot and next to none of one letter, the other may be the empty cell.
    let has_filler = || {
        scan.sides.iter().any(|side| {
            may_fill_for_empty(Symbol::Char(char::from(side.letter)), side.discs, size.cells())
        })
    };
    let has_empty = first + second < size.cells() || (first.min(second) > 1 && !has_filler());
    // One letter with several discs may be two players, told apart by its case.
    let has_both = second > 0 || first < 2;
    let discs =
        scan.sides.map(|side| (side.discs > 0).then_some(Symbol::Char(char::from(side.letter))));
    (has_empty && has_both)
        .then_some(Legend { empty: Some(Symbol::Char(char::from(EMPTY))), discs })
}

/// Whether `bytes` are only the few line ends that close a file.
fn is_tail(bytes: &[u8]) -> bool {
    bytes.len() < TAIL_BYTES && bytes.iter().all(|byte| matches!(byte, b'\n' | b'\r'))
}

impl BoardSeparator {
    /// How many bytes at the start of `text` match this pattern. `None` if it does not match.
    #[inline(always)]
    fn length_in(&self, text: &[u8]) -> Option<usize> {
        let mut length = self
            .bytes
            .iter()
            .zip(text)
            .take_while(|(wanted, found)| wanted == found && **wanted != ANY_NUMBER)
            .count();
        for byte in &self.bytes[length..] {
            let rest = &text[length..];
            length += match *byte {
                ANY_NUMBER => rest
                    .iter()
                    .take(MAX_TITLE_DIGITS)
                    .take_while(|byte| byte.is_ascii_digit())
                    .count(),
                _ => usize::from(rest.first() == Some(byte)),
            };
            if text.len() - length == rest.len() {
                return None;
            }
        }
        Some(length)
    }
}
