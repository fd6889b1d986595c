//! The schema of a file: all that is needed to read its records, unless they are drawn grids.
//!
//! A schema has three main parts. The *container* says how to split the text into records and fields. The *request*
//! says which field has which *role*, that is, what it means. The *encoding* or the *numbering* says how to decode
//! the board or the moves. For this file:
//!
//! ```text
//! id,played,champion
//! 7,4455667,1
//! ```
//!
//! the container is a table with commas, `played` has the role `moves`, `champion` may be given the role `winner`,
//! and columns are numbered from 1. `guess` builds a schema, and `assemble::read` reads a file with it.

use crate::format::container::fields::{Fields, Request};
use crate::format::container::record_template::RecordTemplate;
use crate::format::container::splitter::Container;
use crate::format::encoding::cell_template::CellTemplate;
use crate::format::encoding::cells::{self, CellList};
use crate::format::encoding::moves::Numbering;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols;
use crate::format::grid;
use crate::format::leftover::ReaderKind;
use crate::format::options::{Context, Options};
use crate::format::order::Order;
use crate::format::state::ParserState;
use crate::record::{
    Excerpt, Fault, Format, ReadError, Record, Role, RoleMap, Setting, Spot, Symbol,
};

/// A schema is read in the same way whether it came from flags or was guessed.
#[derive(Clone, Debug)]
pub struct Schema {
    pub container: Container,
    pub request: Request,
    /// How the board field is written.
    pub encoding: BoardEncoding,
    /// How the fields with moves name the columns.
    pub numbering: Numbering,
    /// A fast path for boards, if the start of the file showed that they are all written alike.
    pub board_template: Option<BoardTemplate>,
    /// A fast path for the text around the board or the moves, if that is alike too.
    pub record_template: Option<RecordTemplate>,
    /// How the fields for the winner and the outcome are written, where that is not the usual way.
    pub winner_styles: RoleMap<WinnerStyle>,
    /// Whether the player field counts the players from 0, rather than from 1 or by their discs.
    pub are_players_from_zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinnerStyle {
    /// 1 is a win for the first seat, and -1 for the second.
    Rewards,
    /// The players' names are numbers, so `1` is the player of that name and not the first.
    Names,
    /// Most values name no disc, as seat numbers do not. Those are counted as not checked, and not as wrong.
    Unmatched,
    /// The file is fourscan's own report, whose winners have the symbols of the file that it was made from.
    OwnReport,
}

/// A fast path for boards that are written like those at the start of the file.
#[derive(Clone, Debug)]
pub struct BoardTemplate {
    /// Reads the text of the board field.
    pub cells: CellTemplate,
    /// The empty cell, then players A and B.
    pub symbols: [Symbol; 3],
    /// `cells` holds only for records with the size and the order of this context.
    pub context: Context,
}

impl Schema {
    pub fn format(&self) -> Format {
        match (&self.container, self.request.main) {
            (Container::Json(_), _) => Format::Json,
            (_, Role::Board) => Format::Table,
            _ => Format::Moves,
        }
    }

    pub fn reader_kind(&self) -> ReaderKind {
        if self.request.main == Role::Board {
            ReaderKind::Boards
        } else {
            ReaderKind::Games(self.numbering)
        }
    }

    /// Each role whose field the file has, with the name of that field.
    pub fn roles(&self) -> impl Iterator<Item = (Role, &str)> {
        let fields = self.request.fields.iter().map(|(role, field)| (role, field.name.as_str()));
        fields.filter(|(role, name)| !name.is_empty() && self.has_field(*role, name))
    }

    /// Whether the file has a field called `name`. A request may ask for one that the file lacks.
    fn has_field(&self, role: Role, name: &str) -> bool {
        match &self.container {
            Container::Lines(layout) => layout.is_some_and(|layout| layout.moves_are_first_word),
            Container::Json(json) if json.is_episode && self.request.is_guessed(role) => false,
            Container::Json(json)
                if json.finds_board_keys && (role == Role::Board || role == Role::Winner) =>
            {
                json.paths.iter().any(|path| has_key(path, name))
            }
            container => container.find(name).is_some(),
        }
    }

