//! Planted products: `AB * CD = EFGH`.

use rand_chacha::ChaCha8Rng;

use super::draft::Draft;
use super::number;
use super::setting::{Setting, Shape};

pub(super) fn draw(rng: &mut ChaCha8Rng, setting: &Setting) -> Draft {
    let Shape { base, width, .. } = setting.shape;
    let multiplicand = number::random(rng, width, base);
    let multiplier = number::random(rng, setting.multiplier, base);
    let product = number::product(&multiplicand, &multiplier, base);

    Draft::spelled(rng, setting, &[multiplicand, multiplier, product], " * ")
}
