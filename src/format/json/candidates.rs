//! The ways in which JSON with no `board` key might hold boards.

use super::board::Boards;
use super::pick::{Paths, Pick};
use super::search::BOARD_KEYS;
use super::value::Value;
use crate::format::candidate::{Candidate, Candidates, MOST_PIECES, Stance};
use crate::format::content::Content;
use crate::format::encoding::cells::CellList;
use crate::format::encoding::order::Order;
use crate::format::gate::score::SampleScore;
use crate::format::notes::Notes;
use crate::format::options::Options;
use crate::format::state::ParserState;

/// Each path costs a few passes over the records, so a large document has only its first ones weighed.
const MOST_BYTES_WEIGHED: usize = 4 << 20;

/// `records` are strict JSON.
pub fn candidates(
    records: &[String],
    notes: &Notes,
    stance: Stance,
    options: &Options,
) -> Candidates<Pick> {
    let records: Vec<_> = records.iter().filter_map(|json| Value::parse(json).ok()).collect();
    let mut found = Paths::default();
    records.iter().take(8).for_each(|record| found.add(*record, false));
    let fields =
        found.all.iter().map(|path| path.join(".")).filter(|name| !name.is_empty()).collect();
    let mut paths = if options.field.is_some() { found.all } else { found.likely };
    match &options.field {
        Some(field) => paths.retain_mut(|path| {
            let is_field = |length: &usize| path[..*length].join(".").eq_ignore_ascii_case(field);
            (1..=path.len()).find(is_field).map(|length| path.truncate(length)).is_some()
        }),
        None if stance == Stance::Rearrange => paths.retain(|path| {
            path.last().is_none_or(|key| BOARD_KEYS.contains(&&*key.to_lowercase()))
        }),
        None => {}
    }
    paths.dedup();
    let bytes: usize = records.iter().map(|record| record.text().len()).sum();
    paths.truncate(1 + MOST_BYTES_WEIGHED / bytes.max(1));

    let weigh = |path: &Vec<String>| {
        let pieces = |content| {
            let (pick, mut pieces) = (Pick { path: path.clone(), content }, Vec::new());
            for record in &records {
                pick.visit(*record, notes, options, &mut |_, text, notes| {
                    pieces.extend(
                        (pieces.len() < MOST_PIECES).then(|| (text.to_owned(), notes.clone())),
                    );
                });
            }
            pieces
        };
        // What counts as one piece depends on the kind of content.
        let kinds = [
            Content::Cells(Order::RowsFromTop, None),
            Content::Planes { order: Order::RowsFromTop, is_interleaved: false },
            Content::Moves(1),
            Content::Drawing,
        ];
        let by_content = kinds.into_iter().filter_map(|kind| {
            let pieces = pieces(Some(kind));
            let is_allowed = |content: Content| {
                std::mem::discriminant(&content) == std::mem::discriminant(&kind)
                    && (stance != Stance::Rearrange || may_rearrange(content, &pieces, options))
            };
            Content::best(&pieces, options, is_allowed)
                .map(|(content, weight)| (Some(content), weight))
        });
        let nested = (stance != Stance::Rearrange)
            .then(|| (None, weigh_nested(&pieces(None), options)))
            .filter(|(_, weight)| weight.boards > 0);
        let (content, weight) =
            nested.into_iter().chain(by_content).rev().max_by_key(|(_, weight)| {
                (weight.is_significant(), weight.makes_sense(), weight.discs(), weight.rank())
            })?;
        Some(Candidate {
            name: path.join("."),
            content,
            weight,
            reading: Pick { path: path.clone(), content },
        })
    };
    Candidates {
        found: paths.iter().filter_map(weigh).collect(),
        has_field: !paths.is_empty(),
        fields,
    }
}

/// Rows that are written out are taken at their word, unless they are the columns of a board of the usual size.
fn may_rearrange(content: Content, pieces: &[(String, Notes)], options: &Options) -> bool {
    match (content, pieces.first().map(|(text, _)| CellList::of_text(text))) {
        (Content::Cells(order, _), Some(Ok(CellList::Groups(groups)))) => {
            order.is_by_columns()
                && groups.len() == options.assumed_size().cols
                && groups.iter().all(|group| group.len() <= options.assumed_size().rows)
        }
        (content, _) => matches!(content, Content::Cells(..) | Content::Planes { .. }),
    }
}

/// Weighs pieces as JSON that has `board` keys of its own.
pub fn weigh_nested(pieces: &[(String, Notes)], options: &Options) -> SampleScore {
    let mut results = Vec::new();
    let mut boards = Boards {
        pick: None,
        options,
        state: &mut ParserState::default(),
        found: &mut |result| results.push(result),
    };
    pieces
        .iter()
        .filter(|(text, _)| text.trim_start().starts_with('{'))
        .for_each(|(text, notes)| boards.in_text(text, 1, notes));
    SampleScore::of(&results)
}
