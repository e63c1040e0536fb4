//! A parsed puzzle: its letters, and its equations as a postfix program.
//!
//! Postfix order lets every consumer work with a loop and a stack, so no puzzle is too long for
//! the call stack.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;

use crate::digit::Digit;
use crate::drawing::Drawing;
use crate::error::{Error, Result};
use crate::function::Function;
use crate::name::Name;
use crate::origin::Origin;
use crate::rules::Rules;

/// A letter or wildcard of one puzzle, numbered in order of first appearance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(pub u16);

impl Letter {
    /// The letter's position in lists of names, domains and digits.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The first `count` letters.
    pub(crate) fn all(count: usize) -> impl DoubleEndedIterator<Item = Letter> + Clone {
        (0..count as u16).map(Letter)
    }
}

/// One position in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// An unknown digit.
    Letter(Letter),
    /// A literal digit.
    Digit(Digit),
}

/// A run of [`Puzzle::symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

/// How two values compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `=`
    Equal,
    /// `!=`
    Unequal,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

impl Relation {
    /// The relation as a puzzle shows it.
    pub fn sign(self) -> &'static str {
        match self {
            Relation::Equal => "=",
            Relation::Unequal => "!=",
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Greater => ">",
            Relation::AtLeast => ">=",
        }
    }

    /// Whether two values that compare as `ordering` are in this relation.
    pub fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Relation::Equal => ordering.is_eq(),
            Relation::Unequal => ordering.is_ne(),
            Relation::Less => ordering.is_lt(),
            Relation::AtMost => ordering.is_le(),
            Relation::Greater => ordering.is_gt(),
            Relation::AtLeast => ordering.is_ge(),
        }
    }
}

/// One instruction of the postfix program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    /// Pushes a word in the puzzle's base.
    Word(Span),
    /// Pushes a quoted decimal constant.
    Constant(Span),
    /// Pushes the digits after a point, as a number below 1.
    Fraction(Span),
    Negate,
    Apply(Operator),
    /// Raises a value to `power / degree`, which is in lowest terms and not whole.
    Root {
        degree: u8,
        power: u8,
    },
    /// Pops the arguments, and pushes a value or a condition.
    Call {
        function: Function,
        arguments: u32,
    },
    /// Pops two values, and pushes the condition that they are in this relation.
    Relate(Relation),
    /// Pops a condition, which must hold.
    Assert,
    /// Pops two values. In a chain such as `A < B < C`, the right one is pushed back.
    Compare {
        relation: Relation,
        chained: bool,
    },
}

/// A puzzle and the rules that it was read under. It displays as it was understood.
///
/// Two puzzles are equal if their text and rules are, wherever they came from.
#[derive(Clone, Debug, Eq)]
pub struct Puzzle {
    pub(crate) text: String,
    pub(crate) rules: Rules,
    pub(crate) names: Vec<Name>,
    /// Every symbol, in the order in which `text` shows them.
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) program: Vec<Item>,
    /// Boxed, so that a puzzle without one stays small.
    pub(crate) origin: Option<Box<Origin>>,
    /// The layout that it came in, if its text does not show that.
    pub(crate) drawing: Option<Box<Drawing>>,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Puzzle) -> bool {
        self.text == other.text && self.rules == other.rules
    }
}

