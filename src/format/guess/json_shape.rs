//! Deciding whether a file is JSON, and how its records are laid out.
//!
//! The first byte is not enough. `[4, 4, 5]` on each line is a move list, and `{0, 1, 2},` is a row of a C array. So
//! a file that starts with `[` is JSON only if it holds objects or whole boards, or is a long list that does not end
//! within the sample. One that starts with `{` is JSON only if it has keys.
//!
//! The layout is a [`Shape`]. A file with a whole value on each line is JSON Lines. One long list or object is
//! *opened*, which means that its items are read one at a time so that it is never held whole. Otherwise each
//! top-level value is a record. With `--format json`, the objects may also stand inside the lines of a log.

use crate::format::container::fields::Context;
use crate::format::container::json::lists::{holds_boards, is_whole_board};
use crate::format::container::json::scanner::{JsonScanner, ScannedValue};
use crate::format::container::json::value::{JsonValue, Object};
use crate::format::container::json::{Shape, players_in};
use crate::format::options::Options;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};
use crate::format::text::window::Text;
use crate::record::{Format, limits};

/// An object that ends within this many bytes is one record. A longer one is opened.
const WHOLE_OBJECT_BYTES: usize = 4 << 20;

/// How many lists or lines are tested for JSON, since the first may be damaged, or an empty list.
const MAX_VALUES_TESTED: usize = 3;

/// A list of numbers that is cut short needs more commas than this to be JSON. With fewer, it is more likely a grid's
/// row or a game that has lost its bracket.
const MAX_COMMAS_IN_ROW: usize = 30;

/// How many lines are looked through for a JSON object in mid-line.
const MAX_LOG_LINES: usize = 64;

/// The rules and the players' names that an opened object states outside its records.
#[derive(Clone, Default)]
pub struct OuterMembers {
    pub context: Context,
    pub players: Option<[String; 2]>,
}

/// The layout of the file, or `None` if it is not JSON. It consumes no text.
pub fn guess(text: &mut Text<'_>, options: &Options) -> Option<(Shape, OuterMembers)> {
    let sample = Sample::of(text, SAMPLE_BYTES);
    if !options.allows(Format::Json) || options.pattern.is_some() {
        return None;
    } else if !is_json(sample.bytes, options) {
        if options.format != Some(Format::Json) {
            return None;
        }
        // With `--format json` the file is read as JSON anyway, and as a log if its objects start in mid-line.
        let is_log = sample
            .lines()
            .take(MAX_LOG_LINES)
            .any(|line| line.text.find("{\"").is_some_and(|start| start > 0));
        if is_log {
            return Some((Shape::InLines, OuterMembers::default()));
        }
    }
    let (first, start, is_whole) = {
        let mut scanner = JsonScanner { text: &mut sample.text(), one_value_per_line: false };
        (scanner.peek_value(), scanner.text.position().offset, sample.is_whole)
    };
    let (has_value_per_line, is_long_list) = (
        has_value_per_line(sample.bytes),
        first == Some(b'[') && is_long_list(sample.bytes, options),
    );
    Some(match first {
        _ if has_value_per_line => (Shape::Lines, OuterMembers::default()),
        _ if is_long_list => (Shape::Opened(start), OuterMembers::default()),
        Some(b'{') if !is_whole && is_long_object(text) => (
            Shape::Opened(start),
            outer_members(Sample::of(text, limits::JSON_RECORD_BYTES), options),
        ),
        _ => (Shape::Values, OuterMembers::default()),
    })
}

/// Whether a file that begins with `start` is JSON, rather than a grid or moves in brackets.
fn is_json(start: &[u8], options: &Options) -> bool {
    let mut scanner = JsonScanner { text: &mut Text::whole(start), one_value_per_line: false };
    match scanner.peek_value() {
        // Braces also hold the rows of a C array.
        Some(b'{') => scanner
            .take()
            .and(scanner.peek_value())
            .is_none_or(|next| matches!(next, b'"' | b'}') || start.contains(&b':')),
        Some(b'[') => {
            scanner.one_value_per_line = has_value_per_line(start);
            let (mut value, size) = (ScannedValue::default(), options.assumed_size());
            (0..MAX_VALUES_TESTED).any(|index| {
                match scanner.next(&mut value).then(|| JsonValue::parse(&value.json)) {
                    Some(Ok(value)) => is_whole_board(value, size) || holds_boards(value, size),
                    Some(Err(error)) => {
                        let is_list_of_many = || {
                            value.json[1..].trim_start().starts_with(['[', '{', '"'])
                                || value.json.matches(',').count() > MAX_COMMAS_IN_ROW
                        };
                        index == 0
                            && !scanner.one_value_per_line
                            && error.is_eof()
                            && is_list_of_many()
                    }
                    // The scanner has met a limit, such as that on nesting, which the JSON reader should report.
                    None => scanner.text.failure().is_some(),
                }
            })
        }
        // The first line may be a title, or have lost its start.
        _ => {
            has_value_per_line(start)
                && start
                    .split(|byte| *byte == b'\n')
                    .skip(1)
                    .take(4)
                    .any(|line| line.starts_with(b"{\""))
        }
    }
}

/// Whether the object that `text` starts with is too long to read whole. A Kaggle episode gets a higher limit, since
/// its boards are checked against the steps around them, which needs the whole episode.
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
    JsonScanner { text: &mut sample.text(), one_value_per_line: false }
        .next(&mut ScannedValue::default())
}

/// Reads the rules and the players' names from the object that `sample` starts with, skipping its lists. They may
/// come after the records, so they are looked for in advance.
fn outer_members(sample: Sample<'_>, options: &Options) -> OuterMembers {
    let mut scanner = JsonScanner { text: &mut sample.text(), one_value_per_line: false };
    let (mut outer, mut value) = (OuterMembers::default(), ScannedValue::default());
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
            // A long inner object will be opened too, so its members count as outer ones.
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
fn has_value_per_line(start: &[u8]) -> bool {
    let is_whole = |line: &[u8]| {
        let mut scanner = JsonScanner { text: &mut Text::whole(line), one_value_per_line: false };
        matches!(line.trim_ascii_end(), [b'{', .., b'}'] | [b'[', .., b']'])
            && takes_whole_value(&mut scanner)
            && scanner.peek_value().is_none()
    };
    // Blank lines, comments and Markdown's code fences do not count.
    let lines = start
        .split(|byte| matches!(byte, b'\n' | b'\r'))
        .filter(|line| !matches!(line.trim_ascii(), [] | [b'/' | b'#' | b'`', ..]));
    match lines.take(MAX_VALUES_TESTED).collect::<Vec<_>>()[..] {
        [first, ..] if is_whole(first) => true,
        // The first line may be a title or damaged. If it opens a list, the next lines are items of that one value.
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
    if takes_whole_value(&mut JsonScanner {
        text: &mut Text::whole(start),
        one_value_per_line: false,
    }) {
        return false;
    }
    let (mut scanner, mut value) = (
        JsonScanner { text: &mut Text::whole(start), one_value_per_line: false },
        ScannedValue::default(),
    );
    scanner.peek_value().and_then(|_| scanner.take());
    scanner.peek_value() == Some(b'{')
        || (scanner.next(&mut value)
            && JsonValue::parse(&value.json)
                .is_ok_and(|item| is_whole_board(item, options.assumed_size())))
}

/// Consumes the next value, and returns whether it is complete and valid.
fn takes_whole_value(scanner: &mut JsonScanner<'_, '_>) -> bool {
    let mut value = ScannedValue::default();
    scanner.next(&mut value) && JsonValue::parse(&value.json).is_ok()
}
