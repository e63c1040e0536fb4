//! Meets in the middle of an equation whose addends have one letter each, such as `A^3 + B! = AB`.
//!
//! Each letter's share of the total is a table by its digit. The totals that the last letters can
//! make are listed, so the first letters keep a digit only if the rest can bring it back to zero.

use std::collections::BTreeMap;

use fnv::FnvHashSet;
use itertools::Itertools;

use super::backtrack::{Backtracker, Branching};
use super::cost;
use super::prune::Prune;
use super::search::{Search, Walk};
use crate::abort::Abort;
use crate::budget::Budget;
use crate::digit::{Digit, DigitSet};
use crate::model::{Form, Interval, Model, Operation};
use crate::puzzle::{Letter, Relation};

/// Values of this many bits leave room in an `i128` for the sum of every letter's share.
const MOST_BITS: u64 = 100;

/// A constant, plus a share for each letter by its digit.
#[derive(Clone)]
struct Shares {
    constant: i128,
    tables: BTreeMap<Letter, Vec<i128>>,
}

impl Shares {
    fn of(model: &Model, form: &Form) -> Shares {
        let weights = form.weights::<i128>(model.base);
        let table = |(letter, weight): (Letter, i128)| {
            (letter, (0..model.base).map(|digit| weight * i128::from(digit)).collect())
        };
        Shares {
            constant: weights.constant,
            tables: weights.letters.into_iter().map(table).collect(),
        }
    }

    fn plus(mut self, sign: i128, other: &Shares) -> Shares {
        self.constant += sign * other.constant;
        for (&letter, added) in &other.tables {
            let table = self.tables.entry(letter).or_insert_with(|| vec![0; added.len()]);
            table.iter_mut().zip(added).for_each(|(share, added)| *share += sign * added);
        }
        self
    }

    /// `None` if the operation mixes two letters.
    fn apply(model: &Model, operation: Operation, a: &Shares, b: &Shares) -> Option<Shares> {
        match operation {
            Operation::Add => return Some(a.clone().plus(1, b)),
            Operation::Subtract => return Some(a.clone().plus(-1, b)),
            _ => {}
        }

        let letters = a.tables.keys().chain(b.tables.keys());
        let Some(&letter) = letters.dedup().at_most_one().ok()? else {
            let constant = operation.apply(&a.constant, &b.constant);
            return Some(Shares { constant, tables: BTreeMap::new() });
        };

        // Only within the domain is a value sure to fit.
        let mut table = vec![0; model.base as usize];
        for digit in model.domain(letter).iter() {
            let value = |shares: &Shares| shares.constant + shares.share(letter, digit);
            table[usize::from(digit.0)] = operation.apply(&value(a), &value(b));
        }
        Some(Shares { constant: 0, tables: BTreeMap::from([(letter, table)]) })
    }

    fn share(&self, letter: Letter, digit: Digit) -> i128 {
        self.tables.get(&letter).map_or(0, |table| table[usize::from(digit.0)])
    }
}

pub(super) struct ByTables<'a> {
    model: &'a Model,
    /// The place of the equation among the constraints.
    equation: usize,
    shares: Shares,
    /// The totals of the letters from this one on are listed.
    listed_from: usize,
    /// The totals listed and the digits tried, at most.
    steps: f64,
}

