//! What the start of a file shows: whether it is JSON, and how its records are laid out.

use super::records::{Record, Records};
use super::search::{holds_boards, is_whole_board};
use super::value::Value;
use crate::format::Options;
use crate::source::Input;

/// Whether a file that begins with `start` is JSON, rather than a grid or moves in brackets.
pub fn is_json(start: &[u8], options: &Options) -> bool {
    let mut records = Records::new(Input::whole(start));
    match records.peek_value() {
        // Braces also hold the rows of a C array.
        Some(b'{') => records
            .take()
            .and(records.peek_value())
            .is_none_or(|next| matches!(next, b'"' | b'}') || start.contains(&b':')),
        Some(b'[') => {
            let is_line_each = has_line_each(start);
            records.is_line_each = is_line_each;
            std::iter::from_fn(|| records.next()).take(3).enumerate().any(|(index, record)| {
                match record.as_ref().map(|record| Value::parse(&record.text)) {
                    Ok(Ok(value)) => is_whole_board(value, options) || holds_boards(value, options),
                    Ok(Err(error)) => {
                        index == 0
                            && !is_line_each
                            && error.is_eof()
                            && record.is_ok_and(|record| {
                                record.text[1..].trim_start().starts_with(['[', '{', '"'])
                                    || record.text.matches(',').count() > 30
                            })
                    }
                    Err(_) => true,
                }
            })
        }
        _ => false,
    }
}

/// Whether the file has a whole value on each line, going by the first lines, one of which may be damaged.
pub fn has_line_each(start: &[u8]) -> bool {
    let is_whole = |line: &[u8]| {
        let mut records = Records::new(Input::whole(line));
        matches!(line.trim_ascii_end(), [b'{', .., b'}'] | [b'[', .., b']'])
            && starts_with_whole_value(&mut records)
            && records.peek_value().is_none()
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
pub fn is_long_list(start: &[u8], options: &Options) -> bool {
    let is_whole = starts_with_whole_value(&mut Records::new(Input::whole(start)));
    let mut records = Records::new(Input::whole(start));
    if is_whole || records.peek_value() != Some(b'[') || records.take().is_none() {
        return false;
    }
    let is_board =
        |record: Record| Value::parse(&record.text).is_ok_and(|item| is_whole_board(item, options));
    records.peek_value() == Some(b'{')
        || records.next().is_some_and(|record| record.is_ok_and(is_board))
}

fn starts_with_whole_value(records: &mut Records<'_>) -> bool {
    records
        .next()
        .is_some_and(|record| record.is_ok_and(|record| Value::parse(&record.text).is_ok()))
}
