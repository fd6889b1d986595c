//! Tells a damaged row from a title.
//!
//! Above rows like `..RY...`, the line `..R?...` is a damaged row and gives an error, while `Game 3` is a title.
//! The test is how much of the line is written with the characters of the board's own rows, its [`Alphabet`].
//! A mistake one way reads a board without one of its rows, and the other way reports a sound board as an error.
//!
//! A mark is any character of a line other than a space. A rule is a line such as `-------` that is drawn beside a
//! board. [`Emptiness`] says how surely a symbol is an empty cell: `Certain` for `.`, and less so, `Usual`, for `0`.

use std::mem::discriminant;

use smallvec::SmallVec;

use super::lexer::{Token, is_filler, marks_empty};
use super::margins::is_labels;
use super::run::RowRun;
use crate::format::encoding::row::{self, SMALLEST_SURE_SIDE, Style};
use crate::format::encoding::symbols::is_usual_disc;
use crate::format::text::words::{SHORT_WORD, comment, has_word};
use crate::record::{Emptiness, Fault, ReadError, Spot, Symbol};

/// A row of filler with fewer cells than this is too short to show its style, so it is damage beside rows of any
/// style. Otherwise `--`, left of the row `- - - -`, would be passed over as a rule.
const MIN_CELLS_WITH_STYLE: usize = 4;

/// Beside a board of the file's usual size, a line with less than this percentage of a row's length is a title.
/// Otherwise `X O` above a whole board would be a damaged row.
const SHORTEST_DAMAGE_PERCENT: usize = 50;

/// A line with one strange character is a damaged row if it has this many of the board's own, or half a row.
/// Otherwise `.R?.`, cut from a wide row, would be a title.
const MIN_KNOWN_MARKS: usize = 3;

/// A line with several strange characters is a damaged row if the board's own fill this percentage of a row's
/// width, and outnumber them. Otherwise `..R??.` would be a title.
const KNOWN_MARKS_PERCENT: usize = 50;

/// A line of spaced words is a row with one bad cell if this many are cells. With fewer, the title `X O start` would
/// be a damaged row.
const MIN_CELL_WORDS: usize = 3;

/// Beside rows with no spaces, a line of more words than this is a remark. Otherwise `R . Y ?` would be a damaged row.
const MAX_WORDS_OF_ROW: usize = 2;

/// On a board with labels, digits among this many first characters are a label, as in `Row 6`. Otherwise the error
/// would name the label's digit as the damage.
const LABEL_WIDTH: usize = 6;

/// A line that starts with `#` is a row of a tab-separated board if it lacks at most this many cells. Otherwise a
/// row with one `# lost` in place of its first two cells would be skipped as a comment.
const MAX_LOST_CELLS: usize = 1;

/// What a run's size says about whether it lacks a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wholeness {
    /// The size says nothing.
    Unknown,
    /// It is 6x7, and so probably whole.
    Standard,
    /// It is the size of the file's other boards.
    AsTheOthers,
}

/// What the sound rows of a board are written with.
pub struct Alphabet<'a> {
    run: &'a RowRun,
    /// The symbols of its cells, labels left out.
    symbols: Vec<Symbol>,
    has_labels: bool,
}

/// A line's characters, sorted by whether the board's rows have them. Spaces are not counted.
#[derive(Default)]
struct CharCounts {
    /// Characters that the rows have.
    known: usize,
    /// The rows have these too, but they count for less, as a spreadsheet pads its titles with them.
    delimiters: usize,
    /// Characters that the rows do not have.
    foreign: usize,
    /// The first of those, after its column from 1.
    first_foreign: Option<(usize, char)>,
    /// Whether two foreign letters share a word.
    has_word: bool,
}

impl<'a> Alphabet<'a> {
    pub fn of(run: &'a RowRun) -> Self {
        let (grid, mut symbols) = (&run.grid, run.grid.symbols().to_vec());
        let has_labels = run.style != Style::Adjacent && is_labels(grid, 0);
        if has_labels {
            let size = grid.size();
            symbols.retain(|symbol| {
                (0..size.rows).any(|row| grid.row(row).skip(1).any(|cell| cell == *symbol))
            });
        }
        // Beside another mark for an empty cell, blanks are only margins and padding.
        let is_empty_cell = |symbol: Symbol| {
            marks_empty(symbol)
                || (symbol.emptiness() == Emptiness::Usual
                    && grid.row(0).any(|cell| cell == symbol))
        };
        if symbols.iter().any(|symbol| *symbol != Symbol::Blank && is_empty_cell(*symbol)) {
            symbols.retain(|symbol| *symbol != Symbol::Blank);
        }
        Self { run, symbols, has_labels }
    }

