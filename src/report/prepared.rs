//! Assembling a row's bytes directly, which is several times as fast as csv where nothing needs quotes.

use std::io::Write;

use super::row::{Column, Field, Row};
use super::{needs_quotes, usual};
use crate::symbol::{Symbol, Victor};

/// Appends what csv would. Gives `false`, with nothing appended, if the row has to go through csv.
#[inline(always)]
pub fn write(out: &mut Vec<u8>, row: &Row<'_>, columns: &[Column]) -> bool {
    let start = out.len();
    let rest = match columns.split_first_chunk() {
        // As bytes, the comparison is two instructions.
        Some((first, rest))
            if first.map(|column: Column| column as u8)
                == usual::COLUMNS.map(|column| column as u8)
                && usual::push(out, row).is_some() =>
        {
            rest
        }
        _ => columns,
    };
    let mut is_plain = rest.is_empty() || push_fields(out, row, rest);
    // csv writes a row of one blank field as "", to tell it from no row.
    is_plain &= out.len() > start + 1;
    out.truncate(if is_plain { out.len() - 1 } else { start });
    if is_plain {
        out.push(b'\n');
    }
    is_plain
}

/// Kept out of line, so that the usual row's path stays small.
#[inline(never)]
fn push_fields(out: &mut Vec<u8>, row: &Row<'_>, columns: &[Column]) -> bool {
    columns.iter().all(|column| push_field(out, &row.field(*column)))
}

/// Appends a field and a comma. Gives `false` if the field needs quotes.
#[inline(always)]
fn push_field(out: &mut Vec<u8>, field: &Field<'_>) -> bool {
    let mut is_plain = true;
    match field {
        Field::Blank => {}
        Field::Problems(problems) if problems.is_empty() => {}
        Field::Path(path) => out.extend_from_slice(path.bytes()),
        Field::Number(number) => push_number(out, *number),
        Field::Word(word) => out.extend_from_slice(word.as_bytes()),
        Field::Victor(Victor::Nobody) => out.push(b'-'),
        Field::Victor(Victor::One(Symbol::Char(letter @ 'A'..='Z'))) => out.push(*letter as u8),
        Field::Moves(moves) => {
            for col in *moves {
                push_number(out, u64::from(*col));
                out.push(b' ');
            }
            out.truncate(out.len() - usize::from(!moves.is_empty()));
        }
        _ => is_plain = push_displayed(out, field),
    }
    out.push(b',');
    is_plain
}

fn push_displayed(out: &mut Vec<u8>, field: &Field<'_>) -> bool {
    let start = out.len();
    write!(out, "{field}").is_ok() && !out[start..].iter().copied().any(needs_quotes)
}

#[inline(always)]
fn push_number(out: &mut Vec<u8>, number: u64) {
    match number {
        0..10 => out.push(b'0' + number as u8),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Board, Player, Size};
    use crate::finding::{Criteria, Finding};
    use crate::format::{Entry, Legend};
    use crate::report::{PathField, write_row, write_through_csv};
    use crate::testing::{Dice, random_game, seeded};

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn prepared_rows_are_what_csv_writes(
            path in "[a-c,\"\r\n é=\t/]{1,6}",
            symbols in prop::sample::select(vec!["RG", "12", "🔴🟡", ",\""]),
            columns in prop_oneof![Just(usual::COLUMNS.to_vec()), prop::collection::vec(prop::sample::select(Column::value_variants()), 1..20)],
            number in prop::option::of(prop_oneof![0..200u64, 0..2_000_000u64, 0..5_000_000_000u64, any::<u64>()]),
            message in prop::option::weighted(0.1, "line [a-c,\"\n]{0,4}"),
            legal: bool,
            seed: u64,
        ) {
            let mut dice = Dice::new(seed);
            let size = Size { rows: 1 + dice.below(14), cols: 1 + dice.below(14) };
            let board = match dice.chance(70) {
                true => random_game(size, &mut dice).0,
                false => Board::from_fn(size, |_| dice.pick(&[None, Some(Player::A), Some(Player::B)]).flatten()),
            };
            let mut discs = symbols.chars().map(Symbol::from_char);
            let entry = Entry::new(1, board, Legend { empty: None, discs: [discs.next(), discs.next()] });
            let finding = Finding::of_entry(&entry, &Criteria { legal, first: None }).unwrap();
            let path = PathField::new(path.into(), false);
            let outcome = message.as_deref().map_or(Ok(&finding), Err);
            let row = Row { path: &path, number, line: number.map(|number| number / 7), outcome, expected: number.map(|_| finding.verdict.victor()) };

            let (mut prepared, mut reference) = (b"above\n".to_vec(), b"above\n".to_vec());
            write_row(&mut prepared, &row, &columns);
            write_through_csv(&mut reference, &row, &columns);
            prop_assert_eq!(String::from_utf8(prepared), String::from_utf8(reference));
        }
    }
}
