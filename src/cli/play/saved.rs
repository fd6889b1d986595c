//! Reads and writes saved games. The file has comment lines with the settings and the moves, and then the board as a
//! grid, so that `audit` can read it too.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};

use super::seats::{Colour, Seats};
use crate::board::{Board, EMPTY, Player, Size};
use crate::format::Text;
use crate::game::{Game, Rules};
use crate::solve::Level;

const TITLE: &str = "# fourscan saved game, format ";
const FORMAT: u32 = 1;

/// Far more than any saved game takes.
const MAX_BYTES: u64 = 1 << 20;

/// A game, and the settings that it was played with.
pub struct SavedGame {
    pub game: Game,
    pub seats: Seats,
    pub level: Level,
}

impl SavedGame {
    /// Whether a file that begins with `start` has the title line of a saved game.
    pub fn has_title(start: &[u8]) -> bool {
        start.trim_ascii_start().starts_with(TITLE.as_bytes())
    }

    pub fn read(text: Text<'_>) -> anyhow::Result<Self> {
        let mut bytes = Vec::new();
        text.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::parse(&String::from_utf8_lossy(&bytes))
    }

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let lines: Vec<_> =
            text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
        let format = lines
            .first()
            .and_then(|title| title.strip_prefix(TITLE))
            .context("it is not a game that fourscan play saved")?;
        ensure!(
            format.parse() == Ok(FORMAT),
            "it is in format {format:?}, and this release reads format {FORMAT}"
        );
        let setting = |name: &str| {
            let value = lines
                .iter()
                .find_map(|line| line.strip_prefix("# ")?.strip_prefix(name)?.strip_prefix(':'));
            value.map(str::trim).with_context(|| format!("its \"# {name}:\" line is missing"))
        };
        let number = |text: &str| text.parse().with_context(|| format!("{text:?} is not a number"));

        let mut body = lines.iter().filter(|line| !line.starts_with('#'));
        let (rows, cols) = body
            .next()
            .and_then(|size| size.split_once('x'))
            .context("the size line above its board is missing")?;
        let rules = Rules::new(
            Size { rows: number(rows)?, cols: number(cols)? },
            number(setting("connect")?)?,
        )?;
        let moves =
            setting("moves")?.split_whitespace().map(number).collect::<Result<Vec<_>, _>>()?;
        let seats = match setting("you")? {
            "both" => Seats::TwoPlayers,
            colour => Seats::Against(choice(colour)?),
        };
        let level = choice(setting("level")?)?;
        let game = Game::replay(rules, &moves)
            .map_err(|(ply, illegal)| anyhow!("move {} is illegal: {illegal}", ply + 1))?;
        let saved = Self { game, seats, level };
        if !body.map(|row| row.to_uppercase()).eq(grid(&saved.game.board()).lines()) {
            bail!("its board is not the one that its moves give");
        }
        Ok(saved)
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.game.rules();
        let you = match self.seats {
            Seats::TwoPlayers => "both".to_owned(),
            Seats::Against(colour) => colour.to_string(),
        };
        let moves: String = self.game.moves().map(|col| format!(" {col}")).collect();
        writeln!(
            f,
            "{TITLE}{FORMAT}\n# you: {you}\n# level: {}\n# connect: {}",
            self.level,
            rules.connect()
        )?;
        write!(f, "# moves:{moves}\n{}\n{}", rules.size(), grid(&self.game.board()))
    }
}

/// Parses the value of a setting, such as a colour or a level.
fn choice<T: FromStr>(text: &str) -> anyhow::Result<T> {
    text.parse().ok().with_context(|| format!("{text:?} is not a known setting"))
}

/// The board as lines of `R`, `Y` and `.`.
fn grid(board: &Board) -> String {
    let shown = |byte: u8| match byte {
        byte @ (EMPTY | b'\n') => char::from(byte),
        letter => {
            Colour::of(if letter == Player::A.letter() { Player::A } else { Player::B }).letter()
        }
    };
    board.to_string().bytes().map(shown).collect()
}
