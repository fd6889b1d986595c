//! Guessing how the boards in a place are written: their symbols, and the order of their cells.

use std::cmp::Reverse;

use super::pieces::Pieces;
use super::place::Content;
use crate::format::container::piece::Fields;
use crate::format::container::splitter::Container;
use crate::format::encoding::board::{BoardEncoding, UCI_SYMBOLS};
use crate::format::encoding::cells::CellList;
use crate::format::encoding::order::Order;
use crate::format::encoding::symbol_grid::SymbolGrid;

use crate::format::gate::score::SampleScore;
use crate::format::options::Options;
use crate::format::schema::Schema;

use crate::record::{Emptiness, Role, Symbol};

/// Gives `schema` the encoding that suits the `pieces` best, in this `order` if that is known, and gives its score.
///
/// The likeliest encoding stands once it makes sense. If the place `is_sure` to hold boards, they may well be
/// faulty ones, so another order has to make more sense than chance would.
pub fn choose(
    schema: &mut Schema,
    content: Content,
    order: Option<Order>,
    pieces: &Pieces,
    is_sure: bool,
    options: &Options,
) -> SampleScore {
    let mut best: Option<(BoardEncoding, SampleScore)> = None;
    for encoding in encodings(schema, content, order, pieces, options) {
        schema.encoding = encoding;
        let score = pieces.score(schema, options);
        let is_better = best.is_none_or(|(_, best)| {
            let is_rearranged = encoding.order(schema.request.context, options) != Order::default();
            let is_convincing =
                score.is_significant() || (score.makes_sense() && !(is_sure && is_rearranged));
            score.rank() > best.rank() && (is_convincing || best.boards == 0)
        });
        if is_better {
            best = Some((encoding, score));
            if score.makes_sense() {
                break;
            }
        }
    }
    let (encoding, score) = best.unwrap_or((schema.encoding, SampleScore::default()));
    schema.encoding = encoding;
    score
}

/// With the likeliest first.
fn encodings(
    schema: &Schema,
    content: Content,
    order: Option<Order>,
    pieces: &Pieces,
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
    let lists: Vec<_> = pieces.records().filter_map(cell_list).collect();
    let legends = legends(&lists, content, options);
    match (&schema.container, lists.first()) {
        _ if order.is_some() => {}
        // Rows under a `board` key are taken as they are written, unless they have the shape of columns.
        (Container::Json(json), Some(CellList::Groups(groups))) if json.finds_board_keys => {
            let size = options.assumed_size();
            let may_be_columns =
                groups.len() == size.cols && groups.iter().all(|group| group.len() <= size.rows);
            orders.retain(|order| {
                *order == Order::default() || (order.is_by_columns() && may_be_columns)
            });
        }
        _ if legends == [Some(UCI_SYMBOLS)] => orders.swap(0, 1),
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

/// The ways to say which of the commonest symbols is the empty cell, with the likeliest first.
/// `None` leaves it to each board.
fn legends(lists: &[CellList], content: Content, options: &Options) -> Vec<Option<[Symbol; 3]>> {
    if options.symbols.is_some() || content == Content::OneCell {
        return vec![options.symbols];
    }
    // Each symbol counts once for each board, so that one odd board cannot outweigh the rest.
    let mut all = SymbolGrid::new(1);
    for list in lists {
        let mut own = SymbolGrid::new(1);
        own.extend(list.cells());
        all.extend(own.symbols().iter().copied().filter(|_| own.symbols().len() <= 3));
    }
    let commonest: Vec<_> = all.commonest().iter().map(|(symbol, _)| *symbol).collect();
    if commonest.contains(&UCI_SYMBOLS[0])
        && commonest.iter().take(3).all(|symbol| UCI_SYMBOLS.contains(symbol))
    {
        return vec![Some(UCI_SYMBOLS)];
    }
    let ([a, b, c] | [a, b, c, _]) = commonest[..] else { return vec![None] };
    let mut symbols = [a, b, c];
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
    // Without a convention or a second board, the board's own checks know best, and say when they are unsure.
    let is_known = lists.len() > 1 && a.emptiness() >= Emptiness::Usual;
    legends.insert(if is_known { legends.len() } else { 0 }, None);
    legends
}
