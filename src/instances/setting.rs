//! A family with one value for each of its knobs.

use std::collections::BTreeMap;
use std::fmt;

use crate::error::{Error, Result};
use crate::limits;
use crate::origin::BASE_KNOB;
use crate::parse::ALPHABET;
use crate::rules::{DigitUse, LeadingZero, Rules};

/// The percentage of a skeleton's digits that is shown, unless another is asked for.
const USUAL_SHOWN: usize = 20;
/// The most digits by which a sum is longer than its addends.
const CARRY_DIGITS: usize = 32;
/// The largest base of a NOIP sum.
const NOIP_BASE: u32 = 36;

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Family {
    /// Random numbers and their sum, spelled in random letters
    Planted,
    /// Planted, with exactly one solution
    Unique,
    /// Planted, then one letter changed so that there is no solution
    NearMiss,
    /// n letters in n columns in base n, with one solution even if zeros may lead (NOIP 2004)
    Noip,
    /// Two random numbers and their product, spelled in random letters
    Product,
    /// A long multiplication with most digits blank
    Skeleton,
}

impl Family {
    /// The name on the command line and in records.
    pub fn name(self) -> &'static str {
        match self {
            Family::Planted => "planted",
            Family::Unique => "unique",
            Family::NearMiss => "near-miss",
            Family::Noip => "noip",
            Family::Product => "product",
            Family::Skeleton => "skeleton",
        }
    }

    /// Whether its puzzles add words. The others multiply two.
    pub fn is_sum(self) -> bool {
        !matches!(self, Family::Product | Family::Skeleton)
    }
}

/// The size of a sum, or of a multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number base.
    pub base: u32,
    /// How many words are added. It is 2 for a multiplication.
    pub addends: usize,
    /// The digits in each addend, or in the multiplicand.
    pub width: usize,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} addends of {} digits in base {}", self.addends, self.width, self.base)
    }
}

/// All that decides a list of puzzles, but for the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The kind of puzzle.
    pub family: Family,
    /// Its size.
    pub shape: Shape,
    /// The digits in the multiplier of a product or a skeleton.
    pub multiplier: usize,
    /// The percentage of a skeleton's digits that is shown.
    pub shown: usize,
}

impl Setting {
    /// With a multiplier as wide as the multiplicand, and a fifth of a skeleton shown.
    pub fn new(family: Family, shape: Shape) -> Setting {
        Setting { family, shape, multiplier: shape.width, shown: USUAL_SHOWN }
    }

    /// The knobs that the family has, by name.
    pub fn knobs(&self) -> BTreeMap<String, u64> {
        let is_sum = self.family.is_sum();
        let knobs = [
            Some((BASE_KNOB, self.shape.base as usize)),
            Some(("width", self.shape.width)),
            is_sum.then_some(("addends", self.shape.addends)),
            (!is_sum).then_some(("multiplier", self.multiplier)),
            (self.family == Family::Skeleton).then_some(("shown", self.shown)),
        ];
        knobs.into_iter().flatten().map(|(name, value)| (name.to_owned(), value as u64)).collect()
    }

    /// The rules of the puzzles, apart from any digits that one of them gives in advance.
    pub(super) fn rules(&self) -> Rules {
        let usual = Rules::in_base(self.shape.base);
        match self.family {
            Family::Noip => Rules { leading_zero: LeadingZero::Always, ..usual },
            // Each digit of the multiplier is also a word of its own, so `Never` rules out zero rows.
            Family::Skeleton => {
                Rules { leading_zero: LeadingZero::Never, digit_use: DigitUse::Any, ..usual }
            }
            _ => usual,
        }
    }

    /// Fails if no such puzzle can be written.
    pub fn validate(&self) -> Result<()> {
        self.rules().validate()?;
        match self.family {
            Family::Planted | Family::Unique | Family::NearMiss => self.validate_sum(),
            Family::Noip => self.validate_sum().and_then(|()| self.validate_noip()),
            Family::Product => self.validate_product(),
            Family::Skeleton => self.validate_product().and_then(|()| self.validate_skeleton()),
        }
    }

    fn validate_sum(&self) -> Result<()> {
        let Shape { addends, width, .. } = self.shape;
        if addends < 2 || width == 0 {
            return Err(Error::Invalid(
                "a sum needs at least two addends of at least one digit".into(),
            ));
        }

        let bytes =
            addends.saturating_add(2).saturating_mul(width.saturating_add(2)).saturating_mul(2);
        if width > limits::WORD_LENGTH - CARRY_DIGITS || bytes > limits::PUZZLE_BYTES {
            return Err(Error::Limit(format!("a {self} is past the limits on words and puzzles")));
        }
        Ok(())
    }

    fn validate_noip(&self) -> Result<()> {
        let Shape { base, addends, width } = self.shape;
        if width != base as usize || addends != 2 || base > NOIP_BASE {
            return Err(Error::Invalid(format!(
                "a NOIP sum has two addends of n digits in base n, with n up to {NOIP_BASE}, not {}",
                self.shape
            )));
        }
        Ok(())
    }

    fn validate_product(&self) -> Result<()> {
        let Shape { base, addends, width } = self.shape;
        if addends != 2 || width == 0 || self.multiplier == 0 {
            return Err(Error::Invalid(
                "a multiplication has two factors of at least one digit".into(),
            ));
        }

        let digits = width.saturating_add(self.multiplier);
        let bits = digits as f64 * f64::from(base).log2();
        if digits > limits::WORD_LENGTH || bits > limits::VALUE_BITS as f64 {
            return Err(Error::Limit(format!("a {self} is past the limits on words and values")));
        }
        Ok(())
    }

    /// Counts every digit as a blank, so that the answer does not depend on the draw.
    fn validate_skeleton(&self) -> Result<()> {
        if self.shown > 100 {
            return Err(Error::Invalid(format!(
                "the share of digits shown is a percentage from 0 to 100, not {}",
                self.shown
            )));
        }

        let factors = self.shape.width + self.multiplier;
        let letters = ALPHABET.chars().count();
        if factors > letters {
            return Err(Error::Limit(format!(
                "a {self} is past the limit of {letters} digits in the two factors"
            )));
        }

        let rows = self.multiplier * (self.shape.width + 1);
        if 2 * factors + rows > limits::LETTERS {
            return Err(Error::Limit(format!(
                "a {self} is past the limit of {} letters and wildcards",
                limits::LETTERS
            )));
        }
        Ok(())
    }
}

/// Shows `sum of 2 addends of 6 digits in base 10`.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.family.is_sum() {
            return write!(f, "sum of {}", self.shape);
        }

        let Shape { base, width, .. } = self.shape;
        write!(f, "{} of {width} by {} digits in base {base}", self.family.name(), self.multiplier)
    }
}
