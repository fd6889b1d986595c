//! Implements `--clean`: copies the records of an input that are not flagged, byte for byte.
//!
//! It goes through the input a second time, a little behind the audit, and holds only one record's lines. A record runs
//! from its first line to the next record's. A grid also has the lines that stand above it, such as its title.

use std::io::{self, BufRead, Read, Write};

use anyhow::{bail, ensure};

use crate::audit::RowLine;
use crate::format::connect_note;

pub struct Cleaner<R, W> {
    lines: RawLines<R>,
    output: W,
    has_grids: bool,
    /// The line on which the open record starts, and whether it is flagged. `None` before the first.
    open: Option<(u64, bool)>,
    /// The lines of the open record, from any that stand above it.
    held: Vec<Vec<u8>>,
    /// How many lines stand directly above the first grid.
    title_lines: usize,
}

impl<R: BufRead, W: Write> Cleaner<R, W> {
    pub fn new(mut input: R, mut output: W, has_grids: bool) -> io::Result<Self> {
        // A byte-order mark belongs to the file, not to its first record.
        let (mark, unit): (&[u8], &[u8]) = match input.fill_buf()? {
            [0xef, 0xbb, 0xbf, ..] => (b"\xef\xbb\xbf", b"\n"),
            [0xff, 0xfe, ..] => (b"\xff\xfe", b"\n\0"),
            [0xfe, 0xff, ..] => (b"\xfe\xff", b"\0\n"),
            [1..=255, 0, 1..=255, 0, ..] => (b"", b"\n\0"),
            [0, 1..=255, 0, 1..=255, ..] => (b"", b"\0\n"),
            _ => (b"", b"\n"),
        };
        input.consume(mark.len());
        output.write_all(mark)?;
        let lines = RawLines { input, line_feed: unit, count: 0 };
        Ok(Self { lines, output, has_grids, open: None, held: Vec::new(), title_lines: 0 })
    }

    /// Takes the next row of the audit.
    pub fn add(&mut self, RowLine { line, is_flagged }: RowLine) -> anyhow::Result<()> {
        let Some(line) = line else {
            bail!("the input has an error that is not in one record; audit it to see which")
        };
        if let Some((open_line, was_flagged)) =
            self.open.filter(|(open_line, _)| line <= *open_line)
        {
            ensure!(is_flagged && was_flagged, "line {open_line} of the input has several records");
            return Ok(());
        }
        while self.lines.count + 1 < line
            && let Some(next) = self.lines.next()?
        {
            self.held.push(next);
        }
        let paragraph = self.held.iter().rev().take_while(|line| !is_blank(line)).count();
        let above = match self.open {
            _ if !self.has_grids => 0,
            None => {
                self.title_lines = paragraph;
                paragraph
            }
            Some((open_line, _)) if (paragraph as u64) < line - open_line => paragraph,
            Some(_) => self.title_lines.min(paragraph),
        };
        self.close(self.held.len() - above)?;
        self.open = Some((line, is_flagged));
        Ok(())
    }

    /// Ends the open record, or the header, after this many of the held lines.
    fn close(&mut self, lines: usize) -> io::Result<()> {
        let is_flagged = self.open.is_some_and(|(_, is_flagged)| is_flagged);
        // A line that states the rules holds for the records after it too.
        let states_rules = |line: &[u8]| {
            str::from_utf8(line).is_ok_and(|line| connect_note(line.trim()).is_some())
        };
        let mut kept = self.held.drain(..lines).filter(|line| !is_flagged || states_rules(line));
        kept.try_for_each(|line| self.output.write_all(&line))
    }

    /// Ends the last record, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        loop {
            self.close(self.held.len())?;
            let Some(line) = self.lines.next()? else { return Ok(self.output) };
            self.held.push(line);
        }
    }
}

fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_whitespace() || *byte == 0)
}

/// The lines of a file as they are stored, each with its line end.
struct RawLines<R> {
    input: R,
    /// A line feed in the file's encoding, which is two bytes in UTF-16.
    line_feed: &'static [u8],
    count: u64,
}

impl<R: BufRead> RawLines<R> {
    fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        if self.line_feed.len() == 1 {
            self.read_bytes(&mut line)?;
        } else {
            while !line.ends_with(self.line_feed)
                && self.input.by_ref().take(2).read_to_end(&mut line)? > 0
            {}
        }
        self.count += 1;
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// Reads up to a line feed, or a carriage return that stands alone.
    fn read_bytes(&mut self, line: &mut Vec<u8>) -> io::Result<()> {
        loop {
            let bytes = self.input.fill_buf()?;
            let length = match (line.last(), bytes.first()) {
                (Some(b'\r'), Some(b'\n')) => 1,
                (Some(b'\r' | b'\n'), _) | (_, None) => return Ok(()),
                _ => memchr::memchr2(b'\n', b'\r', bytes).map_or(bytes.len(), |end| end + 1),
            };
            line.extend_from_slice(&bytes[..length]);
            self.input.consume(length);
        }
    }
}
