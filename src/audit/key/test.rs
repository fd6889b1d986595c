//! One test of a key, and the stem by which a student's file answers it.

use crate::record::WinnerWord;

/// An index into a key's tests, which are in the key's order.
pub type TestId = usize;

#[derive(Debug)]
pub struct Test {
    /// The path as the key writes it, or that of the test's own file.
    pub path: String,
    /// `None` stands for every board in the file.
    pub board: Option<u64>,
    /// Whether the key has a board after the first for this path.
    pub is_one_of_several: bool,
    pub winner: WinnerWord,
    /// The line of its row in the key, or of its board in its file, from 1.
    pub line: u64,
    /// Its board as the HTML page holds it, if there is a page and the board is known.
    pub figure: Option<Box<str>>,
}

impl Test {
    /// The file's name without its extension, or without both of `.txt.gz`.
    pub fn stem(&self) -> &str {
        let name = file_name(&self.path);
        let name = name.strip_suffix(".gz").unwrap_or(name);
        stems(name).nth(1).unwrap_or(name)
    }

    /// What a list of failed tests calls it, such as `wide` or `all#2`.
    pub fn name(&self) -> String {
        match self.board.filter(|_| self.is_one_of_several) {
            Some(number) => format!("{}#{number}", self.stem()),
            None => self.stem().to_owned(),
        }
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// `name`, and then what is left as each extension is taken off: `a.txt.out`, `a.txt` and `a`.
pub fn stems(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| {
        Some(name.rsplit_once('.')?.0).filter(|stem| !stem.is_empty())
    })
}
