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

use super::damage::{Alphabet, Wholeness, is_disguised_row};
use super::embedded::Embedded;
use super::hints::Header;
use super::lexer::{Kind, Lexer, Token, ordinal};
use super::likeness::{FULL_HEIGHT, SHORT_RUN, may_be_board, may_be_fragment};
use super::margins::Crop;
use super::run::RowRun;
use crate::board::Size;
use crate::format::encoding::row::SMALLEST_SURE_SIDE;
use crate::format::state::ParserState;
use crate::format::text::words::{WORD, has_word};
use crate::record::{ReadError, Symbol};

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
    Embedded(Vec<Embedded>),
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
    /// Whether a line of text stands above it.
    pub has_title: bool,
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
        lexer.pass_over(&token.line);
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
            Kind::Embedded => {
                let mut token = lexer.take();
                // The line above may be wrapped like the rows, and be one that is too damaged to have started them.
                if let (Some(wrapping), [Embedded::Rows(line, rows)], Some(last)) =
                    (&token.wrapping, &mut token.embedded[..], above.lines.last())
                    && let Some(inside) =
                        wrapping.inside(&last.line.text).filter(|_| last.line.number() + 1 == *line)
                {
                    (*line, *rows) = (*line - 1, format!("{inside}\n{rows}"));
                }
                return Some(BoardText::Embedded(token.embedded));
            }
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
    if run.is_only_rules() || !may_be_board(&run.grid, run.style, lexer.options) {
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
            matches!(lexer.peek(0).kind, Kind::Row(_) | Kind::Ruler(_) | Kind::Embedded);
        let is_above_list = gap == 0 && lexer.peek(0).kind == Kind::Embedded;
        let outweighs = |next: RowRun| {
            gap == next.spacing && next.rows() > run.rows() && next.shape() != run.shape()
        };
        (is_header && is_above_board)
            || is_above_list
            || RowRun::preview(lexer).is_some_and(outweighs)
    })
}

/// Adds to `run` the header, rulers and damaged rows around it. `None` if the text is cut off before the block ends.
fn build(run: RowRun, mut above: LinesAbove, lexer: &mut Lexer<'_, '_>) -> Option<Block> {
    let header = above.take_header(&run);
    let mut rows = BoardRows::new(run);
    if header.is_none() {
        rows.absorb_above(&mut above.lines);
    }
    rows.absorb_below(lexer)?;
    let damage = rows.first_damaged.as_ref().map(|row| Alphabet::of(&rows.main).describe(row));
    let BoardRows { main: mut run, line, count, sound_count, lone_disc, .. } = rows;

    let title = above.lines.iter().rfind(|token| !token.is_gap());
    let ruler_above = above.ruler.filter(|_| title.is_none());
    let ruler_below = ruler_below(lexer);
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
    let has_title = title.is_some();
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
        has_title,
    })
}

fn ruler_below(lexer: &mut Lexer<'_, '_>) -> Option<usize> {
    let index = usize::from(lexer.peek(0).is_gap());
    match lexer.peek(index) {
        Token { kind: Kind::Ruler(columns), line, .. } if !line.starts_screen => Some(*columns),
        _ => None,
    }
}

/// The rows of one board, sound and damaged, as they are gathered. An undamaged board is just one run.
pub struct BoardRows {
    /// The longest run, which shows what a row should look like.
    pub main: RowRun,
    /// The line of the top row.
    pub line: u64,
    /// How many rows there are, damaged ones included.
    pub count: usize,
    /// How many of the rows have the shape of `main`.
    pub sound_count: usize,
    /// The topmost damaged row, which the error will name.
    pub first_damaged: Option<Token>,
    /// The line of a single disc beside the rows: the player to move, or all that is left of a row.
    pub lone_disc: Option<u64>,
}

