//! The house rules that a puzzle is solved under.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::digit::{Digit, DigitSet};
use crate::error::{Error, Result};
use crate::name::Name;

const CASE_MATTERS: &str = "case matters";
const DIGITS_ARE_LETTERS: &str = "0-9 are letters";

/// Which words may start with zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum LeadingZero {
    /// Only a word of one symbol may be 0
    #[default]
    Single,
    /// No word starts with 0
    Never,
    /// Any word may start with 0
    Always,
}

impl LeadingZero {
    /// Whether a word of `length` symbols may start with zero.
    pub fn allows(self, length: usize) -> bool {
        self == LeadingZero::Always || (self == LeadingZero::Single && length == 1)
    }

    fn phrase(self) -> &'static str {
        match self {
            LeadingZero::Single => "no leading zeros",
            LeadingZero::Never => "no leading or lone zeros",
            LeadingZero::Always => "leading zeros allowed",
        }
    }
}

/// How letters share digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum DigitUse {
    /// Different letters have different digits
    #[default]
    Distinct,
    /// Letters may share digits freely
    Any,
    /// With n letters and b digits, each digit is used floor(n/b) or ceil(n/b) times
    Balanced,
}

impl DigitUse {
    fn phrase(self) -> &'static str {
        match self {
            DigitUse::Distinct => "distinct digits",
            DigitUse::Any => "letters may share digits",
            DigitUse::Balanced => "digits shared evenly",
        }
    }
}

/// A digit given in advance, written as `S=9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Given {
    /// The letter or wildcard.
    pub name: Name,
    /// Its digit.
    pub digit: Digit,
}

/// The rules of a puzzle. The default is the usual decimal alphametic.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// The number base, from 2 to 64.
    pub base: u32,
    /// Which words may start with zero.
    pub leading_zero: LeadingZero,
    /// How letters share digits.
    pub digit_use: DigitUse,
    /// The digits that letters may take; `None` for all of the base. It does not bind wildcards.
    pub digits: Option<DigitSet>,
    /// The digits that wildcards may take; `None` for all of the base.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank_digits: Option<DigitSet>,
    /// Digits given in advance.
    pub assign: Vec<Given>,
    /// Whether `a` and `A` are two letters.
    pub case_sensitive: bool,
    /// Whether `0` to `9` are letters like any other.
    pub digit_symbols: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::in_base(10)
    }
}

impl Rules {
    /// The usual rules in another base.
    pub fn in_base(base: u32) -> Rules {
        Rules {
            base,
            leading_zero: LeadingZero::Single,
            digit_use: DigitUse::Distinct,
            digits: None,
            blank_digits: None,
            assign: Vec::new(),
            case_sensitive: false,
            digit_symbols: false,
        }
    }

    /// The rules that were saved with a puzzle, except where these differ from the defaults.
    pub(crate) fn over(&self, saved: &Rules) -> Rules {
        fn pick<T: Clone + PartialEq>(asked: &T, default: &T, saved: &T) -> T {
            if asked == default { saved.clone() } else { asked.clone() }
        }

        let default = Rules::default();
        Rules {
            base: pick(&self.base, &default.base, &saved.base),
            leading_zero: pick(&self.leading_zero, &default.leading_zero, &saved.leading_zero),
            digit_use: pick(&self.digit_use, &default.digit_use, &saved.digit_use),
            digits: self.digits.or(saved.digits),
            blank_digits: self.blank_digits.or(saved.blank_digits),
            assign: pick(&self.assign, &default.assign, &saved.assign),
            case_sensitive: self.case_sensitive || saved.case_sensitive,
            digit_symbols: self.digit_symbols || saved.digit_symbols,
        }
    }

    /// Applies one phrase of the rules as they display, such as "leading zeros allowed".
    pub(crate) fn apply_phrase(&mut self, phrase: &str) -> Option<()> {
        let uses = [DigitUse::Distinct, DigitUse::Any, DigitUse::Balanced];
        let zeros = [LeadingZero::Single, LeadingZero::Never, LeadingZero::Always];

        if let Some(base) = phrase.strip_prefix("base ") {
            self.base = base.parse().ok()?;
        } else if let Some(digits) = phrase.strip_prefix("only digits ") {
            self.digits = Some(digits.parse().ok()?);
        } else if let Some(digits) = phrase.strip_prefix("blanks only ") {
            self.blank_digits = Some(digits.parse().ok()?);
        } else if let Some(rule) = uses.into_iter().find(|rule| rule.phrase() == phrase) {
            self.digit_use = rule;
        } else if let Some(rule) = zeros.into_iter().find(|rule| rule.phrase() == phrase) {
            self.leading_zero = rule;
        } else if phrase == CASE_MATTERS {
            self.case_sensitive = true;
        } else if phrase == DIGITS_ARE_LETTERS {
            self.digit_symbols = true;
        } else {
            self.assign.push(phrase.parse().ok()?);
        }
        Some(())
    }

