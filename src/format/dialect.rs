//! How a file is written: decided once, from a sample, and then never changed.

use super::batch::Batch;
use super::carry::Carry;
use super::options::{Format, Options};
use super::sample::{SAMPLE_BYTES, Sample};
use super::text::Text;
use super::{grid, json, moves, table};
use crate::record::{Fault, ReadError};

#[derive(Clone, Debug)]
pub enum Dialect {
    Grid(grid::Dialect),
    Moves(moves::Dialect),
    Table(Box<table::Schema>),
    Json(json::Dialect),
}

impl Dialect {
    /// Tries the formats from the most distinctive to the least. Also gives what the first record is to
    /// expect. It consumes nothing.
    pub fn sniff(text: &mut Text<'_>, options: &Options) -> Result<(Self, Carry), ReadError> {
        refuse_what_is_no_text(text)?;
        let is_asked = options.format.is_some();
        let sample = Sample::of(text, SAMPLE_BYTES);
        if options.allows(Format::Json) && (is_asked || json::is_json(sample.bytes, options)) {
            return Ok((Self::Json(json::sniff(text, options)), Carry::default()));
        }
        if options.format != Some(Format::Grid) {
            let lines: Vec<_> = sample.lines().collect();
            if options.allows(Format::Table)
                && let Some(schema) = table::Schema::find(&lines, options)?
            {
                return Ok((Self::Table(Box::new(schema)), Carry::default()));
            }
            if options.allows(Format::Moves) && (is_asked || moves::is_move_list(&lines, options)) {
                return Ok((Self::Moves(moves::sniff(text, options)?), Carry::default()));
            }
        }
        let (dialect, carry) = grid::Dialect::sniff(sample, options);
        Ok((Self::Grid(dialect), carry))
    }

    pub fn format(&self) -> Format {
        match self {
            Self::Grid(_) => Format::Grid,
            Self::Moves(_) => Format::Moves,
            Self::Table(_) => Format::Table,
            Self::Json(_) => Format::Json,
        }
    }

    /// Fills `batch`, and leaves `text` at the end of a record. Gives `false` at the end of the text.
    ///
    /// What it reads depends on nothing but `self`, `carry` and the text from here on. That is what makes
    /// the rows the same however a file is cut up.
    pub fn read(&self, text: &mut Text<'_>, carry: &mut Carry, batch: &mut Batch<'_>) -> bool {
        match self {
            Self::Grid(dialect) => dialect.read(text, carry, batch),
            Self::Moves(dialect) => dialect.read(text, batch),
            Self::Table(schema) => schema.read(text, carry, batch),
            Self::Json(dialect) => dialect.read(text, carry, batch),
        }
    }

    /// A place among the first `within` bytes of `text`, which may start anywhere, from which reading is
    /// likely to fall into step.
    pub fn foothold(&self, text: &[u8], within: usize, carry: &Carry) -> Option<usize> {
        let mut line_starts = memchr::memchr2_iter(b'\n', b'\r', &text[..within])
            .map(|end| end + 1)
            .filter(|start| text[start - 1] == b'\n' || text.get(*start) != Some(&b'\n'));
        match self {
            Self::Json(dialect) if carry.is_in_list => dialect.next_item(&text[..within]),
            Self::Grid(dialect) => line_starts
                .clone()
                .find(|start| dialect.is_at_board(&text[*start..]))
                .or(line_starts.next()),
            _ => line_starts.next(),
        }
    }
}

fn refuse_what_is_no_text(text: &mut Text<'_>) -> Result<(), ReadError> {
    let start = text.peek(SAMPLE_BYTES);
    let controls =
        start.iter().filter(|byte| matches!(byte, 0..=6 | 0x0e..=0x19 | 0x1c..=0x1f)).count();
    if controls > 1 && controls > start.len() / 32 {
        Err(Fault::Binary.of_file())
    } else if start.len() < SAMPLE_BYTES && start.trim_ascii().is_empty() {
        Err(text.take_failure().unwrap_or(Fault::Empty.of_file()))
    } else {
        Ok(())
    }
}
