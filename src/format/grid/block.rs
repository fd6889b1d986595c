//! Finds the next block: a run of rows that may be a board, with what stands around it.
//!
//! ```text
//! 6 7          a header, to check the size against
//! ..R?...      a damaged row, which makes the board an error
//! .RY.R..      the run
//! 0123456      a ruler, to check the width against
//! ```
//!
//! Lines of text on the way are skipped, but the last few are kept until the run shows whether they are damaged rows.

use super::damage::{Alphabet, Wholeness};
use super::header::Header;
use super::lexer::Lexer;
use super::margins::Crop;
use super::noise::may_be_board;
use super::rows::BoardRows;
use super::run::{RowRun, SHORT_RUN};
use super::token::{Kind, Token};
use super::words::WORD;
use crate::board::Size;
use crate::format::state::ParserState;
use crate::format::text::comments::has_word;
use crate::format::text::lines::TextLine;
use crate::record::ReadError;

/// How many lines above a run are kept, to be checked as its header or its damaged rows. With fewer, the error for
/// a board with several damaged rows would not name the first. With no limit, a long log would be held in memory.
const LINES_KEPT: usize = 16;

/// A number of up to this many characters on the line after a prompt is a move that was typed. Otherwise it would
/// be a header that the next board contradicts.
const LONGEST_TYPED_MOVE: usize = 2;

/// A header has at most this many lines: a count of boards or the player to move, the rows and the columns.
/// With no limit, a column of numbers above it would be read as part of the size.
const MAX_HEADER_LINES: usize = 3;

/// What stands between a block and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Divider {
    /// Only blank lines, rules or comments.
    #[default]
    Gap,
    /// A line of text.
    Text,
    /// A ruler, a header, a caption or a cleared screen, which only come between boards.
    Edge,
}

/// Text that may be a board.
pub enum BoardText {
    Block(Box<Block>),
    /// A board that is written on one line.
    Line(TextLine),
}

/// A board, or a part of one that gaps cut off.
pub struct Block {
    /// The longest run, whose shape all the rows should have.
    pub run: RowRun,
    /// Which of the run's rows and columns are cells, and not labels or padding.
    pub crop: Crop,
    /// The size after cropping, damaged rows included.
    pub size: Size,
    /// How many rows have the run's shape.
    pub sound_rows: usize,
    /// The line of its top row.
    pub line: u64,
    pub divider: Divider,
    /// The error for its first damaged row.
    pub damage: Option<ReadError>,
    pub header: Option<Header>,
    /// The most columns that a ruler beside it counts.
    pub ruler: Option<usize>,
    /// The line of a single disc beside it: the player to move, or all that is left of a row.
    pub lone_disc: Option<u64>,
    /// The line of text right above it, which in a program names it.
    pub title: Option<String>,
}

/// The lines that have been skipped since the last block.
#[derive(Default)]
struct LinesAbove {
    /// The most recent of them, in the file's order.
    lines: Vec<Token>,
    ruler: Option<usize>,
    divider: Divider,
}

impl LinesAbove {
    /// Adds a line that starts no block.
    fn keep(&mut self, mut token: Token, lexer: &mut Lexer<'_, '_>, state: &ParserState) {
        token.restore_prompt();
        let is_prompt = |above: &Token| {
            let text = above.line.text.trim_end();
            above.line.number() + 1 == token.line.number()
                && has_word(text, WORD)
                && (state.size.is_some() || text.ends_with([':', '?', '>']))
        };
        let text = token.line.text.trim();
        if text.len() <= LONGEST_TYPED_MOVE
            && text.parse::<i8>().is_ok()
            && self.lines.last().is_some_and(is_prompt)
        {
            return lexer.recycle(token);
        }
        lexer.has_seen_text |= !token.is_gap();
        lexer.note_if_board_is_skipped(&token.line);
        while self.lines.len() >= LINES_KEPT {
            lexer.recycle(self.lines.remove(0));
        }
        self.lines.push(token);
    }

    /// Adds a rule or a comment. Only the last of several is kept, so that a long comment does not push a header out.
    fn keep_gap(&mut self, lexer: &mut Lexer<'_, '_>) {
        if let Some(earlier) = self.lines.pop_if(|last| last.kind == Kind::Gap) {
            lexer.recycle(earlier);
        }
        self.lines.push(lexer.take());
    }

    /// Forgets all but header lines, after a ruler or a caption. A header may stand above those, but a row may not.
    fn cut_off(&mut self) {
        self.lines.retain(|token| Header::numbers(&token.line.text).is_some());
        self.divider = Divider::Edge;
    }

    /// Takes the lines of numbers nearest above `run`, unless the nearest is a damaged row of digits.
    fn take_header(&mut self, run: &RowRun) -> Option<Header> {
        let is_numbers = |token: &&Token| Header::numbers(&token.line.text).is_some();
        let upwards = self.lines.iter().rev().filter(|token| !token.is_gap());
        let mut lines: Vec<_> = upwards.take(MAX_HEADER_LINES).take_while(is_numbers).collect();
        lines.reverse();
        let header = Header::of(lines.iter().map(|token| &token.line))?;
        if !header.fits(Crop::of(run).size(run))
            && Alphabet::of(run).is_damaged_row(lines.last()?, Wholeness::Unknown)
        {
            return None;
        }
        let start = lines[0].line.number();
        self.lines.retain(|token| token.line.number() < start);
        Some(header)
    }
}

