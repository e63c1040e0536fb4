//! A finished formula, and the way back from its models to digits.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::encoding::Encoding;
use super::part::{Part, Size};
use crate::cnf::{Cnf, Lit};
use crate::digit::Digit;
use crate::error::{Error, Result};
use crate::puzzle::Letter;

/// A formula, and which of its variables say that a letter has a digit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encoded {
    /// The clauses.
    pub cnf: Cnf,
    /// For each letter, the variable of each of its possible digits.
    pub letters: Vec<Vec<(Digit, Lit)>>,
    /// The size of each part that is not empty. They add up to the formula as it was built.
    pub parts: BTreeMap<Part, Size>,
    /// The choices that made it, with none left automatic.
    pub encoding: Encoding,
    /// Whether a function is left out, so that a model may be no solution. No such formula leaves
    /// the crate.
    pub(crate) relaxed: bool,
}

impl Encoded {
    pub(super) fn shuffled(mut self, seed: Option<u64>) -> Encoded {
        if let Some(seed) = seed {
            let rename = self.cnf.shuffle(seed);
            self.letters.iter_mut().flatten().for_each(|(_, lit)| *lit = rename(*lit));
        }
        self
    }

    /// The letters' digits under a model, which gives the variables' values by DIMACS number.
    pub fn digits(&self, values: &[bool]) -> Result<Vec<Digit>> {
        read_digits(&self.letters, values)
    }

    /// The clause that rules out one assignment of the letters, whatever the helper variables are.
    pub fn blocking_clause(&self, digits: &[Digit]) -> Vec<Lit> {
        self.clause_against(digits, Letter::all(digits.len()))
    }

    /// The clause that rules out these digits for some of the letters together.
    pub(crate) fn clause_against(
        &self,
        digits: &[Digit],
        letters: impl Iterator<Item = Letter>,
    ) -> Vec<Lit> {
        letters
            .filter_map(|letter| self.letters.get(letter.index()).zip(digits.get(letter.index())))
            .filter_map(|(choices, digit)| choices.iter().find(|choice| choice.0 == *digit))
            .map(|choice| !choice.1)
            .collect()
    }
}

pub(super) fn read_digits(letters: &[Vec<(Digit, Lit)>], values: &[bool]) -> Result<Vec<Digit>> {
    let digit = |choices: &Vec<(Digit, Lit)>| {
        Some(choices.iter().filter(|choice| choice.1.holds(values)).exactly_one().ok()?.0)
    };
    let digits = letters.iter().map(digit).collect::<Option<_>>();
    digits.ok_or_else(|| {
        Error::Solver("the model does not give each letter exactly one digit".into())
    })
}
