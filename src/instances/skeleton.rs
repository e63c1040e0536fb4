//! Skeleton multiplications, as systems: `A7 * BC = ??1?; A7 * C = ???; A7 * B = 3??`.
//!
//! The factors recur in each row's equation, so their blanks are letters, which may share digits.
//! Every other blank stands once, and is a `?`.

use std::collections::BTreeMap;
use std::str::Chars;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::draft::Draft;
use super::number::{self, Number};
use super::setting::{Setting, Shape};
use crate::digit::Digit;
use crate::name::Name;
use crate::parse::ALPHABET;
use crate::rules::Given;

pub(super) fn draw(rng: &mut ChaCha8Rng, setting: &Setting) -> Draft {
    let Shape { base, width, .. } = setting.shape;
    let multiplicand = number::random(rng, width, base);

    // A zero in the multiplier would have no row, and so give itself away.
    let multiplier: Number = (0..setting.multiplier).map(|_| rng.random_range(1..base)).collect();
    let product = number::product(&multiplicand, &multiplier, base);

    // With one digit in the multiplier, the only row is the product itself.
    let row_digits = if multiplier.len() > 1 { &multiplier[..] } else { &[] };
    let row = |&digit: &u32| number::product(&multiplicand, &[digit], base);
    let rows = row_digits.iter().map(row).collect_vec();

    let cells = [&multiplicand, &multiplier, &product].into_iter().chain(&rows).map(Vec::len).sum();
    let mut pen = Pen::new(shown_cells(rng, cells, setting.shown));
    let top = pen.word(&multiplicand, Blank::Letter);
    let bottom = pen.word(&multiplier, Blank::Letter);

    let mut text = format!("{top} * {bottom} = {}", pen.word(&product, Blank::Wildcard));
    for (symbol, row) in bottom.chars().rev().zip(&rows) {
        text += &format!("; {top} * {symbol} = {}", pen.word(row, Blank::Wildcard));
    }

    let mut rules = setting.rules();
    rules.assign = pen.givens;
    Draft { text, rules, digits: pen.digits }
}

/// Whether each cell is shown. Exactly `percent` of them are, to the nearest cell.
fn shown_cells(rng: &mut ChaCha8Rng, cells: usize, percent: usize) -> Vec<bool> {
    let count = (cells * percent + 50) / 100;

    let mut shown = (0..cells).map(|cell| cell < count).collect_vec();
    shown.shuffle(rng);
    shown
}

#[derive(Clone, Copy)]
enum Blank {
    Letter,
    Wildcard,
}

/// Writes the words in reading order, which is how wildcards are numbered.
struct Pen {
    shown: std::vec::IntoIter<bool>,
    letters: Chars<'static>,
    wildcards: u16,
    digits: BTreeMap<String, u8>,
    givens: Vec<Given>,
}

impl Pen {
    fn new(shown: Vec<bool>) -> Pen {
        Pen {
            shown: shown.into_iter(),
            letters: ALPHABET.chars(),
            wildcards: 0,
            digits: BTreeMap::new(),
            givens: Vec::new(),
        }
    }

    fn word(&mut self, number: &[u32], blank: Blank) -> String {
        number.iter().rev().map(|&digit| self.symbol(digit, blank)).collect()
    }

    fn symbol(&mut self, digit: u32, blank: Blank) -> char {
        let is_shown = self.shown.next().expect("every cell was counted");
        if is_shown && let Some(numeral) = char::from_digit(digit, 10) {
            return numeral;
        }

        let (name, symbol) = self.next_unknown(blank);
        self.digits.insert(name.to_string(), digit as u8);

        // The language has no numeral above 9, so such a digit is shown by giving it in advance.
        if is_shown {
            self.givens.push(Given { name, digit: Digit(digit as u8) });
        }
        symbol
    }

    fn next_unknown(&mut self, blank: Blank) -> (Name, char) {
        match blank {
            Blank::Letter => {
                let letter = self.letters.next().expect("a valid setting has letters enough");
                (Name::Letter(letter), letter)
            }
            Blank::Wildcard => {
                self.wildcards += 1;
                (Name::Wildcard(self.wildcards), '?')
            }
        }
    }
}
