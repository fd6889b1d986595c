//! Writes the CSV report of `fourscan audit`, with a row for each board or error. This file names the columns and
//! decides what each holds, and `fields` turns the values into bytes.

use std::borrow::Cow;

use strum::{Display, EnumString, VariantArray};

use super::fields::{FieldWriter, FixedField, end_row, path_field, quoted};
use super::{kept, message, page};
use crate::audit::{AnyRow, PageRow, Row, Sink};
use crate::board::Verdict;
use crate::format::Options;
use crate::game::legality::Legality;
use crate::input::escape;
use crate::record::{Claim, Finding, GameResult, PrintedAnswer, ReadError, Record, Solution};
use crate::solve::Value;

/// A column of the audit's report. They are listed in the order of a report that has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    Path,
    Board,
    Line,
    Rows,
    Cols,
    Discs,
    Winner,
    Status,
    WinRow,
    WinCol,
    WinDirection,
    Problems,
    Message,
    Legal,
    Player1,
    Player2,
    Result,
    Ending,
    Claimed,
    Moves,
    Expected,
    ToMove,
    Value,
    Score,
    Best,
    Cells,
    Step,
    Reason,
    MoverValue,
}

impl Column {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The default report has this many columns, taken from the start of [`Self::ALL`].
    pub const USUAL: usize = 13;

    /// Whether writing this column needs the board's `Record`, and not only its `Finding`.
    #[inline(always)]
    pub fn needs_record(self) -> bool {
        matches!(self, Self::Claimed | Self::Moves | Self::Step | Self::Reason | Self::Cells)
    }
}

pub struct Report {
    columns: Vec<Column>,
    /// The names of the input fields that `--keep` copies after the columns.
    kept: Vec<String>,
    /// Whether `columns` starts with the default columns, which have a faster, unrolled path.
    starts_as_usual: bool,
    is_for_terminal: bool,
    /// Whether each row is a game.
    has_games: bool,
    /// Turns an error into its message. `cli` supplies it, because a message may suggest flags.
    wording: fn(&ReadError) -> String,
}

impl Report {
    pub fn new(
        columns: Vec<Column>,
        is_for_terminal: bool,
        wording: fn(&ReadError) -> String,
    ) -> Self {
        let starts_as_usual = columns.starts_with(&Column::ALL[..Column::USUAL]);
        Self {
            columns,
            kept: Vec::new(),
            starts_as_usual,
            is_for_terminal,
            has_games: false,
            wording,
        }
    }

    /// Takes the kept fields, and whether rows are games, from the `options` for reading.
    pub fn with_options(self, options: &Options) -> Self {
        Self { kept: options.keep.clone(), has_games: options.games, ..self }
    }

    /// The message for `error`. In a report of games, it also says who played an illegal move.
    fn error_message(&self, error: &ReadError) -> String {
        let (words, cause) = ((self.wording)(error), error.to_string());
        if self.has_games {
            words.replacen(&cause, &(cause.clone() + &message::whose_move(error)), 1)
        } else {
            words
        }
    }

    pub fn header(&self) -> Vec<u8> {
        kept::header(self.columns.iter().map(Column::to_string).collect(), &self.kept)
    }

