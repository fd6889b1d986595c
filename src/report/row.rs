//! What each column holds.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::PathField;
use crate::finding::{Finding, Problems, Verdict};
use crate::legality::Legality;
use crate::symbol::Victor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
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
    Moves,
    Expected,
}

pub struct Row<'a> {
    pub path: &'a PathField<'a>,
    pub number: Option<u64>,
    pub line: Option<u64>,
    /// The finding, or an error's message.
    pub outcome: Result<&'a Finding, &'a str>,
    pub expected: Option<Victor>,
}

pub enum Field<'a> {
    Blank,
    Path(&'a PathField<'a>),
    Number(u64),
    /// One of our own words, which never needs quotes.
    Word(&'static str),
    Victor(Victor),
    Problems(Problems),
    Moves(&'a [u16]),
    Message(&'a dyn fmt::Display),
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn field(&'a self, column: Column) -> Field<'a> {
        let finding = match (column, &self.outcome) {
            (Column::Path, _) => return Field::Path(self.path),
            (Column::Board, _) => return self.number.map_or(Field::Blank, Field::Number),
            (Column::Line, _) => return self.line.map_or(Field::Blank, Field::Number),
            (Column::Expected, _) => return self.expected.map_or(Field::Blank, Field::Victor),
            (Column::Status, Err(_)) => return Field::Word("error"),
            (Column::Message, Err(message)) => return Field::Message(message),
            (_, Err(_)) => return Field::Blank,
            (_, Ok(finding)) => *finding,
        };
        match (column, finding.verdict, &finding.legality) {
            (Column::Rows, ..) => Field::Number(finding.size.rows as u64),
            (Column::Cols, ..) => Field::Number(finding.size.cols as u64),
            (Column::Discs, ..) => Field::Number(finding.discs as u64),
            (Column::Winner, verdict, _) => Field::Victor(verdict.victor()),
            (Column::Status, verdict, _) => Field::Word(verdict.status()),
            (Column::WinRow, Verdict::Win(_, line), _) => Field::Number(line.start.row as u64),
            (Column::WinCol, Verdict::Win(_, line), _) => Field::Number(line.start.col as u64),
            (Column::WinDirection, Verdict::Win(_, line), _) => Field::Word(line.direction.name()),
            (Column::Problems, ..) => Field::Problems(finding.problems),
            (Column::Message, _, Some(Legality::No(reason))) => Field::Message(reason),
            (Column::Message, _, Some(Legality::Unknown)) => {
                Field::Message(&Legality::OUT_OF_BUDGET)
            }
            (Column::Legal, _, Some(legality)) => Field::Word(legality.name()),
            (Column::Moves, _, Some(Legality::Yes(moves))) => Field::Moves(moves),
            _ => Field::Blank,
        }
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => Ok(()),
            Self::Path(path) => f.write_str(path.text()),
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => f.write_str(word),
            Self::Victor(victor) => victor.fmt(f),
            Self::Problems(problems) => problems.fmt(f),
            Self::Moves(moves) => moves
                .iter()
                .enumerate()
                .try_for_each(|(ply, col)| write!(f, "{}{col}", if ply == 0 { "" } else { " " })),
            Self::Message(message) => message.fmt(f),
        }
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
