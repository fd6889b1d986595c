//! Writes the CSV report of `fourscan review`, which has a row for each move.

use std::borrow::Cow;

use strum::{Display, EnumString, VariantArray};

use super::fields::{FieldWriter, end_row, path_field};
use super::{kept, message, page};
use crate::audit::{AnyRow, PageRow, Row, Sink};
use crate::input::escape;
use crate::record::review::{ReviewedGame, ReviewedMove};
use crate::record::{Claim, ReadError};

/// A column of the review's report. They are listed in the order of a report that has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ReviewColumn {
    Path,
    Game,
    Ply,
    Player,
    Name,
    Column,
    Before,
    After,
    Best,
    Grade,
    Score,
    BestScore,
    Message,
    Blunder,
}

pub struct ReviewReport {
    pub columns: Vec<ReviewColumn>,
    /// The names of the input fields that `--keep` copies after the columns.
    pub kept: Vec<String>,
    /// Whether to leave out the moves that are not flagged, nor blunders if those have a column.
    pub only_flagged: bool,
    pub is_for_terminal: bool,
    /// Turns an error into its message. `cli` supplies it, because a message may suggest flags.
    pub wording: fn(&ReadError) -> String,
}

impl ReviewReport {
    pub fn header(&self) -> Vec<u8> {
        kept::header(self.columns.iter().map(ReviewColumn::to_string).collect(), &self.kept)
    }
}

fn write_move(
    out: &mut FieldWriter<'_>,
    column: ReviewColumn,
    path: &str,
    game: &ReviewedGame,
    reviewed: &ReviewedMove,
) {
    let number = |number: Option<usize>| number.map(|number| number as u64);
    match (column, reviewed.review()) {
        (ReviewColumn::Path, _) => out.raw(path.as_bytes()),
        (ReviewColumn::Game, _) => out.number(game.number),
        (ReviewColumn::Ply, _) => out.number_or_blank(number(reviewed.ply)),
        (ReviewColumn::Player, _) => {
            out.claim_or_blank(game.symbol(reviewed.player).map(Claim::One))
        }
        (ReviewColumn::Name, _) => {
            out.text(escape::name(game.name(reviewed.player).unwrap_or_default()))
        }
        (ReviewColumn::Column, _) => out.number_or_blank(number(reviewed.column)),
        (ReviewColumn::Grade, _) => out.text(message::grade(reviewed)),
        (ReviewColumn::Message, _) => out.text(message::why_ungraded(reviewed)),
        (ReviewColumn::Blunder, _) => match &reviewed.blunder {
            Some(blunder) => out.text(blunder.kind),
            None => out.blank(),
        },
        (_, None) => out.blank(),
        (ReviewColumn::Before, Some(review)) => out.text(review.before().name()),
        (ReviewColumn::After, Some(review)) => out.text(review.after().name()),
        (ReviewColumn::Best, Some(review)) => out.numbers(&review.best_columns),
        (ReviewColumn::Score, Some(review)) => out.text(review.score),
        (ReviewColumn::BestScore, Some(review)) => out.text(review.best_score),
    }
}

impl Sink for ReviewReport {
    /// The path, already escaped and quoted as a CSV field.
    type File<'a> = Cow<'a, str>;

    fn file<'a>(&self, path: Cow<'a, str>) -> Cow<'a, str> {
        path_field(path, self.is_for_terminal)
    }

    /// Writes the row for an error. A review has no rows for boards: its moves go through `add_other`.
    fn add(&self, out: &mut Vec<u8>, path: &Cow<'_, str>, row: &Row<'_>) {
        let (Err(error), start) = (row.outcome, out.len()) else { return };
        FieldWriter::append(out, |out| {
            for column in &self.columns {
                match column {
                    ReviewColumn::Path => out.raw(path.as_bytes()),
                    ReviewColumn::Game => out.number_or_blank(row.number),
                    ReviewColumn::Grade => out.text("error"),
                    ReviewColumn::Message => out.text((self.wording)(error)),
                    _ => out.blank(),
                }
            }
            kept::write(out, &self.kept, row.details(), self.is_for_terminal);
        });
        end_row(out, start);
    }

    fn add_other(&self, out: &mut Vec<u8>, path: &Cow<'_, str>, row: AnyRow<'_>) {
        let AnyRow::Game(game, _) = row else { return };
        let shows_blunders = self.columns.contains(&ReviewColumn::Blunder);
        let is_wanted = |reviewed: &&ReviewedMove| {
            !self.only_flagged
                || reviewed.is_flagged()
                || (shows_blunders && reviewed.blunder.is_some())
        };
        for reviewed in game.moves.iter().filter(is_wanted) {
            let start = out.len();
            FieldWriter::append(out, |out| {
                for column in &self.columns {
                    match column {
                        ReviewColumn::Before | ReviewColumn::After
                            if message::grade(reviewed) == "unknown" =>
                        {
                            out.text("unknown")
                        }
                        _ => write_move(out, *column, path, game, reviewed),
                    }
                }
                kept::write(out, &self.kept, game.details.as_ref(), self.is_for_terminal);
            });
            end_row(out, start);
        }
    }

    fn card(&self, row: PageRow<'_>) -> String {
        page::card(row, self.wording)
    }
}