    /// Writes one field of `row`. The order of the arms matters: the first ones apply to error rows too.
    #[inline(always)]
    fn write(&self, out: &mut FieldWriter<'_>, column: Column, path: &[u8], row: &Row<'_>) {
        match (column, row.outcome) {
            (Column::Path, _) => out.raw(path),
            (Column::Board, _) => out.number_or_blank(row.number),
            (Column::Line, _) => out.number_or_blank(row.line),
            (Column::Expected, _) => out.claim_or_blank(row.expected),
            (Column::Status, Err(_)) => out.fixed(&FixedField::new("error")),
            (Column::Message, Err(error)) => out.text(self.error_message(error)),
            (Column::Step, Err(error)) => {
                out.number_or_blank(error.illegal_move().map(|number| number as u64))
            }
            (Column::Player1 | Column::Player2, _) => match row
                .details()
                .and_then(|details| details.players.as_ref())
            {
                Some([first, second]) => {
                    out.text(escape::name(if column == Column::Player1 { first } else { second }))
                }
                None => out.blank(),
            },
            (_, Err(_)) => out.blank(),
            (Column::Message, Ok(finding)) if message::is_blank(finding, row) => out.blank(),
            (Column::Message, Ok(finding)) => {
                out.text(message::of_finding(finding, row, self.has_games))
            }
            (
                Column::ToMove | Column::Value | Column::MoverValue | Column::Score | Column::Best,
                Ok(finding),
            ) => match &finding.solution {
                Some(solution) => write_solution(out, column, solution),
                None => out.blank(),
            },
            (Column::Result, Ok(finding)) => {
                out.claim_or_blank(GameResult::of(finding, row.record).winner())
            }
            (Column::Ending, Ok(finding)) => {
                out.raw(GameResult::of(finding, row.record).ending().as_bytes())
            }
            (_, Ok(finding)) => match row.record {
                Some(record) if column.needs_record() => write_record(out, column, finding, record),
                _ => write_finding(out, column, finding),
            },
        }
    }

    /// Writes `columns` and then the kept fields. It is not inlined, so that the code for a default row stays small.
    #[inline(never)]
    fn write_each(&self, out: &mut Vec<u8>, columns: &[Column], path: &[u8], row: &Row<'_>) {
        FieldWriter::append(out, |out| {
            columns.iter().for_each(|column| self.write(out, *column, path, row));
            kept::write(out, &self.kept, row.details(), self.is_for_terminal);
        });
    }
}

fn write_solution(out: &mut FieldWriter<'_>, column: Column, solution: &Solution) {
    match (column, solution.value, solution.score) {
        (Column::ToMove, ..) => out.claim_or_blank(solution.to_move.map(Claim::One)),
        (Column::Value, Ok(value), _) => out.claim_or_blank(Some(value)),
        (Column::Value, Err(_), _) => out.raw(b"unknown"),
        (Column::MoverValue, ..) => match solution.mover_value() {
            Some(Value::Win) => out.raw(b"1"),
            Some(Value::Draw) => out.raw(b"0"),
            Some(Value::Loss) => out.raw(b"-1"),
            None => out.blank(),
        },
        (Column::Score, _, Some(score)) => out.text(score),
        (Column::Best, ..) => out.numbers(&solution.best),
        _ => out.blank(),
    }
}

/// Writes a column that may need the `record` as well as the `finding`.
#[inline(always)]
fn write_record(out: &mut FieldWriter<'_>, column: Column, finding: &Finding, record: &Record) {
    let claimed_by_value = || finding.solution.as_ref()?.claimed;
    match column {
        Column::Claimed => out.claim_or_blank(record.claim().or_else(claimed_by_value)),
        Column::Moves
            if (record.trace.is_some() || finding.legality.is_none())
                && record.moves().is_some() =>
        {
            out.numbers(record.moves().unwrap_or_default())
        }
        Column::Step => {
            out.number_or_blank(message::first_bad_move(record).map(|number| number as u64))
        }
        Column::Reason => match record.forfeit().and_then(|forfeit| forfeit.reason) {
            Some(reason) => out.text(reason),
            None => out.blank(),
        },
        Column::Cells => out.raw(quoted(record.cells().into()).as_bytes()),
        _ => write_finding(out, column, finding),
    }
}

