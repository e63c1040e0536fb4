//! A puzzle's statements as sums of products of words.
//!
//! What is subtracted changes sides and what divides is multiplied across, so that each side only
//! grows with its digits.

use itertools::Itertools;

use crate::digit::Digit;
use crate::puzzle::{Item, Letter, Operator, Puzzle, Relation, Symbol};

/// Past these, nobody would work by hand.
const MOST_STATEMENTS: usize = 32;
const MOST_TERMS: usize = 12;
const MOST_FACTORS: usize = 6;
/// A side of so many terms of this size fits a [`Number`].
const MOST_BITS: usize = 120;

pub(super) type Number = i128;
pub(super) type Word = Vec<Symbol>;
/// Words that are multiplied.
pub(super) type Term = Vec<Word>;
/// Terms that are added.
pub(super) type Side = Vec<Term>;

#[derive(Clone)]
pub(super) struct Statement {
    pub sides: [Side; 2],
    pub relation: Relation,
    /// The places of the written statements that it follows from.
    pub sources: Vec<usize>,
    /// Whether a divisor was multiplied across.
    pub divided: bool,
}

impl Statement {
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.sides.iter().flatten().flatten()
    }

    pub fn letters(&self) -> Vec<Letter> {
        self.words().flat_map(|word| letters(word)).unique().collect()
    }

    /// The word that is the whole of one side.
    pub fn lone(&self, side: usize) -> Option<&Word> {
        self.sides[side].iter().flatten().exactly_one().ok()
    }

    /// The factors and the result, if it is `X * Y = Z` either way round.
    pub fn as_product(&self) -> Option<[&Word; 3]> {
        let read = |side: usize| match &self.sides[side][..] {
            [term] if term.len() == 2 => Some([&term[0], &term[1], self.lone(1 - side)?]),
            _ => None,
        };
        read(0).or_else(|| read(1)).filter(|_| self.relation == Relation::Equal)
    }
}

pub(super) fn letters(word: &[Symbol]) -> impl DoubleEndedIterator<Item = Letter> {
    word.iter().filter_map(|symbol| match *symbol {
        Symbol::Letter(letter) => Some(letter),
        Symbol::Digit(_) => None,
    })
}

pub(super) fn word_value(word: &[Symbol], base: u32, digit: &impl Fn(Letter) -> Digit) -> Number {
    word.iter().fold(0, |value, symbol| {
        let digit = match *symbol {
            Symbol::Letter(letter) => digit(letter),
            Symbol::Digit(digit) => digit,
        };
        value * Number::from(base) + Number::from(digit.0)
    })
}

pub(super) fn side_value(side: &[Term], base: u32, digit: &impl Fn(Letter) -> Digit) -> Number {
    let product = |term: &Term| term.iter().map(|word| word_value(word, base, digit)).product();
    side.iter().map::<Number, _>(product).sum()
}

/// A number that is not negative, as a word.
pub(super) fn numeral(mut value: Number, base: u32) -> Word {
    let mut word = Vec::new();
    while value > 0 || word.is_empty() {
        word.insert(0, Symbol::Digit(Digit((value % Number::from(base)) as u8)));
        value /= Number::from(base);
    }
    word
}

/// `(added - subtracted) / divisor`.
#[derive(Clone, Default)]
struct Value {
    added: Side,
    subtracted: Side,
    divisor: Term,
}

impl Value {
    fn of(term: Term) -> Value {
        Value { added: vec![term], ..Value::default() }
    }

    fn negated(self) -> Value {
        Value { added: self.subtracted, subtracted: self.added, ..self }
    }

    fn plus(&self, other: &Value) -> Value {
        let join = |mine: &Side, theirs: &Side| {
            let mine = multiply(mine, std::slice::from_ref(&other.divisor));
            [mine, multiply(theirs, std::slice::from_ref(&self.divisor))].concat()
        };
        Value {
            added: join(&self.added, &other.added),
            subtracted: join(&self.subtracted, &other.subtracted),
            divisor: [&self.divisor[..], &other.divisor].concat(),
        }
    }

    fn times(&self, other: &Value) -> Value {
        let join = |a, b| [multiply(&self.added, a), multiply(&self.subtracted, b)].concat();
        Value {
            added: join(&other.added, &other.subtracted),
            subtracted: join(&other.subtracted, &other.added),
            divisor: [&self.divisor[..], &other.divisor].concat(),
        }
    }

    fn as_term(&self) -> Option<&Term> {
        let is_plain = self.subtracted.is_empty() && self.divisor.is_empty();
        self.added.iter().exactly_one().ok().filter(|_| is_plain)
    }

    fn if_small(self, base: u32) -> Option<Value> {
        let digit_bits = base.next_power_of_two().ilog2() as usize;
        let is_small = |term: &Term| {
            term.len() <= MOST_FACTORS && term.iter().flatten().count() * digit_bits <= MOST_BITS
        };
        let few = self.added.len() + self.subtracted.len() <= MOST_TERMS;
        let small = self.added.iter().chain(&self.subtracted).chain([&self.divisor]).all(is_small);
        (few && small).then_some(self)
    }
}

fn multiply(left: &[Term], right: &[Term]) -> Side {
    left.iter().cartesian_product(right).map(|(a, b)| [&a[..], b].concat()).collect()
}

fn apply(operator: Operator, left: Value, right: Value, base: u32) -> Option<Value> {
    match operator {
        Operator::Add => Some(left.plus(&right)),
        Operator::Subtract => Some(left.plus(&right.negated())),
        Operator::Multiply => Some(left.times(&right)),
        Operator::Divide => {
            let divisor = [&left.divisor[..], right.as_term()?].concat();
            Some(Value { divisor, ..left })
        }
        Operator::Power => {
            let word = right.as_term()?.iter().exactly_one().ok();
            let word = word.filter(|word| letters(word).next().is_none())?;
            let power = word_value(word, base, &|_| Digit(0));
            if !(1..=MOST_FACTORS as Number).contains(&power) {
                return None;
            }
            (1..power).try_fold(left.clone(), |value, _| value.times(&left).if_small(base))
        }
        Operator::FloorDivide | Operator::Remainder => None,
    }
}

/// The statements as they are written, unless one is too large or has other operations.
pub(super) fn read(puzzle: &Puzzle) -> Option<Vec<Statement>> {
    let base = puzzle.rules().base;
    let mut statements = Vec::new();
    let mut stack: Vec<Value> = Vec::new();

    for item in &puzzle.program {
        let value = match *item {
            Item::Word(span) => Value::of(vec![puzzle.slice(span).to_vec()]),
            Item::Constant(span) => {
                let decimal = puzzle.write(puzzle.slice(span)).parse().ok()?;
                Value::of(vec![numeral(decimal, base)])
            }
            Item::Negate => stack.pop()?.negated(),
            Item::Apply(operator) => {
                let right = stack.pop()?;
                apply(operator, stack.pop()?, right, base)?
            }
            Item::Compare { relation, chained } if statements.len() < MOST_STATEMENTS => {
                let right = stack.pop()?;
                let difference = stack.pop()?.plus(&right.clone().negated()).if_small(base)?;
                stack.extend(chained.then_some(right));

                let or_zero =
                    |side: Side| if side.is_empty() { vec![vec![numeral(0, base)]] } else { side };
                statements.push(Statement {
                    sides: [difference.added, difference.subtracted].map(or_zero),
                    relation,
                    sources: vec![statements.len()],
                    divided: !difference.divisor.is_empty(),
                });
                continue;
            }
            _ => return None,
        };
        stack.push(value.if_small(base)?);
    }
    Some(statements)
}
