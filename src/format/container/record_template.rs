//! A fast path for splitting table rows and JSON objects that are all laid out alike.
//!
//! In `{"id": 7, "board": [0, 1, ...], "winner": 2}` and in `7,0012...,2`, only the values change from record to
//! record. A template is learnt from one record and holds the fixed text between the values. It leaves the board to
//! its caller, so the cells are neither split nor parsed here.
//!
//! A template reports no errors. A record that does not match is split the slow way, by the table or JSON splitter.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::fields::{Fields, Request};
use super::json::context::states_rules;
use super::json::value::{JsonValue, Object};
use super::splitter::Container;
use super::table::{LinesAbove, Separator, TableFormat};
use crate::format::encoding::cell_template::strip_start;
use crate::format::options::Context;
use crate::format::state::Nesting;
use crate::format::text::window::Text;
use crate::record::{Role, limits};

/// A record is matched only if it lies within this many bytes.
const LONGEST_RECORD: usize = 16 << 10;

#[derive(Clone, Debug)]
pub struct RecordTemplate {
    /// The delimiter of a table. `None` for JSON.
    delimiter: Option<u8>,
    /// Each value, with the fixed text before it.
    values: Vec<(Vec<u8>, FieldSlot)>,
    /// What follows the last value.
    end: Vec<u8>,
    /// For each role, an index into `values`.
    roles: Vec<(Role, usize)>,
    /// The same for each field to keep, or `None` if the records lack it.
    kept: Vec<Option<usize>>,
    /// The rules that hold for every record that matches.
    context: Context,
    /// The JSON lists and objects that must be open for the template to apply.
    nesting: Nesting,
    /// A table's titles and header, which are not records.
    above_rows: LinesAbove,
}

/// What is done with one of a record's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FieldSlot {
    /// It is the board or the moves, which the caller reads.
    Position,
    /// It is skipped.
    Unused,
    /// It is copied, because it has a role or is named by `--keep`.
    Wanted,
}

/// The values of the last record that was matched.
#[derive(Default)]
pub struct Values {
    /// A copy, since a mapped file could change between validation and use.
    text: String,
    /// Where each value lies in `text`. The span is empty for a value that was not copied.
    spans: Vec<Range<usize>>,
}

/// A value in a record's text.
struct Member {
    name: String,
    span: Range<usize>,
}

impl RecordTemplate {
    /// Learns a template from the text of one `record`, which the slow way has split into `fields` inside `nesting`.
    /// `None` if the record is not simple enough, or if the template would split it differently.
    pub fn learn(
        container: &Container,
        request: &Request,
        record: &str,
        fields: &Fields<'_>,
        nesting: Nesting,
    ) -> Option<Self> {
        let (delimiter, members) = match container {
            Container::Table(table @ TableFormat { separator: Separator::Byte(delimiter), .. })
                if !record.contains('"') =>
            {
                (Some(*delimiter), columns(table, request, record, char::from(*delimiter))?)
            }
            Container::Json(_) if !record.contains(['\n', '\\']) => {
                (None, members(record, request)?)
            }
            _ => return None,
        };
        let find = |name: &str| {
            let name = match container {
                Container::Table(table) if name != request.main_name() => {
                    table.name_of(table.columns(name)?[0])
                }
                _ => name.to_owned(),
            };
            members.iter().rposition(|member| member.name.eq_ignore_ascii_case(&name))
        };
        let board = find(request.main_name())?;
        let others = request.fields.iter().filter(|(role, _)| *role != request.main);
        let roles: Vec<_> =
            others.filter_map(|(role, field)| Some((role, find(&field.name)?))).collect();
        let kept: Vec<_> = request.keep.iter().map(|name| find(name)).collect();
        let wanted: Vec<_> =
            roles.iter().map(|(_, index)| *index).chain(kept.iter().flatten().copied()).collect();

        let (mut values, mut end) = (Vec::new(), 0);
        for (index, Member { span, .. }) in members.iter().enumerate() {
            let slot = if index == board {
                FieldSlot::Position
            } else if wanted.contains(&index) {
                FieldSlot::Wanted
            } else {
                FieldSlot::Unused
            };
            values.push((record.as_bytes()[end..span.start].to_vec(), slot));
            end = span.end;
        }
        let end = record.as_bytes()[end..].to_vec();
        let template = Self {
            delimiter,
            values,
            end,
            roles,
            kept,
            context: fields.context,
            nesting,
            above_rows: LinesAbove::default(),
        };
        // The slow way compares a board with the moves beside it, and gives each record its own rules.
        let needs_slow_way = |role: &Role| *role != request.main && fields.texts[*role].is_some();
        let is_usable = !wanted.contains(&board)
            && ![Role::Board, Role::Moves].iter().chain(&Role::RULES).any(needs_slow_way)
            && template.agrees(record, &members[board].span, fields, request.main);
        let above_rows = if let Container::Table(table) = container {
            table.above_rows
        } else {
            LinesAbove::default()
        };
        is_usable.then_some(Self { above_rows, ..template })
    }

    /// Whether it splits `record`, whose board lies at `board`, into the same `fields` as the slow way.
    fn agrees(&self, record: &str, board: &Range<usize>, fields: &Fields<'_>, main: Role) -> bool {
        let (line, mut values) = (format!("{record}\n"), Values::default());
        let is_matched = self
            .next(&mut Text::whole(line.as_bytes()), self.nesting, &mut values, |_| {
                Some(board.len())
            })
            .is_some();
        // An embedded board lies in a JSON object inside the field, which a template does not look into.
        is_matched && {
            let mut own = self.fields(fields.line, &values);
            own.texts[main] = Some(record[board.clone()].into());
            (&own.texts, &own.kept) == (&fields.texts, &fields.kept) && !fields.is_embedded
        }
    }