    /// The settings that spell out this schema, apart from `--format`. Each inner list works only as a whole. The
    /// first is normally the one that says where the positions are.
    pub fn settings(&self, options: &Options) -> Vec<Vec<Setting>> {
        let role = |(role, name): (Role, &str)| Setting::Role(role, name.to_owned());
        let (main, mut groups) = (self.request.main, Vec::new());
        match &self.container {
            Container::Matches(pattern) if options.pattern.is_none() => {
                groups.push(vec![Setting::Match(pattern.regex().as_str().to_owned())]);
            }
            Container::Matches(_) => {}
            _ => {
                let is_needed = |(role, _): &(Role, &str)| {
                    *role == main
                        || matches!(
                            role,
                            Role::Game | Role::Row | Role::Score | Role::Player1 | Role::Player2
                        )
                };
                groups.push(self.roles().filter(is_needed).map(role).collect());
                groups.extend(
                    self.roles().filter(|field| !is_needed(field)).map(|field| vec![role(field)]),
                );
            }
        }
        groups.push(match main {
            Role::Board => self.encoding.order(Context::default(), options).settings(),
            _ => self.numbering.setting().into_iter().collect(),
        });
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// The names of the fields that have no role and are not named by `--keep`.
    pub fn unused_fields(&self) -> Vec<String> {
        let requested = self.request.fields.iter().map(|(_, field)| &field.name);
        let used: Vec<_> = requested.chain(&self.request.keep).collect();
        match &self.container {
            Container::Lines(_) => Vec::new(),
            Container::Table(table) => {
                let used: Vec<_> =
                    used.iter().filter_map(|name| table.columns(name)).flatten().collect();
                let unused = (0..table.width).filter(|column| !used.contains(column));
                unused.map(|column| table.name_of(column)).collect()
            }
            Container::Json(json) => json.unused_paths(&used),
            Container::Matches(pattern) => {
                let is_unused =
                    |group: &&str| !used.iter().any(|name| name.eq_ignore_ascii_case(group));
                pattern.group_names().filter(is_unused).map(str::to_owned).collect()
            }
        }
    }
}

/// Whether the JSON `path` ends in `key`, as `game.board` ends in `board`.
fn has_key(path: &str, key: &str) -> bool {
    path.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(key))
}

/// The symbols in the grid that `cells::of_planes` returns.
const PLANE_SYMBOLS: [Symbol; 3] = [Symbol::Number(0), Symbol::Number(1), Symbol::Number(2)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardEncoding {
    /// A symbol for each cell. `symbols` is the empty cell and the two discs. With `None`, they are worked out from
    /// each board.
    Cells { order: Order, symbols: Option<[Symbol; 3]> },
    /// A 0 or a 1 for each cell and player. Either one player's plane follows the other's or, if `is_interleaved`,
    /// the values of each cell are side by side.
    Planes { order: Order, is_interleaved: bool },
    /// Several lines with a board drawn in them, which the `grid` reader reads.
    Drawing,
}

impl BoardEncoding {
    /// The order of the cells in a record with this `context`.
    pub fn order(self, context: Context, options: &Options) -> Order {
        match self {
            _ if context.bottom_first && options.order().is_none() => Order::RowsFromBottom,
            Self::Cells { order, .. } | Self::Planes { order, .. } => order,
            Self::Drawing => Order::default(),
        }
    }

    /// Decodes `text`, which is the board field of `fields`.
    pub fn decode(
        self,
        text: &str,
        fields: &Fields<'_>,
        options: &Options,
        state: &mut ParserState,
    ) -> Result<Record, ReadError> {
        let Fields { line, context, separator, .. } = *fields;
        let order = self.order(context, options);
        match self {
            Self::Cells { symbols, .. } => {
                let grid = CellList::of_field(text, separator)
                    .and_then(|list| list.arrange(order, context, options));
                let grid = grid.map_err(|(fault, spot)| fault.at_spot(line, spot))?;
                let mut read = |symbols| to_record(&grid, order, symbols, fields, options, state);
                // If the file's symbols do not fit, try the board's own, since files that were joined may differ.
                // That must give each player two discs or more, or else one mistyped cell would pass for a player.
                let has_two_discs_each =
                    |record: &Record| record.board.disc_counts().iter().all(|discs| *discs > 1);
                read(symbols).or_else(|error| {
                    read(options.symbols).ok().filter(has_two_discs_each).ok_or(error)
                })
            }
            Self::Planes { is_interleaved, .. } => {
                let grid = cells::of_planes(text, order, is_interleaved, context, options);
                to_record(
                    &grid.map_err(|fault| fault.at(line))?,
                    order,
                    Some(PLANE_SYMBOLS),
                    fields,
                    options,
                    state,
                )
            }
            Self::Drawing => {
                grid::read_only_board(&text.replace("\\n", "\n"), line, options, state)
                    .unwrap_or_else(|| Err(Fault::NotA(Excerpt::of(text), "board").at(line)))
            }
        }
    }
}

/// Makes a record of `grid`. An error points to the bad cell by where the file listed it, which `order` tells.
fn to_record(
    grid: &SymbolGrid,
    order: Order,
    symbols: Option<[Symbol; 3]>,
    fields: &Fields<'_>,
    options: &Options,
    state: &mut ParserState,
) -> Result<Record, ReadError> {
    let (line, size) = (fields.line, grid.size());
    let length = if order.is_by_columns() { size.rows } else { size.cols };
    let spot = |place| match fields.separator {
        Some(_) => Spot::Item(place),
        None => Spot::ItemInRow { row: place / length, item: place % length },
    };
    let (board, legend) = symbols::read(grid, symbols, options, state)
        .map_err(|error| error.error(grid, line, |at| (line, spot(order.place(at, size)))))?;
    Ok(Record::new(line, board, legend))
}
