//! A table's column names.

use crate::board::Size;
use crate::format::fields::{Delimiter, Splitter};
use crate::format::text::lines::TextLine;
use crate::record::unquoted;

/// A header with fewer cell columns belongs to a grid.
const FEWEST_CELLS: usize = 9;

/// A line of column names, most of which are one prefix and a number.
pub struct Header {
    pub line: TextLine,
    pub delimiter: Delimiter,
    pub width: usize,
    /// In the order of their names.
    pub cell_fields: Vec<usize>,
    /// Known if the names are squares, `a1` to `g6`.
    pub size: Option<Size>,
    pub winner_field: Option<usize>,
    /// Whether no grid would have it.
    pub is_distinctive: bool,
}

impl Header {
    pub fn parse(line: &TextLine) -> Option<Self> {
        if line.text.bytes().filter(u8::is_ascii_digit).count() < FEWEST_CELLS {
            return None;
        }
        let delimiter = Delimiter::giving(&line.text, FEWEST_CELLS)
            .filter(|delimiter| *delimiter != Delimiter::Nothing)?;
        let names: Vec<_> = Splitter::new(delimiter)
            .split(&line.text)
            .into_iter()
            .map(|name| unquoted(name.trim()).trim().to_lowercase())
            .collect();
        let numbered = names.iter().enumerate().filter_map(|(field, name)| {
            let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
            Some((
                prefix.trim_end_matches([' ', '_', '-']),
                name[prefix.len()..].parse::<usize>().ok()?,
                field,
            ))
        });
        let mut numbered: Vec<_> = numbered.collect();
        numbered.sort_unstable();

        let mut groups: Vec<_> =
            numbered.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1).collect();
        let are_squares = groups.len() >= 3
            && groups.iter().all(|group| group[0].0.len() == 1 && group.len() == groups[0].len());
        if !are_squares {
            groups = vec![groups.into_iter().max_by_key(|group| group.len())?];
        }
        let counts_up =
            |group: &&[(&str, usize, usize)]| group.windows(2).all(|pair| pair[0].1 < pair[1].1);
        let cell_fields: Vec<_> =
            groups.iter().copied().flatten().map(|(_, _, field)| *field).collect();
        let winner_field = names.iter().position(|name| name == "winner");
        (cell_fields.len() >= FEWEST_CELLS && groups.iter().all(counts_up) && groups[0][0].1 <= 2)
            .then(|| Self {
                line: line.clone(),
                delimiter,
                width: names.len(),
                size: are_squares.then(|| Size { rows: groups[0].len(), cols: groups.len() }),
                is_distinctive: are_squares
                    || winner_field.is_some()
                    || groups[0][0].0.starts_with("pos"),
                cell_fields,
                winner_field,
            })
    }
}
