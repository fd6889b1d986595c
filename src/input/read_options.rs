//! [`ReadOptions`], the library's counterpart of the command's flags for reading, such as `--field` and `--keep`.

use std::borrow::Cow;
use std::io::Read;

use super::decode::decode;
use super::records::Records;
use crate::format::{Options, Pattern, Text, names_in_range};
use crate::record::Role;

/// What the fields of a file mean, where [`read`](crate::read) cannot work that out by itself.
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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions(Options);

/// Why a pattern is not a regular expression.
///
/// ```
/// let error: fourscan::PatternError = fourscan::ReadOptions::new().pattern("(").unwrap_err();
/// assert!(error.to_string().contains("unclosed group"));
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct PatternError(regex::Error);

impl ReadOptions {
    /// Leaves everything to be worked out from the file.
    ///
    /// ```
    /// assert_eq!(fourscan::ReadOptions::new().read(&b"4453\n445\n"[..]).count(), 2);
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `role` to the field called `name`: a JSON path, a column's name, or a column's number from 1.
    /// An empty name says that no field has the role.
    ///
    /// ```
    /// use fourscan::{ReadOptions, Role};
    ///
    /// let json = r#"{"moves": "4455667", "meta": {"champion": 1}}"#;
    /// let options = ReadOptions::new().field(Role::Winner, "meta.champion");
    /// assert_eq!(options.read(json.as_bytes()).next().unwrap()?.claimed().as_deref(), Some("1"));
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn field(mut self, role: Role, name: impl Into<String>) -> Self {
        self.0.roles[role] = Some(name.into());
        self
    }

    /// Adds the field called `name` to those that [`Record::kept`](crate::Record::kept) gives. A numbered range such as
    /// `c0..c41` adds each of its fields.
    ///
    /// ```
    /// let options = fourscan::ReadOptions::new().keep("split").keep("id");
    /// let record = options.read(&b"id,moves,split\n7,4453,test\n"[..]).next().unwrap()?;
    /// assert_eq!(record.kept(), ["test", "7"]);
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn keep(mut self, name: impl Into<String>) -> Self {
        let name = name.into();
        self.0.keep.extend(names_in_range(&name).unwrap_or(vec![name]));
        self
    }

    /// Reads only what a regular expression matches in each line. If it has a group called `board`, `moves` or
    /// `move`, each match is a record, and each group that is named for a role has that role.
    ///
    /// ```
    /// let options = fourscan::ReadOptions::new().pattern(r"PUT (?<move>\d)")?;
    /// let game = options.read(&b"PUT 4\nBOARD\nPUT 5\n"[..]).next().unwrap()?;
    /// assert_eq!(game.moves(), Some(&[3, 4][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pattern(mut self, pattern: &str) -> Result<Self, PatternError> {
        self.0.pattern = Some(Pattern::new(pattern).map_err(PatternError)?);
        Ok(self)
    }

    /// Whether boards are seen from the mover's side, so that 1 or the first plane is whoever is to move.
    /// The records are then converted, so that 1 is the player who began and 2 is the other.
    ///
    /// ```
    /// let options = fourscan::ReadOptions::new().relative(true);
    /// let record = options.read(&b"0 0 0 0\n0 0 0 0\n0 0 0 0\n0 -1 0 0\n"[..]).next().unwrap()?;
    /// assert_eq!(record.symbol(fourscan::Player::A).as_deref(), Some("1"));
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn relative(mut self, relative: bool) -> Self {
        self.0.relative = relative;
        self
    }

    /// Like [`read`](crate::read), with these options.
    ///
    /// ```
    /// let options = fourscan::ReadOptions::new().field(fourscan::Role::Moves, "2");
    /// assert!(options.read(&b"g1 4453\ng2 445\n"[..]).all(|record| record.is_ok()));
    /// ```
    pub fn read<'a>(&self, input: impl Read + Send + 'a) -> Records<'a> {
        Records::with_options(
            decode(Text::stream(input), &self.0, None),
            Cow::Owned(self.0.clone()),
        )
    }
}