    fn has(&self, symbol: Symbol) -> bool {
        self.symbols.contains(&symbol)
    }

    /// How many of the two players' symbols the board has not shown yet. A damaged row may be the first to hold them.
    fn unseen_discs(&self) -> usize {
        let marks =
            self.symbols.iter().filter(|symbol| symbol.emptiness() != Emptiness::Certain).count();
        let has_only_usual_empty =
            self.symbols.iter().map(|symbol| symbol.emptiness()).max() == Some(Emptiness::Usual);
        // With no `.` to be the empty cell, one of the symbols that were counted, such as `0`, is that and not a disc.
        (2 + usize::from(has_only_usual_empty)).saturating_sub(marks)
    }

    /// The disc that is all of `text`: the player to move, or all that is left of a row.
    pub fn lone_disc(&self, text: &str) -> Option<Symbol> {
        lone_symbol(text).filter(|disc| {
            let is_new = self.unseen_discs() > 0 && disc.could_be_cell() && self.has_kind_of(*disc);
            !self.has_labels && disc.emptiness() < Emptiness::Usual && (self.has(*disc) || is_new)
        })
    }

    /// Whether the board has symbols of the same kind as `symbol`: numbers, characters or colour names.
    fn has_kind_of(&self, symbol: Symbol) -> bool {
        self.run.grid.symbols().iter().any(|known| discriminant(known) == discriminant(&symbol))
    }

    /// Whether a line beside the board is a damaged row of it. The surer it is that the board is whole without
    /// the line, the more like a row the line has to be.
    pub fn is_damaged_row(&self, token: &Token, wholeness: Wholeness) -> bool {
        let ((style, width), text) = (self.run.shape(), &token.line.text);
        // Brackets or spaced bars, as in `| - | - |`, make a line a row and not a rule.
        let rule_mark = token.rule_mark().filter(|_| !token.has_cell_borders());
        match (rule_mark, lone_symbol(text)) {
            // The run has already found it to be a rule or a spacer.
            _ if token.shape() == Some((style, width)) && token.rule_mark().is_some() => false,
            // What would be a rule beside another board is a row of the wrong width beside this one.
            (Some(mark), _) => {
                self.run.grid.symbols().contains(&mark)
                    && token.shape().is_some_and(|(other, cells)| {
                        (other == style || cells < MIN_CELLS_WITH_STYLE) && cells <= width + 1
                    })
            }
            // A number alone under letters is a move that was typed at a prompt.
            (_, Some(number @ Symbol::Number(_))) if !self.has_kind_of(number) => false,
            _ if self.is_annotated_row(text, wholeness) => true,
            _ if wholeness == Wholeness::AsTheOthers
                && 100 * text.trim().len()
                    < SHORTEST_DAMAGE_PERCENT * self.run.first_text().trim().len()
                && !self.is_only_cells(text) =>
            {
                false
            }
            _ => self.resembles(text, wholeness),
        }
    }

