//! Random puzzles, and a brute force that shares no code with the crate.
//!
//! A puzzle is made as a tree. The crate gets its text; the brute force evaluates the tree.

mod functions;
pub mod random;

use std::collections::BTreeSet;
use std::fmt;

use alphametic::{DigitUse, LeadingZero, Name, Puzzle, Rules};
use num_bigint::BigInt;
use num_rational::Ratio;
use num_traits::{Signed, ToPrimitive, Zero};

type Rational = Ratio<BigInt>;

#[derive(Clone, Debug)]
pub enum Expr {
    /// Capital letters, digits and `?`.
    Word(String),
    Constant(u32),
    Minus(Box<Expr>),
    Binary(Box<Expr>, &'static str, Box<Expr>),
    /// The whole part, `0` and the digits after the point, and the base.
    Decimal(String, String, u32),
    /// A function's name or sign, the base, and the arguments.
    Call(&'static str, u32, Vec<Expr>),
}

/// `first relation second relation third …`, or a condition alone.
pub type Chain = (Expr, Vec<(&'static str, Expr)>);

#[derive(Clone)]
pub struct Case {
    pub chains: Vec<Chain>,
    pub rules: Rules,
}

/// Why the brute force has no verdict.
#[derive(Debug, PartialEq, Eq)]
pub enum Unjudged {
    /// A power is too large.
    TooBig,
    /// An exponent is a fraction under an assignment that the rules allow.
    Root,
}

impl Expr {
    fn precedence(&self) -> u8 {
        match self {
            Expr::Binary(_, "=" | "!=" | "<" | "<=" | ">" | ">=", _) => 0,
            Expr::Call("√", ..) => 3,
            Expr::Call("!" | "^(1/3)" | "^(3/2)", ..) => 4,
            Expr::Binary(_, "+" | "-", _) => 1,
            Expr::Binary(_, "^", _) => 4,
            Expr::Binary(..) => 2,
            Expr::Minus(_) => 3,
            _ => 5,
        }
    }

    /// With only the parentheses that the usual precedence needs.
    pub fn text(&self, least: u8) -> String {
        let own = self.precedence();
        let text = match self {
            Expr::Word(word) => word.clone(),
            Expr::Constant(value) => format!("'{value}'"),
            Expr::Decimal(whole, part, _) => format!("({whole}.{})", &part[1..]),
            Expr::Call("√", _, inner) => format!("√{}", inner[0].text(5)),
            Expr::Call("!", _, inner) => format!("{}!", inner[0].text(5)),
            Expr::Call("^(1/3)", _, inner) => format!("{}^(1/'3')", inner[0].text(5)),
            Expr::Call("^(3/2)", _, inner) => format!("{}^('3'/2)", inner[0].text(5)),
            Expr::Call(name, _, inner) => {
                let arguments: Vec<_> = inner.iter().map(|argument| argument.text(0)).collect();
                format!("{name}({})", arguments.join(", "))
            }
            Expr::Minus(inner) => format!("-{}", inner.text(3)),
            Expr::Binary(a, "^", b) => format!("{}^{}", a.text(5), b.text(3)),
            Expr::Binary(a, operator, b) => {
                format!("{} {operator} {}", a.text(own), b.text(own + 1))
            }
        };
        if own < least { format!("({text})") } else { text }
    }

    /// Whether some exponent has a sign or a division in it, as that of a root has.
    fn has_odd_exponent(&self) -> bool {
        match self {
            Expr::Word(_) | Expr::Constant(_) | Expr::Decimal(..) => false,
            Expr::Call("sqrt" | "√" | "^(1/3)" | "^(3/2)", ..) => true,
            Expr::Call(_, _, inner) => inner.iter().any(Expr::has_odd_exponent),
            Expr::Minus(inner) => inner.has_odd_exponent(),
            Expr::Binary(_, "^", b) if b.text(0).contains(['-', '/']) => true,
            Expr::Binary(a, _, b) => a.has_odd_exponent() || b.has_odd_exponent(),
        }
    }

    fn is_fraction_of_numbers(&self) -> bool {
        let is_number = |side: &Expr| side.text(0).trim_matches('\'').parse::<u32>().is_ok();
        matches!(self, Expr::Binary(a, "/", b) if is_number(a) && is_number(b))
    }

    pub fn words<'a>(&'a self, words: &mut Vec<&'a str>) {
        match self {
            Expr::Word(word) => words.push(word),
            Expr::Constant(_) => {}
            Expr::Decimal(whole, part, _) => words.extend([whole.as_str(), part]),
            Expr::Call(_, _, inner) => inner.iter().for_each(|argument| argument.words(words)),
            Expr::Minus(inner) => inner.words(words),
            Expr::Binary(a, _, b) => [a, b].iter().for_each(|side| side.words(words)),
        }
    }

    /// `numbers` are the words' values in reading order. `None` where the value is undefined.
    pub fn value(
        &self,
        numbers: &mut impl Iterator<Item = BigInt>,
    ) -> Result<Option<Rational>, Unjudged> {
        let (a, operator, b) = match self {
            Expr::Word(_) => return Ok(numbers.next().map(Rational::from)),
            Expr::Constant(value) => return Ok(Some(BigInt::from(*value).into())),
            Expr::Decimal(_, part, base) => {
                let unit = BigInt::from(*base).pow(part.len() as u32 - 1);
                let parts = numbers.next().zip(numbers.next());
                return Ok(parts.map(|(whole, part)| Rational::new(part, unit) + whole));
            }
            Expr::Call(name, base, inner) => {
                let values: Result<Vec<_>, _> = inner.iter().map(|it| it.value(numbers)).collect();
                let values: Option<Vec<_>> = values?.into_iter().collect();
                return values.map_or(Ok(None), |values| functions::call(name, *base, &values));
            }
            Expr::Minus(inner) => return Ok(inner.value(numbers)?.map(|value| -value)),
            // A fraction of two numbers is a root, and `Call` stands for those.
            Expr::Binary(_, "^", b) if b.is_fraction_of_numbers() => return Err(Unjudged::TooBig),
            Expr::Binary(a, operator, b) => (a.value(numbers)?, *operator, b.value(numbers)?),
        };
        let (Some(a), Some(b)) = (a, b) else { return Ok(None) };
        Ok(match operator {
            "=" | "!=" | "<" | "<=" | ">" | ">=" => {
                Some(BigInt::from(u8::from(compare(&a, operator, &b))).into())
            }
            "+" => Some(a + b),
            "-" => Some(a - b),
            "*" => Some(a * b),
            "/" | "//" | "%" if b.is_zero() => None,
            "/" => Some(a / b),
            "//" | "%" if !a.is_integer() || !b.is_integer() => None,
            "//" => Some((a / b).floor()),
            "%" => Some(&a - (&a / &b).floor() * &b),
            _ if !b.is_integer() => return Err(Unjudged::Root),
            _ if b.is_negative() => None,
            _ => {
                let size = a.numer().bits() + a.denom().bits();
                Some(
                    a.pow(
                        b.to_integer()
                            .to_i32()
                            .filter(|&times| times as u64 * size < 3000)
                            .ok_or(Unjudged::TooBig)?,
                    ),
                )
            }
        })
    }
}

fn compare(left: &Rational, relation: &str, right: &Rational) -> bool {
    match relation {
        "=" => left == right,
        "!=" => left != right,
        "<" => left < right,
        "<=" => left <= right,
        ">" => left > right,
        _ => left >= right,
    }
}

impl Case {
    pub fn text(&self) -> String {
        let chain = |(first, rest): &Chain| {
            rest.iter().fold(first.text(0), |text, (relation, side)| {
                format!("{text} {relation} {}", side.text(0))
            })
        };
        self.chains.iter().map(chain).collect::<Vec<_>>().join("; ")
    }

    /// Whether the crate has any ground to refuse the puzzle for a root or a reciprocal.
    pub fn may_be_refused(&self) -> bool {
        self.chains.iter().any(|(first, rest)| {
            first.has_odd_exponent() || rest.iter().any(|(_, side)| side.has_odd_exponent())
        })
    }

    pub fn puzzle(&self) -> Puzzle {
        // As a saved record, so that a last `?` or `// ABC` is not doubted as it is in prose.
        let record = serde_json::json!({"puzzle": self.text(), "rules": self.rules});
        Puzzle::parse(&record.to_string(), &self.rules).unwrap()
    }

    /// The unknowns in order of first appearance, and each word's places as an unknown or a literal.
    pub fn unknowns(&self) -> (Vec<char>, Vec<Vec<Result<usize, u8>>>) {
        let (mut words, mut unknowns) = (Vec::new(), Vec::new());
        for (first, rest) in &self.chains {
            first.words(&mut words);
            rest.iter().for_each(|(_, side)| side.words(&mut words));
        }
        let mut place = |c: char| match c.to_digit(10) {
            Some(literal) => Err(literal as u8),
            None => {
                Ok(unknowns.iter().position(|&known| known == c && c != '?').unwrap_or_else(|| {
                    unknowns.push(c);
                    unknowns.len() - 1
                }))
            }
        };
        let words = words.iter().map(|word| word.chars().map(&mut place).collect()).collect();
        (unknowns, words)
    }

    /// Tries every digit for every unknown.
    pub fn brute_force(&self) -> Result<BTreeSet<Vec<u8>>, Unjudged> {
        let ((unknowns, words), base) = (self.unknowns(), u64::from(self.rules.base));
        let mut solutions = BTreeSet::new();
        for code in 0..base.pow(unknowns.len() as u32) {
            let digits: Vec<u8> =
                (0..unknowns.len()).map(|at| (code / base.pow(at as u32) % base) as u8).collect();
            if !self.obeys_rules(&unknowns, &words, &digits) {
                continue;
            }
            let digit =
                |place: &Result<usize, u8>| place.map_or_else(|literal| literal, |at| digits[at]);
            let mut numbers = words.iter().map(|word| {
                word.iter().fold(BigInt::zero(), |number, place| number * base + digit(place))
            });
            if self.holds(&mut numbers)? {
                solutions.insert(digits);
            }
        }
        Ok(solutions)
    }

    fn obeys_rules(
        &self,
        unknowns: &[char],
        words: &[Vec<Result<usize, u8>>],
        digits: &[u8],
    ) -> bool {
        let rules = &self.rules;
        let allowed = |digit: &u8| rules.digits.is_none_or(|set| set.0 >> digit & 1 == 1);
        let letters = || unknowns.iter().zip(digits).filter(|entry| *entry.0 != '?');
        let uses = |digit: &u8| letters().filter(|entry| entry.1 == digit).count();
        let shared = match rules.digit_use {
            DigitUse::Any => true,
            DigitUse::Distinct => letters().all(|entry| uses(entry.1) == 1),
            DigitUse::Balanced => {
                let counts: Vec<_> =
                    (0..rules.base as u8).filter(allowed).map(|digit| uses(&digit)).collect();
                counts.iter().max().unwrap() - counts.iter().min().unwrap() <= 1
            }
        };
        let starts_with_zero =
            |word: &Vec<Result<usize, u8>>| word[0].is_ok_and(|at| digits[at] == 0);
        let zeros = match rules.leading_zero {
            LeadingZero::Always => true,
            LeadingZero::Single => {
                !words.iter().any(|word| word.len() > 1 && starts_with_zero(word))
            }
            LeadingZero::Never => !words.iter().any(starts_with_zero),
        };
        let given = rules.assign.iter().all(|given| {
            letters().all(|(&c, &digit)| Name::Letter(c) != given.name || digit == given.digit.0)
        });
        shared && zeros && given && letters().all(|entry| allowed(entry.1))
    }

    fn holds(&self, numbers: &mut impl Iterator<Item = BigInt>) -> Result<bool, Unjudged> {
        for (first, rest) in &self.chains {
            let Some(mut left) = first.value(numbers)? else { return Ok(false) };
            if rest.is_empty() && left.is_zero() {
                return Ok(false);
            }
            for (relation, side) in rest {
                let Some(right) = side.value(numbers)? else { return Ok(false) };
                if !compare(&left, relation, &right) {
                    return Ok(false);
                }
                left = right;
            }
        }
        Ok(true)
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.text(), self.rules)
    }
}