impl<'a> ByTables<'a> {
    /// The search, if a nonlinear equation suits it and letters need not share digits evenly.
    pub fn new(model: &'a Model) -> Option<ByTables<'a>> {
        if model.is_linear() || !model.is_distinct() || model.bits() > MOST_BITS {
            return None;
        }

        let nodes = model.fold(
            |_, form| Some(Shares::of(model, form)),
            |operation, a, b| Shares::apply(model, operation, a.as_ref()?, b.as_ref()?),
        );
        let (equation, shares) = model.constraints.iter().enumerate().find_map(|(at, it)| {
            let rest = nodes[it.rest?].as_ref().filter(|_| it.relation == Relation::Equal)?;
            let shares = Shares::of(model, &it.linear).plus(1, rest);
            (shares.tables.len() == model.unknowns.len()).then_some((at, shares))
        })?;

        let sizes = model.letters().map(|letter| model.domain(letter).len() as f64).collect_vec();
        let assignments: f64 = sizes.iter().product();
        let room = (assignments * f64::from(model.base)).sqrt().min(cost::MOST_LISTED_TOTALS);

        let mut listed_from = sizes.len();
        let mut listed = 1.0;
        while listed_from > 0 && listed * sizes[listed_from - 1] <= room {
            listed_from -= 1;
            listed *= sizes[listed_from];
        }
        let steps = listed + assignments / listed;
        Some(ByTables { model, equation, shares, listed_from, steps })
    }
}

impl Search for ByTables<'_> {
    fn name(&self) -> Prune {
        Prune::Tables
    }

    fn cost(&self) -> f64 {
        self.steps * cost::TABLE_STEP
    }

    fn enforces(&self, constraint: usize) -> bool {
        constraint == self.equation
    }

    fn start(&self, budget: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        let mut rests =
            vec![Rest { range: Interval::point(0), totals: Some([0].into_iter().collect()) }];
        for letter in self.model.letters().rev() {
            budget.check()?;
            let after = &rests[rests.len() - 1];
            let domain = self.model.domain(letter);
            let shares = domain.iter().map(|digit| self.shares.share(letter, digit)).collect_vec();

            let own = shares.iter().copied().map(Interval::point).reduce(Interval::hull);
            let range = after.range + own.unwrap_or(Interval::point(0));
            let totals = after.totals.as_ref().filter(|_| letter.index() >= self.listed_from);
            let totals = totals.map(|totals| {
                totals.iter().cartesian_product(&shares).map(|(a, b)| a + b).collect()
            });
            rests.push(Rest { range, totals });
        }
        rests.reverse();

        let total = self.shares.constant;
        let tree = Tree { search: self, rests, depth: 0, total, used: DigitSet(0) };
        Ok(Box::new(Backtracker::new(tree, self.model.unknowns.len(), self.model.base as usize)))
    }
}

/// What the letters from one on can add up to, if they may share digits.
struct Rest {
    range: Interval<i128>,
    totals: Option<FnvHashSet<i128>>,
}

impl Rest {
    fn may_be(&self, total: i128) -> bool {
        self.range.contains(&total) && self.totals.as_ref().is_none_or(|all| all.contains(&total))
    }
}

struct Tree<'a> {
    search: &'a ByTables<'a>,
    rests: Vec<Rest>,
    /// How many letters have a digit. They are taken in their own order.
    depth: usize,
    total: i128,
    used: DigitSet,
}

impl Tree<'_> {
    fn is_exclusive(&self, letter: Letter) -> bool {
        self.search.model.unknowns[letter.index()].exclusive
    }
}

impl Branching for Tree<'_> {
    fn branch(&mut self) -> Option<(Letter, DigitSet)> {
        let rest = self.rests.get(self.depth + 1)?;
        let letter = Letter(self.depth as u16);
        let domain = self.search.model.domain(letter);
        let free = if self.is_exclusive(letter) { domain - self.used } else { domain };

        let fails =
            |&digit: &Digit| !rest.may_be(-self.total - self.search.shares.share(letter, digit));
        Some((letter, free.iter().filter(fails).fold(free, |kept, it| kept - DigitSet::only(it))))
    }

    fn assign(&mut self, letter: Letter, digit: Digit) {
        self.depth += 1;
        self.total += self.search.shares.share(letter, digit);
        if self.is_exclusive(letter) {
            self.used = self.used | DigitSet::only(digit);
        }
    }

    fn retract(&mut self, letter: Letter, digit: Digit) {
        self.depth -= 1;
        self.total -= self.search.shares.share(letter, digit);
        if self.is_exclusive(letter) {
            self.used = self.used - DigitSet::only(digit);
        }
    }

    fn accepts(&self) -> bool {
        self.total == 0
    }
}
