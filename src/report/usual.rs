//! The default columns of a commonplace row, which is nearly all that a large report holds.

use std::io::Write;

use super::row::{Column, Row};
use crate::finding::Verdict;
use crate::legality::Legality;
use crate::line::Line;
use crate::symbol::Symbol;

/// The columns that every default report starts with.
pub const COLUMNS: [Column; 13] = {
    use Column::*;
    [
        Path,
        Board,
        Line,
        Rows,
        Cols,
        Discs,
        Winner,
        Status,
        WinRow,
        WinCol,
        WinDirection,
        Problems,
        Message,
    ]
};

/// Appends the [`COLUMNS`] fields of a commonplace row, each with its comma, in two copies.
#[inline(always)]
pub fn push(out: &mut Vec<u8>, row: &Row<'_>) -> Option<()> {
    let finding = row
        .outcome
        .ok()
        .filter(|finding| matches!(finding.legality, None | Some(Legality::Yes(_))))?;
    let mut tail = Tail { bytes: [b','; Tail::BYTES], len: 1 };
    tail.large_number(row.number?)?;
    tail.large_number(row.line?)?;
    tail.small_number(finding.size.rows)?;
    tail.small_number(finding.size.cols)?;
    tail.large_number(finding.discs as u64)?;
    match finding.verdict {
        Verdict::Win(Symbol::Char(letter @ 'A'..='Z'), line) => tail.win(letter as u8, line)?,
        Verdict::Win(Symbol::Number(digit @ 0..=9), line) => tail.win(b'0' + digit as u8, line)?,
        Verdict::Unfinished => tail.put(b"-,unfinished,,,,", 16),
        Verdict::Draw => tail.put(b"-,draw,,,,", 10),
        _ => return None,
    }
    out.extend_from_slice(row.path.bytes());
    // A copy of fixed length needs no call and no branch.
    let end = out.len() + tail.len;
    out.extend_from_slice(&tail.bytes);
    out.truncate(end);
    if !finding.problems.is_empty() {
        write!(out, "{}", finding.problems).ok()?;
    }
    out.extend_from_slice(b",,");
    Some(())
}

/// The fields from `board` to `win_direction`. Each is written at full width and then cut to length,
/// since a branch on a field's length is as good as random.
struct Tail {
    bytes: [u8; Self::BYTES],
    len: usize,
}

impl Tail {
    const BYTES: usize = 80;

    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        self.bytes[self.len..][..N].copy_from_slice(bytes);
        self.len += len;
    }

    /// `None` from 1,000.
    #[inline(always)]
    fn small_number(&mut self, number: usize) -> Option<()> {
        let digits = DIGITS.get(number)?;
        let zeros = usize::from(number < 100) + usize::from(number < 10);
        self.put(&((u32::from_le_bytes(*digits) >> (8 * zeros)).to_le_bytes()), 4 - zeros);
        Some(())
    }

    /// `None` from 1,000,000,000.
    #[inline(always)]
    fn large_number(&mut self, number: u64) -> Option<()> {
        let number = u32::try_from(number).ok()? as usize;
        let groups = [number / 1_000_000, number / 1000 % 1000, number % 1000];
        let leading = usize::from(number < 1_000_000) + usize::from(number < 1000);
        self.small_number(groups[leading])?;
        for group in &groups[leading + 1..] {
            self.len -= 1;
            self.put(&DIGITS[*group], 4);
        }
        Some(())
    }

    #[inline(always)]
    fn win(&mut self, symbol: u8, line: Line) -> Option<()> {
        self.put(&[symbol, b',', b'w', b'i', b'n', b','], 6);
        self.small_number(line.start.row)?;
        self.small_number(line.start.col)?;
        let (name, len) = &DIRECTIONS[line.direction as usize];
        self.put(name, *len);
        Some(())
    }
}

/// `000,` to `999,`.
static DIGITS: [[u8; 4]; 1000] = {
    let (mut digits, mut number) = ([[0; 4]; 1000], 0);
    while number < 1000 {
        digits[number] = [
            b'0' + (number / 100) as u8,
            b'0' + (number / 10 % 10) as u8,
            b'0' + (number % 10) as u8,
            b',',
        ];
        number += 1;
    }
    digits
};

/// Each direction's name and comma, padded, with their length.
static DIRECTIONS: [([u8; 16], usize); 4] = [
    (*b"horizontal,     ", 11),
    (*b"vertical,       ", 9),
    (*b"diagonal-down,  ", 14),
    (*b"diagonal-up,    ", 12),
];
