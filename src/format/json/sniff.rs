//! What the start of a file shows: whether it is JSON, and how its records are laid out.

use super::cutter::{Cut, Cutter};
use super::reader::Dialect;
use super::records::Shape;
use super::search::{holds_boards, is_whole_board};
use super::value::{Object, Value};
use crate::format::batch::{Batch, Need};
use crate::format::notes::Notes;
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};
use crate::format::text::window::Text;
use crate::record::limits;

/// An object that ends within this many bytes is one record. A longer one is opened.
const WHOLE_OBJECT_BYTES: usize = 4 << 20;

/// Whether a file that begins with `start` is JSON, rather than a grid or moves in brackets.
pub fn is_json(start: &[u8], options: &Options) -> bool {
    let mut cutter = Cutter { text: &mut Text::whole(start), is_line_each: false };
    match cutter.peek_value() {
        // Braces also hold the rows of a C array.
        Some(b'{') => cutter
            .take()
            .and(cutter.peek_value())
            .is_none_or(|next| matches!(next, b'"' | b'}') || start.contains(&b':')),
        Some(b'[') => {
            cutter.is_line_each = has_line_each(start);
            let mut cut = Cut::default();
            (0..3).any(|index| match cutter.next(&mut cut).then(|| Value::parse(&cut.json)) {
                Some(Ok(value)) => is_whole_board(value, options) || holds_boards(value, options),
                Some(Err(error)) => {
                    let is_list_of_many = || {
                        cut.json[1..].trim_start().starts_with(['[', '{', '"'])
                            || cut.json.matches(',').count() > 30
                    };
                    index == 0 && !cutter.is_line_each && error.is_eof() && is_list_of_many()
                }
                None => cutter.text.failure().is_some(),
            })
        }
        // The first line may be a title, or have lost its start.
        _ => {
            has_line_each(start)
                && start
                    .split(|byte| *byte == b'\n')
                    .skip(1)
                    .take(4)
                    .any(|line| line.starts_with(b"{\""))
        }
    }
}

pub fn sniff(text: &mut Text<'_>, options: &Options) -> Dialect {
    let mut dialect = Dialect {
        shape: Shape::Values,
        pick: None,
        notes: Notes::default(),
        has_boards: false,
        opening: Vec::new(),
    };
    let sample = Sample::of(text, SAMPLE_BYTES);
    let (first, start) = {
        let mut cutter = Cutter { text: &mut sample.text(), is_line_each: false };
        (cutter.peek_value(), cutter.text.position().offset)
    };
    if has_line_each(sample.bytes) {
        dialect.shape = Shape::Lines;
    } else if first == Some(b'[') && is_long_list(sample.bytes, options) {
        dialect.shape = Shape::Opened(start);
    } else if first == Some(b'{') && !sample.is_whole && is_long_object(text) {
        dialect.shape = Shape::Opened(start);
        dialect.notes = notes_around(Sample::of(text, limits::JSON_RECORD_BYTES));
    }
    survey(&mut dialect, Sample::of(text, 4 * SAMPLE_BYTES), options);
    dialect
}

/// Reads record by record, to see whether there are boards and how the items of a list begin.
fn survey(dialect: &mut Dialect, sample: Sample<'_>, options: &Options) {
    let (mut text, mut state, mut readings) = (sample.text(), ParserState::default(), Vec::new());
    let mut has_more = true;
    while has_more && readings.is_empty() {
        Cutter { text: &mut text, is_line_each: false }.peek_value();
        if state.is_in_list {
            let is_in_opening =
                |byte: &&u8| matches!(byte, b'[' | b'{' | b'"') || byte.is_ascii_whitespace();
            let item = text.peek(64);
            let key = item.iter().position(|byte| *byte == b':').filter(|_| item.starts_with(b"{"));
            dialect.opening =
                item[..key.unwrap_or(item.iter().take_while(is_in_opening).count())].to_vec();
        }
        let until = text.position().offset + 1;
        has_more = dialect.read(
            &mut text,
            &mut state,
            &mut Batch::new(options, Need::Scan, until, &mut readings),
        );
    }
    dialect.has_boards = !readings.is_empty();
}

