//! Chooses hints. A fact is read off the only solution, so it is true and needs no other step.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::exercise::Exercise;
use crate::digit::{Digit, DigitSet};
use crate::puzzle::{Letter, Symbol};

/// With fewer unknowns than this, one of their digits is as good as the answer.
const FEWEST_FOR_A_DIGIT: usize = 3;

/// Where to start, and something that is true of the solution.
#[derive(Clone, Debug, Default)]
pub struct Hint {
    /// The letter to work on first, unless every digit is given.
    pub start: Option<Letter>,
    /// The letter that reasoning turns to next, unless the fact is about it.
    pub next: Option<Letter>,
    /// A letter has one of these digits. There is none if any fact would be the answer.
    pub fact: Option<(Letter, DigitSet)>,
}

/// Remembers what it has told, so that the hints of one sheet differ.
#[derive(Default)]
pub struct Hinter {
    told: HashMap<Digit, usize>,
}

impl Hinter {
    pub fn hint(&mut self, exercise: &Exercise) -> Hint {
        let open = open_letters(exercise);
        let Some((&start, later)) = open.split_first() else { return Hint::default() };

        let fact = if open.len() < FEWEST_FOR_A_DIGIT {
            one_of_two(exercise, *later.first().unwrap_or(&start))
        } else {
            self.fresh_digit(exercise, later)
        };
        let next = later.first().copied().filter(|next| {
            exercise.route.contains(next) && fact.is_none_or(|(letter, _)| letter != *next)
        });
        Hint { start: Some(start), next, fact }
    }

    /// The earliest of the letters whose digit the sheet has told least.
    fn fresh_digit(
        &mut self,
        exercise: &Exercise,
        letters: &[Letter],
    ) -> Option<(Letter, DigitSet)> {
        let digit = |letter: Letter| exercise.solution[letter.index()];
        let letter = letters.iter().copied().min_by_key(|&letter| {
            // A 0 or a 1 is most often the carry at the front, which a pupil finds unaided.
            let is_stock = digit(letter).0 <= 1;
            (is_stock, self.told.get(&digit(letter)).copied())
        })?;

        *self.told.entry(digit(letter)).or_default() += 1;
        Some((letter, DigitSet::only(digit(letter))))
    }
}

/// The letters that are not given: first as reasoning reaches them, then the most frequent.
fn open_letters(exercise: &Exercise) -> Vec<Letter> {
    let puzzle = &exercise.puzzle;
    let given = puzzle.given_digits();
    let times = |letter| puzzle.symbols.iter().filter(|&&it| it == Symbol::Letter(letter)).count();

    let frequent = Letter::all(given.len()).sorted_by_cached_key(|&letter| Reverse(times(letter)));
    let ordered = exercise.route.iter().copied().chain(frequent).unique();
    ordered.filter(|letter| given[letter.index()].is_none()).collect()
}

/// A letter's digit and the nearest other that the rules allow it, if that rules out any.
fn one_of_two(exercise: &Exercise, letter: Letter) -> Option<(Letter, DigitSet)> {
    let digit = exercise.solution[letter.index()];
    let given = exercise.puzzle.given_digits();
    let allowed = exercise.model.domain(letter).iter();
    let others = allowed.filter(|&other| other != digit && !given.contains(&Some(other)));

    let nearest = others.clone().min_by_key(|other| other.0.abs_diff(digit.0))?;
    (others.count() > 1).then(|| (letter, [digit, nearest].into_iter().collect()))
}
