//! The loop that reads a table, JSON, a move list or a log, once its schema is known.
//!
//! Each turn first lets the fast paths in `shortcut` read as many records as they can. The next line or JSON value
//! then goes the slow way: the `Splitter` cuts it into fields, and the `Assembler` makes records of them.

use super::assembler::Assembler;
use super::gather::ResumePoint;
use super::shortcut;
use crate::format::batch::Batch;
use crate::format::container::splitter::Splitter;
use crate::format::container::template::Values;
use crate::format::schema::Schema;
use crate::format::state::ParserState;
use crate::format::text::window::Text;
use crate::record::{Fault, limits};

/// Reads until `batch` is full, and leaves `text` between two records and never inside a game. Returns `false` at the
/// end of the text.
pub fn read(
    schema: &Schema,
    text: &mut Text<'_>,
    state: &mut ParserState,
    batch: &mut Batch<'_>,
) -> bool {
    let mut splitter = Splitter::new(&schema.container, &schema.request, batch.options);
    let mut assembler = Assembler::new(schema, batch.options);
    let mut values = Values::default();
    loop {
        shortcut::read(&mut assembler.builder, &mut values, text, state, batch);
        let start = ResumePoint { position: text.position(), nesting: state.nesting };
        if batch.is_full(start.position) {
            if assembler.gatherer.is_empty() {
                text.pin(None);
                return true;
            }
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
