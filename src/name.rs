//! The names of letters and wildcards.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

/// How a [`Letter`](crate::Letter) is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    /// A letter, as it was first written.
    Letter(char),
    /// The n-th `?` in reading order, from 1.
    Wildcard(u16),
}

impl Name {
    /// Whether this is a `?`, which is free to repeat any digit.
    pub fn is_wildcard(self) -> bool {
        matches!(self, Name::Wildcard(_))
    }

    /// The numbers of the wildcards that `3` or `3..5` names between braces.
    pub(crate) fn wildcards(text: &str) -> Option<RangeInclusive<u16>> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        Some(first.parse().ok()?..=last.parse().ok()?).filter(|run| is_plain && !run.is_empty())
    }

    /// Appends the name to `text`.
    #[inline]
    pub fn push_to(self, text: &mut String) {
        match self {
            Name::Letter(c) => text.push(c),
            Name::Wildcard(number) => text.extend(["?", itoa::Buffer::new().format(number)]),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.push_to(&mut text);
        f.pad(&text)
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Name> {
        let name = match text.strip_prefix('?') {
            Some(number) => number.parse().ok().map(Name::Wildcard),
            None => text.nfc().exactly_one().ok().filter(|c| !c.is_control()).map(Name::Letter),
        };
        name.ok_or_else(|| Error::Invalid(format!("expected one letter, found `{text}`")))
    }
}
