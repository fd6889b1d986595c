//! Comparing 64 bytes of a grid at once.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::board::cells::EMPTY;

/// The bit that tells an ASCII letter's lower case from its upper case.
pub const LOWER_CASE: u8 = 0x20;

pub const BLOCK_BYTES: usize = 64;

/// The bytes of one vector, in memory.
pub type Block = [u8; BLOCK_BYTES];

/// `bytes`, which are at most a block, followed by zeros.
#[inline(always)]
pub fn padded(bytes: &[u8]) -> Block {
    let mut block = [0; BLOCK_BYTES];
    block[..bytes.len()].copy_from_slice(bytes);
    block
}

/// 64 bytes of a grid. Each test returns a mask with a lane for each byte.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(u8x64<S>);

impl<S: Simd> Vector<S> {
    /// Loads the start of `text`. Bytes past its end read as 0.
    #[inline(always)]
    pub fn load(simd: S, text: &[u8]) -> Self {
        match text.first_chunk() {
            Some(block) => Self(u8x64::load_array_ref(simd, block)),
            None => Self(u8x64::load_array(simd, padded(text))),
        }
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> mask8x64<S> {
        self.0.simd_eq(byte)
    }

    #[inline(always)]
    pub fn empty(self) -> mask8x64<S> {
        self.equal(EMPTY)
    }

    /// The bytes that are `letter` in either case.
    #[inline(always)]
    pub fn letter(self, letter: u8) -> mask8x64<S> {
        (self.0 | LOWER_CASE).simd_eq(letter | LOWER_CASE)
    }

    /// The bytes below the space character, such as line ends and the zeros past the end of the text.
    #[inline(always)]
    pub fn control(self) -> mask8x64<S> {
        self.0.simd_lt(b' ')
    }
}
