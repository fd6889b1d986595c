//! Sets of cells, a bit for each: one set in a word, or eight in a vector.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::Pod;
use fearless_simd::{prelude::*, u64x8};

/// What the rules need, so that they are written once for one board and for eight.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Wraps around.
    fn plus(self, other: Self) -> Self;

    /// Wraps around.
    fn minus(self, other: Self) -> Self;

    /// `then` for a set that is empty, and `otherwise` for one that is not.
    fn if_empty(self, then: Self, otherwise: Self) -> Self;

    #[inline(always)]
    fn none(self) -> Self {
        self & !self
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & self.none().minus(self)
    }
}

/// One board's cells.
pub trait Word: Bits + Pod + Eq + Hash + Send + Sync {
    const BITS: u32;
    const ZERO: Self;

    /// Keeps the bits that fit.
    fn of(bits: u128) -> Self;
    fn widened(self) -> u128;
    fn low_bits(self) -> u64;
    fn count(self) -> i32;
    /// The number of the lowest bit.
    fn place(self) -> usize;
    /// Mixes every bit into the high ones. No two words give the same.
    fn scrambled(self) -> Self;
}

macro_rules! word {
    ($word:ty, $odd_factor:literal) => {
        impl Bits for $word {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn if_empty(self, then: Self, otherwise: Self) -> Self {
                if self == 0 { then } else { otherwise }
            }
        }

        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;

            #[inline(always)]
            fn of(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn widened(self) -> u128 {
                self.into()
            }

            #[inline(always)]
            fn low_bits(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn place(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn scrambled(self) -> Self {
                self.wrapping_mul($odd_factor)
            }
        }
    };
}

// The factors are the golden ratio's fraction.
word!(u64, 0x9e37_79b9_7f4a_7c15);
word!(u128, 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);

impl<S: Simd> Bits for u64x8<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn if_empty(self, then: Self, otherwise: Self) -> Self {
        self.simd_eq(0).select(then, otherwise)
    }
}

/// As many boards as are worked on at once.
pub trait Pack<S: Simd>: Bits {
    type Word: Word;
    const WIDTH: usize;

    fn all(simd: S, word: Self::Word) -> Self;
    /// Takes the first [`Self::WIDTH`].
    fn load(simd: S, words: &[Self::Word]) -> Self;
    fn word(&self, index: usize) -> Self::Word;
    /// A bit for each board whose set is not empty.
    fn occupied(self) -> u32;
}

impl<S: Simd> Pack<S> for u64x8<S> {
    type Word = u64;
    const WIDTH: usize = 8;

    #[inline(always)]
    fn all(simd: S, word: u64) -> Self {
        Self::splat(simd, word)
    }

    #[inline(always)]
    fn load(simd: S, words: &[u64]) -> Self {
        Self::from_slice(simd, &words[..8])
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.as_array()[index % 8]
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        self.simd_eq(0).to_bitmask() as u32 ^ 0xff
    }
}

impl<S: Simd> Pack<S> for u128 {
    type Word = Self;
    const WIDTH: usize = 1;

    #[inline(always)]
    fn all(_: S, word: Self) -> Self {
        word
    }

    #[inline(always)]
    fn load(_: S, words: &[Self]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn word(&self, _: usize) -> Self {
        *self
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        u32::from(self != 0)
    }
}
