//! Listing the places in plain lines of text that might hold positions, which are boards or lists of moves.
//!
//! ```text
//! ..........XO..              the whole line
//! 4                           one move or one cell on each line
//! 0000...0121                 a board's worth of cells with a label glued on
//! step 3 [[0, 0], [1, 2]]     a list in brackets
//! INFO moves: 4,4,5,5,6,6,7   the text after a word
//! ```
//!
//! For the last three, the place is a regular expression such as the caller could give to `--match`. These are only
//! proposals: `search` tries each one and scores it.

use std::collections::BTreeSet;

use super::place::{Content, Naming, Place, may_be_game};
use super::table::is_header;
use crate::format::container::splitter::Container;
use crate::format::container::table::{LinesAbove, Separator, TableFormat};
use crate::format::encoding::moves::Numbering;
use crate::format::leftover::{ReaderKind, is_title};
use crate::format::options::{Context, Options};
use crate::format::pattern::Pattern;
use crate::format::text::lines::TextLine;
use crate::format::text::words::{
    SHORT_WORD, WORD, gaps_between_words, has_word, may_hold_board, may_hold_position, parse_length,
};
use crate::record::Symbol;

/// How many different words of a log are tried as the word before the position.
const MAX_WORDS: usize = 6;

/// Text between two words, or in brackets, is not tried as a position if it has fewer bytes than this. Times and
/// counters would pass otherwise. A word is tried on all its lines if the text after it is long enough on one.
const MIN_POSITION_BYTES: usize = 12;

/// The longest label that may be glued to the end of a board's cells.
const MAX_LABEL_CHARS: usize = 5;

/// For lists that are three, two and one deep: how the list starts, and a pattern that matches it, even if it is
/// cut short. The last pattern needs a comma and no colon, so that it matches neither `[INFO]` nor `[12:00:01,250]`.
const LISTS: [(&str, &str); 3] = [
    ("[[[", r"\[\[\[.*?(?:\]\]\]|$)"),
    ("[[", r"\[\[.*?(?:\]\]|$)"),
    ("[", r"\[[^\]:]*,[^\]:]*(?:\]|$)"),
];

/// The places that `lines`, the first lines of a file, suggest.
pub fn places(lines: &[TextLine], options: &Options) -> Vec<Place> {
    let mut places = Vec::new();
    let count = |test: &dyn Fn(&str) -> bool| lines.iter().filter(|line| test(&line.text)).count();
    let whole_line = Place {
        starts_record: true,
        ..Place::new(&Container::Lines(None), "", Content::POSITIONS)
    };
    let is_most_lines = |_: &Place| {
        2 * count(&may_hold_position) >= count(&|line| !is_title(line, ReaderKind::Boards))
    };
    places.extend(
        whole_line
            .screened(lines.iter().map(|line| line.text.as_str()), options)
            .filter(is_most_lines),
    );
    if 3 * count(&|line| Symbol::parse(line).is_some()) > lines.len() {
        places.push(one_item_a_line(lines));
    }
    // A label may be glued to the cells, so that most lines start with a few more cells than a board has.
    let cells = options.assumed_size().cells();
    let is_cell = |c: &char| Symbol::from_char(*c).could_be_cell() && *c != ' ';
    let has_glued_label = |line: &str| {
        (cells + 1..=cells + MAX_LABEL_CHARS).contains(&line.chars().take_while(is_cell).count())
    };
    if 2 * count(&has_glued_label) > lines.len() {
        // A line with too few cells matches too, so that it gets an error and is not skipped.
        places.extend(matching("", "^", &format!(r"\S{{1,{cells}}}"), ""));
    }
    let has_long_list = |line: &str, start: &str| {
        line.split_once(start).is_some_and(|(_, list)| {
            let first = list.split(']').next().unwrap_or_default();
            list.len() >= MIN_POSITION_BYTES
                && first.contains(',')
                && (may_hold_board(list) || may_hold_board(first) || may_be_game(first))
        })
    };
    if let Some((_, list)) =
        LISTS.iter().find(|(start, _)| count(&|line| has_long_list(line, start)) > 0)
    {
        places.extend(matching("", "", list, ""));
    }
    places.extend(after_words(lines));
    places
}

