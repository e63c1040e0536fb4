//! Numbers as lists of digits.

use num_bigint::BigUint;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// The digits of a number, with the units first.
pub(super) type Number = Vec<u32>;

/// A number of `width` digits that does not start with zero.
pub(super) fn random(rng: &mut ChaCha8Rng, width: usize, base: u32) -> Number {
    (1..=width).map(|place| rng.random_range(u32::from(place == width)..base)).collect()
}

pub(super) fn sum(addends: &[Number], base: u32) -> Number {
    let width = addends.iter().map(Vec::len).max().unwrap_or(0);

    let mut sum = Vec::new();
    let mut carry = 0;
    while sum.len() < width || carry > 0 {
        carry += addends.iter().filter_map(|number| number.get(sum.len())).sum::<u32>();
        sum.push(carry % base);
        carry /= base;
    }
    sum
}

pub(super) fn product(a: &[u32], b: &[u32], base: u32) -> Number {
    let value = |number: &[u32]| {
        let digits: Vec<u8> = number.iter().map(|&digit| digit as u8).collect();
        BigUint::from_radix_le(&digits, base).expect("the digits are below the base")
    };
    (value(a) * value(b)).to_radix_le(base).into_iter().map(u32::from).collect()
}
