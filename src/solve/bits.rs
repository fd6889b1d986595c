//! Traits for bitboards, which are sets of cells with one bit for each cell.
//!
//! A [`Word`] is one bitboard in a `u64` or `u128`. A [`Pack`] is as many bitboards as the search handles at once:
//! eight in a SIMD vector, or a single `u128`. [`Bits`] has the operations that both support.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::Pod;
use fearless_simd::{prelude::*, u64x8};

/// The operations that the rules of the game need, so that the rules are written once for one bitboard and for a vector
/// of eight. On a vector, each works on every bitboard separately.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;

    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;

    /// Selects `then` where `self` has no bit set, and `otherwise` where it has any.
    fn if_empty(self, then: Self, otherwise: Self) -> Self;

    /// The empty set. It takes `self` because a vector cannot be made without a SIMD token.
    #[inline(always)]
    fn none(self) -> Self {
        self & !self
    }

    /// Only the lowest set bit, or the empty set if there is none.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & self.none().minus(self)
    }
}

/// A single bitboard in an integer.
pub trait Word: Bits + Pod + Eq + Hash + Send + Sync {
    const BITS: u32;
    const ZERO: Self;

    /// Truncates `bits` to this type.
    fn of(bits: u128) -> Self;
    fn widened(self) -> u128;
    /// The lowest 64 bits.
    fn low_bits(self) -> u64;
    /// The number of set bits.
    fn count(self) -> i32;
    /// The index of the lowest set bit.
    fn lowest_index(self) -> usize;
    /// A hash that mixes every bit into the high bits. It is one-to-one, so it can stand in for the word as a key.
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
            fn lowest_index(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn scrambled(self) -> Self {
                self.wrapping_mul($odd_factor)
            }
        }
    };
}

// The factors are the fractional part of the golden ratio, as in Fibonacci hashing. Being odd makes them invertible.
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

/// [`Self::WIDTH`] bitboards that are processed together. The search uses one for each column's move.
pub trait Pack<S: Simd>: Bits {
    type Word: Word;
    const WIDTH: usize;

    /// A pack in which every bitboard is `word`.
    fn all(simd: S, word: Self::Word) -> Self;
    /// A pack of the first [`Self::WIDTH`] of `words`.
    fn load(simd: S, words: &[Self::Word]) -> Self;
    /// The bitboard at `index`.
    fn word(&self, index: usize) -> Self::Word;
    /// A mask whose bit `i` is set if bitboard `i` is not empty.
    fn nonempty_mask(self) -> u32;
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
    fn nonempty_mask(self) -> u32 {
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
    fn nonempty_mask(self) -> u32 {
        u32::from(self != 0)
    }
}
