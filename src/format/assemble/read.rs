//! Reading a file by its schema: split, then assemble.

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

/// Fills `batch`, and leaves `text` where no game is half read. Gives `false` at the end of the text.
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
            // A game is known to have ended only once the next has begun, so the reading goes back to that.
            let earliest = assembler.gatherer.offer(start);
            text.pin(Some(earliest.position.offset));
        }
        let (before, mut nesting) = (batch.readings.len(), state.nesting);
        let has_more = splitter.next(text, &mut nesting, &mut |piece| {
            if batch.readings.len() - before <= limits::JSON_RECORD_BOARDS {
                assembler.take(piece, state, &mut |result| batch.push(result));
            }
        });
        state.nesting = nesting;
        if batch.readings.len() - before > limits::JSON_RECORD_BOARDS {
            let line = batch.readings[before].line().unwrap_or(start.position.line);
            batch.readings.truncate(before);
            batch.push(Err(Fault::CrowdedRecord.at(line)));
        }
        if !has_more {
            // A game that the text breaks off in must not pass for a shorter one.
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
