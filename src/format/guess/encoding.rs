//! Guessing how the boards in one field are written: which symbol is the empty cell, and in which order the cells
//! come.
//!
//! A list such as `[0, 0, 1, 2, ...]` does not say whether it starts at the top or at the bottom, or goes by rows or
//! by columns. So the first records are decoded with each choice, the most common first, until most boards are valid.
//! A wrong order usually shows as floating discs.
//!
//! The risk is to "repair" boards that really are faulty by turning them over. So a later choice replaces the first
//! only if it gives mostly valid boards, or if the first gave no boards at all.

use std::cmp::Reverse;

use super::place::Content;
use super::split_sample::SplitSample;
use crate::format::assemble::schema::{BoardEncoding, Schema};
use crate::format::container::fields::Fields;
use crate::format::container::splitter::Container;
use crate::format::encoding::cells::CellList;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols::UCI_SYMBOLS;
use crate::format::options::Options;
use crate::format::order::Order;
use crate::format::score::SampleScore;
use crate::record::{Emptiness, Role, Symbol};

/// Sets `schema.encoding` to the encoding that suits `split_sample` best, and returns its score. `order` is the order
/// of the cells, if that is known.
///
/// `is_sure` says that the field certainly holds boards, as one called `board` does. Those may well be faulty, so an
/// unusual order is then taken only if its boards are too good to be chance.
pub fn choose(
    schema: &mut Schema,
    content: Content,
    order: Option<Order>,
    split_sample: &SplitSample,
    is_sure: bool,
    options: &Options,
) -> SampleScore {
    let mut best: Option<(BoardEncoding, SampleScore)> = None;
    for encoding in encodings(schema, content, order, split_sample, options) {
        schema.encoding = encoding;
        let score = split_sample.score(schema, options);
        let is_better = best.is_none_or(|(_, best)| {
            let is_rearranged = encoding.order(schema.request.context, options) != Order::default();
            let is_convincing =
                score.is_significant() || (score.is_mostly_valid() && !(is_sure && is_rearranged));
            score.rank() > best.rank() && (is_convincing || best.boards == 0)
        });
        if is_better {
            best = Some((encoding, score));
            if score.is_mostly_valid() {
                break;
            }
        }
    }
    let (encoding, score) = best.unwrap_or((schema.encoding, SampleScore::default()));
    schema.encoding = encoding;
    score
}

/// The encodings to try, with the likeliest first.
fn encodings(
    schema: &Schema,
    content: Content,
    order: Option<Order>,
    split_sample: &SplitSample,
    options: &Options,
) -> Vec<BoardEncoding> {
    let mut orders = order.map_or(Order::ALL.to_vec(), |order| vec![order]);
    match content {
        Content::Drawing => return vec![BoardEncoding::Drawing],
        Content::Planes => {
            let planes = |is_interleaved| {
                orders.iter().map(move |&order| BoardEncoding::Planes { order, is_interleaved })
            };
            return planes(false).chain(planes(true)).collect();
        }
        _ => {}
    }
    let lists: Vec<_> = split_sample.records().filter_map(cell_list).collect();
    let legends = legends(&lists, content, options);
    match (&schema.container, lists.first()) {
        _ if order.is_some() => {}
        // Rows under a `board` key are taken as they are written, unless they have the shape of columns.
        (Container::Json(json), Some(CellList { groups, .. }))
            if json.finds_board_keys && !groups.is_empty() =>
        {
            let size = options.assumed_size();
            let may_be_columns =
                groups.len() == size.cols && groups.iter().all(|group| group.len() <= size.rows);
            orders.retain(|order| {
                *order == Order::default() || (order.is_by_columns() && may_be_columns)
            });
        }
        // The UCI data set goes column by column, so try that order first.
        _ if legends == [Some(UCI_SYMBOLS)] => {
            orders.sort_by_key(|order| *order != Order::ColumnsFromBottom)
        }
        _ => {}
    }
    legends
        .into_iter()
        .flat_map(|symbols| {
            orders.iter().map(move |&order| BoardEncoding::Cells { order, symbols })
        })
        .collect()
}

fn cell_list(fields: &Fields<'_>) -> Option<CellList> {
    CellList::of_field(fields.texts[Role::Board].as_deref()?, fields.separator).ok()
}

/// The choices of the empty cell and the two discs among the commonest symbols in `lists`, with the likeliest first.
/// A choice of `None` works the symbols out from each board by itself.
fn legends(lists: &[CellList], content: Content, options: &Options) -> Vec<Option<[Symbol; 3]>> {
    if options.symbols.is_some() || content == Content::OneCell {
        return vec![options.symbols];
    }
    // Each symbol counts once for each board, so that one odd board cannot outweigh the rest.
    let mut all = SymbolGrid::new(1);
    for list in lists {
        let mut own = SymbolGrid::new(1);
        own.extend(list.cells.iter().copied());
        all.extend(own.symbols().iter().copied().filter(|_| own.symbols().len() <= 3));
    }
    let commonest: Vec<_> = all.commonest().iter().map(|(symbol, _)| *symbol).collect();
    if commonest.contains(&UCI_SYMBOLS[0])
        && commonest.iter().take(3).all(|symbol| UCI_SYMBOLS.contains(symbol))
    {
        return vec![Some(UCI_SYMBOLS)];
    }
    // A fourth symbol may be damage. With more, the boards do not share their symbols.
    let ([a, b, c] | [a, b, c, _]) = commonest[..] else { return vec![None] };
    let mut symbols = [a, b, c];
    // In a drawing `+` and `#` are a frame or a comment, but in a field they can be cells.
    if !symbols
        .iter()
        .all(|symbol| symbol.could_be_cell() || matches!(symbol, Symbol::Char('+' | '#')))
    {
        return vec![None];
    }
    symbols.sort_by_key(|symbol| Reverse(symbol.emptiness()));
    let [a, b, c] = symbols;
    let may_be_empty = |[empty, ..]: &[Symbol; 3]| {
        a.emptiness() < Emptiness::Certain || empty.emptiness() == Emptiness::Certain
    };
    let mut legends: Vec<_> =
        [[a, b, c], [b, a, c], [c, a, b]].into_iter().filter(may_be_empty).map(Some).collect();
    // With only one board, or no symbol that is empty by convention, try `None` first. It gives an error where it is
    // unsure, while a fixed choice would hide the doubt.
    let is_known = lists.len() > 1 && a.emptiness() >= Emptiness::Usual;
    legends.insert(if is_known { legends.len() } else { 0 }, None);
    legends
}