impl Puzzle {
    /// The puzzle as it was understood, with plain operators and even spacing.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The rules that the puzzle was read under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How the puzzle was drawn, if it is a benchmark puzzle.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_deref()
    }

    /// The same puzzle with an origin, which its runs and answers then carry.
    pub fn with_origin(self, origin: Origin) -> Puzzle {
        Puzzle { origin: Some(Box::new(origin)), ..self }
    }

    /// The letters and wildcards in order of first appearance.
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// The letter that is written as `name`, in any case unless case matters.
    pub fn letter(&self, name: Name) -> Result<Letter> {
        let at = self.names.iter().position(|&known| self.rules.same(known, name));
        at.map(|at| Letter(at as u16))
            .ok_or_else(|| Error::Invalid(format!("the puzzle has no letter {name}")))
    }

    /// The text with one character for each symbol: `???` where it has `{1..3}`.
    pub(crate) fn text_by_symbols(&self) -> Cow<'_, str> {
        if !self.text.contains('{') {
            return Cow::Borrowed(&self.text);
        }

        // The parser has paired the braces, so each second part is between two.
        let parts = self.text.split(['{', '}']).enumerate().map(|(at, part)| match at % 2 {
            0 => Cow::Borrowed(part),
            _ => Cow::Owned("?".repeat(Name::wildcards(part).map_or(0, |run| run.len()))),
        });
        Cow::Owned(parts.collect())
    }

    /// The puzzle's text with `digits` in the place of the letters.
    pub fn fill(&self, digits: &[Digit]) -> String {
        let mut symbols = self.symbols.iter();
        let mut filled = String::with_capacity(self.text.len());
        for part in self.text_by_symbols().split_inclusive('(') {
            // No word stands directly before a parenthesis, so letters there name a function.
            let name = part.strip_suffix('(').map_or(part.len(), |head| {
                head.trim_end_matches(|c: char| c.is_ascii_lowercase()).len()
            });

            for c in part[..name].chars() {
                let is_symbol = c == '?' || !c.is_ascii() || c.is_ascii_alphanumeric();
                match is_symbol.then(|| symbols.next()).flatten() {
                    Some(Symbol::Letter(letter)) => {
                        digits[letter.index()].push_numeral(&mut filled)
                    }
                    _ => filled.push(c),
                }
            }
            filled.push_str(&part[name..]);
        }
        filled
    }

    /// `digits` beside their letters: `S=9 E=5 …`.
    pub fn spell(&self, digits: &[Digit]) -> String {
        let mut text = String::with_capacity(5 * digits.len());
        for (name, digit) in self.names.iter().zip(digits) {
            name.push_to(&mut text);
            text.extend(["=", itoa::Buffer::new().format(digit.0), " "]);
        }
        text.pop();
        text
    }

    /// The words, without quoted constants and digits after a point, in reading order.
    pub fn words(&self) -> impl Iterator<Item = &[Symbol]> {
        self.program.iter().filter_map(|item| match item {
            Item::Word(span) => Some(self.slice(*span)),
            _ => None,
        })
    }

    /// A word as it is written.
    pub fn write(&self, word: &[Symbol]) -> String {
        let write = |symbol: &Symbol| match *symbol {
            Symbol::Letter(letter) => match self.names[letter.index()] {
                Name::Letter(c) => c,
                Name::Wildcard(_) => '?',
            },
            Symbol::Digit(digit) => char::from(b'0' + digit.0),
        };
        word.iter().map(write).collect()
    }

    /// If the puzzle is one equation of words added and subtracted: the same equation as two
    /// lists of words to add. Subtracted words change sides, and a lone word comes second.
    pub fn as_sum(&self) -> Option<[Vec<&[Symbol]>; 2]> {
        let Some((Item::Compare { relation: Relation::Equal, .. }, body)) =
            self.program.split_last()
        else {
            return None;
        };
        // Each word with whether it is added, and where each pending operand starts.
        let mut words = Vec::new();
        let mut starts = Vec::new();
        let flip = |words: &mut [(_, bool)]| words.iter_mut().for_each(|word| word.1 ^= true);
        for item in body {
            match item {
                Item::Word(span) => {
                    starts.push(words.len());
                    words.push((self.slice(*span), true));
                }
                Item::Negate => flip(&mut words[*starts.last()?..]),
                Item::Apply(Operator::Add) => _ = starts.pop(),
                Item::Apply(Operator::Subtract) => flip(&mut words[starts.pop()?..]),
                _ => return None,
            }
        }
        flip(&mut words[starts.pop()?..]);
        let side =
            |added| words.iter().filter(|word| word.1 == added).map(|word| word.0).collect_vec();
        let left = side(true);
        let right = side(false);
        let swap = left.len() < right.len() && left.len() <= 1;
        Some(if swap { [right, left] } else { [left, right] })
    }

    pub(crate) fn slice(&self, span: Span) -> &[Symbol] {
        &self.symbols[span.start as usize..span.end as usize]
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
