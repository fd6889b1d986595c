//! Turns spreadsheets and NumPy arrays into text for the readers in `format`. A sheet becomes CSV, and an array JSON
//! Lines.
//!
//! Each of these formats lets a few bytes declare any amount of data, and an allocation that fails ends the process. So
//! what a file would cost is measured, and set against the [`Allowance`], before a library reads it.

mod allowance;
mod array;
mod npz;
mod ods;
mod package;
mod records;
mod sheet;
mod workbook;
mod xls;

use self::allowance::Allowance;
use self::package::Package;
use super::part::{LaterParts, Part};
use crate::format::{MemoryBudget, Options, SAMPLE_BYTES, Text};
use crate::record::{BinaryKind, Fault, ReadError, limits};

/// A format that is opened here, as far as a file's first bytes show it.
#[derive(Clone, Copy)]
pub enum Signature {
    Npy,
    Npz,
    /// xlsx or ods.
    ZippedWorkbook,
    /// The container of xls, of an encrypted xlsx, and of other old Office documents.
    Compound,
}

impl Signature {
    #[inline]
    pub fn of(bytes: &mut Text<'_>) -> Option<Self> {
        match bytes.peek(SAMPLE_BYTES) {
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Self::Npy),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(Self::Compound),
            start @ [b'P', b'K', 3, 4, ..] => Self::of_zip(start),
            _ => None,
        }
    }

    fn of_zip(start: &[u8]) -> Option<Self> {
        const NAME_OFFSET: usize = 30;
        let name_len = u16::from_le_bytes(*start.get(NAME_OFFSET - 4..)?.first_chunk()?);
        let first_name = start.get(NAME_OFFSET..)?.get(..name_len.into())?;
        let has = |name: &str| memchr::memmem::find(start, name.as_bytes()).is_some();
        // A thumbnail may keep a workbook's own entries out of sight.
        let may_be_xlsx = has("xl/") || (has("docProps/") && !has("word/") && !has("ppt/"));
        // The first entry names the type, in plain sight unless the file was zipped again.
        let may_be_ods = has("opendocument.spreadsheet")
            || (first_name == b"mimetype" && !has("mimetypeapplication/"));
        if first_name.ends_with(b".npy") {
            Some(Self::Npz)
        } else {
            (may_be_xlsx || may_be_ods).then_some(Self::ZippedWorkbook)
        }
    }

    /// Opens a file that has this signature, and returns its first part and any others.
    pub fn open<'a>(
        self,
        bytes: Text<'a>,
        options: &Options,
        budget: Option<&'a MemoryBudget>,
    ) -> Result<(Part<'a>, Option<LaterParts<'a>>), ReadError> {
        let mut allowance = Allowance::new(budget);
        let mut parts: LaterParts<'a> = match self {
            Self::Npy => {
                let text = records::of_npy(bytes, options, &mut allowance)?;
                return Ok((Part::whole_file(text), None));
            }
            Self::Npz => {
                let bytes = allowance.read_all(bytes, BinaryKind::Npz, limits::NPZ_BYTES)?;
                npz::parts(Package::new(bytes, BinaryKind::Npz)?, options, allowance)?
            }
            Self::ZippedWorkbook => Box::new(workbook::read_zipped(bytes, allowance)?.into_iter()),
            Self::Compound => Box::new(workbook::read_compound(bytes, allowance)?.into_iter()),
        };
        Ok((parts.next().ok_or_else(|| Fault::Empty.of_file())?, Some(parts)))
    }
}
