//! Taking the pieces that hold boards or games out of a file's lines.

use std::ops::Range;
use std::sync::Arc;

use super::stretches::after;
use crate::format::fields::{Delimiter, Splitter};
use crate::format::notes::Notes;
use crate::format::table::is_title;
use crate::format::text::comments::{has_word, is_blank_or_comment};
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;
use crate::record::{Claim, Excerpt, Fault, ReadError, Symbol, limits};

/// A quoted field that is still open after this many lines has lost its closing quote.
const MOST_FIELD_LINES: usize = 100;

/// Where in a line its piece is.
#[derive(Clone, Debug)]
pub enum Part {
    /// All of it.
    Line,
    /// What follows this word or starts with this bracket, up to the next word. Other lines do not count.
    After(String),
    Fields(Arc<Table>, Range<usize>),
}

#[derive(Clone, Debug)]
pub struct Table {
    pub delimiter: Delimiter,
    pub width: usize,
    pub header: Option<TextLine>,
    /// The offset before which no line is a row.
    pub first_row: u64,
    pub winner: Option<usize>,
    pub players: Option<[usize; 2]>,
}

/// How many lines make a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    Single,
    /// Each has one cell or move. They go on while this field stays the same, up to this many.
    Items {
        id: Option<usize>,
        most: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Source {
    pub part: Part,
    pub grouping: Grouping,
    pub notes: Notes,
}

pub struct Piece {
    pub line: u64,
    pub text: String,
    pub notes: Notes,
    /// Which game its line belongs to.
    id: String,
}

/// A source at work on a text.
pub struct Pieces<'a> {
    source: &'a Source,
    splitter: Splitter,
    line: TextLine,
}

impl<'a> Pieces<'a> {
    pub fn new(source: &'a Source) -> Self {
        let delimiter = match &source.part {
            Part::Fields(table, _) => table.delimiter,
            _ => Delimiter::Spaces,
        };
        Self { source, splitter: Splitter::new(delimiter), line: TextLine::default() }
    }

    /// `None` at the end of the text, and `Some(None)` for a line that has no piece.
    pub fn next(&mut self, text: &mut Text<'_>) -> Option<Option<Result<Piece, ReadError>>> {
        let first = self.next_line(text)?;
        let Grouping::Items { id, most } = self.source.grouping else { return Some(first) };
        let mut piece = match first {
            Some(Ok(piece)) if self.is_item(&piece) => piece,
            other => return Some(other.filter(Result::is_err)),
        };
        let (mut count, mut damage) = (1, None);
        while count < most && piece.text.len() < limits::LINE_BYTES {
            let start = text.position();
            text.pin(Some(start.offset));
            match self.next_line(text) {
                Some(Some(Ok(next))) if next.id == piece.id && self.is_item(&next) => {
                    piece.text.extend([",", &next.text]);
                    piece.notes = next.notes;
                }
                // A game that goes on after a row with another id has lost that row, or is mixed with another.
                Some(Some(Ok(stray))) if id.is_some() => match self.next_line(text) {
                    Some(Some(Ok(next))) if next.id == piece.id => {
                        let fault =
                            Fault::NotA(Excerpt::of(&stray.id), "name of the game around it");
                        damage = damage.or(Some(fault.at(stray.line).in_board_at(piece.line)));
                    }
                    None if text.is_cut_off() => return None,
                    _ => {
                        text.go_to(start);
                        break;
                    }
                },
                // A damaged row may be this game's, which must not pass without it.
                Some(Some(Err(error))) if id.is_some() => {
                    damage = damage.or(Some(error.in_board_at(piece.line)))
                }
                // Where there is an id, only that ends a game.
                Some(None) if id.is_some() => continue,
                None if text.is_cut_off() => return None,
                _ => {
                    text.go_to(start);
                    break;
                }
            }
            count += 1;
        }
        text.pin(None);
        piece.text = format!("[{}]", piece.text);
        Some(Some(damage.map_or(Ok(piece), Err)))
    }

