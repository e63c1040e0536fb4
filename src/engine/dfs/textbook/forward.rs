//! Constraint programming: propagation over the columns and carries that SAT encodes.
//!
//! Each letter has a set of digits and each carry a range. At the root and after each assignment,
//! two rules run until neither changes anything:
//!
//! - All-different: a letter with one digit left takes it from the others.
//! - Each column, `carry in + terms = base × carry out`: every variable keeps only the values that
//!   the bounds of the others allow.
//!
//! A letter tries the digits that it has left, and each digit tried is a node.

use super::cut::Cut;
use super::pool::Pool;
use crate::digit::{Digit, DigitSet};
use crate::error::Result;
use crate::limits;
use crate::model::{Interval, Model, Term};
use crate::puzzle::Letter;

/// What each variable may still be.
#[derive(Clone)]
struct Domains {
    letters: Vec<DigitSet>,
    carries: Vec<Interval<i64>>,
}

/// A column's terms, and the place of its carry in. Its carry out has the next place.
struct CarryColumn {
    terms: Vec<Term>,
    carry_in: usize,
}

/// Some variable has no value left.
struct Wipeout;

pub(super) struct Forward<'a> {
    model: &'a Model,
    columns: Vec<CarryColumn>,
    /// The domains at the root, and then after each assignment. `None` is a dead end.
    trail: Vec<Option<Domains>>,
    pool: Pool<'a>,
}

impl<'a> Forward<'a> {
    pub fn new(model: &'a Model) -> Result<Forward<'a>> {
        let letters = model.letters().map(|letter| model.domain(letter)).collect();
        let mut root = Domains { letters, carries: Vec::new() };
        let mut columns = Vec::new();

        for equation in model.equations() {
            let own = equation.columns();
            let mut carries = model.carries(&own);
            carries[own.len()] = carries[own.len()].within(Interval::point(0));

            let placed = own.into_iter().zip(root.carries.len()..);
            columns.extend(placed.map(|(terms, carry_in)| CarryColumn { terms, carry_in }));
            root.carries.extend(carries);
        }

        let each = size_of_val(&root.letters[..]) + size_of_val(&root.carries[..]);
        limits::check_search_bytes(((root.letters.len() + 1) * each) as u64)?;

        let mut forward = Forward { model, columns, trail: Vec::new(), pool: Pool::new(model) };
        let possible = !root.carries.iter().any(Interval::is_empty);
        forward.trail.push(possible.then(|| forward.propagated(root)).flatten());
        Ok(forward)
    }

    fn latest(&self) -> Option<&Domains> {
        self.trail.last()?.as_ref()
    }

    /// The domains once neither rule changes them, unless one becomes empty.
    fn propagated(&self, mut domains: Domains) -> Option<Domains> {
        loop {
            let mut changed = self.all_different(&mut domains).ok()?;

            // Going up and then down carries news both ways in one round.
            for column in self.columns.iter().chain(self.columns.iter().rev()) {
                changed |= self.balance(column, &mut domains).ok()?;
            }
            if !changed {
                return Some(domains);
            }
        }
    }

    /// Applies the first rule, and says whether it changed anything.
    fn all_different(&self, domains: &mut Domains) -> Result<bool, Wipeout> {
        if !self.model.is_distinct() {
            return Ok(false);
        }
        let exclusive =
            || self.model.letters().filter(|it| self.model.unknowns[it.index()].exclusive);

        let mut taken = DigitSet::EMPTY;
        for digit in exclusive().filter_map(|letter| domains.letters[letter.index()].single()) {
            if taken.contains(digit) {
                return Err(Wipeout);
            }
            taken = taken | DigitSet::only(digit);
        }

        let mut changed = false;
        for letter in exclusive() {
            let domain = &mut domains.letters[letter.index()];
            if domain.single().is_none() {
                changed |= keep_digits(domain, *domain - taken)?;
            }
        }
        Ok(changed)
    }

    /// Applies the second rule to one column, and says whether it changed anything.
    fn balance(&self, column: &CarryColumn, domains: &mut Domains) -> Result<bool, Wipeout> {
        let base = i64::from(self.model.base);
        let Domains { letters, carries } = domains;
        let [carry_in, carry_out, ..] = &mut carries[column.carry_in..] else {
            unreachable!("each column has two carries")
        };

        let range =
            |term: &Term, letters: &[DigitSet]| term.range(|letter| letters[letter.index()]);
        let terms: Interval<i64> = column.terms.iter().map(|term| range(term, letters)).sum();

        let mut changed = keep_range(carry_out, (*carry_in + terms).divided(&base))?;
        changed |= keep_range(carry_in, carry_out.times(&base) + -terms)?;

        // What the terms must add up to. Each letter is in one of them only.
        let wanted = carry_out.times(&base) + -*carry_in;
        for term in &column.terms {
            let Some(letter) = term.letter else { continue };
            let others = terms.without(range(term, letters));
            let allowed = (wanted + -others).digits(&term.coefficient);
            changed |= keep_digits(&mut letters[letter.index()], allowed)?;
        }
        Ok(changed)
    }
}

fn keep_digits(domain: &mut DigitSet, allowed: DigitSet) -> Result<bool, Wipeout> {
    let before = std::mem::replace(domain, *domain & allowed);
    if domain.is_empty() { Err(Wipeout) } else { Ok(*domain != before) }
}

fn keep_range(range: &mut Interval<i64>, allowed: Interval<i64>) -> Result<bool, Wipeout> {
    let before = std::mem::replace(range, range.within(allowed));
    if range.is_empty() { Err(Wipeout) } else { Ok(*range != before) }
}

impl Cut for Forward<'_> {
    fn keeps(&mut self, letter: Letter) -> DigitSet {
        let left = self.latest().map_or(DigitSet::EMPTY, |domains| domains.letters[letter.index()]);
        left & self.pool.open_to(letter)
    }

    fn assign(&mut self, letter: Letter, digit: Digit) {
        let mut domains = self.latest().expect("a dead end keeps no digit").clone();

        // If the letter had no other digit, propagation has nothing new to work on.
        let settled = domains.letters[letter.index()].single().is_some();
        domains.letters[letter.index()] = DigitSet::only(digit);
        self.trail.push(if settled { Some(domains) } else { self.propagated(domains) });
        self.pool.take(letter, digit);
    }

    fn retract(&mut self, letter: Letter, digit: Digit) {
        self.trail.pop();
        self.pool.give_back(letter, digit);
    }

    fn accepts(&self) -> bool {
        self.latest().is_some() && self.pool.is_shared_out()
    }

    fn work(&self) -> usize {
        self.columns.iter().map(|column| 2 * (1 + column.terms.len())).sum()
    }
}
