//! The [`Bytes`] trait, through which the kernel reads a large grid piece by piece from memory or from a file.

use std::ops::Range;

/// A grid's bytes, which need not all be in memory.
pub trait Bytes: Sync {
    /// The bytes in `range`, copied to `buffer` if need be, or `None` if they cannot be had.
    fn part<'a>(&'a self, range: Range<usize>, buffer: &'a mut Vec<u8>) -> Option<&'a [u8]>;

    /// A hint that `range` will not be wanted again soon.
    fn release(&self, _range: Range<usize>) {}
}

impl Bytes for &[u8] {
    fn part<'a>(&'a self, range: Range<usize>, _: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        self.get(range)
    }
}