    fn is_item(&self, piece: &Piece) -> bool {
        let text = piece.text.trim();
        matches!(self.source.part, Part::Fields(..))
            || (!text.is_empty()
                && (Symbol::parse(text).is_some() || text.len() <= 2 && !has_word(text, 2)))
    }

    fn next_line(&mut self, text: &mut Text<'_>) -> Option<Option<Result<Piece, ReadError>>> {
        self.line.read(text).then_some(())?;
        let (line, notes) = (self.line.number(), &self.source.notes);
        let piece = |text: &str| {
            Ok(Piece { line, text: text.to_owned(), notes: notes.clone(), id: String::new() })
        };
        Some(match &self.source.part {
            _ if is_blank_or_comment(&self.line.text) => None,
            Part::Line => Some(piece(&self.line.text)),
            Part::After(anchor) => after(&self.line.text, anchor).map(piece),
            Part::Fields(table, span) => {
                close_quotes(&mut self.line, text);
                self.in_fields(table, span.clone())
            }
        })
    }

    fn in_fields(&mut self, table: &Table, span: Range<usize>) -> Option<Result<Piece, ReadError>> {
        let (line, text) = (self.line.number(), &self.line.text);
        if table
            .header
            .as_ref()
            .is_some_and(|header| self.line.start.offset < table.first_row || *text == header.text)
        {
            return None;
        }
        let mut fields = self.splitter.split(text);
        if table
            .header
            .as_ref()
            .is_some_and(|header| header.text.contains(", ") || header.text.contains("; "))
        {
            fields
                .iter_mut()
                .skip(1)
                .for_each(|field| *field = field.strip_prefix(' ').unwrap_or(field));
        }
        // Whatever is glued to the cells may be of any length.
        fields.truncate(if table.delimiter == Delimiter::Nothing {
            table.width
        } else {
            usize::MAX
        });
        // A row of moves stops when its game does.
        let may_be_short = span.len() > 1
            && table.header.is_some()
            && span.end == table.width
            && fields.len() > span.start;
        if fields.len() > table.width
            || (fields.len() < table.width && !may_be_short)
            || fields.iter().all(|field| field.trim().is_empty())
        {
            let fault = Fault::FieldCount { found: fields.len(), expected: table.width };
            return (!is_title(text)).then(|| Err(fault.at(line)));
        }
        let field = |index: usize| fields.get(index).map_or("", |field| field.trim());
        let players = table.players.map(|indices| indices.map(field));
        let notes = Notes {
            claim: table.winner.and_then(|index| claim(field(index), players)),
            players: players.map(|names| Arc::new(names.map(str::to_owned))),
            ..self.source.notes.clone()
        };
        let id = match self.source.grouping {
            Grouping::Items { id: Some(index), .. } => field(index).to_owned(),
            _ => String::new(),
        };
        Some(Ok(Piece {
            line,
            text: fields[span.start..span.end.min(fields.len())].join(","),
            notes,
            id,
        }))
    }
}

/// A `winner` that is one of the `players` stands for the first mover or the second.
fn claim(winner: &str, players: Option<[&str; 2]>) -> Option<Claim> {
    Claim::parse(winner).or_else(|| {
        match players?.map(|name| !name.is_empty() && name.eq_ignore_ascii_case(winner)) {
            [true, false] => Some(Claim::One(Symbol::Number(1))),
            [false, true] => Some(Claim::One(Symbol::Number(2))),
            _ => None,
        }
    })
}

/// Adds the lines that a quoted field runs on into.
pub fn close_quotes(line: &mut TextLine, text: &mut Text<'_>) {
    let is_odd = |text: &str| text.matches('"').count() % 2 == 1;
    if !is_odd(&line.text) {
        return;
    }
    let (start, length, mut next) = (text.position(), line.text.len(), TextLine::default());
    let outer = text.pin(None);
    text.pin(outer.or(Some(start.offset)));
    let is_closed = (0..MOST_FIELD_LINES)
        .map_while(|_| {
            next.read(text).then(|| {
                line.text.extend(["\n", &next.text]);
                is_odd(&next.text)
            })
        })
        .any(|is_closed| is_closed);
    if !is_closed {
        line.text.truncate(length);
        text.go_to(start);
    }
    text.pin(outer);
}
