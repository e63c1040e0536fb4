//! What the searches that run in vectors have in common.
//!
//! Each packs the nodes that it keeps in their order, so vectors of any width find the same nodes
//! in the same order.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;

use crate::digit::Digit;

/// The most nodes in a vector.
pub(super) const MOST_LANES: usize = 16;
/// A link is a parent's place in its block, above so many bits for the digit that led from there.
pub(super) const DIGIT_BITS: u32 = 6;
/// The low bits of this float hold a small integer that is added to it. Not every processor can cast
/// vectors of 64-bit numbers.
const LOW_BITS: f64 = (3u64 << 51) as f64;

/// One value for each node of a block, starting on a cache line. The last vector is written whole,
/// so `ROOM` is [`MOST_LANES`] more than the nodes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Values<T, const ROOM: usize>(pub [T; ROOM]);

impl<T, const ROOM: usize> Deref for Values<T, ROOM> {
    type Target = [T; ROOM];

    #[inline(always)]
    fn deref(&self) -> &[T; ROOM] {
        &self.0
    }
}

impl<T, const ROOM: usize> DerefMut for Values<T, ROOM> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; ROOM] {
        &mut self.0
    }
}

/// The parent and the digit in a link.
pub(super) fn unlink(link: usize) -> (usize, Digit) {
    (link >> DIGIT_BITS, Digit((link % (1 << DIGIT_BITS)) as u8))
}

/// Integers of up to 51 bits, as floats.
#[inline(always)]
pub(super) fn as_float<S: Simd>(integers: S::i64s) -> S::f64s {
    (integers + LOW_BITS.to_bits() as i64).bitcast::<S::f64s>() - LOW_BITS
}

/// Whole floats of up to 51 bits, as integers.
#[inline(always)]
pub(super) fn as_integer<S: Simd>(floats: S::f64s) -> S::i64s {
    (floats + LOW_BITS).bitcast::<S::i64s>() - LOW_BITS.to_bits() as i64
}
