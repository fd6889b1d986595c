//! Fast paths that read records straight from the file's bytes, without splitting them into fields.
//!
//! One is for boards that match the template, which is the fixed text learnt from the file's first records. The other
//! is for lines of a move list such as `4453 -2`. Each stops at the first record that it cannot read, and leaves it
//! to the slow way in `read`, which also reports any error.

use std::mem::take;

use super::builder::Builder;
use crate::board::Board;
use crate::format::batch::{Batch, Need};
use crate::format::container::fields::Fields;
use crate::format::container::lines::PlainLine;
use crate::format::container::splitter::Container;
use crate::format::container::template::Values;
use crate::format::encoding::moves::{self, Numbering};
use crate::format::schema::SchemaTemplate;
use crate::format::state::ParserState;
use crate::format::text::window::Text;
use crate::record::{Legend, Record};

/// Reads records into `batch` for as long as a fast path applies, which may be none at all. `values` is a buffer.
#[inline]
pub fn read(
    builder: &mut Builder<'_>,
    values: &mut Values,
    text: &mut Text<'_>,
    state: &ParserState,
    batch: &mut Batch<'_>,
) {
    match (&builder.schema.template, &builder.schema.container) {
        (Some(template), _) => read_matching(template, builder, values, text, state, batch),
        (None, Container::Lines(Some(_)))
            if text.filter.is_none() && builder.schema.numbering != Numbering::Letters =>
        {
            read_plain_games(builder, text, state, batch);
        }
        _ => {}
    }
}

/// Reads boards for as long as the records match `template`.
fn read_matching(
    template: &SchemaTemplate,
    builder: &Builder<'_>,
    values: &mut Values,
    text: &mut Text<'_>,
    state: &ParserState,
    batch: &mut Batch<'_>,
) {
    let SchemaTemplate { cells, symbols, context, record: Some(template) } = template else {
        return;
    };
    let (connect, legend) = (context.connect.or(state.connect), Legend::named(*symbols));
    let mut board = Board::empty(cells.size());
    while !batch.is_full(text.position())
        && let Some(line) =
            template.next(text, state.nesting, values, |text| cells.read(text, &mut board))
    {
        let record =
            Record { connect, first: context.first, ..Record::new(line, board.clone(), legend) };
        if template.has_only_board() {
            batch.push(Ok(record));
        } else {
            batch.push(builder.complete(Ok(record), &template.fields(line, values)));
        }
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
