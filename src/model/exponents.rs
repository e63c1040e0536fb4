//! Refuses powers that are meant as reciprocals, or as roots of no fixed degree.
//!
//! The engines take only whole exponents from zero up, and rule out every other assignment. For
//! `A ^ (B/2)` or `A ^ -1` that would answer another puzzle than the one written.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::form::Form;
use super::graph::{Node, NodeId};
use super::interval::Interval;
use super::operation::Operation;
use super::problem::Model;
use crate::digit::{Digit, DigitSet};
use crate::error::{Error, Result};
use crate::puzzle::{Item, Letter, Operator, Puzzle, Relation, Span, Symbol};

/// Operations on machine words that one puzzle may spend on showing that its exponents are whole.
const MOST_WORK: u64 = 1 << 20;
/// A longer equation is not spelled out in a message.
const MOST_QUOTED_SYMBOLS: usize = 80;

/// `remainders` are the nodes that are zero where an exponent is whole.
pub(super) fn check(model: &Model, remainders: &[NodeId], puzzle: &Puzzle) -> Result<()> {
    let exponents = model.nodes.iter().filter_map(|node| match *node {
        Node::Binary(Operation::Power { .. }, _, exponent) => Some(exponent),
        _ => None,
    });
    let is_plain = |&at: &NodeId| {
        model.nodes[at]
            .as_linear()
            .is_some_and(|form| form.terms.iter().all(|t| t.coefficient >= 0))
    };
    let doubtful = exponents.filter(|at| !is_plain(at)).collect_vec();
    // Without enough digits there is no solution, whatever the powers mean.
    if doubtful.is_empty() || model.lacks_digits() {
        return Ok(());
    }

    let mut work = MOST_WORK;
    if !remainders.iter().all(|&node| is_always_zero(model, node, &mut work)) {
        let advice = without_root(puzzle).map_or_else(
            || {
                "write `A ^ (B/2) = C` as `A ^ B = C ^ 2`, or divide with // to round down"
                    .to_owned()
            },
            |spelling| format!("write `{spelling}`"),
        );
        return Err(Error::Invalid(format!(
            "an exponent may be a fraction, and only one of two numbers up to 255, such as `(1/2)`, is a root; {advice}"
        )));
    }

    let (part, exponents) = needed_for(model, &doubtful);
    let ranges = part.node_ranges::<BigInt>();
    let is_reciprocal =
        |range: &Interval<BigInt>| range.low.is_negative() && !range.high.is_positive();
    if exponents.iter().any(|&at| is_reciprocal(&ranges[at])) {
        return Err(Error::Invalid(
            "negative exponents are not supported; write `A ^ -B` as `1 / A ^ B`".into(),
        ));
    }
    Ok(())
}

/// Whether `node` is zero for all digits of its letters. `false` if that takes more than `work`.
fn is_always_zero(model: &Model, node: NodeId, work: &mut u64) -> bool {
    let (part, roots) = needed_for(model, &[node]);
    let ranges = part.node_ranges::<BigInt>();
    if ranges[roots[0]].magnitude().is_zero() {
        return true;
    }

    let terms = part.forms().flat_map(|form| &form.terms).collect_vec();
    let letters = terms.iter().filter_map(|term| term.letter).sorted().dedup().collect_vec();

    let words = |range: &Interval<BigInt>| range.magnitude().bits() / u64::from(u64::BITS) + 1;
    let each = ranges.iter().map(|range| words(range).pow(2)).sum::<u64>() + terms.len() as u64;
    let domains = letters.iter().map(|&letter| model.domain(letter));
    let cost = domains.clone().fold(each, |cost, domain| cost.saturating_mul(domain.len() as u64));
    let Some(left) = work.checked_sub(cost) else { return false };
    *work = left;

    let choices = domains.map(|domain| domain.iter().collect_vec());
    choices.multi_cartesian_product().all(|digits| {
        let digit = |letter: Letter| {
            DigitSet::only(digits[letters.partition_point(|&other| other < letter)])
        };
        let value = |_, form: &Form| form.range::<BigInt>(model.base, digit).low;
        part.fold(value, Operation::apply)[roots[0]].is_zero()
    })
}

/// A model of only the `roots` and what they depend on, and the roots' places in it.
fn needed_for(model: &Model, roots: &[NodeId]) -> (Model, Vec<NodeId>) {
    let mut pending = BTreeSet::from_iter(roots.iter().copied());
    let mut needed = Vec::new();
    while let Some(at) = pending.pop_last() {
        needed.push(at);
        if let Node::Binary(_, a, b) = model.nodes[at] {
            pending.extend([a, b]);
        }
    }
    needed.reverse();

    let renumber = |old: NodeId| NodeId(needed.partition_point(|&other| other < old));
    let nodes = needed.iter().map(|&at| match model.nodes[at] {
        Node::Binary(operation, a, b) => Node::Binary(operation, renumber(a), renumber(b)),
        ref leaf => leaf.clone(),
    });

    let unknowns = model.unknowns.clone();
    let part = Model { unknowns, nodes: nodes.collect(), constraints: Vec::new(), ..*model };
    (part, roots.iter().copied().map(renumber).collect())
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
