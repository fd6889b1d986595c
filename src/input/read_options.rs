//! [`ReadOptions`], the library's counterpart of the command's flags for reading.

use std::io::Read;

use encoding_rs::Encoding;

use super::decode::decode;
use super::records::Records;
use crate::format::{Options, Pattern, Text, names_in_range};
use crate::record::{Criteria, Fault, Format, Role, Symbol, limits};

/// How to read a file, where [`read`] cannot work that out by itself, and what to check in it.
///
/// Each method does what the flag of `fourscan audit` with the same name does. If a value cannot be used, as with
/// `rows(0)`, reading gives one error of the kind [`InvalidOption`](crate::ErrorKind::InvalidOption).
///
/// ```
/// use fourscan::{Player, ReadOptions};
///
/// // Five in a row on seven rows and nine columns, with the columns counted from 0.
/// let options = ReadOptions::new().rows(7).cols(9).connect(5).moves_from(0);
/// let game = options.read("4 4 5 5 6 6 7 7 8\n".as_bytes()).next().unwrap()?;
/// assert_eq!(game.verdict().winner(), Some(Player::A));
/// # Ok::<(), fourscan::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    options: Options,
    legal: bool,
    /// The first value that could not be used.
    fault: Option<Fault>,
}

/// Why a pattern is not a regular expression.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct PatternError(regex::Error);

/// Reads the boards in `input`, which may be in any format that `fourscan audit` takes without flags:
/// text grids, move lists, tables or JSON, plain or gzipped. Spreadsheets and NumPy arrays need the default feature
/// `cli`, and only the command opens a zip. Use [`ReadOptions`] for a file that cannot be guessed.
///
/// The input is streamed, and need not be buffered. A damaged board gives an error, and the boards after it
/// still follow. An input with no board gives one error.
///
/// ```
/// let games = "4455667\n44x3\n4453\n";
/// let winners: Vec<_> = fourscan::read(games.as_bytes())
///     .map(|record| record.map(|record| record.verdict().winner()).map_err(|error| error.line()))
///     .collect();
/// assert_eq!(winners, [Ok(Some(fourscan::Player::A)), Err(Some(2)), Ok(None)]);
/// ```
pub fn read<'a>(input: impl Read + Send + 'a) -> Records<'a> {
    ReadOptions::new().read(input)
}

