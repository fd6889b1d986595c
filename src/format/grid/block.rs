//! Finding the next run that may be a board, and what stands around it: headers, rulers and damaged rows.

use super::damage::{Alphabet, Wholeness};
use super::header::Header;
use super::lexer::Lexer;
use super::margins::Crop;
use super::noise::may_be_board;
use super::rows::Rows;
use super::run::{RowRun, SHORT_RUN};
use super::token::{Kind, Token};
use crate::board::Size;

use crate::format::state::ParserState;
use crate::format::text::comments::has_word;
use crate::format::text::lines::TextLine;
use crate::record::ReadError;

/// How many lines above a board are kept to be checked against it.
const LINES_KEPT: usize = 16;

/// What stands between a block and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Divider {
    #[default]
    Gap,
    Text,
    /// A ruler, a header, a caption or a cleared screen, which only come between boards.
    Edge,
}

pub enum BoardText {
    Block(Box<Block>),
    /// A board that is written on one line.
    Line(TextLine),
}

/// A board, or a part of one that gaps cut off.
pub struct Block {
    /// The longest run, whose shape all the rows should have.
    pub run: RowRun,
    pub crop: Crop,
    /// Counting damaged rows.
    pub size: Size,
    /// How many rows have the run's shape.
    pub sound_rows: usize,
    /// Where it starts.
    pub line: u64,
    pub divider: Divider,
    pub damage: Option<ReadError>,
    pub header: Option<Header>,
    /// The most columns that a ruler beside it counts.
    pub ruler: Option<usize>,
    /// The line of a single disc beside it: the player to move, or all that is left of a row.
    pub lone_disc: Option<u64>,
    /// The line of text right above it, which in a program names it.
    pub title: Option<String>,
}

/// What has been passed since the last block.
#[derive(Default)]
struct Above {
    /// Nearest last.
    lines: Vec<Token>,
    ruler: Option<usize>,
    divider: Divider,
}

impl Above {
    fn keep(&mut self, mut token: Token, lexer: &mut Lexer<'_, '_>, state: &ParserState) {
        token.demote();
        let is_prompt = |above: &Token| {
            let text = above.line.text.trim_end();
            above.line.number() + 1 == token.line.number()
                && has_word(text, 3)
                && (state.size.is_some() || text.ends_with([':', '?', '>']))
        };
        let text = token.line.text.trim();
        // A number on the line after a prompt is a move that was typed, not a size or a row.
        if text.len() <= 2 && text.parse::<i8>().is_ok() && self.lines.last().is_some_and(is_prompt)
        {
            return lexer.recycle(token);
        }
        lexer.has_seen_text |= !token.is_gap();
        lexer.check_passed_over(&token.line);
        while self.lines.len() >= LINES_KEPT {
            lexer.recycle(self.lines.remove(0));
        }
        self.lines.push(token);
    }

    /// Keeps only the last of several, so that a long comment does not push a header out.
    fn keep_gap(&mut self, lexer: &mut Lexer<'_, '_>) {
        if let Some(earlier) = self.lines.pop_if(|last| last.kind == Kind::Gap) {
            lexer.recycle(earlier);
        }
        self.lines.push(lexer.take());
    }

    /// A ruler may stand between a header and its board, but no row reaches across one.
    fn cut_off(&mut self) {
        self.lines.retain(|token| Header::numbers(&token.line.text).is_some());
        self.divider = Divider::Edge;
    }

    /// Takes the lines of numbers nearest above `run`, unless the nearest is a damaged row of digits.
    fn take_header(&mut self, run: &RowRun) -> Option<Header> {
        let is_numbers = |token: &&Token| Header::numbers(&token.line.text).is_some();
        let upwards = self.lines.iter().rev().filter(|token| !token.is_gap());
        let mut lines: Vec<_> = upwards.take(3).take_while(is_numbers).collect();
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

/// `None` at the end of the text.
pub fn next(lexer: &mut Lexer<'_, '_>, state: &mut ParserState) -> Option<BoardText> {
    let mut above = Above::default();
    loop {
        // A board that lies beyond a page of text has no bearing on the one before.
        if lexer.is_looking_ahead() && above.lines.len() >= LINES_KEPT {
            return None;
        }
        let token = lexer.peek(0);
        if token.line.starts_screen {
            above = Above { divider: Divider::Edge, ..Above::default() };
        }
        let (kind, is_blank) = (token.kind, token.line.text.trim().is_empty());
        match kind {
            Kind::End | Kind::Cut => return None,
            Kind::WholeBoard => return Some(BoardText::Line(lexer.take().line)),
            Kind::Row(_) if RowRun::starts(lexer) => {
                let run = RowRun::gather(lexer, usize::MAX)?;
                if is_anchor(&run, lexer) {
                    return Some(BoardText::Block(Box::new(build(run, above, lexer)?)));
                }
                run.heads.into_iter().for_each(|token| above.keep(token, lexer, state));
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

/// Whether a block should be built around `run`, rather than `run` be held against the next one.
fn is_anchor(run: &RowRun, lexer: &mut Lexer<'_, '_>) -> bool {
    if run.is_only_rules() || !may_be_board(run, lexer.options) {
        return false;
    }
    if run.rows() > SHORT_RUN {
        return true;
    }
    let is_header = run.heads.iter().all(|token| Header::numbers(&token.line.text).is_some());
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

fn build(run: RowRun, mut above: Above, lexer: &mut Lexer<'_, '_>) -> Option<Block> {
    let header = above.take_header(&run);
    let mut rows = Rows::new(run);
    // Nothing before the brackets that open a list is in it.
    if header.is_none() && !rows.main.first_text().contains("[[") {
        rows.absorb_above(&mut above.lines);
    }
    rows.absorb_below(lexer)?;
    let damage = rows.first_odd.as_ref().map(|odd| Alphabet::of(&rows.main).describe(odd));
    let Rows { main: mut run, line, count, sound_count, lone_disc, .. } = rows;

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
