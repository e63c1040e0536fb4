//! Refuses powers that are meant as roots or reciprocals.
//!
//! The engines take only whole exponents from zero up, and rule out every other assignment. For
//! `A ^ (1/2)` or `A ^ -1` that would answer another puzzle than the one written.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{Interval, Model, Node, Operation};
use crate::digit::{Digit, DigitSet};
use crate::error::{Error, Result};
use crate::puzzle::{Item, Letter, Operator, Puzzle, Relation, Span, Symbol};

/// Operations on machine words that one puzzle may spend on showing that its exponents are whole.
const MOST_WORK: u64 = 1 << 20;
/// A longer equation is not spelled out in a message.
const MOST_QUOTED_SYMBOLS: usize = 80;

/// `remainders` are the nodes that are zero where an exponent is whole.
pub(super) fn check(model: &Model, remainders: &[usize], puzzle: &Puzzle) -> Result<()> {
    let exponents = model.nodes.iter().filter_map(|node| match *node {
        Node::Binary(Operation::Power { .. }, _, exponent) => Some(exponent),
        _ => None,
    });
    let is_plain = |&at: &usize| {
        model.nodes[at]
            .as_linear()
            .is_some_and(|form| form.terms.iter().all(|t| t.coefficient >= 0))
    };
    let doubtful = exponents.filter(|at| !is_plain(at)).collect_vec();
    // Without enough digits there is no solution, whatever the powers mean.
    if doubtful.is_empty() || model.lacks_digits() {
        return Ok(());
    }

    let needed = needed_for(model, doubtful.iter().chain(remainders).copied());
    let ranges = model.ranges_where::<BigInt>(|at| needed.contains(&at));
    let mut work = MOST_WORK;
    if !remainders.iter().all(|&node| is_always_zero(model, node, &ranges, &mut work)) {
        let advice = without_root(puzzle).map_or_else(
            || "write `A ^ (1/2) = B` as `A = B ^ 2`, or divide with // to round down".to_owned(),
            |spelling| format!("write `{spelling}`"),
        );
        return Err(Error::Invalid(format!(
            "an exponent may be a fraction, and roots are not supported; {advice}"
        )));
    }

    let is_reciprocal =
        |&at: &usize| ranges[at].low.is_negative() && !ranges[at].high.is_positive();
    if doubtful.iter().any(is_reciprocal) {
        return Err(Error::Invalid(
            "negative exponents are not supported; write `A ^ -B` as `1 / A ^ B`".into(),
        ));
    }
    Ok(())
}

/// Whether `node` is zero for all digits of its letters. `false` if that takes more than `work`.
fn is_always_zero(model: &Model, node: usize, ranges: &[Interval<BigInt>], work: &mut u64) -> bool {
    if ranges[node].magnitude().is_zero() {
        return true;
    }

    let nodes = needed_for(model, [node]);
    let forms = nodes.iter().filter_map(|&at| model.nodes[at].as_linear());
    let terms = forms.flat_map(|form| &form.terms);
    let letters = terms.clone().filter_map(|term| term.letter).sorted().dedup().collect_vec();

    let words = |&at: &usize| ranges[at].magnitude().bits() / u64::from(u64::BITS) + 1;
    let each = nodes.iter().map(|at| words(at).pow(2)).sum::<u64>() + terms.count() as u64;
    let domains = letters.iter().map(|&letter| model.domain(letter));
    let cost = domains.clone().fold(each, |cost, domain| cost.saturating_mul(domain.len() as u64));
    let Some(left) = work.checked_sub(cost) else { return false };
    *work = left;

    let choices = domains.map(|domain| domain.iter().collect_vec());
    choices.multi_cartesian_product().all(|digits| {
        let digit = |letter: Letter| {
            DigitSet::only(digits[letters.partition_point(|&other| other < letter)])
        };
        let mut values = BTreeMap::<usize, BigInt>::new();
        for &at in &nodes {
            let value = match &model.nodes[at] {
                Node::Linear(form) => form.range(model.base, digit).low,
                Node::Binary(operation, a, b) => operation.apply(&values[a], &values[b]),
            };
            values.insert(at, value);
        }
        values[&node].is_zero()
    })
}

/// These nodes and all that they depend on, operands first.
fn needed_for(model: &Model, nodes: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
    let mut needed = BTreeSet::from_iter(nodes);
    for at in (0..model.nodes.len()).rev() {
        if let Node::Binary(_, a, b) = model.nodes[at]
            && needed.contains(&at)
        {
            needed.extend([a, b]);
        }
    }
    needed
}

/// `A ^ 2 = B ^ 3` for a puzzle of the form `A ^ (2/3) = B`, either way round.
fn without_root(puzzle: &Puzzle) -> Option<String> {
    let (root, other) = match &puzzle.program[..] {
        // Rewriting would renumber the wildcards, or repeat one.
        _ if puzzle.text.contains('?') => return None,
        _ if puzzle.symbols.len() > MOST_QUOTED_SYMBOLS => return None,
        [root @ .., Item::Word(other), Item::Compare { relation: Relation::Equal, .. }]
        | [Item::Word(other), root @ .., Item::Compare { relation: Relation::Equal, .. }] => {
            (root, *other)
        }
        _ => return None,
    };
    let &[
        Item::Word(radicand),
        Item::Word(top),
        Item::Word(bottom),
        Item::Apply(Operator::Divide),
        Item::Apply(Operator::Power),
    ] = root
    else {
        return None;
    };

    let write = |span: Span| puzzle.write(puzzle.slice(span));
    let power = |base: Span, exponent: Span| match puzzle.slice(exponent) {
        [Symbol::Digit(Digit(1))] => write(base),
        _ => format!("{} ^ {}", write(base), write(exponent)),
    };
    let has_letter = puzzle.slice(bottom).iter().any(|symbol| matches!(symbol, Symbol::Letter(_)));
    let condition = if has_letter { format!("; {} != 0", write(bottom)) } else { String::new() };
    Some(format!("{} = {}{condition}", power(radicand, top), power(other, bottom)))
}