#[inline(always)]
fn write_finding(out: &mut FieldWriter<'_>, column: Column, finding: &Finding) {
    const DIRECTIONS: [FixedField; 4] = [
        FixedField::new("horizontal"),
        FixedField::new("vertical"),
        FixedField::new("diagonal-down"),
        FixedField::new("diagonal-up"),
    ];
    match (column, finding.verdict, &finding.legality) {
        (Column::Rows, ..) => out.number(finding.size.rows as u64),
        (Column::Cols, ..) => out.number(finding.size.cols as u64),
        (Column::Discs, ..) => out.number(finding.discs as u64),
        (Column::Winner, ..) => out.claim_or_blank(Some(finding.winner)),
        (Column::Status, Verdict::Win(..), _) => out.fixed(&const { FixedField::new("win") }),
        (Column::Status, Verdict::Draw, _) => out.fixed(&const { FixedField::new("draw") }),
        (Column::Status, Verdict::Unfinished, _) => {
            out.fixed(&const { FixedField::new("unfinished") })
        }
        (Column::Status, Verdict::Conflict, _) => out.fixed(&const { FixedField::new("conflict") }),
        (Column::WinRow, Verdict::Win(_, line), _) => out.number(line.start.row as u64),
        (Column::WinCol, Verdict::Win(_, line), _) => out.number(line.start.col as u64),
        (Column::WinDirection, Verdict::Win(_, line), _) => {
            out.fixed(&DIRECTIONS[line.direction as usize])
        }
        (Column::Problems, ..) if !finding.problems.is_empty() => out.text(finding.problems),
        (Column::Legal, _, Some(legality)) => out.raw(legality.name().as_bytes()),
        (Column::Moves, _, Some(Legality::Yes(moves))) => out.numbers(moves),
        _ => out.blank(),
    }
}

impl Sink for Report {
    /// The path, already escaped and quoted as a CSV field.
    type File<'a> = Cow<'a, str>;