impl BoardRows {
    pub fn new(main: RowRun) -> Self {
        let (line, count) = (main.starts[0].line, main.rows());
        Self { main, line, count, sound_count: count, first_damaged: None, lone_disc: None }
    }

    /// How many gap lines may stand between the block and one more of its rows.
    fn reach(&self) -> usize {
        let is_one_row = self.main.rows() == 1 && self.main.shape().1 >= SMALLEST_SURE_SIDE;
        if is_one_row { 1 } else { self.main.spacing }
    }

    /// Takes damaged rows from the end of `lines`, which are the lines above the run.
    pub fn absorb_above(&mut self, lines: &mut Vec<Token>) {
        let mut top = self.line;
        for index in (0..lines.len()).rev() {
            let number = lines[index].line.number();
            if top - number > self.reach() as u64 + 1 {
                break;
            } else if let Some(part) = self.part_of(&lines[index]) {
                self.absorb(part, lines.remove(index));
                top = number;
            } else if !lines[index].is_gap() {
                break;
            }
        }
    }

    /// Takes damaged rows, and the sound ones after them, from below the run.
    /// Gives `None` if the text is cut off before the board is known to have ended.
    pub fn absorb_below(&mut self, lexer: &mut Lexer<'_, '_>) -> Option<()> {
        let mut gap = 0;
        while gap <= self.reach() && !lexer.peek(gap).line.starts_screen {
            let token = lexer.peek(gap);
            let is_alike = token.shape() == Some(self.main.shape());
            let may_start_run =
                token.shape().is_some() && token.prompt.is_none() && (is_alike || !token.is_gap());
            let preview = |lexer: &mut Lexer<'_, '_>| {
                lexer.skip(gap);
                RowRun::preview(lexer).filter(|next| is_alike || next.rows() > 1)
            };
            let next = if may_start_run { lexer.look_ahead(preview) } else { None };
            let (token, below) = lexer.peek_pair(gap, gap + 1);
            if heads_next_board(token, below)
                && !is_alike
                && below.shape() != Some(self.main.shape())
            {
                break;
            }
            // Cells between two rows of a short run are a row too, unless they are the next board's header.
            let is_inside = token.kind == Kind::Row(self.main.style)
                && below.shape() == Some(self.main.shape())
                && token.prompt.is_none()
                && !token.is_gap()
                && self.main.rows() < FULL_HEIGHT
                && may_be_fragment(self.main.grid.size())
                && Header::numbers(&token.line.text).is_none();
            let is_inside = is_inside || self.is_labelled_between(token, below);
            if let Some(next) = next {
                if !self.continues_in(&next, gap) {
                    break;
                }
                lexer.skip(gap);
                self.absorb_run(RowRun::gather(lexer, usize::MAX)?);
            } else if let Some(part) =
                self.part_of(token).or(is_inside.then_some(AdjacentLine::DamagedRow))
            {
                lexer.skip(gap);
                self.absorb(part, lexer.take());
            } else if token.is_gap() {
                gap += 1;
                continue;
            } else {
                break;
            }
            gap = 0;
        }
        Some(())
    }

    /// Whether `token` starts with the label between those of the last row and of the row `below` it.
    fn is_labelled_between(&self, token: &Token, below: &Token) -> bool {
        let label = |symbol: Option<Symbol>| symbol.and_then(ordinal);
        let above = label(self.main.grid.row(self.main.rows() - 1).next());
        let own = label(token.line.text.split_whitespace().next().and_then(Symbol::parse));
        let steps = |from: Option<i64>, to: Option<i64>| Some((to? - from?).rem_euclid(10));
        let step = steps(above, own);
        below.shape() == Some(self.main.shape())
            && matches!(step, Some(1 | 9))
            && step == steps(own, label(below.cells.first().copied()))
    }

