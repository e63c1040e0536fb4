//! Numbers a puzzle's letters as they appear.

use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

use crate::digit::Digit;
use crate::limits;
use crate::name::Name;
use crate::puzzle::{Letter, Symbol};
use crate::rules::Rules;

/// Letters for up to 64 digits. No two differ only in case, and a reader can tell all apart.
pub(crate) const ALPHABET: &str =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZαβγδεζηθλμξπρστφχψωбгджзийлпфцчшщыэюяь";

/// Whether `c` can be part of a word.
#[inline]
pub(crate) fn is_symbol(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '?'
    } else {
        c.is_alphabetic() || is_combining_mark(c) || is_shape(c)
    }
}

/// Whether `c` is a shape or an emoji, other than a box for a blank, a bullet or a skin tone.
pub(crate) fn is_shape(c: char) -> bool {
    let is_drawn = matches!(
        c,
        '■'..='◿' | '☀'..='⛿' | '❤' | '⬛' | '⬜' | '⭐' | '⭕' | '\u{1F300}'..='\u{1FAFF}'
    );
    is_drawn && !matches!(c, '□' | '☐' | '◦' | '▪' | '\u{1F3FB}'..='\u{1F3FF}')
}

pub(super) struct Alphabet<'a> {
    rules: &'a Rules,
    pub names: Vec<Name>,
    /// The letter of each folded character, and how it was first written.
    ascii: [Option<(Letter, u8)>; 128],
    others: BTreeMap<char, (Letter, char)>,
    /// The letter of each `?` so far.
    pub wildcards: Vec<Letter>,
}

impl<'a> Alphabet<'a> {
    pub fn new(rules: &'a Rules) -> Alphabet<'a> {
        let names = Vec::with_capacity(16);
        Alphabet {
            rules,
            names,
            ascii: [None; 128],
            others: BTreeMap::new(),
            wildcards: Vec::new(),
        }
    }

    pub fn base(&self) -> u8 {
        self.rules.base as u8
    }

    /// The symbol that `c` stands for, and how to show it.
    #[inline(always)]
    pub fn symbol(&mut self, c: char) -> Result<(Symbol, char), String> {
        let key = self.rules.fold(c);
        match self.ascii.get(key as usize) {
            Some(&Some((letter, shown))) => Ok((Symbol::Letter(letter), shown.into())),
            _ => self.uncached(c, key),
        }
    }

    fn uncached(&mut self, c: char, key: char) -> Result<(Symbol, char), String> {
        if c == '?' {
            let letter = self.add(Name::Wildcard(self.wildcards.len() as u16 + 1))?;
            self.wildcards.push(letter);
            return Ok((Symbol::Letter(letter), c));
        }
        if let Some(digit) = c.to_digit(10).filter(|_| !self.rules.digit_symbols) {
            if digit >= self.rules.base {
                return Err(format!("{digit} is not a digit in base {}", self.rules.base));
            }
            return Ok((Symbol::Digit(Digit(digit as u8)), c));
        }
        if let Some(&(letter, shown)) = self.others.get(&key) {
            return Ok((Symbol::Letter(letter), shown));
        }
        let letter = self.add(Name::Letter(c))?;
        if c.is_ascii() {
            self.ascii[key as usize] = Some((letter, c as u8));
        } else {
            self.others.insert(key, (letter, c));
        }
        Ok((Symbol::Letter(letter), c))
    }

    #[inline]
    fn add(&mut self, name: Name) -> Result<Letter, String> {
        if self.names.len() == limits::LETTERS {
            return Err(format!(
                "more than the limit of {} letters and wildcards",
                limits::LETTERS
            ));
        }
        self.names.push(name);
        Ok(Letter(self.names.len() as u16 - 1))
    }
}
