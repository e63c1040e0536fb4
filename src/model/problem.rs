//! The [`Model`], and the questions that it answers about itself.

use std::convert::Infallible;

use super::form::{Form, Term};
use super::graph::{FormId, Node, NodeId, Visit};
use super::interval::Interval;
use super::number::Number;
use super::operation::Operation;
use super::weights::Weights;
use crate::budget::{Budget, End};
use crate::digit::DigitSet;
use crate::puzzle::{Letter, Relation};

/// What one letter may be, before any search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// Its possible digits.
    pub domain: DigitSet,
    /// Whether it counts towards [`Model::uses`]. Wildcards do not, nor do letters that may share
    /// digits freely.
    pub exclusive: bool,
}

/// `linear + rest`, compared with zero.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// The linear part.
    pub linear: Form,
    /// The nonlinear part.
    pub rest: Option<NodeId>,
    /// How the total compares with zero.
    pub relation: Relation,
}

impl Constraint {
    /// The columns that must add up to zero, if this is a linear equation.
    pub fn as_equation(&self) -> Option<&Form> {
        (self.rest.is_none() && self.relation == Relation::Equal).then_some(&self.linear)
    }
}

/// The problem that an [`Engine`](crate::Engine) solves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// The number base.
    pub base: u32,
    /// One entry for each of [`Puzzle::names`](crate::Puzzle::names).
    pub unknowns: Vec<Unknown>,
    /// The digits that exclusive letters share out.
    pub digits: DigitSet,
    /// The least and the most exclusive letters on each of those digits.
    pub uses: (usize, usize),
    /// The nonlinear values. Operands come before their operations.
    pub nodes: Vec<Node>,
    /// What must hold.
    pub constraints: Vec<Constraint>,
}

impl Model {
    /// The letters and wildcards.
    pub fn letters(&self) -> impl DoubleEndedIterator<Item = Letter> + Clone + use<> {
        Letter::all(self.unknowns.len())
    }

    /// The digits that `letter` may take.
    pub fn domain(&self, letter: Letter) -> DigitSet {
        self.unknowns[letter.index()].domain
    }

    /// Whether no constraint multiplies, divides or raises unknowns.
    pub fn is_linear(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Whether exclusive letters must all differ.
    pub fn is_distinct(&self) -> bool {
        self.uses.1 == 1
    }

    /// The linear equations, each as columns that add up to zero.
    pub fn equations(&self) -> impl Iterator<Item = &Form> + Clone {
        self.constraints.iter().filter_map(Constraint::as_equation)
    }

    /// How many letters are exclusive.
    pub fn exclusive_letters(&self) -> usize {
        self.unknowns.iter().filter(|unknown| unknown.exclusive).count()
    }

    /// Whether distinct letters are exactly as many as the digits, so that every digit is used.
    pub fn fills_digits(&self) -> bool {
        self.is_distinct() && self.exclusive_letters() == self.digits.len()
    }

    /// Whether some letter has no digit, or there are more letters than digits.
    pub fn lacks_digits(&self) -> bool {
        self.exclusive_letters() > self.digits.len() * self.uses.1
            || self.unknowns.iter().any(|unknown| unknown.domain.is_empty())
    }

    /// Every linear form in the constraints and nodes, in the order of their [`FormId`]s.
    pub(crate) fn forms(&self) -> impl Iterator<Item = &Form> {
        let leaves = self.nodes.iter().filter_map(Node::as_linear);
        self.constraints.iter().map(|constraint| &constraint.linear).chain(leaves)
    }

    /// The weights of each of [`Model::forms`], unless the budget runs out first.
    pub(crate) fn weights<T: Number>(&self, budget: Budget) -> Result<Vec<Weights<T>>, End> {
        self.forms().map(|form| form.weights_within(self.base, budget)).collect()
    }

    /// A value for each node, which `visit` makes from its form or from its operands' values. Stops
    /// at the first error.
    pub fn try_fold<V, E>(&self, visit: impl FnMut(Visit<V>) -> Result<V, E>) -> Result<Vec<V>, E> {
        let mut values = Vec::with_capacity(self.nodes.len());
        self.try_fold_into(&mut values, visit).map(|()| values)
    }

    /// A value for each node: `leaf` makes those of the forms, and `apply` those of the operations.
    #[inline]
    pub(crate) fn fold<V>(
        &self,
        leaf: impl FnMut(FormId, &Form) -> V,
        apply: impl FnMut(Operation, &V, &V) -> V,
    ) -> Vec<V> {
        let mut values = Vec::with_capacity(self.nodes.len());
        self.fold_into(&mut values, leaf, apply);
        values
    }

    /// [`Model::fold`] for a caller that folds again and again.
    #[inline]
    pub(crate) fn fold_into<V>(
        &self,
        values: &mut Vec<V>,
        mut leaf: impl FnMut(FormId, &Form) -> V,
        mut apply: impl FnMut(Operation, &V, &V) -> V,
    ) {
        let Ok(()) = self.try_fold_into::<V, Infallible>(values, |visit| match visit {
            Visit::Leaf(id, form) => Ok(leaf(id, form)),
            Visit::Apply(operation, a, b) => Ok(apply(operation, a, b)),
        });
    }

    #[inline]
    fn try_fold_into<V, E>(
        &self,
        values: &mut Vec<V>,
        mut visit: impl FnMut(Visit<V>) -> Result<V, E>,
    ) -> Result<(), E> {
        values.clear();
        let mut forms = self.constraints.len();

        for node in &self.nodes {
            let value = match *node {
                Node::Linear(ref form) => {
                    forms += 1;
                    visit(Visit::Leaf(FormId(forms - 1), form))?
                }
                Node::Binary(operation, a, b) => {
                    visit(Visit::Apply(operation, &values[a], &values[b]))?
                }
            };
            values.push(value);
        }
        Ok(())
    }

    /// The range of each node, over the letters' domains.
    pub(crate) fn node_ranges<T: Number>(&self) -> Vec<Interval<T>> {
        self.fold(|_, form| self.range(form), Interval::apply)
    }

    /// The range of a linear form, over the letters' domains.
    pub(crate) fn range<T: Number>(&self, form: &Form) -> Interval<T> {
        form.range(self.base, |letter| self.domain(letter))
    }

    /// [`Form::carries`] for the columns of a linear equation.
    pub(crate) fn carries(&self, columns: &[Vec<Term>]) -> Vec<Interval<i64>> {
        let of_term = |term: &Term| term.range(|letter| self.domain(letter));
        let totals = columns.iter().map(|column| column.iter().map(of_term).sum());
        Form::carries(totals, self.base)
    }
}