    /// What `token`, a line next to the board, is to it. `None` if it is no part of the board.
    fn part_of(&self, token: &Token) -> Option<AdjacentLine> {
        if token.line.text.bytes().all(|byte| byte == b' ')
            || matches!(token.kind, Kind::End | Kind::Cut | Kind::Embedded)
        {
            return None;
        }
        let alphabet = Alphabet::of(&self.main);
        match token.kind {
            Kind::Row(_) | Kind::Text | Kind::Gap
                if token.shape() != Some(self.main.shape()) && alphabet.is_one_slip_away(token) =>
            {
                return Some(AdjacentLine::DamagedRow);
            }
            Kind::Row(_) | Kind::Text if token.prompt.is_none() => {}
            Kind::Gap | Kind::Caption => {
                return is_disguised_row(&self.main, &token.line.text)
                    .then_some(AdjacentLine::DamagedRow);
            }
            _ => return None,
        }
        if self.lone_disc.is_none() && alphabet.lone_disc(&token.line.text).is_some() {
            return Some(AdjacentLine::LoneDisc);
        }
        let size = Crop::of(&self.main).size(&self.main);
        let is_size = Header::numbers(&token.line.text).is_some_and(|numbers| numbers.len() > 1)
            && Header::of([&token.line].into_iter()).is_some_and(|header| header.fits(size));
        let wholeness = if self.first_damaged.is_some() {
            Wholeness::Unknown
        } else if self.main.usual == Some(size) {
            Wholeness::AsTheOthers
        } else if size == Size::STANDARD {
            Wholeness::Standard
        } else {
            Wholeness::Unknown
        };
        (!is_size && alphabet.is_damaged_row(token, wholeness)).then_some(AdjacentLine::DamagedRow)
    }

    fn absorb(&mut self, part: AdjacentLine, token: Token) {
        match part {
            AdjacentLine::LoneDisc => self.lone_disc = Some(token.line.number()),
            AdjacentLine::DamagedRow => {
                self.count += 1;
                self.note_damaged(token);
            }
        }
    }

    fn note_damaged(&mut self, token: Token) {
        self.line = self.line.min(token.line.number());
        if self.first_damaged.as_ref().is_none_or(|first| token.line.number() < first.line.number())
        {
            self.first_damaged = Some(token);
        }
    }

    /// Whether `run`, which stands `gap` lines below, is more of this block.
    fn continues_in(&self, run: &RowRun, gap: usize) -> bool {
        if gap != run.spacing && run.rows() > 1 {
            false
        } else if run.shape() == self.main.shape() {
            self.first_damaged.is_some()
        } else {
            Alphabet::of(&self.main).is_damaged_row(&run.first_rows[0], Wholeness::Unknown)
                || Alphabet::of(run).is_damaged_row(&self.main.first_rows[0], Wholeness::Unknown)
        }
    }

    /// Adds `run` to the board. The longer of it and `main` becomes `main`, and if their shapes differ the other is
    /// damage.
    fn absorb_run(&mut self, mut run: RowRun) {
        self.count += run.rows();
        let is_alike = run.shape() == self.main.shape();
        if is_alike {
            self.sound_count += run.rows();
        }
        if run.rows() > if is_alike { self.main.rows() } else { self.sound_count } {
            self.sound_count = self.sound_count.max(run.rows());
            std::mem::swap(&mut self.main, &mut run);
        }
        if !is_alike {
            self.note_damaged(run.first_rows.swap_remove(0));
        }
    }
}

/// Whether `token` states a size, as `7 4` does, of which one side is the width of the row `below` it.
fn heads_next_board(token: &Token, below: &Token) -> bool {
    let sides = Header::numbers(&token.line.text).filter(|sides| sides.len() > 1);
    sides
        .zip(below.shape())
        .is_some_and(|(sides, (_, cols))| cols >= SMALLEST_SURE_SIDE && sides.contains(&cols))
}

/// The ways in which a line that is not a sound row can belong to a board.
#[derive(Clone, Copy)]
enum AdjacentLine {
    LoneDisc,
    DamagedRow,
}
