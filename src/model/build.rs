//! From a puzzle and its rules to a [`Model`].

use super::lower::{Lowered, lower};
use super::problem::{Model, Unknown};
use super::{exponents, powers, roots};
use crate::digit::DigitSet;
use crate::error::Result;
use crate::name::Name;
use crate::puzzle::{Puzzle, Symbol};
use crate::rules::DigitUse;

impl Model {
    /// Models a puzzle. Fails if it is past one of the [`limits`](crate::limits), or has an
    /// exponent that may be a fraction or that is meant to be negative, or a root that need not
    /// be exact.
    pub fn new(puzzle: &Puzzle) -> Result<Model> {
        let rules = puzzle.rules();
        let digits = rules.letter_digits();
        let unknowns = unknowns(puzzle)?;

        let letters = unknowns.iter().filter(|unknown| unknown.exclusive).count();
        let uses = match rules.digit_use {
            DigitUse::Balanced if letters > digits.len() => {
                (letters / digits.len(), letters.div_ceil(digits.len()))
            }
            _ => (0, 1),
        };

        let Lowered { nodes, constraints, exponent_remainders } = lower(puzzle)?;
        let mut model = Model { base: rules.base, unknowns, digits, uses, nodes, constraints };
        if !model.is_linear() {
            roots::check(puzzle)?;
            powers::cap(&mut model)?;
            exponents::check(&model, &exponent_remainders, puzzle)?;
        }
        Ok(model)
    }
}

/// What the rules leave to each letter.
fn unknowns(puzzle: &Puzzle) -> Result<Vec<Unknown>> {
    let rules = puzzle.rules();
    let wildcard = Unknown { domain: rules.wildcard_digits(), exclusive: false };
    let letter =
        Unknown { domain: rules.letter_digits(), exclusive: rules.digit_use != DigitUse::Any };
    let unknown = |name: &Name| if name.is_wildcard() { wildcard } else { letter };
    let mut unknowns: Vec<_> = puzzle.names().iter().map(unknown).collect();

    for word in puzzle.words().filter(|word| !rules.leading_zero.allows(word.len())) {
        if let Symbol::Letter(first) = word[0] {
            let domain = &mut unknowns[first.index()].domain;
            *domain = *domain - DigitSet::ZERO;
        }
    }

    for given in &rules.assign {
        let domain = &mut unknowns[puzzle.letter(given.name)?.index()].domain;
        *domain = *domain & DigitSet::only(given.digit);
    }
    Ok(unknowns)
}