    fn file<'a>(&self, path: Cow<'a, str>) -> Cow<'a, str> {
        path_field(path, self.is_for_terminal)
    }

    #[inline(always)]
    fn add(&self, out: &mut Vec<u8>, path: &Cow<'_, str>, row: &Row<'_>) {
        let (start, path, mut rest) = (out.len(), path.as_bytes(), &self.columns[..]);
        if self.starts_as_usual && row.outcome.is_ok() {
            // Unroll the loop over the default columns. With a constant column, the compiler reduces each inlined
            // call of `write` to one arm.
            macro_rules! write_usual {
                ($($index:literal)*) => {
                    const { assert!([$($index),*].len() == Column::USUAL, "each usual column needs its index") };
                    FieldWriter::append(out, #[inline(always)] |out| { $(self.write(out, Column::ALL[$index], path, row);)* })
                };
            }
            write_usual!(0 1 2 3 4 5 6 7 8 9 10 11 12);
            rest = &rest[Column::USUAL..];
        }
        if !rest.is_empty() || !self.kept.is_empty() {
            self.write_each(out, rest, path, row);
        }
        end_row(out, start);
    }

    fn add_other(&self, out: &mut Vec<u8>, path: &Cow<'_, str>, row: AnyRow<'_>) {
        let AnyRow::Answer(row) = row else { return };
        let start = out.len();
        FieldWriter::append(out, |out| {
            for column in &self.columns {
                match column {
                    Column::Path => out.raw(path.as_bytes()),
                    Column::Board => out.number_or_blank(row.number),
                    Column::Status => out.fixed(&FixedField::new("no-board")),
                    Column::Problems => out.text(row.problems),
                    Column::Message => out.text(message::of_answer(row)),
                    Column::Claimed => {
                        out.claim_or_blank(row.answers.first().and_then(PrintedAnswer::claim))
                    }
                    Column::Expected => out.claim_or_blank(row.expected),
                    _ => out.blank(),
                }
            }
            kept::write(out, &self.kept, row.details, self.is_for_terminal);
        });
        end_row(out, start);
    }

    fn card(&self, row: PageRow<'_>) -> String {
        page::card(row, self.wording)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Board, Player, Size};
    use crate::record::{Criteria, Excerpt, Fault, Judge, Legend, Symbol};
    use crate::testing::{Rng, random_game, seeded};

    /// What `column` should hold, computed in the simplest way as a reference.
    fn plain_field(column: Column, path: &str, row: &Row<'_>) -> String {
        let text =
            |value: Option<&dyn ToString>| value.map(|value| value.to_string()).unwrap_or_default();
        let finding = match (column, row.outcome) {
            (Column::Path, _) => return escape::for_spreadsheet(path.into()).into_owned(),
            (Column::Board, _) => return text(row.number.as_ref().map(|number| number as _)),
            (Column::Line, _) => return text(row.line.as_ref().map(|line| line as _)),
            (Column::Expected, _) => return text(row.expected.as_ref().map(|claim| claim as _)),
            (Column::Status, Err(_)) => return "error".to_owned(),
            (Column::Message, Err(error)) => return error.to_string(),
            (_, Err(_)) => return String::new(),
            (_, Ok(finding)) => finding,
        };
        match (column, finding.verdict, &finding.legality) {
            (Column::Rows, ..) => finding.size.rows.to_string(),
            (Column::Cols, ..) => finding.size.cols.to_string(),
            (Column::Discs, ..) => finding.discs.to_string(),
            (Column::Winner, ..) => finding.winner.to_string(),
            (Column::Status, verdict, _) => {
                format!("{verdict:?}").split('(').take(1).collect::<String>().to_lowercase()
            }
            (Column::WinRow, Verdict::Win(_, line), _) => line.start.row.to_string(),
            (Column::WinCol, Verdict::Win(_, line), _) => line.start.col.to_string(),
            (Column::WinDirection, Verdict::Win(_, line), _) => line.direction.to_string(),
            (Column::Problems, ..) => finding.problems.to_string(),
            (Column::Result, ..) => {
                text(GameResult::of(finding, None).winner().as_ref().map(|claim| claim as _))
            }
            (Column::Ending, ..) => GameResult::of(finding, None).ending().to_owned(),
            (Column::Message, _, Some(Legality::No(reason))) => reason.to_string(),
            (Column::Message, _, Some(Legality::Unknown)) => Legality::OUT_OF_BUDGET.to_owned(),
            (Column::Legal, _, Some(legality)) => legality.name().to_owned(),
            (Column::Moves, _, Some(Legality::Yes(moves))) => {
                moves.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
            }
            _ => String::new(),
        }
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn rows_are_what_csv_writes(
            path in "[a-c,\"\r\n é=\t/]{1,6}",
            symbols in prop::sample::select(vec!["RG", "12", "🔴🟡", ",\""]),
            columns in prop_oneof![Just(Column::ALL[..Column::USUAL].to_vec()), prop::collection::vec(prop::sample::select(Column::ALL.to_vec()), 1..20)],
            number in prop::option::of(prop_oneof![0..200u64, 0..2_000_000u64, 0..5_000_000_000u64, any::<u64>()]),
            message in prop::option::weighted(0.1, "[a-c,\"\n]{0,4}"),
            legal: bool,
            seed: u64,
        ) {
            let mut rng = Rng::new(seed);
            let size = Size { rows: 1 + rng.below(14), cols: 1 + rng.below(14) };
            let board = if rng.chance(70) {
                random_game(size, &mut rng).0
            } else {
                Board::from_fn(size, |_| rng.pick(&[None, Some(Player::A), Some(Player::B)]).flatten())
            };
            let mut discs = symbols.chars().map(Symbol::from_char);
            let record = Record::new(1, board, Legend { empty: None, discs: [discs.next(), discs.next()] });
            let finding = Judge::new(&Criteria { legal, ..Criteria::default() }).judge_record(&record).unwrap();
            let error = message.map(|text| Fault::NotA(Excerpt::of(&text), "cell").at(1));
            let outcome = error.as_ref().map_or(Ok(&finding), Err);
            let row = Row { number, line: number.map(|number| number / 7), outcome, record: None, repeats: None, expected: number.map(|_| finding.winner) };

            let (report, mut written) = (Report::new(columns.clone(), false, ReadError::to_string), b"above\n".to_vec());
            report.add(&mut written, &report.file(path.as_str().into()), &row);
            let mut reference = csv::Writer::from_writer(b"above\n".to_vec());
            reference.write_record(columns.iter().map(|column| plain_field(*column, &path, &row))).unwrap();
            prop_assert_eq!(String::from_utf8(written), String::from_utf8(reference.into_inner().unwrap()));
        }
    }
}