    /// If the next record in `text` matches, consumes it, fills `values` and returns its line number. `read_board` is
    /// given the text from the board on, and returns the board's length, or `None` if that does not match.
    #[inline]
    pub fn next(
        &self,
        text: &mut Text<'_>,
        nesting: Nesting,
        values: &mut Values,
        mut read_board: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Option<u64> {
        // Use only the bytes at hand. A thread that reads one chunk of a large file must not ask for bytes beyond it,
        // or the chunk has to be read again by another reader.
        let all = text.at_hand();
        let all = &all[..all.len().min(LONGEST_RECORD)];
        let (mut rest, mut lines) = (all, 0);
        if self.delimiter.is_none() {
            while let [b' ' | b',' | b'\n', ..] | [b'\r', b'\n', ..] = rest {
                (lines, rest) = (lines + u64::from(rest[0] == b'\n'), &rest[1..]);
            }
        }
        let may_be_comment = matches!(rest, [] | [b'#' | b'%' | b'/' | b'`' | b' ' | b'\t', ..]);
        let is_above_rows = self.above_rows.contains(text.position().offset);
        if nesting != self.nesting || is_above_rows || may_be_comment {
            return None;
        }
        values.text.clear();
        values.spans.clear();
        for (before, slot) in &self.values {
            rest = strip_start(rest, before)?;
            let length = if *slot == FieldSlot::Position {
                read_board(rest)?
            } else {
                self.value_length(rest)?
            };
            let start = values.text.len();
            if *slot == FieldSlot::Wanted {
                // The bytes are ASCII, unless a mapped file has changed since they were checked.
                values.text.extend(rest[..length].iter().map(|byte| char::from(byte & 0x7f)));
            }
            values.spans.push(start..values.text.len());
            rest = &rest[length..];
        }
        rest = strip_start(rest, &self.end)?;
        if self.delimiter.is_some() {
            rest = strip_start(rest, b"\n").or_else(|| strip_start(rest, b"\r\n"))?;
        }
        let (line, length) = (text.position().line + lines, all.len() - rest.len());
        text.advance(length, lines + u64::from(self.delimiter.is_some()));
        Some(line)
    }

    /// The length of the value that `text` starts with. `None`, or a length that makes the match fail, if the value
    /// needs the slow way, as one with escapes or non-ASCII text does.
    #[inline]
    fn value_length(&self, text: &[u8]) -> Option<usize> {
        let is_printable = |byte: &u8| matches!(byte, b' '..=b'~');
        match self.delimiter {
            Some(delimiter) => Some(
                text.iter()
                    .take_while(|byte| is_printable(byte) && **byte != delimiter && **byte != b'"')
                    .count(),
            ),
            None => {
                let mut json = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
                json.next()?.ok()?;
                let value = &text[..json.byte_offset()];
                // An object may hold a board, and deep lists are past the limit.
                let is_plain =
                    value.iter().all(|byte| is_printable(byte) && !matches!(byte, b'{' | b'\\'));
                let lists = value.iter().filter(|byte| **byte == b'[').count();
                (is_plain && !value.starts_with(b" ") && lists < limits::JSON_DEPTH)
                    .then_some(value.len())
            }
        }
    }

    /// All the fields but the board, of the record on `line` that has these `values`.
    #[inline]
    pub fn fields<'a>(&self, line: u64, values: &'a Values) -> Fields<'a> {
        let value = |index: usize| match (&values.text[values.spans[index].clone()], self.delimiter)
        {
            ("null", None) => "",
            (text, None) => {
                text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
            }
            (text, Some(_)) => text,
        };
        let mut fields = Fields { line, context: self.context, ..Fields::default() };
        self.roles
            .iter()
            .for_each(|(role, index)| fields.texts[*role] = Some(value(*index).into()));
        fields.kept.extend(self.kept.iter().map(|index| index.map_or("", value).into()));
        fields
    }

    pub fn context(&self) -> Context {
        self.context
    }

    /// Whether the position is the only field that is wanted from its records.
    pub fn has_only_position(&self) -> bool {
        self.roles.is_empty() && self.kept.is_empty()
    }
}

/// The columns of `row`, with those of the board as one.
fn columns(
    table: &TableFormat,
    request: &Request,
    row: &str,
    delimiter: char,
) -> Option<Vec<Member>> {
    let board = table.columns(request.main_name())?;
    let mut members: Vec<Member> = Vec::new();
    for (column, text) in row.split(delimiter).enumerate() {
        let span = span_in(row, text);
        match members.last_mut() {
            Some(last) if board[1..].contains(&column) => last.span.end = span.end,
            _ if column == board[0] => {
                members.push(Member { name: request.main_name().to_owned(), span })
            }
            _ => members.push(Member { name: table.name_of(column), span }),
        }
    }
    Some(members)
}

/// The members of the object `json` whose values may change from record to record. Members that state the rules or
/// hold objects are left out, so they become fixed text that every record must repeat.
fn members(json: &str, request: &Request) -> Option<Vec<Member>> {
    let object = Object::parse(json).ok()?;
    let members =
        object.members().filter(|(key, value)| !states_rules(key) && !value.text().contains('{'));
    let member = |(key, value): (&str, JsonValue<'_>)| {
        let is_board = key.eq_ignore_ascii_case(request.main_name());
        let text = if is_board { value.text().trim_matches('"') } else { value.text() };
        Member { name: key.to_owned(), span: span_in(json, text) }
    };
    Some(members.map(member).collect())
}

fn span_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