    /// The digits that letters may take.
    pub fn letter_digits(&self) -> DigitSet {
        self.digits.unwrap_or(DigitSet::below(self.base))
    }

    /// The digits that wildcards may take.
    pub fn wildcard_digits(&self) -> DigitSet {
        self.blank_digits.unwrap_or(DigitSet::below(self.base))
    }

    /// Checks that the rules make sense together, whatever the puzzle.
    pub fn validate(&self) -> Result<()> {
        let base = self.base;
        let invalid = |message| Err(Error::Invalid(message));
        if !(2..=64).contains(&base) {
            return invalid(format!("the base must be from 2 to 64, not {base}"));
        }
        let digits = self.letter_digits();
        let blanks = self.wildcard_digits();
        for (takers, digits) in [("letters", digits), ("blanks", blanks)] {
            if digits.is_empty() {
                return invalid(format!("{takers} need at least one digit to choose from"));
            }
            if u32::from(digits.highest().0) >= base {
                return invalid(format!("{} is not a digit in base {base}", digits.highest()));
            }
        }
        for (at, given) in self.assign.iter().enumerate() {
            if u32::from(given.digit.0) >= base {
                return invalid(format!("{given}: {} is not a digit in base {base}", given.digit));
            }
            if !given.name.is_wildcard() && !digits.contains(given.digit) {
                return invalid(format!("{given}: letters may only take the digits {digits}"));
            }
            if given.name.is_wildcard() && !blanks.contains(given.digit) {
                return invalid(format!("{given}: blanks may only take the digits {blanks}"));
            }
            let clash =
                |other: &&Given| self.same(other.name, given.name) && other.digit != given.digit;
            if let Some(other) = self.assign[..at].iter().find(clash) {
                return invalid(format!("{other} and {given} give one letter two digits"));
            }
        }
        Ok(())
    }

    /// Whether two names stand for one letter.
    pub fn same(&self, a: Name, b: Name) -> bool {
        match (a, b) {
            (Name::Letter(a), Name::Letter(b)) => self.fold(a) == self.fold(b),
            _ => a == b,
        }
    }

    /// The character that stands for `c` and its other cases. One character folds to one.
    #[inline(always)]
    pub(crate) fn fold(&self, c: char) -> char {
        match c {
            _ if self.case_sensitive => c,
            ..='\x7f' => c.to_ascii_lowercase(),
            _ => fold_beyond_ascii(c),
        }
    }
}

fn fold_beyond_ascii(c: char) -> char {
    // Turkish dotless ı is a letter of its own, although its capital is I.
    if c == 'ı' {
        return c;
    }

    let upper = c.to_uppercase().exactly_one().unwrap_or(c);
    upper.to_lowercase().exactly_one().unwrap_or(upper)
}

/// Names the rules in words: "base 10, distinct digits, no leading zeros".
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sharing = self.digit_use.phrase();
        let zeros = self.leading_zero.phrase();
        write!(f, "base {}, {sharing}, {zeros}", self.base)?;

        self.digits.iter().try_for_each(|digits| write!(f, ", only digits {digits}"))?;
        self.blank_digits.iter().try_for_each(|digits| write!(f, ", blanks only {digits}"))?;
        self.assign.iter().try_for_each(|given| write!(f, ", {given}"))?;
        if self.case_sensitive {
            write!(f, ", {CASE_MATTERS}")?;
        }
        if self.digit_symbols {
            write!(f, ", {DIGITS_ARE_LETTERS}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.digit)
    }
}

impl FromStr for Given {
    type Err = Error;

    fn from_str(text: &str) -> Result<Given> {
        let read = |(name, digit): (&str, &str)| {
            Some(Given {
                name: name.trim().parse().ok()?,
                digit: Digit(digit.trim().parse().ok()?),
            })
        };
        text.split_once('=').and_then(read).ok_or_else(|| {
            Error::Invalid(format!("expected a letter and a digit such as S=9, found `{text}`"))
        })
    }
}

impl From<Given> for String {
    fn from(given: Given) -> String {
        given.to_string()
    }
}

impl TryFrom<String> for Given {
    type Error = Error;
    fn try_from(text: String) -> Result<Given> {
        text.parse()
    }
}