    /// Whether the line is laid out as a row but for one added, lost or changed character, or is a row cut short.
    /// Beside `|X|O|.|`, both `|X|O.|` and `|X|O` are.
    pub fn is_one_slip_away(&self, token: &Token) -> bool {
        // Every cell is replaced by this character, which no line has, so that only layouts are compared.
        const CELL: char = '\n';
        let text = &token.line.text;
        if token.prompt.as_ref().is_some_and(|prompt| has_word(prompt, SHORT_WORD)) || is_date(text)
        {
            return false;
        }
        let may_be_rule = token.is_gap() && !matches!(self.run.style, Style::Delimited(_));
        let is_empty_cell =
            |symbol: &Symbol| *symbol != Symbol::Blank && symbol.emptiness() >= Emptiness::Usual;
        let may_show_empty = !may_be_rule && !self.symbols.iter().any(is_empty_cell);
        let has_unseen_disc = self.unseen_discs() > 0;
        let is_cell = |c: char| {
            let symbol = Symbol::from_char(c);
            (c != ' ' && self.has(symbol))
                || (self.has_labels && c.is_ascii_digit())
                || (has_unseen_disc && is_usual_disc(symbol))
                || (may_show_empty && is_empty_cell(&symbol))
        };
        let layout = |text: &str| -> SmallVec<[char; 32]> {
            text.trim_end().chars().map(|c| if is_cell(c) { CELL } else { c }).collect()
        };
        let is_near = |line: &str, row: &str| {
            let (line, row) = (layout(line), layout(row));
            let is_same = |(a, b): &(&char, &char)| a == b;
            let start = line.iter().zip(&row).take_while(is_same).count();
            let ends = line[start..].iter().rev().zip(row[start..].iter().rev());
            let shared = start + ends.take_while(is_same).count();
            let is_cut = start == line.len() && (SMALLEST_SURE_SIDE..row.len()).contains(&start);
            (shared > SMALLEST_SURE_SIDE && shared + 1 == line.len().max(row.len()))
                || (is_cut && line.iter().any(|c| *c != CELL))
        };
        let mut rows = self.run.first_rows.iter().map(|row| &row.line.text);
        let is_indented = |row: &str| text.starts_with(' ') || row.starts_with(' ');
        rows.any(|row| {
            is_near(text, row) || (is_indented(row) && is_near(text.trim_start(), row.trim_start()))
        })
    }

    /// Whether `text` is a whole row with more before or after it, as in `XXXXOOO <- winner`. However long the note is,
    /// skipping the line would read the board without that row.
    fn is_annotated_row(&self, text: &str, wholeness: Wholeness) -> bool {
        let length = self.run.first_text().trim().chars().count();
        let (text, mut cells) = (text.trim(), Vec::new());
        let at_start = text
            .char_indices()
            .nth(length)
            .filter(|(_, after)| after.is_whitespace() || "\"'`".contains(*after))
            .map(|(end, _)| &text[..end]);
        let at_end = text
            .char_indices()
            .nth_back(length)
            .filter(|(_, before)| !before.is_alphanumeric())
            .map(|(start, before)| &text[start + before.len_utf8()..]);
        [at_start, at_end].into_iter().flatten().any(|row| {
            let style = row::split(row, &mut cells);
            let is_row = style.map(|style| (style, cells.len())) == Some(self.run.shape())
                && cells.len() > SMALLEST_SURE_SIDE
                && self.counts(row).foreign == 0;
            // A banner such as `------- Game 2 -------` also starts like an empty row.
            is_row
                && match wholeness {
                    Wholeness::Unknown => !cells.iter().copied().all(is_filler),
                    Wholeness::Standard => {
                        cells
                            .iter()
                            .any(|cell| self.has(*cell) && cell.emptiness() < Emptiness::Usual)
                            && Some(row) == at_start
                    }
                    Wholeness::AsTheOthers => false,
                }
        })
    }

    /// Whether `text` has nothing but this board's letters and marks. Digits could be a title.
    fn is_only_cells(&self, text: &str) -> bool {
        self.run.style == Style::Adjacent
            && text.trim().chars().all(|c| !c.is_ascii_digit() && self.run.characters.has(c))
    }

    /// Whether enough of `text` is written with the board's characters for it to be a damaged row.
    fn resembles(&self, text: &str, wholeness: Wholeness) -> bool {
        let (counts, width) = (self.counts(text), self.run.shape().1);
        let marks = counts.known + counts.delimiters;
        let weighed =
            if counts.has_word && self.unseen_discs() == 0 { counts.known } else { marks };
        match counts.foreign {
            _ if self.is_remark(text, &counts) => false,
            0 => marks > 0,
            1 if marks >= width.div_ceil(2).min(MIN_KNOWN_MARKS) => true,
            _ if !self.has_separator(text)
                || (wholeness != Wholeness::Unknown && counts.has_word) =>
            {
                false
            }
            foreign if 100 * weighed >= KNOWN_MARKS_PERCENT * width && weighed > foreign => true,
            _ => self.is_overwritten_row(text, &counts) || self.is_cells_but_one(text),
        }
    }

