//! The loop that reads a table, JSON, a move list or a log, once its schema is known.
//!
//! Each turn first lets a fast path read as many records as it can, straight from the file's bytes. It stops at the
//! first that it cannot read. That line or JSON value then goes the slow way: the `Splitter` cuts it into fields, and
//! the `Assembler` makes records of them, or reports what is wrong.

use std::mem::take;

use super::assembler::Assembler;
use super::builder::Builder;
use super::gather::ResumePoint;
use super::schema::{BoardTemplate, Schema};
use crate::board::Board;
use crate::format::batch::{Batch, Need};
use crate::format::container::fields::Fields;
use crate::format::container::lines::PlainLine;
use crate::format::container::record_template::{RecordTemplate, Values};
use crate::format::container::splitter::{Container, Splitter};
use crate::format::encoding::moves::{self, Numbering};
use crate::format::leftover::profile_of;
use crate::format::state::ParserState;
use crate::format::text::window::Text;
use crate::record::{Fault, Legend, Reading, Record, limits};

/// Reads until `batch` is full, and leaves `text` between two records and never inside a game. Returns `false` at the
/// end of the text.
pub fn read_records(
    schema: &Schema,
    text: &mut Text<'_>,
    state: &mut ParserState,
    batch: &mut Batch<'_>,
) -> bool {
    let mut splitter = Splitter::new(&schema.container, &schema.request, batch.options);
    let mut assembler = Assembler::new(schema, batch.options);
    let mut values = Values::default();
    loop {
        let before = batch.readings.len();
        if assembler.is_idle() {
            read_fast(&mut assembler.builder, &mut values, text, state, batch);
        }
        if let [.., Reading::Record(last)] = &batch.readings[before..] {
            state.profile = profile_of(last);
        }
        let start = ResumePoint { position: text.position(), nesting: state.nesting };
        if batch.is_full(start.position) && assembler.is_idle() {
            text.pin(None);
            return true;
        } else if batch.is_full(start.position) && !assembler.gatherer.is_empty() {
            // The batch is full in the middle of a game. Its end shows only when the next game begins, so read on,
            // and keep the text in order to go back to that beginning.
            let earliest = assembler.gatherer.offer_pause(start);
            text.pin(Some(earliest.position.offset));
        }
        let (before, mut nesting) = (batch.readings.len(), state.nesting);
        let has_more = splitter.next(text, &mut nesting, &mut |event| {
            if batch.readings.len() - before <= limits::JSON_RECORD_BOARDS {
                assembler.take(event, state, &mut |result| batch.push(result));
            }
        });
        state.nesting = nesting;
        if batch.readings.len() - before > limits::JSON_RECORD_BOARDS {
            let line = batch.readings[before].line().unwrap_or(start.position.line);
            batch.readings.truncate(before);
            batch.push(Err(Fault::CrowdedRecord.at(line)));
        }
        if !has_more {
            // If the text was cut off, the open game may be incomplete, and must not pass for a shorter one.
            if !text.is_cut_off() {
                assembler.finish(state, &mut |result| batch.push(result));
            }
            return false;
        }
        if let Some(ResumePoint { position, nesting }) = assembler.gatherer.checkpoint() {
            text.go_to(position);
            text.pin(None);
            state.nesting = nesting;
            return true;
        }
    }
}

/// Reads records into `batch` for as long as a fast path applies, which may be none at all. `values` is a buffer.
#[inline]
fn read_fast(
    builder: &mut Builder<'_>,
    values: &mut Values,
    text: &mut Text<'_>,
    state: &ParserState,
    batch: &mut Batch<'_>,
) {
    let schema = builder.schema;
    match (&schema.record_template, &schema.board_template, &schema.container) {
        (Some(record), Some(board), _) => {
            read_matching(record, board, builder, values, text, state, batch)
        }
        (Some(record), None, _) => read_matching_games(record, builder, values, text, state, batch),
        (None, _, Container::Lines(Some(_))) if schema.numbering != Numbering::Letters => {
            read_plain_games(builder, text, state, batch)
        }
        _ => {}
    }
}

/// Reads boards for as long as the records match `template`.
fn read_matching(
    template: &RecordTemplate,
    BoardTemplate { cells, symbols, context }: &BoardTemplate,
    builder: &Builder<'_>,
    values: &mut Values,
    text: &mut Text<'_>,
    state: &ParserState,
    batch: &mut Batch<'_>,
) {
    let (connect, legend) = (context.connect.or(state.connect), Legend::named(*symbols));
    let mut board = Board::empty(cells.size());
    while !batch.is_full(text.position())
        && let Some(line) =
            template.next(text, state.nesting, values, |text| cells.read(text, &mut board))
    {
        let record =
            Record { connect, first: context.first, ..Record::new(line, board.clone(), legend) };
        if template.has_only_position() {
            batch.push(Ok(record));
        } else {
            batch.push(builder.complete(Ok(record), &template.fields(line, values)));
        }
    }
}

/// Reads games for as long as the records match `template`.
fn read_matching_games(
    template: &RecordTemplate,
    builder: &mut Builder<'_>,
    values: &mut Values,
    text: &mut Text<'_>,
    state: &ParserState,
    batch: &mut Batch<'_>,
) {
    let (mut rules, mut columns) =
        (Fields { context: template.context(), ..Fields::default() }, Vec::new());
    while !batch.is_full(text.position())
        && let Some(line) =
            template.next(text, state.nesting, values, |text| moves::read_plain(text, &mut columns))
    {
        rules.line = line;
        let replay = builder.decoder.replay(&rules, state);
        let mut result = replay.and_then(|replay| replay.record(line, take(&mut columns)));
        if !template.has_only_position() {
            result = builder.complete(result, &template.fields(line, values));
        }
        if let (Need::Scan, Ok(Record { history: Some(history), .. })) = (batch.need, &mut result) {
            columns = take(&mut history.moves);
        }
        batch.push(result);
    }
}

/// Reads games for as long as the lines are digits with at most a score after them.
fn read_plain_games(
    builder: &mut Builder<'_>,
    text: &mut Text<'_>,
    state: &ParserState,
    batch: &mut Batch<'_>,
) {
    let fields = Fields { context: builder.schema.request.context, ..Fields::default() };
    let Ok(replay) = builder.decoder.replay(&fields, state) else { return };
    let mut spare = Vec::new();
    while !batch.is_full(text.position())
        && let Some(line) = PlainLine::starting(text.at_hand())
// With --games, any other line below a game may announce its result.
&& (!batch.options.games || text.at_hand().get(line.length).is_some_and(u8::is_ascii_digit))
        && let Ok(mut record) =
            replay.record(text.position().line, moves::of_digits(line.digits, take(&mut spare)))
    {
        // A caller that needs no cells needs no moves either, and allocating them is a fifth of the work.
        if let (Need::Scan, Some(history)) = (batch.need, &mut record.history) {
            spare = take(&mut history.moves);
        }
        let score = Some(line.score()).filter(|score| !score.is_empty());
        builder.labels.add_to(&mut record, |_| score, None);
        batch.push(Ok(record));
        text.advance(line.length, 1);
    }
}
