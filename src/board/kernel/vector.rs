//! Comparing 64 bytes of a grid at once.

use fearless_simd::{prelude::*, u8x64};

use crate::board::cells::EMPTY;

/// The bit that tells an ASCII letter's lower case from its upper case.
pub const LOWER_CASE: u8 = 0x20;

/// 64 bytes of a grid. Each test returns a mask with one bit for each byte.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(u8x64<S>);

impl<S: Simd> Vector<S> {
    /// Loads the start of `text`. Bytes past its end read as 0.
    #[inline(always)]
    pub fn load(simd: S, text: &[u8]) -> Self {
        if let Some(bytes) = text.first_chunk::<64>() {
            return Self(u8x64::load_array_ref(simd, bytes));
        }
        let mut padded = [0; 64];
        padded[..text.len()].copy_from_slice(text);
        Self(u8x64::load_array(simd, padded))
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    pub fn empty(self) -> u64 {
        self.equal(EMPTY)
    }

    /// The bytes that are `letter` in either case.
    #[inline(always)]
    pub fn letter(self, letter: u8) -> u64 {
        (self.0 | LOWER_CASE).simd_eq(letter | LOWER_CASE).to_bitmask()
    }

    /// The bytes below the space character, such as line ends and the zeros past the end of the text.
    #[inline(always)]
    pub fn control(self) -> u64 {
        self.0.simd_lt(b' ').to_bitmask()
    }
}