/// An episode's boards are judged by the steps around them, so it stays whole for as long as it can.
fn is_long_object(text: &mut Text<'_>) -> bool {
    let is_episode = memchr::memmem::find(text.peek(SAMPLE_BYTES), b"\"steps\"").is_some();
    !ends_in(Sample::of(
        text,
        if is_episode { limits::JSON_RECORD_BYTES } else { WHOLE_OBJECT_BYTES },
    ))
}

/// Whether the first value ends within the sample, or the file does.
fn ends_in(sample: Sample<'_>) -> bool {
    Cutter { text: &mut sample.text(), is_line_each: false }.next(&mut Cut::default())
}

/// What the members of the object that the sample starts with say about the game, as far as they lie in it.
fn notes_around(sample: Sample<'_>) -> Notes {
    let mut cutter = Cutter { text: &mut sample.text(), is_line_each: false };
    let (mut notes, mut cut) = (Notes::default(), Cut::default());
    cutter.peek_value().and_then(|_| cutter.take());
    while let Some(key) = cutter.key() {
        match cutter.peek_value() {
            Some(b'[') => {
                cutter.take();
                while cutter.peek_value().is_some_and(|byte| byte != b']') && cutter.next(&mut cut)
                {
                }
                cutter.take();
            }
            // An object that is too long is opened, and its members are as good as the outer ones.
            Some(b'{') if !ends_in(Sample::of(cutter.text, SAMPLE_BYTES)) => drop(cutter.take()),
            _ if cutter.next(&mut cut) => {
                cut.put_under(key);
                notes =
                    Object::parse(&cut.json).map_or(notes.clone(), |member| notes.with(&member));
            }
            _ => break,
        }
        while cutter.peek_value() == Some(b'}') {
            cutter.take();
        }
    }
    notes
}

/// Whether the file has a whole value on each line, going by the first lines, one of which may be damaged.
fn has_line_each(start: &[u8]) -> bool {
    let is_whole = |line: &[u8]| {
        let mut cutter = Cutter { text: &mut Text::whole(line), is_line_each: false };
        matches!(line.trim_ascii_end(), [b'{', .., b'}'] | [b'[', .., b']'])
            && takes_whole_value(&mut cutter)
            && cutter.peek_value().is_none()
    };
    let lines = start
        .split(|byte| matches!(byte, b'\n' | b'\r'))
        .filter(|line| !matches!(line.trim_ascii(), [] | [b'/' | b'#' | b'`', ..]));
    match lines.take(3).collect::<Vec<_>>()[..] {
        [first, ..] if is_whole(first) => true,
        [first, second, ref third @ ..] => {
            !first.trim_ascii_end().ends_with(b"[")
                && is_whole(second)
                && third.iter().all(|line| is_whole(line))
        }
        _ => false,
    }
}

/// Whether the file is one list of boards that does not end within `start`, and so is read item by item.
fn is_long_list(start: &[u8], options: &Options) -> bool {
    if takes_whole_value(&mut Cutter { text: &mut Text::whole(start), is_line_each: false }) {
        return false;
    }
    let (mut cutter, mut cut) =
        (Cutter { text: &mut Text::whole(start), is_line_each: false }, Cut::default());
    cutter.peek_value().and_then(|_| cutter.take());
    cutter.peek_value() == Some(b'{')
        || (cutter.next(&mut cut)
            && Value::parse(&cut.json).is_ok_and(|item| is_whole_board(item, options)))
}

fn takes_whole_value(cutter: &mut Cutter<'_, '_>) -> bool {
    let mut cut = Cut::default();
    cutter.next(&mut cut) && Value::parse(&cut.json).is_ok()
}
