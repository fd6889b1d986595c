//! The boards in one JSON record.

use super::cutter::{Cut, strict};
use super::pick::Pick;
use super::search::Search;
use super::value::{Object, Value};
use crate::format::content;
use crate::format::encoding::cells::{CellList, flat_size};
use crate::format::encoding::order::Order;
use crate::format::notes::Notes;
use crate::format::options::Options;
use crate::format::spellings::Listed;
use crate::format::state::ParserState;
use crate::record::{ReadError, Record};

/// Reads the boards of records, and passes each on.
pub struct Boards<'a> {
    /// `None` to look for `board` keys and lists that are boards.
    pub pick: Option<&'a Pick>,
    pub options: &'a Options,
    pub state: &'a mut ParserState,
    pub found: &'a mut dyn FnMut(Result<Record, ReadError>),
}

impl Boards<'_> {
    /// `is_item` says that the record is an item of a list of boards, and so may be a bare string.
    pub fn in_record(&mut self, cut: &Cut, is_item: bool, notes: &Notes) -> serde_json::Result<()> {
        let (mut line, mut counted) = (cut.line, 0);
        let mut place = |value: Value<'_>| {
            let offset = value.text().as_ptr().addr() - cut.json.as_ptr().addr();
            line += memchr::memchr_iter(b'\n', &cut.json.as_bytes()[counted.min(offset)..offset])
                .count() as u64;
            counted = offset;
            (line, offset)
        };
        let options = self.options;
        if let Some(pick) = self.pick {
            pick.visit(Value::parse(&cut.json)?, notes, options, &mut |value, text, notes| {
                let line = place(value).0;
                match pick.content {
                    Some(content) => content
                        .read(text, line, notes, options, self.state)
                        .into_iter()
                        .for_each(&mut *self.found),
                    None => Boards { pick: None, options, state: self.state, found: self.found }
                        .in_text(text, line, notes),
                }
            });
            return Ok(());
        }
        let mut found = |board: Value<'_>, notes: &Notes| {
            let (line, offset) = place(board);
            let lifted =
                cut.lifted.as_ref().filter(|(at, _)| *at == offset).map(|(_, cells)| cells);
            (self.found)(notes.apply(record(board, lifted, line, notes, options, self.state)));
        };
        let mut search = Search { options, found: &mut found };
        match cut.json.as_bytes().first() {
            Some(b'{') => Object::parse(&cut.json).map(|object| search.object(&object, notes)),
            Some(b'"') if is_item => {
                Value::parse(&cut.json).map(|value| search.boards(value, notes))
            }
            _ => Value::parse(&cut.json).map(|value| search.record(value, notes)),
        }
    }

    /// For JSON that has been taken out of a string, a field or a line. It all counts as on `line`.
    pub fn in_text(&mut self, text: &str, line: u64, notes: &Notes) {
        let Some(json) = strict(text) else { return };
        let cut = Cut::of(line, json.replace('\n', " "));
        if let Err(error) = self.in_record(&cut, false, notes) {
            (self.found)(Err(cut.syntax_error(&error)));
        }
    }
}

/// `lifted` are the board's cells, if the cutter has read them.
fn record(
    board: Value<'_>,
    lifted: Option<&Listed>,
    line: u64,
    notes: &Notes,
    options: &Options,
    state: &mut ParserState,
) -> Result<Record, ReadError> {
    let order = options.order().unwrap_or(if notes.bottom_first {
        Order::RowsFromBottom
    } else {
        Order::RowsFromTop
    });
    let sheet = match lifted {
        Some(cells) => {
            let size =
                flat_size(cells.len(), notes.sides, options).map_err(|fault| fault.at(line))?;
            match order {
                Order::RowsFromTop => cells.to_sheet(size.cols, 0..cells.len()),
                _ => cells.to_sheet(size.cols, order.places(size).into_iter()),
            }
        }
        None => CellList::of_value(board)
            .and_then(|listing| listing.arrange(order, notes.sides, options))
            .map_err(|(fault, spot)| fault.at_spot(line, spot))?,
    };
    content::of_sheet(&sheet, order, options.symbols, line, state)
}
