//! Random partial assignments that obey the digit rules, whatever the arithmetic says.
//!
//! Each is the start of a whole assignment that obeys them. So if it is a dead end, the arithmetic
//! is to blame.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::digit::{Digit, DigitSet};
use crate::model::Model;
use crate::puzzle::Letter;

/// Rules that can be met are met by one try in a few dozen at worst, so after this many they
/// are taken to allow nothing.
const MOST_TRIES: usize = 2_000;
/// An odd multiplier that spreads a puzzle's text over the generator's streams.
const TEXT_MIXER: u64 = 0x0100_0000_01b3;

/// Some letters and their digits.
pub(super) type Assignment = Vec<(Letter, Digit)>;

/// The letters that the rules leave a choice of digits.
pub(super) fn open_letters(model: &Model) -> impl Iterator<Item = Letter> {
    model.letters().filter(|&letter| model.domain(letter).len() > 1)
}

/// How many exclusive letters hold each digit.
#[derive(Clone)]
pub(super) struct Holders<'a> {
    model: &'a Model,
    counts: Vec<usize>,
    /// The exclusive letters that have no digit yet.
    waiting: usize,
}

impl<'a> Holders<'a> {
    /// Letters with no choice hold their digits from the start.
    pub fn new(model: &'a Model) -> Holders<'a> {
        let counts = vec![0; model.base as usize];
        let mut holders = Holders { model, counts, waiting: model.exclusive_letters() };
        for letter in model.letters() {
            if let Some(digit) = model.domain(letter).single() {
                holders.give(letter, digit);
            }
        }
        holders
    }

    pub fn give(&mut self, letter: Letter, digit: Digit) {
        if self.model.unknowns[letter.index()].exclusive {
            self.counts[usize::from(digit.0)] += 1;
            self.waiting -= 1;
        }
    }

    /// The digits that the rules still offer to `letter`, which has none yet.
    pub fn offered(&self, letter: Letter) -> DigitSet {
        let unknown = self.model.unknowns[letter.index()];
        if !unknown.exclusive {
            return unknown.domain;
        }

        // Once every waiting letter is needed by a digit that has too few, it must go to one.
        let (least, most) = self.model.uses;
        let room = if self.shortfall() >= self.waiting { least } else { most };
        unknown.domain.iter().filter(|&digit| self.count(digit) < room).collect()
    }

    fn count(&self, digit: Digit) -> usize {
        self.counts[usize::from(digit.0)]
    }

    fn shortfall(&self) -> usize {
        let least = self.model.uses.0;
        self.model.digits.iter().map(|digit| least.saturating_sub(self.count(digit))).sum()
    }

    fn obey_the_rules(&self) -> bool {
        self.shortfall() == 0 && self.counts.iter().all(|&count| count <= self.model.uses.1)
    }
}

/// Assignments of `letters` open letters, without end. There are none if the puzzle has fewer
/// open letters, or if the rules cannot be met.
pub(super) fn assignments(
    model: &Model,
    letters: usize,
    seed: u64,
    text: &str,
) -> impl Iterator<Item = Assignment> {
    // With a stream of its own, a puzzle gets the same samples in any file, and not its neighbours'.
    let stream =
        text.bytes().fold(0, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(TEXT_MIXER));
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(stream);

    let possible = letters <= open_letters(model).count() && !model.lacks_digits();
    let tries = if possible { MOST_TRIES } else { 0 };
    std::iter::from_fn(move || {
        let whole = (0..tries).find_map(|_| whole_assignment(model, &mut rng))?;
        Some(whole[..letters].iter().copied().sorted().collect())
    })
}

/// The open letters in a random order, each with a random digit of those still offered.
fn whole_assignment(model: &Model, rng: &mut ChaCha8Rng) -> Option<Assignment> {
    let mut order = open_letters(model).collect_vec();
    order.shuffle(rng);

    let mut holders = Holders::new(model);
    let mut assignment = Vec::new();
    for letter in order {
        let digit = *holders.offered(letter).iter().collect_vec().choose(rng)?;
        holders.give(letter, digit);
        assignment.push((letter, digit));
    }
    holders.obey_the_rules().then_some(assignment)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::rules::{DigitUse, Rules};

    fn drawn(text: &str, rules: &Rules, letters: usize) -> Vec<Assignment> {
        let model = Model::new(&Puzzle::parse(text, rules).unwrap()).unwrap();
        assignments(&model, letters, 1, text).take(300).collect()
    }

    #[test]
    fn samples_are_distinct_digits_that_leave_room_for_the_other_letters() {
        // A and C lead and D is given, so B must be 0 even where it is not in the sample.
        let rules = Rules { base: 4, assign: vec!["D=3".parse().unwrap()], ..Rules::default() };
        let spell = |sample: &Assignment| {
            sample
                .iter()
                .map(|(letter, digit)| format!("{}{}", b"ABCD"[letter.index()] as char, digit.0))
                .join("")
        };

        let seen = drawn("AB = CD", &rules, 2).iter().map(spell).sorted().dedup().join(" ");
        assert_eq!(seen, "A1B0 A1C2 A2B0 A2C1 B0C1 B0C2");
    }

    #[test]
    fn balanced_letters_use_every_digit() {
        let rules = Rules { base: 4, digit_use: DigitUse::Balanced, ..Rules::default() };
        let samples = drawn("ABC = DEF", &rules, 6);
        assert_eq!(samples.len(), 300);

        for sample in samples {
            let counts = sample.iter().counts_by(|pair| pair.1).into_values().sorted();
            assert_eq!(counts.collect_vec(), [1, 1, 2, 2]);
        }
    }

    #[test]
    fn rules_that_cannot_be_met_give_no_sample() {
        assert!(drawn("AA + BB = CC", &Rules { base: 3, ..Rules::default() }, 1).is_empty());
    }
}