impl ReadOptions {
    /// Leaves everything to be worked out from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Like [`read`], with these options.
    pub fn read<'a>(&self, input: impl Read + Send + 'a) -> Records<'a> {
        let Options { no_gravity, first, ignores_labels, games, .. } = self.options;
        let criteria = Criteria {
            legal: self.legal,
            no_gravity,
            first,
            ignores_labels,
            games,
            needs_answer: false,
        };
        let mut text = Text::stream(input);
        if let Some(fault) = self.fault.clone().or_else(|| self.conflict()) {
            text = Text::whole(&[]);
            text.fail(fault.of_file());
        }
        Records::judged(decode(text, &self.options, None), self.options.clone(), criteria)
    }

    /// The rows that every board must have, from 1 to 32,768. A move list or a flat list has 6 unless this is given.
    pub fn rows(mut self, rows: usize) -> Self {
        self.options.rows = self.side("rows", rows);
        self
    }

    /// The columns that every board must have. A move list or a flat list has 7 unless this is given.
    pub fn cols(mut self, cols: usize) -> Self {
        self.options.cols = self.side("cols", cols);
        self
    }

    /// How many in a row win, whatever the file states.
    pub fn connect(mut self, connect: usize) -> Self {
        self.options.connect = self.side("connect", connect);
        self
    }

    /// Whether a board that is not square is an error.
    pub fn square(mut self, square: bool) -> Self {
        self.options.square = square;
        self
    }

    /// The empty cell and the two discs. Each is a character, a whole number or a colour's name, and an empty text is a
    /// blank cell. The first disc is [`Player::A`](crate::Player::A).
    ///
    /// ```
    /// let options = fourscan::ReadOptions::new().symbols(["2", "0", "1"]);
    /// let record = options.read("2 2 2 2\n1 1 1 2\n0 0 0 0\n".as_bytes()).next().unwrap()?;
    /// assert_eq!(record.board().to_string(), "....\nBBB.\nAAAA\n");
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn symbols(mut self, symbols: [impl ToString; 3]) -> Self {
        let symbols = symbols.map(|symbol| symbol.to_string());
        self.options.symbols =
            self.checked("symbols", Symbol::parse_three(symbols.each_ref().map(String::as_str)));
        self
    }

    /// The disc that moved first.
    pub fn first(mut self, disc: impl ToString) -> Self {
        self.options.first = self.checked("first", Symbol::parse_disc(&disc.to_string()));
        self
    }

    /// The number of the leftmost column in the file's moves: 0 or 1. [`Record::moves`](crate::Record::moves) counts
    /// from 0 either way.
    pub fn moves_from(mut self, leftmost: usize) -> Self {
        let leftmost =
            Some(leftmost).filter(|it| *it <= 1).ok_or_else(|| "it must be 0 or 1".to_owned());
        self.options.moves_from = self.checked("moves_from", leftmost);
        self
    }

    /// The file's format.
    pub fn format(mut self, format: Format) -> Self {
        self.options.format = Some(format);
        self
    }

    /// The text's encoding, by a WHATWG label such as `latin1` or `gbk`.
    pub fn encoding(mut self, label: &str) -> Self {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        let encoding = encoding.ok_or_else(|| format!("{label:?} is no WHATWG label"));
        self.options.encoding = self.checked("encoding", encoding);
        self
    }

    /// Whether the first row that is written is the bottom one.
    pub fn bottom_first(mut self, bottom_first: bool) -> Self {
        self.options.bottom_first = bottom_first;
        self
    }

    /// Whether cells are listed column by column, each from the bottom.
    pub fn by_columns(mut self, by_columns: bool) -> Self {
        self.options.by_columns = by_columns;
        self
    }

    /// Whether boards are seen from the mover's side, so that 1 or the first plane is whoever is to move.
    /// The records are then converted, so that 1 is the player who began and 2 is the other.
    pub fn relative(mut self, relative: bool) -> Self {
        self.options.relative = relative;
        self
    }

    /// Gives `role` to the field called `name`: a JSON path, a column's name, or a column's number from 1.
    /// An empty name says that no field has the role.
    ///
    /// ```
    /// use fourscan::{ReadOptions, Role};
    ///
    /// let csv = "who,col\nX,4\nO,4\nX,5\n";
    /// let options = ReadOptions::new().field(Role::Player, "who").field(Role::Move, "col");
    /// let game = options.read(csv.as_bytes()).next().unwrap()?;
    /// assert_eq!(game.moves(), Some(&[3, 3, 4][..]));
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn field(mut self, role: Role, name: impl Into<String>) -> Self {
        self.options.roles[role] = Some(name.into());
        self
    }

    /// Adds the field called `name` to those that [`Record::kept`](crate::Record::kept) gives. A numbered range such as
    /// `c0..c41` adds each of its fields, but `*` is only a name here.
    ///
    /// ```
    /// let options = fourscan::ReadOptions::new().keep("split").keep("id");
    /// let record = options.read(&b"id,moves,split\n7,4453,test\n"[..]).next().unwrap()?;
    /// assert_eq!(record.kept(), ["test", "7"]);
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn keep(mut self, name: impl Into<String>) -> Self {
        let name = name.into();
        self.options.keep.extend(names_in_range(&name).unwrap_or(vec![name]));
        self
    }

    /// Reads only what a regular expression matches in each line, as `--match` does. If it has a group called `board`,
    /// `moves` or `move`, each match is a record, and each group that is named for a role has that role.
    ///
    /// ```
    /// let options = fourscan::ReadOptions::new().pattern(r"PUT (?<move>\d)")?;
    /// let game = options.read(&b"PUT 4\nBOARD\nPUT 5\n"[..]).next().unwrap()?;
    /// assert_eq!(game.moves(), Some(&[3, 4][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pattern(mut self, pattern: &str) -> Result<Self, PatternError> {
        self.options.pattern = Some(Pattern::new(pattern).map_err(PatternError)?);
        Ok(self)
    }

    /// Whether to join the boards of episodes, transcripts and logs into games, and check each step. There is then one
    /// record for each game, with its last board.
    pub fn games(mut self, games: bool) -> Self {
        self.options.games = games;
        self
    }

    /// Whether to give only the final board, or the final game, of the input.
    pub fn last(mut self, last: bool) -> Self {
        self.options.last = last;
        self
    }

    /// Whether a board that could not have been played has [problems](crate::Record::problems) for that.
    pub fn legal(mut self, legal: bool) -> Self {
        self.legal = legal;
        self
    }

    /// Whether discs may lie anywhere and in any number. It cannot go with [`Self::legal`] or [`Self::games`].
    pub fn no_gravity(mut self, no_gravity: bool) -> Self {
        self.options.no_gravity = no_gravity;
        self
    }

    /// Whether the results that the file states go unchecked.
    pub fn no_labels(mut self, no_labels: bool) -> Self {
        self.options.ignores_labels = no_labels;
        self
    }

    fn side(&mut self, name: &'static str, side: usize) -> Option<usize> {
        let side = Some(side).filter(|side| (1..=limits::SIDE).contains(side));
        self.checked(name, side.ok_or_else(|| format!("it must be from 1 to {}", limits::SIDE)))
    }

    /// The `value` of the option `name`. If there is none, the reason is kept for [`Self::read`].
    fn checked<T>(&mut self, name: &'static str, value: Result<T, String>) -> Option<T> {
        value
            .map_err(|reason| _ = self.fault.get_or_insert(Fault::InvalidOption(name, reason)))
            .ok()
    }

    fn conflict(&self) -> Option<Fault> {
        let Options { no_gravity, games, by_columns, bottom_first, square, rows, cols, .. } =
            self.options;
        let conflicts = [
            (no_gravity && (games || self.legal), "no_gravity", "games or legal"),
            (by_columns && bottom_first, "by_columns", "bottom_first"),
            (
                square && rows.zip(cols).is_some_and(|(rows, cols)| rows != cols),
                "square",
                "unequal rows and cols",
            ),
        ];
        let (_, name, others) = conflicts.into_iter().find(|(holds, ..)| *holds)?;
        Some(Fault::InvalidOption(name, format!("it cannot go with {others}")))
    }
}
