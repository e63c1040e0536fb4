//! Digits, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// The value of one digit, from 0 to 63.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Digit(pub u8);

impl Digit {
    /// The digit as a number to calculate with.
    pub fn value(self) -> i64 {
        i64::from(self.0)
    }

    /// Appends the digit as it is written inside a number: `0`–`9`, `a`–`z`, then `[36]` to `[63]`.
    pub(crate) fn push_numeral(self, number: &mut String) {
        match char::from_digit(self.0.into(), 36) {
            Some(numeral) => number.push(numeral),
            None => number.push_str(&format!("[{self}]")),
        }
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of digits, written as `0,2,4-7`. Bit `d` stands for digit `d`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct DigitSet(pub u64);

impl DigitSet {
    /// The set with no digit.
    pub const EMPTY: DigitSet = DigitSet(0);
    /// The set that holds only zero.
    pub const ZERO: DigitSet = DigitSet(1);

    /// The digits from 0 to `end - 1`.
    pub const fn below(end: u32) -> DigitSet {
        DigitSet(if end >= 64 { u64::MAX } else { (1 << end) - 1 })
    }

    /// The digits from `low` to `high`, both included.
    pub fn between(low: i64, high: i64) -> DigitSet {
        let below = |end: i64| DigitSet::below(end.clamp(0, 64) as u32);
        below(high.saturating_add(1)) - below(low)
    }

    /// The set that holds only `digit`.
    pub fn only(digit: Digit) -> DigitSet {
        DigitSet(1u64.checked_shl(digit.0.into()).unwrap_or(0))
    }

    /// Whether `digit` is in the set.
    pub fn contains(self, digit: Digit) -> bool {
        !(self & DigitSet::only(digit)).is_empty()
    }

    /// How many digits the set holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no digit.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set's digit, if it has exactly one.
    pub fn single(self) -> Option<Digit> {
        self.0.is_power_of_two().then(|| self.lowest())
    }

    /// The smallest digit; 0 for the empty set.
    pub fn lowest(self) -> Digit {
        Digit(self.0.trailing_zeros() as u8 % 64)
    }

    /// The largest digit; 0 for the empty set.
    pub fn highest(self) -> Digit {
        Digit((self.0 | 1).ilog2() as u8)
    }

    /// The digits in rising order.
    pub fn iter(mut self) -> impl Iterator<Item = Digit> + Clone {
        std::iter::from_fn(move || {
            let digit = (!self.is_empty()).then(|| self.lowest())?;
            self.0 &= self.0 - 1;
            Some(digit)
        })
    }
}

impl BitAnd for DigitSet {
    type Output = DigitSet;
    fn bitand(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 & other.0)
    }
}

impl BitOr for DigitSet {
    type Output = DigitSet;
    fn bitor(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 | other.0)
    }
}

impl Sub for DigitSet {
    type Output = DigitSet;
    fn sub(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 & !other.0)
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> DigitSet {
        digits.into_iter().map(DigitSet::only).fold(DigitSet::EMPTY, BitOr::bitor)
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.iter().map(|digit| (digit.0, digit.0));
        let runs = runs.coalesce(|a, b| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) });
        let shown = runs.map(|(a, b)| if a == b { a.to_string() } else { format!("{a}-{b}") });
        write!(f, "{}", shown.format(","))
    }
}

impl FromStr for DigitSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<DigitSet, Error> {
        let digit = |text: &str| text.trim().parse::<i64>().ok().filter(|d| (0..64).contains(d));
        let run = |part: &str| {
            let (low, high) = part.split_once('-').unwrap_or((part, part));
            Some(DigitSet::between(digit(low)?, digit(high)?)).filter(|run| !run.is_empty())
        };
        text.split(',').try_fold(DigitSet::EMPTY, |set, part| Some(set | run(part)?)).ok_or_else(
            || {
                Error::Invalid(format!(
                    "expected digits up to 63 such as 1-9 or 0,2,4-7, found `{text}`"
                ))
            },
        )
    }
}

impl From<DigitSet> for String {
    fn from(set: DigitSet) -> String {
        set.to_string()
    }
}

impl TryFrom<String> for DigitSet {
    type Error = Error;
    fn try_from(text: String) -> Result<DigitSet, Error> {
        text.parse()
    }
}
