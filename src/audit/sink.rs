//! Where findings go.

use std::borrow::Cow;

use crate::record::{Claim, Finding, ReadError};

/// All that is known about one board, or about why a file has none.
pub struct Row<'a> {
    /// The board's number in its file, from 1.
    pub number: Option<u64>,
    pub line: Option<u64>,
    pub outcome: Result<&'a Finding, &'a ReadError>,
    /// What the key says.
    pub expected: Option<Claim>,
}

/// Turns rows into bytes, on whichever thread judged them. The pipeline puts the bytes in order.
pub trait Sink: Send + Sync + 'static {
    /// What all the rows of one file have in common.
    type File<'a>: Sync;

    fn file<'a>(&self, path: Cow<'a, str>) -> Self::File<'a>;

    fn add(&self, out: &mut Vec<u8>, file: &Self::File<'_>, row: &Row<'_>);
}
