//! Judges an assignment against the puzzle as written.
//!
//! This is the only maker of a [`Solution`]. It works from the parsed text, and shares no
//! arithmetic with the model or the engines.

mod exact;
mod functions;
mod small;
pub(crate) mod value;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::digit::{Digit, DigitSet};
use crate::error::{Error, Result};
use crate::function::Function;
use crate::limits;
use crate::name::Name;
use crate::puzzle::{Item, Letter, Operator, Puzzle, Relation, Symbol};
use crate::rules::DigitUse;

/// An assignment of digits to letters that has passed the checker.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    puzzle: &'a Puzzle,
    digits: &'a [Digit],
}

impl<'a> Solution<'a> {
    /// Checks `digits`, one for each of [`Puzzle::names`], against every rule and equation.
    ///
    /// Engines hand their answers to this, so a wrong one is an [`Error::Disagreement`].
    pub fn new(puzzle: &'a Puzzle, digits: &'a [Digit]) -> Result<Solution<'a>> {
        if digits.len() != puzzle.names.len() {
            let given = digits.len();
            let letters = puzzle.names.len();
            return Err(Error::Disagreement(format!("{given} digits for {letters} letters")));
        }
        let mut faults = broken_rules(puzzle, |letter| Some(digits[letter.index()]));
        if faults.is_empty() {
            faults.extend(broken_equations(puzzle, digits)?.into_iter().map(|broken| broken.text));
        }
        match faults.first() {
            None => Ok(Solution { puzzle, digits }),
            Some(fault) => Err(Error::Disagreement(format!(
                "{} is not a solution: {fault}",
                puzzle.spell(digits)
            ))),
        }
    }

    /// The digits, in the order of [`Puzzle::names`].
    pub fn digits(&self) -> &'a [Digit] {
        self.digits
    }

    /// The digit of one letter.
    pub fn digit(&self, letter: char) -> Option<Digit> {
        Some(self.digits[self.puzzle.letter(Name::Letter(letter)).ok()?.index()])
    }

    /// Each letter with its digit.
    pub fn iter(&self) -> impl Iterator<Item = (Name, Digit)> + 'a {
        self.puzzle.names.iter().copied().zip(self.digits.iter().copied())
    }

    /// The puzzle with digits in the place of letters: `9567 + 1085 = 10652`.
    pub fn filled(&self) -> String {
        self.puzzle.fill(self.digits)
    }
}

/// Shows `S=9 E=5 …`.
impl std::fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.puzzle.spell(self.digits))
    }
}

/// Whether `planted` gives each letter a digit, and those digits pass the checker.
pub(crate) fn is_planted_solution(puzzle: &Puzzle, planted: &BTreeMap<String, u8>) -> bool {
    let digit = |name: &Name| planted.get(&name.to_string()).copied().map(Digit);
    let digits: Option<Vec<_>> = puzzle.names.iter().map(digit).collect();
    digits.is_some_and(|digits| Solution::new(puzzle, &digits).is_ok())
}

/// Names every rule on digits that a whole or partial assignment breaks.
pub(crate) fn broken_rules(
    puzzle: &Puzzle,
    digit: impl Fn(Letter) -> Option<Digit>,
) -> Vec<String> {
    let rules = &puzzle.rules;
    let known = || {
        Letter::all(puzzle.names.len()).filter_map(|l| Some((puzzle.names[l.index()], digit(l)?)))
    };
    let mut faults = Vec::new();
    let mut uses = [0u16; 64];
    let allowed = rules.letter_digits();
    for (name, digit) in known() {
        if u32::from(digit.0) >= rules.base {
            faults.push(format!("{name} is {digit}, which is not a digit in base {}", rules.base));
        } else if !name.is_wildcard() {
            uses[usize::from(digit.0)] += 1;
            if !allowed.contains(digit) {
                faults.push(format!("{name} is {digit}, but letters may only take {allowed}"));
            }
        } else if let Some(blanks) = rules.blank_digits.filter(|set| !set.contains(digit)) {
            faults.push(format!("{name} is {digit}, but blanks may only take {blanks}"));
        }
    }
    let letters = puzzle.names.iter().filter(|name| !name.is_wildcard()).count();
    let (least, most) = match rules.digit_use {
        DigitUse::Distinct => (0, 1),
        DigitUse::Any => (0, letters),
        DigitUse::Balanced => (letters / allowed.len(), letters.div_ceil(allowed.len())),
    };
    for shared in DigitSet::below(rules.base).iter() {
        let times = usize::from(uses[usize::from(shared.0)]);
        if times > most {
            let names = known().filter(|&(name, digit)| digit == shared && !name.is_wildcard());
            let names = names.map(|(name, _)| name).join(" and ");
            faults.push(match most {
                1 => format!("{names} share the digit {shared}, but letters must differ"),
                _ => format!("{names} share the digit {shared}, but at most {most} letters may"),
            });
        } else if times < least && allowed.contains(shared) && known().count() == puzzle.names.len()
        {
            faults.push(format!(
                "the digit {shared} has {times} letters, but needs at least {least}"
            ));
        }
    }
    for given in &rules.assign {
        let found = puzzle.letter(given.name).ok().and_then(&digit);
        if let Some(found) = found.filter(|&found| found != given.digit) {
            faults.push(format!("{} is {found}, but was given as {}", given.name, given.digit));
        }
    }
    for word in puzzle.words().filter(|word| !rules.leading_zero.allows(word.len())) {
        if matches!(word[0], Symbol::Letter(first) if digit(first) == Some(Digit(0))) {
            faults.push(format!("{} has a leading zero", puzzle.write(word)));
        }
    }
    faults
}

