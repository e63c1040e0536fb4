//! Numbers a puzzle's letters as they appear.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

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
    /// For each folded character, one more than the number of its letter, or 0 if it has none.
    ascii: [u16; 128],
    others: BTreeMap<char, Letter>,
    /// The letter of each `?` so far.
    pub wildcards: Vec<Letter>,
}

impl<'a> Alphabet<'a> {
    #[inline(always)]
    pub fn new(rules: &'a Rules) -> Alphabet<'a> {
        let names = Vec::with_capacity(16);
        Alphabet { rules, names, ascii: [0; 128], others: BTreeMap::new(), wildcards: Vec::new() }
    }

    pub fn base(&self) -> u8 {
        self.rules.base as u8
    }

    /// The symbol that `c` stands for, and how to show it.
    #[inline(always)]
    pub fn symbol(&mut self, c: char) -> Result<(Symbol, char), String> {
        let key = self.rules.fold(c);
        let count = self.names.len();
        if !c.is_ascii_alphabetic() || !self.others.is_empty() || count == limits::LETTERS {
            return self.unusual(c, key);
        }

        // Whether a letter is new is a toss-up, so it is added and then dropped without a branch.
        let slot = &mut self.ascii[key as usize % 128];
        let is_new = *slot == 0;
        *slot = select_unpredictable(is_new, count as u16 + 1, *slot);
        let letter = Letter(*slot - 1);
        self.names.push(Name::Letter(c));
        self.names.truncate(count + usize::from(is_new));
        Ok(self.as_first_written(letter))
    }

    #[inline(always)]
    fn as_first_written(&self, letter: Letter) -> (Symbol, char) {
        let Name::Letter(shown) = self.names[letter.index()] else { unreachable!("it has a key") };
        (Symbol::Letter(letter), shown)
    }

    fn unusual(&mut self, c: char, key: char) -> Result<(Symbol, char), String> {
        if let Some(&number @ 1..) = self.ascii.get(key as usize) {
            return Ok(self.as_first_written(Letter(number - 1)));
        }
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
        if let Some(&letter) = self.others.get(&key) {
            return Ok(self.as_first_written(letter));
        }
        let letter = self.add(Name::Letter(c))?;
        if c.is_ascii() {
            self.ascii[key as usize] = letter.0 + 1;
        } else {
            self.others.insert(key, letter);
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
