//! Chains and trees of partial sums, which reduce a column to equations of three integers.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use itertools::Itertools;

use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;
use crate::model::Interval;

/// Partial sums in a narrower range than this are marked in a table, and others are sorted.
const MARKED_WIDTH: i64 = 1 << 22;

/// Requires three integers to add up to zero.
pub type Triple = fn(&mut Formula, [Int; 3]) -> Result<(), Halt>;

/// Replaces terms, two at a time, by their partial sums.
pub struct Folder {
    triple: Triple,
    /// The range of all the terms that have not been replaced.
    range: Interval<i64>,
}

impl Folder {
    /// For terms that must add up to zero.
    pub fn new(formula: &Formula, terms: &[Int], triple: Triple) -> Folder {
        Folder { triple, range: formula.range(terms, 0) }
    }

    /// Replaces two terms by their sum, without the values that the other terms could not cancel.
    pub fn add(&mut self, formula: &mut Formula, a: Int, b: Int) -> Result<Int, Halt> {
        let pair = formula.range(&[a, b], 0);
        let others = self.range.without(pair);
        let useful = pair.within(-others);

        formula.spend(formula.choices(a).saturating_mul(formula.choices(b)))?;
        let xs = formula.values(a);
        let ys = formula.values(b);
        let totals = xs.iter().cartesian_product(&ys).map(|(x, y)| x + y);
        let totals = totals.filter(|total| useful.contains(total));

        let sum = if useful.width() < MARKED_WIDTH {
            let Interval { low, high } = useful;
            let mut reached = vec![false; (useful.width() + 1).max(0) as usize];
            totals.for_each(|total| reached[(total - low) as usize] = true);
            formula.int((low..=high).filter(|total| reached[(total - low) as usize]))?
        } else {
            formula.int(totals)?
        };

        self.range = others + formula.range(&[sum], 0);
        (self.triple)(formula, [a, b, sum.times(-1)]).map(|()| sum)
    }

    /// Adds the terms from left to right.
    pub fn chain(formula: &mut Formula, terms: &[Int], triple: Triple) -> Result<(), Halt> {
        let mut folder = Folder::new(formula, terms, triple);
        let [first, middle @ .., a, b] = terms else {
            unreachable!("a sum has at least three terms")
        };
        let partial =
            middle.iter().try_fold(*first, |partial, &term| folder.add(formula, partial, term))?;
        triple(formula, [partial, *a, *b])
    }

    /// Adds like multiples first, whose sums have few values, and then always the two narrowest
    /// terms, which keeps the tree's nodes small.
    pub fn tree(formula: &mut Formula, terms: &[Int], triple: Triple) -> Result<(), Halt> {
        let mut folder = Folder::new(formula, terms, triple);
        let mut open = BinaryHeap::new();
        let mut left = terms.len();
        let ranked =
            |formula: &Formula, term: Int| Reverse((formula.range(&[term], 0).width(), term));

        let sorted = terms.iter().copied().sorted_by_key(|term| term.scale.abs()).collect_vec();
        for like in sorted.chunk_by(|a, b| a.scale.abs() == b.scale.abs() && a.scale.abs() > 1) {
            let mut like = VecDeque::from_iter(like.iter().copied());
            while left > 3 && like.len() > 1 {
                let sum = folder.add(formula, like[0], like[1])?;
                like.drain(..2);
                like.push_back(sum);
                left -= 1;
            }
            open.extend(like.into_iter().map(|term| ranked(formula, term)));
        }

        loop {
            let mut next = || open.pop().expect("a sum has at least three terms").0.1;
            let a = next();
            let b = next();
            if let Ok(&Reverse((_, last))) = open.iter().exactly_one() {
                return triple(formula, [a, b, last]);
            }
            let sum = folder.add(formula, a, b)?;
            open.push(ranked(formula, sum));
        }
    }
}
