//! Constraints multiplied out, where no term then has more than two letters.

use itertools::Itertools;

use crate::engine::dfs::cost::MOST_PRODUCT_TERMS;
use crate::model::{Form, Model, Operation, Term};
use crate::puzzle::Letter;

/// A coefficient past this would need a carry with more values than a set holds. Within it, no
/// column's total comes near overflow.
const LARGEST_COEFFICIENT: i64 = 1 << 12;

/// `coefficient × letters × base^place`
#[derive(Clone, Copy)]
pub(super) struct Monomial {
    pub place: u32,
    /// In falling order, so that a single letter comes first.
    pub letters: [Option<Letter>; 2],
    pub coefficient: i64,
}

#[derive(Clone, Default)]
pub(super) struct Polynomial(pub Vec<Monomial>);

impl Polynomial {
    /// The value of each of the model's constraints, if it is a polynomial of this kind.
    pub fn of_constraints(model: &Model) -> impl Iterator<Item = Option<Polynomial>> {
        let mut room = MOST_PRODUCT_TERMS;
        let nodes = model.fold(
            |_, form| Polynomial::of(form),
            |operation, a, b| {
                let (a, b) = a.as_ref().zip(b.as_ref())?;
                let is_product = operation == Operation::Multiply;
                let terms = if is_product { a.0.len() * b.0.len() } else { a.0.len() + b.0.len() };

                room = room.checked_sub(terms)?;
                Polynomial::apply(operation, a, b)
            },
        );

        model.constraints.iter().map(move |constraint| {
            let mut value = Polynomial::of(&constraint.linear)?;
            if let Some(rest) = constraint.rest {
                value.0.extend(&nodes[rest].as_ref()?.0);
            }
            Some(value)
        })
    }

    fn of(form: &Form) -> Option<Polynomial> {
        let monomial = |&Term { place, letter, coefficient }| Monomial {
            place,
            letters: [letter, None],
            coefficient,
        };

        let is_small = form.terms.iter().all(|term| term.coefficient.abs() <= LARGEST_COEFFICIENT);
        is_small.then(|| Polynomial(form.terms.iter().map(monomial).collect()))
    }

    fn apply(operation: Operation, a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
        match operation {
            Operation::Add => Some(Polynomial([&a.0[..], &b.0].concat())),
            Operation::Subtract => Polynomial::apply(Operation::Add, a, &b.clone().negated()),
            Operation::Multiply => {
                let products = a.0.iter().cartesian_product(&b.0).map(|(a, b)| a.times(b));
                products.collect::<Option<_>>().map(Polynomial)
            }
            _ => None,
        }
    }

    pub fn negated(mut self) -> Polynomial {
        self.0.iter_mut().for_each(|term| term.coefficient = -term.coefficient);
        self
    }

    /// The same value with like terms added up, from the units.
    pub fn merged(mut self) -> Polynomial {
        self.0.sort_unstable_by_key(|term| (term.place, term.letters));
        self.0.dedup_by(|next, kept| {
            let alike = (next.place, next.letters) == (kept.place, kept.letters);
            kept.coefficient += if alike { next.coefficient } else { 0 };
            alike
        });
        self.0.retain(|term| term.coefficient != 0);
        self
    }
}

impl Monomial {
    fn times(&self, other: &Monomial) -> Option<Monomial> {
        let mut factors = self.letters.into_iter().chain(other.letters).flatten();
        let first = factors.next();
        let second = factors.next();
        let coefficient = self.coefficient * other.coefficient;

        let fits = factors.next().is_none() && coefficient.abs() <= LARGEST_COEFFICIENT;
        let letters = [first.max(second), first.min(second)];
        fits.then_some(Monomial { place: self.place + other.place, letters, coefficient })
    }
}
