//! Seeded families of benchmark sums.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits;
use crate::parse::ALPHABET;
use crate::puzzle::Puzzle;
use crate::rules::{LeadingZero, Rules};
use crate::solve::{Solver, Status};

/// Draws for one puzzle before a family is taken to have none of that shape.
const DRAWS: usize = 20_000;

/// A kind of sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Family {
    /// Random numbers and their sum, spelled in random letters
    Planted,
    /// Planted, with exactly one solution
    Unique,
    /// Planted, then one letter changed so that there is no solution
    NearMiss,
    /// n letters in n columns in base n, with one solution even if zeros may lead (NOIP 2004)
    Noip,
}

/// The size of a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number base.
    pub base: u32,
    /// How many words are added.
    pub addends: usize,
    /// The digits in each addend.
    pub width: usize,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} addends of {} digits in base {}", self.addends, self.width, self.base)
    }
}

/// An endless list of puzzles, the same for the same seed.
///
/// It ends for good when time runs out. No draw is ever passed over for being slow, so a slower
/// machine gets a shorter list and never a different one.
pub struct Instances<'a> {
    family: Family,
    shape: Shape,
    rules: Rules,
    rng: ChaCha8Rng,
    budget: Budget<'a>,
    timeout: Option<Duration>,
    ended: bool,
}

impl<'a> Instances<'a> {
    /// Fails if no such puzzle can be written.
    pub fn new(
        family: Family,
        shape: Shape,
        seed: u64,
        budget: Budget<'a>,
    ) -> Result<Instances<'a>> {
        let mut rules = Rules::in_base(shape.base);
        rules.validate()?;
        if shape.addends < 2 || shape.width == 0 {
            return Err(Error::Invalid(
                "a sum needs at least two addends of at least one digit".into(),
            ));
        }
        let bytes = shape
            .addends
            .saturating_add(2)
            .saturating_mul(shape.width.saturating_add(2))
            .saturating_mul(2);
        if shape.width + 32 > limits::WORD_LENGTH || bytes > limits::PUZZLE_BYTES {
            return Err(Error::Limit(format!(
                "a sum of {shape} is past the limits on words and puzzles"
            )));
        }
        if family == Family::Noip {
            if shape.width != shape.base as usize || shape.addends != 2 || shape.base > 36 {
                return Err(Error::Invalid(
                    "a NOIP sum has two addends of n digits in base n, with n up to 36".into(),
                ));
            }
            rules.leading_zero = LeadingZero::Always;
        }

        let rng = ChaCha8Rng::seed_from_u64(seed);
        Ok(Instances { family, shape, rules, rng, budget, timeout: None, ended: false })
    }

    /// Also ends the list if one puzzle takes this long to find.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Instances { timeout: timeout.into(), ..self }
    }

    /// The addends and their sum, with the units first.
    fn numbers(&mut self) -> Vec<Vec<u32>> {
        let Shape { base, addends, width } = self.shape;
        let mut number = || {
            (1..=width)
                .map(|place| self.rng.random_range(u32::from(place == width)..base))
                .collect_vec()
        };
        let mut numbers = (0..addends).map(|_| number()).collect_vec();
        let mut sum = Vec::new();
        let mut carry = 0;
        while sum.len() < width || carry > 0 {
            carry += numbers.iter().filter_map(|number| number.get(sum.len())).sum::<u32>();
            sum.push(carry % base);
            carry /= base;
        }
        numbers.push(sum);
        numbers
    }

    fn draw(&mut self, budget: Budget) -> Result<Option<Puzzle>> {
        let mut numbers = self.numbers();
        let base = self.shape.base;
        let digits = numbers.iter().flatten().copied().sorted_unstable().dedup().collect_vec();
        match self.family {
            Family::Noip if digits.len() < base as usize || numbers[2].len() > self.shape.width => {
                return Ok(None);
            }
            Family::NearMiss => {
                let word = self.rng.random_range(0..numbers.len() as u32) as usize;
                let place = self.rng.random_range(0..numbers[word].len() as u32) as usize;
                numbers[word][place] =
                    digits[self.rng.random_range(0..digits.len() as u32) as usize];
            }
            _ => {}
        }
        let mut letters = ALPHABET.chars().take(base.max(26) as usize).collect_vec();
        letters.truncate(if self.family == Family::Noip { base as usize } else { letters.len() });
        letters.shuffle(&mut self.rng);
        let mut words = numbers.iter().map(|number| {
            number.iter().rev().map(|&digit| letters[digit as usize]).collect::<String>()
        });
        let result = words.next_back().unwrap_or_default();
        let puzzle =
            crate::parse::parse(&format!("{} = {result}", words.format(" + ")), &self.rules)?;
        let wanted = match self.family {
            Family::Planted => return Ok(Some(puzzle)),
            Family::NearMiss => Status::None,
            Family::Unique | Family::Noip => Status::Unique,
        };

        let outcome = Solver::default().budget(budget).solve(&puzzle)?;
        self.ended = outcome.end.is_undecided();
        Ok((outcome.status() == wanted).then_some(puzzle))
    }
}

impl Iterator for Instances<'_> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        let budget = self.budget.within(self.timeout);
        for _ in 0..DRAWS {
            self.ended |= budget.check().is_err();
            if self.ended {
                return None;
            }

            if let Some(puzzle) = self.draw(budget).transpose() {
                return Some(puzzle);
            }
        }
        Some(Err(Error::Invalid(format!(
            "{DRAWS} random sums of {} gave none of this family; try longer words",
            self.shape
        ))))
    }
}