    /// Whether `text` has the separator that stands between this board's cells.
    fn has_separator(&self, text: &str) -> bool {
        match self.run.style {
            Style::Adjacent => {
                !text.trim().contains(' ')
                    || self.has(Symbol::Blank)
                    || text.contains(['[', '"', '\''])
            }
            Style::Labelled | Style::Spaced => text.trim().contains([' ', '\t']),
            Style::Framed => {
                text.contains(['|', '#']) || !self.run.first_text().contains(['|', '#'])
            }
            Style::Bars => text.contains('|'),
            Style::Boxed => text.contains(['[', '(']),
            Style::Delimited(delimiter) => text.contains(delimiter),
        }
    }

    /// Whether `text` is as long as a row, and its strange characters make no words, as with `???????`.
    fn is_overwritten_row(&self, text: &str, counts: &CharCounts) -> bool {
        let length = |text: &str| text.trim().chars().count();
        let has_spaces_of_its_own =
            text.trim().contains(' ') && (self.run.style != Style::Spaced || counts.known == 0);
        length(text) == length(self.run.first_text()) && !counts.has_word && !has_spaces_of_its_own
    }

    /// Whether all the words of `text` but one are cells, as in `0,1,#VALUE!,2`.
    fn is_cells_but_one(&self, text: &str) -> bool {
        let is_cell = |word: &&str| {
            Symbol::parse(word).is_some_and(|symbol| {
                self.has(symbol) || (self.unseen_discs() > 0 && symbol.could_be_cell())
            })
        };
        let words: Vec<_> =
            text.split(|c| " \t,;|[]".contains(c)).filter(|word| !word.is_empty()).collect();
        let cells = words.iter().copied().filter(is_cell).count();
        let is_delimited =
            matches!(self.run.style, Style::Delimited(delimiter) if text.contains(delimiter));
        cells + 1 >= words.len()
            && (cells >= MIN_CELL_WORDS || (is_delimited && words.first().is_some_and(is_cell)))
    }

    /// Whether `text` is plainly no row: a prompt, a date, an ellipsis, or words beside rows that have no spaces.
    fn is_remark(&self, text: &str, counts: &CharCounts) -> bool {
        match self.run.style {
            _ if row::split_prompt(text).is_some() || is_date(text) => true,
            Style::Adjacent => {
                counts.foreign > 0
                    && text.split_whitespace().count() > MAX_WORDS_OF_ROW
                    && !self.has(Symbol::Blank)
                    && !text.contains('[')
            }
            _ => text.trim() == "...",
        }
    }

    /// Says what is wrong with a damaged row.
    pub fn describe(&self, token: &Token) -> ReadError {
        let (line, (style, expected)) = (token.line.number(), self.run.shape());
        let mut cells = Vec::new();
        match (
            self.counts(&token.line.text).first_foreign,
            row::split(&token.line.text, &mut cells),
        ) {
            (Some((column, c)), _) => {
                Fault::ForeignMark { mark: c, may_be_disc: self.unseen_discs() > 0 }
                    .at_spot(line, Spot::Column(column))
            }
            (_, found) if found == Some(style) && cells.len() != expected => {
                Fault::RowWidth { found: cells.len(), expected }.at(line).quoting(&token.line.text)
            }
            _ => Fault::RowLayout.at(line).quoting(&token.line.text),
        }
    }

