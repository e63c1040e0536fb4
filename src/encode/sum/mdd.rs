//! Two reduced decision diagrams, for "at most zero" and "at least zero". Eén and Sörensson (2006)
//! build them on bits; here a level is a whole term, in order encoding.
//!
//! A node says "the terms from here on add up to at most k". Two values of k are one node if no sum
//! of those terms lies between them, so each node is named by the largest sum that it allows.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::equation::Sum;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// A reduced decision diagram for each side of the equation.
pub const MDD: Sum = Sum { name: "mdd", about: "reduced multi-valued decision diagrams", encode };

fn encode(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    at_most_zero(formula, terms)?;
    at_most_zero(formula, &terms.iter().map(|term| term.times(-1)).collect_vec())
}

fn at_most_zero(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    let mut layers = layers(formula, terms)?.into_iter();
    let mut layer = layers.next().expect("there is a layer after the last term");
    let root = layer.node(formula, 0);
    formula.clause(&[root])?;

    for (&term, mut below) in terms.iter().zip(layers) {
        let steps = formula.order(term)?;

        for (&most, &node) in &layer.nodes {
            // An edge to the same child as the one before follows from that one.
            let mut previous = Lit::TRUE;
            for &(value, reached) in &steps {
                let child = below.node(formula, most - value);
                if child != previous {
                    formula.clause(&[!node, !reached, child])?; // node ∧ term ≥ v → the child for v
                }
                previous = child;
            }
            formula.spend(steps.len())?;
        }
        layer = below;
    }
    Ok(())
}

/// The nodes before one term.
struct Layer {
    /// Every sum of that term and those after it.
    sums: BTreeSet<i64>,
    nodes: BTreeMap<i64, Lit>,
}

impl Layer {
    /// The literal for "the sum is at most `most`".
    fn node(&mut self, formula: &mut Formula, most: i64) -> Lit {
        match self.sums.range(..=most).next_back() {
            None => Lit::FALSE,
            largest if largest == self.sums.last() => Lit::TRUE,
            Some(&largest) => *self.nodes.entry(largest).or_insert_with(|| formula.fresh()),
        }
    }
}

/// A layer for each term and one after the last, with no nodes yet.
fn layers(formula: &mut Formula, terms: &[Int]) -> Result<Vec<Layer>, Halt> {
    let mut layers = vec![Layer { sums: BTreeSet::from([0]), nodes: BTreeMap::new() }];

    for &term in terms.iter().rev() {
        let later = &layers[layers.len() - 1].sums;
        formula.spend(formula.choices(term).saturating_mul(later.len()))?;

        let pairs = formula.values(term).into_iter().cartesian_product(later);
        let sums = pairs.map(|(value, rest)| value + rest).collect();
        layers.push(Layer { sums, nodes: BTreeMap::new() });
    }

    layers.reverse();
    Ok(layers)
}
