//! Guessing whether a file's columns count from 0, from 1 or from `a`.
//!
//! On a board with seven columns, only a move at an edge tells: a 0 means that they count from 0, and a 7 that they
//! count from 1. A file may have both if some records are damaged, so the records with each are counted and compared.
//! With neither, adjacent digits such as `4453` count from 1, as in Pons's solver. For other moves the question is open.

use crate::format::container::fields::Fields;
use crate::format::encoding::moves::{self, Numbering};
use crate::format::options::Options;
use crate::record::{Fault, Role};

/// A column at an edge is taken for a typing error if only a few records among hundreds have it.
const RECORDS_PER_STRAY: usize = 100;
const MAX_STRAYS: usize = 3;

/// Counts of the records that point to each numbering.
#[derive(Default)]
pub struct NumberingEvidence {
    /// Records with a 0.
    pub zeros: usize,
    /// Records with a column or a row that is on the board only if they count from 1.
    pub last_columns: usize,
    /// Records whose moves are digits with nothing between them.
    pub adjacent: usize,
    /// Records whose moves are numbers.
    numbered: usize,
    /// Records whose moves are letters.
    lettered: usize,
}

impl NumberingEvidence {
    /// Counts the moves, the move and the row of one record, as far as it has them.
    pub fn add_fields(&mut self, fields: &Fields<'_>, options: &Options) {
        let size = options.size_given(fields.context.rows, fields.context.cols);
        for (role, count) in
            [(Role::Moves, size.cols), (Role::Move, size.cols), (Role::Row, size.rows)]
        {
            let Some(text) = fields.value(role) else { continue };
            let parse = |numbering: Numbering| match role {
                Role::Moves => moves::parse(text, numbering).ok(),
                _ => numbering.column(options.column_in(text)?).map(|column| vec![column]),
            };
            self.adjacent += usize::from(
                role == Role::Moves
                    && text.len() > 1
                    && !text.contains('[')
                    && !moves::is_separated(text),
            );
            match parse(Numbering::FromOne) {
                Some(columns) => self.add_columns(&columns, count),
                None => {
                    let is_column =
                        |columns: Vec<usize>| role == Role::Moves || columns[0] <= count;
                    self.lettered += usize::from(parse(Numbering::Letters).is_some_and(is_column));
                }
            }
        }
    }

    /// Adds a record with these `columns`, on a board that has `cols` of them.
    pub fn add_columns(&mut self, columns: &[usize], cols: usize) {
        self.numbered += 1;
        self.zeros += usize::from(columns.contains(&0));
        self.last_columns += usize::from(columns.contains(&cols));
    }

    /// Whether there are moves, but none that shows the numbering. A larger sample may have one.
    pub fn is_undecided(&self) -> bool {
        self.lettered == 0
            && self.numbered > 0
            && self.is_stray(self.zeros)
            && self.is_stray(self.last_columns)
    }

    fn is_stray(&self, records: usize) -> bool {
        records <= MAX_STRAYS.min(self.numbered / RECORDS_PER_STRAY)
    }

    /// Whether the last column is at least twice as common as 0, so that any 0 is taken for damage.
    pub fn counts_from_one(&self) -> bool {
        self.last_columns >= (2 * self.zeros).max(1)
    }

    /// The numbering that the counts point to, or that `--moves-from` states. It is an error if 0 and the last column
    /// both appear and neither clearly outnumbers the other, or if neither appears and the caller needs true columns.
    pub fn conclude(&self, options: &Options) -> Result<Numbering, Fault> {
        match options.moves_from {
            _ if self.lettered > 0 && 2 * self.lettered >= self.numbered && self.zeros == 0 => {
                Ok(Numbering::Letters)
            }
            Some(origin) => Ok(Numbering::from_origin(origin)),
            None if self.is_undecided() && self.adjacent > 0 => Ok(Numbering::FromOne),
            None if self.is_undecided() && options.needs_true_columns => Err(Fault::OpenNumbering),
            None if self.is_undecided() => Ok(Numbering::Open),
            None if self.zeros > self.last_columns => Ok(Numbering::FromZero),
            None if self.zeros == 0 || self.counts_from_one() => Ok(Numbering::FromOne),
            None => Err(Fault::UnclearNumbering(options.assumed_size().cols)),
        }
    }
}