/// For each word that a position may follow, the text from there to the next word.
fn after_words(lines: &[TextLine]) -> Vec<Place> {
    let gaps: Vec<_> = lines
        .iter()
        .filter(|line| has_word(&line.text, SHORT_WORD))
        .flat_map(|line| gaps_between_words(&line.text))
        .collect();
    let mut words = Vec::new();
    for gap in gaps.iter().filter(|gap| match gap.word_before.eq_ignore_ascii_case("moves") {
        true => may_hold_position(gap.text),
        false => {
            gap.text.len() >= MIN_POSITION_BYTES
                && (may_hold_board(gap.text) || may_be_game(gap.text))
        }
    }) {
        if !gap.word_before.is_empty()
            && !words.contains(&gap.word_before)
            && words.len() < MAX_WORDS
        {
            words.push(gap.word_before);
        }
    }
    let places = words.into_iter().flat_map(|word| {
        let next_words =
            gaps.iter().filter(|gap| gap.word_before == word).map(|gap| gap.word_after);
        let ends: BTreeSet<_> =
            next_words.map(|next| if next.is_empty() { "$" } else { next }).chain(["$"]).collect();
        let end = format!(r#"[\s>"',;]*(?:{})"#, Vec::from_iter(ends).join("|"));
        // The word may follow an underscore, as in `final_board`.
        matching(word, &format!(r#"(?:\b|_){word}\b[\s:=<>"']*"#), ".+?", &end)
    });
    places.collect()
}

/// Two places, one for boards and one for moves, for the text that matches `inside` between `before` and `after`. All
/// three are regular expressions. `title` is the word that the log has for the place, if any.
fn matching(title: &str, before: &str, inside: &str, after: &str) -> Vec<Place> {
    let place = |(group, contents): (&str, &'static [Content])| {
        let pattern = Pattern::new(&format!("{before}(?<{group}>{inside}){after}")).ok()?;
        Some(Place {
            title: title.to_owned(),
            ..Place::new(&Container::Matches(pattern), group, contents)
        })
    };
    [("board", Content::BOARDS), ("moves", &[Content::Moves])]
        .into_iter()
        .filter_map(place)
        .collect()
}

/// The place for a file with one move or one cell on each line, which is read as a table of one column. If the file
/// states its rules as OpenSpiel or Connect Z does, it certainly holds moves and their numbering is known.
pub fn one_item_a_line(lines: &[TextLine]) -> Place {
    let open_spiel = lines.iter().find_map(|line| Context::default().with_game_string(&line.text));
    let below_titles = lines.iter().find(|line| !has_word(&line.text, WORD));
    let connect_z = below_titles.and_then(|line| connect_z_rules(&line.text));
    let title = lines
        .first()
        .map(|line| line.text.trim().to_owned())
        .filter(|title| is_header(std::slice::from_ref(title)));
    let table = TableFormat {
        separator: Separator::Byte(b','),
        width: 1,
        names: Vec::new(),
        header: None,
        above_rows: LinesAbove { last: connect_z.and(below_titles).map(|line| line.start.offset) },
        numbered: Vec::new(),
    };
    let place = Place {
        title: title.unwrap_or_default(),
        ..Place::new(&Container::Table(table), "1", Content::SINGLE_ITEMS)
    };
    let (context, numbering) = match (open_spiel, connect_z) {
        (Some(context), _) => (context, Numbering::FromZero),
        (None, Some(context)) => (context, Numbering::FromOne),
        (None, None) => return place,
    };
    Place {
        contents: &[Content::OneMove],
        context,
        naming: Some(Naming::SureMoves),
        numbering: Some(numbering),
        ..place
    }
}

/// Reads the first line of the exercise Connect Z: the columns, the rows and the length of a line, as in `7 6 4`.
fn connect_z_rules(line: &str) -> Option<Context> {
    let [cols, rows, connect] =
        line.split_whitespace().map(parse_length).collect::<Option<Vec<_>>>()?[..]
    else {
        return None;
    };
    Some(Context {
        rows: Some(rows),
        cols: Some(cols),
        connect: Some(connect),
        ..Context::default()
    })
}
