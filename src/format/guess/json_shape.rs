//! What the start of a file shows: whether it is JSON, and how its records are laid out.

use crate::format::container::json::lists::{holds_boards, is_whole_board};
use crate::format::container::json::scanner::{JsonScanner, ScannedValue};
use crate::format::container::json::value::{JsonValue, Object};
use crate::format::container::json::{Shape, players_in};
use crate::format::container::piece::Context;
use crate::format::options::Options;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};
use crate::format::text::window::Text;
use crate::record::{Format, limits};

/// An object that ends within this many bytes is one record. A longer one is opened.
const WHOLE_OBJECT_BYTES: usize = 4 << 20;

/// What an object that is opened says outside its records.
#[derive(Clone, Default)]
pub struct Outer {
    pub context: Context,
    pub players: Option<[String; 2]>,
}

/// `None` if the file is not JSON. It consumes nothing.
pub fn guess(text: &mut Text<'_>, options: &Options) -> Option<(Shape, Outer)> {
    let sample = Sample::of(text, SAMPLE_BYTES);
    if !options.allows(Format::Json) || options.pattern.is_some() {
        return None;
    } else if !is_json(sample.bytes, options) {
        // A file that is said to be JSON is read as such, if need be from the middle of its lines.
        let is_log = || {
            sample.lines().take(64).any(|line| line.text.find("{\"").is_some_and(|start| start > 0))
        };
        if options.format.map(|_| is_log())? {
            return Some((Shape::InLines, Outer::default()));
        }
    }
    let (first, start, is_whole) = {
        let mut scanner = JsonScanner { text: &mut sample.text(), is_line_each: false };
        (scanner.peek_value(), scanner.text.position().offset, sample.is_whole)
    };
    let (has_line_each, is_long_list) =
        (has_line_each(sample.bytes), first == Some(b'[') && is_long_list(sample.bytes, options));
    Some(match first {
        _ if has_line_each => (Shape::Lines, Outer::default()),
        _ if is_long_list => (Shape::Opened(start), Outer::default()),
        Some(b'{') if !is_whole && is_long_object(text) => (
            Shape::Opened(start),
            outer_members(Sample::of(text, limits::JSON_RECORD_BYTES), options),
        ),
        _ => (Shape::Values, Outer::default()),
    })
}

/// Whether a file that begins with `start` is JSON, rather than a grid or moves in brackets.
fn is_json(start: &[u8], options: &Options) -> bool {
    let mut scanner = JsonScanner { text: &mut Text::whole(start), is_line_each: false };
    match scanner.peek_value() {
        // Braces also hold the rows of a C array.
        Some(b'{') => scanner
            .take()
            .and(scanner.peek_value())
            .is_none_or(|next| matches!(next, b'"' | b'}') || start.contains(&b':')),
        Some(b'[') => {
            scanner.is_line_each = has_line_each(start);
            let (mut value, size) = (ScannedValue::default(), options.assumed_size());
            (0..3).any(|index| {
                match scanner.next(&mut value).then(|| JsonValue::parse(&value.json)) {
                    Some(Ok(value)) => is_whole_board(value, size) || holds_boards(value, size),
                    Some(Err(error)) => {
                        let is_list_of_many = || {
                            value.json[1..].trim_start().starts_with(['[', '{', '"'])
                                || value.json.matches(',').count() > 30
                        };
                        index == 0 && !scanner.is_line_each && error.is_eof() && is_list_of_many()
                    }
                    None => scanner.text.failure().is_some(),
                }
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

/// An episode's boards are judged by the steps around them, so it stays whole for as long as it can.
fn is_long_object(text: &mut Text<'_>) -> bool {
    let start = text.peek(SAMPLE_BYTES);
    let is_episode = ["\"steps\"", "\"observation\""]
        .iter()
        .all(|key| memchr::memmem::find(start, key.as_bytes()).is_some());
    !ends_in(Sample::of(
        text,
        if is_episode { limits::JSON_RECORD_BYTES } else { WHOLE_OBJECT_BYTES },
    ))
}

/// Whether the first value ends within the sample, or the file does.
fn ends_in(sample: Sample<'_>) -> bool {
    JsonScanner { text: &mut sample.text(), is_line_each: false }.next(&mut ScannedValue::default())
}

/// What the members of the object that the sample starts with say about the game, as far as they lie in it.
fn outer_members(sample: Sample<'_>, options: &Options) -> Outer {
    let mut scanner = JsonScanner { text: &mut sample.text(), is_line_each: false };
    let (mut outer, mut value) = (Outer::default(), ScannedValue::default());
    scanner.peek_value().and_then(|_| scanner.take());
    while let Some(key) = scanner.key() {
        match scanner.peek_value() {
            Some(b'[') => {
                scanner.take();
                while scanner.peek_value().is_some_and(|byte| byte != b']')
                    && scanner.next(&mut value)
                {}
                scanner.take();
            }
            // An object that is too long is opened, and its members are as good as the outer ones.
            Some(b'{') if !ends_in(Sample::of(scanner.text, SAMPLE_BYTES)) => drop(scanner.take()),
            _ if scanner.next(&mut value) => {
                value.put_under(key);
                if let Ok(member) = Object::parse(&value.json) {
                    outer.context = outer.context.with(&member, options);
                    outer.players =
                        players_in(&member).map(|names| names.map(String::from)).or(outer.players);
                }
            }
            _ => break,
        }
        while scanner.peek_value() == Some(b'}') {
            scanner.take();
        }
    }
    outer
}

/// Whether the file has a whole value on each line, going by the first lines, one of which may be damaged.
fn has_line_each(start: &[u8]) -> bool {
    let is_whole = |line: &[u8]| {
        let mut scanner = JsonScanner { text: &mut Text::whole(line), is_line_each: false };
        matches!(line.trim_ascii_end(), [b'{', .., b'}'] | [b'[', .., b']'])
            && takes_whole_value(&mut scanner)
            && scanner.peek_value().is_none()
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
    if takes_whole_value(&mut JsonScanner { text: &mut Text::whole(start), is_line_each: false }) {
        return false;
    }
    let (mut scanner, mut value) = (
        JsonScanner { text: &mut Text::whole(start), is_line_each: false },
        ScannedValue::default(),
    );
    scanner.peek_value().and_then(|_| scanner.take());
    scanner.peek_value() == Some(b'{')
        || (scanner.next(&mut value)
            && JsonValue::parse(&value.json)
                .is_ok_and(|item| is_whole_board(item, options.assumed_size())))
}

fn takes_whole_value(scanner: &mut JsonScanner<'_, '_>) -> bool {
    let mut value = ScannedValue::default();
    scanner.next(&mut value) && JsonValue::parse(&value.json).is_ok()
}
