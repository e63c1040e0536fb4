//! The families of sums. A seed's puzzles depend on the order of the random draws here.

use itertools::Itertools;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::draft::{Draft, used_digits};
use super::number::{self, Number};
use super::setting::{Family, Setting, Shape};

/// A sum, unless this draw is plainly not of the family.
pub(super) fn draw(rng: &mut ChaCha8Rng, setting: &Setting) -> Option<Draft> {
    let Shape { base, addends, width } = setting.shape;
    let mut numbers = (0..addends).map(|_| number::random(rng, width, base)).collect_vec();
    numbers.push(number::sum(&numbers, base));

    match setting.family {
        Family::Noip => {
            let is_square =
                used_digits(&numbers).len() == base as usize && numbers[addends].len() == width;
            is_square.then(|| Draft::spelled(rng, setting, &numbers, " + "))
        }
        Family::NearMiss => {
            change_one_digit(rng, &mut numbers);

            // The digits no longer add up, so nothing is planted.
            let mut draft = Draft::spelled(rng, setting, &numbers, " + ");
            draft.digits.clear();
            Some(draft)
        }
        _ => Some(Draft::spelled(rng, setting, &numbers, " + ")),
    }
}

fn change_one_digit(rng: &mut ChaCha8Rng, numbers: &mut [Number]) {
    let digits = used_digits(numbers);
    let mut below = |length: usize| rng.random_range(0..length as u32) as usize;

    let word = below(numbers.len());
    let place = below(numbers[word].len());
    numbers[word][place] = digits[below(digits.len())];
}
