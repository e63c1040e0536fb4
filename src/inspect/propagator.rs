//! Unit propagation and nothing else, with two watched literals a clause.
//!
//! Its fixed point does not depend on the order of the clauses, so what it finds is a property of
//! the formula and not of any solver.

use std::ops::Range;

use itertools::Itertools;

use crate::cnf::{Cnf, Lit};

pub(super) struct Propagator {
    /// The clauses one after the other. The first two literals of each are watched.
    literals: Vec<Lit>,
    /// For each literal, where the clauses that watch it lie in `literals`.
    watchers: Vec<Vec<Range<usize>>>,
    /// For each literal, whether it is known to be true.
    holds: Vec<bool>,
    /// The true literals, in the order in which they were found.
    trail: Vec<Lit>,
    /// How many of them need no assumption, or `None` if the formula alone has a conflict.
    root: Option<usize>,
}

impl Propagator {
    pub fn new(cnf: &Cnf) -> Propagator {
        let slots = Lit::positive(cnf.variables + 1).index();
        let mut propagator = Propagator {
            literals: Vec::new(),
            watchers: vec![Vec::new(); slots],
            holds: vec![false; slots],
            trail: Vec::new(),
            root: None,
        };

        let mut units = Vec::new();
        for clause in cnf.clauses() {
            // A literal that is written twice must not take both watches.
            match clause.iter().copied().sorted_unstable().dedup().collect_vec()[..] {
                [unit] => units.push(unit),
                ref clause => propagator.attach(clause),
            }
        }

        propagator.root = propagator.extend(units).then_some(propagator.trail.len());
        propagator
    }

    /// Forgets earlier assumptions, and propagates these. Says whether that ends without conflict.
    pub fn assume(&mut self, assumptions: impl IntoIterator<Item = Lit>) -> bool {
        let Some(root) = self.root else { return false };
        for lit in self.trail.drain(root..) {
            self.holds[lit.index()] = false;
        }
        self.extend(assumptions)
    }

    /// Whether the last assumptions have made `lit` false.
    pub fn is_false(&self, lit: Lit) -> bool {
        self.holds[(!lit).index()]
    }

    fn attach(&mut self, clause: &[Lit]) {
        let start = self.literals.len();
        self.literals.extend(clause);
        for lit in &clause[..2] {
            self.watchers[lit.index()].push(start..self.literals.len());
        }
    }

    /// Makes `literals` true, with all that follows. Fails on a conflict.
    fn extend(&mut self, literals: impl IntoIterator<Item = Lit>) -> bool {
        let mut next = self.trail.len();
        let mut consistent = literals.into_iter().all(|lit| self.set(lit));
        while consistent && next < self.trail.len() {
            consistent = self.visit_watchers(!self.trail[next]);
            next += 1;
        }
        consistent
    }

    /// Fails if `lit` is false.
    fn set(&mut self, lit: Lit) -> bool {
        if self.is_false(lit) {
            return false;
        }
        if !std::mem::replace(&mut self.holds[lit.index()], true) {
            self.trail.push(lit);
        }
        true
    }

    /// Each clause that watches `falsified` finds another watch, or implies its last literal.
    fn visit_watchers(&mut self, falsified: Lit) -> bool {
        let mut at = 0;
        while let Some(clause) = self.watchers[falsified.index()].get(at).cloned() {
            let first = clause.start;
            let second = first + 1;
            if self.literals[first] == falsified {
                self.literals.swap(first, second);
            }

            match (second + 1..clause.end).find(|&other| !self.is_false(self.literals[other])) {
                Some(other) => {
                    self.literals.swap(second, other);
                    self.watchers[falsified.index()].swap_remove(at);
                    self.watchers[self.literals[second].index()].push(clause);
                }
                None if self.set(self.literals[first]) => at += 1,
                None => return false,
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    const VARIABLES: usize = 12;

    /// The definition: scan every clause until nothing changes. `None` is a conflict.
    fn naive(cnf: &Cnf, assumptions: &[Lit]) -> Option<BTreeSet<Lit>> {
        let mut known: BTreeSet<Lit> = assumptions.iter().copied().collect();
        loop {
            let before = known.len();
            for clause in cnf.clauses() {
                let open = clause.iter().filter(|&&lit| !known.contains(&!lit)).unique();
                match open.collect_vec()[..] {
                    [] => return None,
                    [&unit] => _ = known.insert(unit),
                    _ => {}
                }
            }
            if known.len() == before {
                return known.iter().all(|&lit| !known.contains(&!lit)).then_some(known);
            }
        }
    }

    fn literals(rng: &mut ChaCha8Rng, counts: Range<usize>) -> Vec<Lit> {
        let count = rng.random_range(counts);
        (0..count)
            .map(|_| Lit::positive(rng.random_range(1..=VARIABLES)).signed(rng.random()))
            .collect()
    }

    #[test]
    fn it_finds_what_scanning_every_clause_finds() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut verdicts = BTreeSet::new();

        for round in 0..400 {
            let mut cnf = Cnf::default();
            cnf.variables = VARIABLES;
            for _ in 0..round % 40 {
                let is_unit = rng.random_ratio(1, 15);
                cnf.push(&literals(&mut rng, if is_unit { 1..2 } else { 2..6 }));
            }

            let mut propagator = Propagator::new(&cnf);
            for _ in 0..20 {
                let assumptions = literals(&mut rng, 0..5);
                let consistent = propagator.assume(assumptions.iter().copied());

                let all = (1..=VARIABLES).map(Lit::positive).flat_map(|lit| [lit, !lit]);
                let found = all.filter(|&lit| propagator.is_false(!lit)).collect();
                assert_eq!(consistent.then_some(found), naive(&cnf, &assumptions), "{cnf:?}");
                verdicts.insert(consistent);
            }
        }
        assert_eq!(verdicts.len(), 2);
    }
}