/// An equation that fails.
pub(crate) struct Broken {
    pub text: String,
    /// Whether it was not worked out, because an exponent is negative or a fraction, or a root is
    /// not exact.
    pub by_exponent: bool,
}

const NEGATIVE_EXPONENT: &str = "has a negative exponent";
const INEXACT_ROOT: &str = "has a root that is not exact";
const FRACTIONAL_EXPONENT: &str = "has a fractional exponent";

/// Names every equation that fails under a whole assignment of digits of the base.
pub(crate) fn broken_equations(puzzle: &Puzzle, digits: &[Digit]) -> Result<Vec<Broken>> {
    let failed = evaluate::<small::Small>(puzzle, digits)
        .or_else(|| evaluate::<exact::Exact>(puzzle, digits));
    let failed = failed.ok_or_else(|| {
        Error::Limit(format!("a power or factorial is larger than the limit of {} bits, or a number to test for a prime than that of {}", limits::VALUE_BITS, limits::PRIME_BITS))
    })?;
    if failed.is_empty() {
        return Ok(Vec::new());
    }
    let filled = puzzle.fill(digits);
    let equations = filled.split("; ").collect_vec();
    let broken = |(at, why): (usize, &str)| Broken {
        text: format!("{} {why}", equations[at]),
        by_exponent: [NEGATIVE_EXPONENT, FRACTIONAL_EXPONENT, INEXACT_ROOT].contains(&why),
    };
    Ok(failed.into_iter().map(broken).collect())
}

/// Why an operation has no value.
enum Trouble {
    /// The rules leave it undefined.
    Undefined(&'static str),
    /// This kind of number cannot hold it.
    OutOfRange,
}

trait Value: Clone {
    fn from_digits(digits: impl Iterator<Item = u8>, base: u32) -> Result<Self, Trouble>;
    fn apply(self, operator: Operator, other: Self) -> Result<Self, Trouble>;
    fn sign(&self) -> Ordering;
}

trait Functions: Value {
    fn call(function: Function, arguments: Vec<Self>, base: u32) -> Result<Self, Trouble>;
    fn root(self, degree: u32, power: u32) -> Result<Self, Trouble>;
}

/// The equations that fail and why, or `None` if `V` cannot hold the numbers.
fn evaluate<V: Functions>(puzzle: &Puzzle, digits: &[Digit]) -> Option<Vec<(usize, &'static str)>> {
    let ends = |item: &Item| matches!(item, Item::Compare { chained: false, .. } | Item::Assert);
    let mut failed = Vec::new();
    let mut stack = Vec::<V>::new();
    for (at, equation) in puzzle.program.split_inclusive(ends).enumerate() {
        match execute(puzzle, equation, digits, &mut stack) {
            Ok(()) => {}
            Err(Trouble::Undefined(why)) => failed.push((at, why)),
            Err(Trouble::OutOfRange) => return None,
        }
        stack.clear();
    }
    Some(failed)
}

/// Works through `items`, which are part of the puzzle's program.
#[inline]
fn execute<V: Functions>(
    puzzle: &Puzzle,
    items: &[Item],
    digits: &[Digit],
    stack: &mut Vec<V>,
) -> Result<(), Trouble> {
    let number = |span, base| {
        let digit = |symbol: &Symbol| match *symbol {
            Symbol::Letter(letter) => digits[letter.index()].0,
            Symbol::Digit(digit) => digit.0,
        };
        V::from_digits(puzzle.slice(span).iter().map(digit), base)
    };
    let truth = |holds: bool| V::from_digits([holds.into()].into_iter(), 2);
    let holds = |relation: Relation, left: V, right: V| {
        left.apply(Operator::Subtract, right).map(|difference| relation.accepts(difference.sign()))
    };

    items.iter().try_for_each(|item| {
        let mut pop = || stack.pop().expect("the parser gives every operator its operands");
        let value = match *item {
            Item::Word(span) => number(span, puzzle.rules.base)?,
            Item::Constant(span) => number(span, 10)?,
            Item::Fraction(span) => {
                let unit = std::iter::once(1).chain(puzzle.slice(span).iter().map(|_| 0));
                let unit = V::from_digits(unit, puzzle.rules.base)?;
                number(span, puzzle.rules.base)?.apply(Operator::Divide, unit)?
            }
            Item::Root { degree, power } => pop().root(degree.into(), power.into())?,
            Item::Call { function, arguments } => {
                let arguments = stack.split_off(stack.len() - arguments as usize);
                V::call(function, arguments, puzzle.rules.base)?
            }
            Item::Relate(relation) => {
                let right = pop();
                truth(holds(relation, pop(), right)?)?
            }
            Item::Assert if pop().sign().is_eq() => return Err(Trouble::Undefined("is false")),
            Item::Assert => return Ok(()),
            Item::Negate => V::from_digits([0].into_iter(), 2)?.apply(Operator::Subtract, pop())?,
            Item::Apply(operator) => {
                let right = pop();
                pop().apply(operator, right)?
            }
            Item::Compare { relation, .. } => {
                let right = pop();
                if !holds(relation, pop(), right.clone())? {
                    return Err(Trouble::Undefined("is false"));
                }
                right
            }
        };
        stack.push(value);
        Ok(())
    })
}