/// Skips to the next text that may be a board, and takes it. Gives `None` at the end of the text.
pub fn next(lexer: &mut Lexer<'_, '_>, state: &mut ParserState) -> Option<BoardText> {
    let mut above = LinesAbove::default();
    loop {
        // A board that lies beyond a page of text has no bearing on the one before.
        if lexer.is_looking_ahead() && above.lines.len() >= LINES_KEPT {
            return None;
        }
        let token = lexer.peek(0);
        if token.line.starts_screen {
            above = LinesAbove { divider: Divider::Edge, ..LinesAbove::default() };
        }
        let (kind, is_blank) = (token.kind, token.line.text.trim().is_empty());
        match kind {
            Kind::End | Kind::Cut => return None,
            Kind::WholeBoard => return Some(BoardText::Line(lexer.take().line)),
            Kind::Row(_) if RowRun::starts(lexer) => {
                let run = RowRun::gather(lexer, usize::MAX)?;
                if starts_block(&run, lexer) {
                    return Some(BoardText::Block(Box::new(build(run, above, lexer)?)));
                }
                run.first_rows.into_iter().for_each(|token| above.keep(token, lexer, state));
                continue;
            }
            Kind::Row(_) | Kind::Text => {
                let token = lexer.take();
                above.keep(token, lexer, state);
                continue;
            }
            // A damaged row may look like a rule or a comment.
            Kind::Gap if !is_blank => {
                above.keep_gap(lexer);
                continue;
            }
            Kind::Gap => {}
            Kind::Caption => above.cut_off(),
            Kind::Ruler(columns) => {
                above.ruler = Some(columns);
                above.cut_off();
            }
            Kind::Connect(length) => {
                state.connect = Some(length);
                above.cut_off();
            }
        }
        lexer.skip(1);
    }
}

/// Whether to build a block around `run`. If not, its lines are kept as a possible header or damaged rows of the next
/// run.
fn starts_block(run: &RowRun, lexer: &mut Lexer<'_, '_>) -> bool {
    if run.is_only_rules() || !may_be_board(run, lexer.options) {
        return false;
    }
    if run.rows() > SHORT_RUN {
        return true;
    }
    let is_header = run.first_rows.iter().all(|token| Header::numbers(&token.line.text).is_some());
    !lexer.look_ahead(|lexer| {
        let mut gap = 0;
        while lexer.peek(0).is_gap() && RowRun::preview(lexer).is_none() {
            lexer.skip(1);
            gap += 1;
        }
        let is_above_board =
            matches!(lexer.peek(0).kind, Kind::Row(_) | Kind::Ruler(_) | Kind::WholeBoard);
        let outweighs = |next: RowRun| {
            gap == next.spacing && next.rows() > run.rows() && next.shape() != run.shape()
        };
        (is_header && is_above_board)
            || (!run.is_closed && RowRun::preview(lexer).is_some_and(outweighs))
    })
}

/// Adds to `run` the header, rulers and damaged rows around it. `None` if the text is cut off before the block ends.
fn build(run: RowRun, mut above: LinesAbove, lexer: &mut Lexer<'_, '_>) -> Option<Block> {
    let header = above.take_header(&run);
    let mut rows = BoardRows::new(run);
    // Nothing before the brackets that open a list is in it.
    if header.is_none() && !rows.main.first_text().contains("[[") {
        rows.absorb_above(&mut above.lines);
    }
    rows.absorb_below(lexer)?;
    let damage = rows.first_damaged.as_ref().map(|row| Alphabet::of(&rows.main).describe(row));
    let BoardRows { main: mut run, line, count, sound_count, lone_disc, .. } = rows;

    let title = above.lines.iter().rfind(|token| !token.is_gap());
    let ruler_above = above.ruler.filter(|_| title.is_none());
    let ruler_below = ruler_below(lexer).filter(|_| !run.is_closed);
    run.stated_cols = lexer.options.cols.or(ruler_above).or(ruler_below);
    let crop = Crop::of(&run);
    let size = Size { rows: count - crop.first_row, cols: crop.cols.len() };
    // A rule that could have been a row is as much a break as text is.
    let is_set_off = above.lines.iter().any(|token| {
        token.shape() == Some(run.shape())
            && token.filler().is_some_and(|filler| run.grid.symbols().contains(&filler))
    });
    let divider = if header.is_some() {
        Divider::Edge
    } else if title.is_some() || is_set_off {
        above.divider.max(Divider::Text)
    } else {
        above.divider
    };
    let title = title.map(|token| token.line.text.clone());
    above.lines.into_iter().for_each(|token| lexer.recycle(token));
    Some(Block {
        run,
        crop,
        size,
        sound_rows: sound_count,
        line,
        divider,
        damage: damage.map(|error| error.in_board_at(line)),
        header,
        // A ruler below may belong to the next board instead, so it counts only where there is none above.
        ruler: ruler_above.or(ruler_below.filter(|columns| *columns <= size.cols + 1)),
        lone_disc,
        title,
    })
}

fn ruler_below(lexer: &mut Lexer<'_, '_>) -> Option<usize> {
    let index = usize::from(lexer.peek(0).is_gap());
    match lexer.peek(index) {
        Token { kind: Kind::Ruler(columns), line, .. } if !line.starts_screen => Some(*columns),
        _ => None,
    }
}