    /// Sorts the characters of `text` by whether the board's rows have them.
    fn counts(&self, text: &str) -> CharCounts {
        // The code before a list's first row is no part of it.
        let is_listed = "[{'\"".chars().any(|c| self.run.characters.has(c));
        let (code, text) = text.split_at(
            text.find('[')
                .filter(|start| is_listed && text[..*start].contains(['=', '(']))
                .unwrap_or(0),
        );
        if is_punctuation(text) {
            return CharCounts::default();
        }

        let label_end = text.len() - text.trim_start().len() + LABEL_WIDTH;
        let adopted = self.likely_symbols(text);
        let (mut counts, mut foreign_letters) = (CharCounts::default(), 0);
        for (c, column) in text.chars().zip(code.chars().count() + 1..) {
            let symbol = Symbol::from_char(c);
            if !c.is_alphabetic() {
                foreign_letters = 0;
            }
            let is_known =
                self.run.characters.has(c) || self.has(symbol) || adopted.contains(&symbol);
            let is_implied = (self.has_labels && c.is_ascii_digit() && column <= label_end)
                || (is_listed && matches!(c, '[' | ']' | '\''));
            match c {
                ' ' => {}
                ',' | ';' | '\t' if is_known => counts.delimiters += 1,
                '\t' => {}
                _ if is_known || is_implied => counts.known += 1,
                _ => {
                    counts.foreign += 1;
                    counts.first_foreign.get_or_insert((column, c));
                    foreign_letters += usize::from(c.is_alphabetic());
                    counts.has_word |= foreign_letters >= SHORT_WORD;
                }
            }
        }
        counts
    }

    /// The symbols in `text` that are probably those which the board has not shown yet. If the sound rows are all dots,
    /// `R` and `Y` in `.RY?...` are discs and only `?` is strange. A line with many new letters is words, and gives none.
    fn likely_symbols(&self, text: &str) -> Vec<Symbol> {
        let lacks_empty = self.symbols.iter().all(|symbol| symbol.emptiness() < Emptiness::Usual);
        let unseen = self.unseen_discs() + usize::from(lacks_empty);
        let has_role = |symbol: &Symbol| {
            (symbol.emptiness() != Emptiness::Certain && self.unseen_discs() > 0)
                || (symbol.emptiness() >= Emptiness::Usual && lacks_empty)
        };
        let is_new = |c: &char| unseen > 0 && *c != ' ' && !self.run.characters.has(*c);
        let mut new: Vec<(usize, Symbol)> = Vec::new();
        for symbol in text
            .chars()
            .filter(is_new)
            .map(Symbol::from_char)
            .filter(|symbol| symbol.could_be_cell() && has_role(symbol) && !self.has(*symbol))
        {
            match new.iter().position(|(_, known)| *known == symbol) {
                Some(index) => new[index].0 += 1,
                None if new.len() > unseen => return Vec::new(),
                None => new.push((1, symbol)),
            }
        }
        // Too many new symbols with next to nothing between them are a short word.
        if new.len() > unseen && text.chars().count() <= new.len() + 1 {
            return Vec::new();
        }
        new.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        new.into_iter().take(unseen).map(|(_, symbol)| symbol).collect()
    }
}

/// Whether what looks like a comment, a rule or a caption is a row of `run`: one whose first disc is a `#`, or one that
/// is cut so short that it is only marks, or ` 2.`.
pub fn is_disguised_row(run: &RowRun, text: &str) -> bool {
    let row = run.first_text();
    let has_empty =
        || text.contains(|c| c != ' ' && marks_empty(Symbol::from_char(c)) && row.contains(c));
    match comment(text) {
        Some(_) if run.style == Style::Delimited('\t') => {
            text.split('\t').count() + MAX_LOST_CELLS >= run.shape().1
        }
        None if text.trim().len() >= SMALLEST_SURE_SIDE
            && text.len() < row.len()
            && row.starts_with(text) =>
        {
            true
        }
        Some(_) => text.len() == row.len() && !has_word(text, SHORT_WORD) && has_empty(),
        // NumPy prints cells as `0.`, so what is left of such a row looks like the caption `2.`.
        None => text.trim().len() == 2 && text.trim_end().ends_with('.') && row.contains("0."),
    }
}

/// Whether `text` only opens or closes the code around a board, as `]],` and `""")` do.
fn is_punctuation(text: &str) -> bool {
    text.trim().chars().all(|c| "[](){}\"'`,;".contains(c))
        && !text.trim().starts_with([',', ';'])
        && text.matches(',').count() <= 1
}

fn is_date(text: &str) -> bool {
    matches!(
        text.trim().as_bytes(),
        [b'1' | b'2', b'9' | b'0', _, _, b'-', b'0' | b'1', _, b'-', _, _, ..]
    )
}

fn lone_symbol(text: &str) -> Option<Symbol> {
    let word = text.trim_matches(' ');
    if word == "-1" || word.chars().count() == 1 { Symbol::parse(word) } else { None }
}
