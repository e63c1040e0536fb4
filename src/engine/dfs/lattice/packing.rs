//! A lattice point as a few 64-bit words, with a field of bits for each letter.
//!
//! A word is the sum of its coordinates, each times its field's place, modulo 2^64. That is linear,
//! so words are added and multiplied like points, and a field may overflow on the way. A point that
//! is tested lies in the sphere, where no coordinate is a whole field's range away from any digit.
//! So its fields read as digits only if its coordinates are those digits.

use fearless_simd::prelude::*;

use crate::digit::Digit;
use crate::model::lattice::Sphere;

/// No base has more digits.
const MOST_DIGITS: i64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Packing {
    letters: usize,
    bits: usize,
    per_word: usize,
}

impl Packing {
    pub fn new<const N: usize>(sphere: &Sphere<N>) -> Packing {
        let digits = sphere.domains.iter().fold(1, |all, domain| all | domain).ilog2() + 1;
        let farthest = sphere.squared_radius.sqrt() as u32 + digits + 1;

        // One bit more than that needs is room for rounding.
        let bits = farthest.ilog2() as usize + 2;
        Packing { letters: sphere.letters, bits, per_word: 64 / bits }
    }

    pub fn words(&self) -> usize {
        self.letters.div_ceil(self.per_word)
    }

    /// The words of a point whose coordinates are integers.
    #[inline(always)]
    pub fn pack(&self, point: &[f64]) -> impl Iterator<Item = i64> {
        point[..self.letters].chunks(self.per_word).map(|coordinates| {
            let append = |word: i64, &next: &f64| (word << self.bits).wrapping_add(next as i64);
            coordinates.iter().rev().fold(0, append)
        })
    }

    /// The digits of a point that passed [`Packing::are_digits`].
    #[inline(always)]
    pub fn unpack(&self, words: impl Iterator<Item = i64>, digits: &mut [Digit]) {
        for (mut word, digits) in words.zip(digits.chunks_mut(self.per_word)) {
            for digit in digits {
                *digit = Digit((word & self.field()) as u8);
                word >>= self.bits;
            }
        }
    }

    /// A bit for each lane whose point gives every letter a digit that it may take.
    #[inline(always)]
    pub fn are_digits<S: Simd, const N: usize>(
        &self,
        simd: S,
        sphere: &Sphere<N>,
        word: impl Fn(usize) -> S::i64s,
    ) -> u64 {
        let zero = S::i64s::splat(simd, 0);
        let one = S::i64s::splat(simd, 1);
        let mut used = zero;
        let mut faults = zero;

        let domains = sphere.domains[..self.letters].chunks(self.per_word);
        for (at, (domains, exclusive)) in
            domains.zip(sphere.exclusive.chunks(self.per_word)).enumerate()
        {
            let mut fields = word(at);
            for (&domain, &exclusive) in domains.iter().zip(exclusive) {
                let value = fields & self.field();
                let bit = one << (value & (MOST_DIGITS - 1));
                faults |=
                    (value & -MOST_DIGITS) | (bit & ((used & exclusive as i64) | !domain as i64));
                used |= bit & exclusive as i64;
                fields >>= self.bits as u32;
            }
        }
        faults.simd_eq(zero).to_bitmask()
    }

    #[inline(always)]
    fn field(&self) -> i64 {
        (1 << self.bits) - 1
    }
}
