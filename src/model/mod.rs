//! A puzzle as the engines see it: domains for the letters, and integer constraints.
//!
//! Fractions are cleared, and everything linear is folded into columns. What is left over is a
//! small graph of operations, which [`Model::is_linear`] puzzles do not have.

mod exponents;
mod fold;
mod form;
mod interval;
mod lower;
mod narrow;
mod number;
mod obstacle;
mod powers;

pub(crate) use fold::Weights;
pub use form::{Form, Term};
pub(crate) use interval::Interval;
pub(crate) use narrow::share_out;
pub(crate) use number::{Number, with_number};

use self::lower::Lowered;
use crate::budget::{Budget, End};
use crate::{DigitSet, DigitUse, Letter, Puzzle, Relation, Result, Symbol};

/// What one letter may be, before any search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// Its possible digits.
    pub domain: DigitSet,
    /// Whether it counts towards [`Model::uses`]. Wildcards do not, nor do letters that may share
    /// digits freely.
    pub exclusive: bool,
}

/// An operation on integers. Each is total: where the puzzle's own operation is undefined its
/// value is arbitrary, and another constraint rules the assignment out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// `a + b`
    Add,
    /// `a - b`
    Subtract,
    /// `a * b`
    Multiply,
    /// `a / b`, rounded down.
    Quotient,
    /// `a - b * Quotient`
    Remainder,
    /// `a ^ b`. Its magnitude saturates at `2^cap`, which is proven not to change any verdict.
    Power {
        /// Bits at which the magnitude saturates, if it does.
        cap: Option<u32>,
    },
}

/// An integer that depends on the letters.
#[derive(Clone, Debug)]
pub enum Node {
    /// Words, added and scaled.
    Linear(Form),
    /// An operation on two earlier entries of [`Model::nodes`].
    Binary(Operation, usize, usize),
}

impl Node {
    /// The form, if this is [`Node::Linear`].
    pub fn as_linear(&self) -> Option<&Form> {
        if let Node::Linear(form) = self { Some(form) } else { None }
    }
}

/// `linear + rest`, compared with zero.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// The linear part.
    pub linear: Form,
    /// The nonlinear part, as an entry of [`Model::nodes`].
    pub rest: Option<usize>,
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
    /// One entry for each of [`Puzzle::names`].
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
    /// Models a puzzle. Fails if it is past one of the [`limits`](crate::limits), or has an
    /// exponent that may be a fraction or that is meant to be negative.
    pub fn new(puzzle: &Puzzle) -> Result<Model> {
        let rules = puzzle.rules();
        let digits = rules.letter_digits();
        let unknown = |wildcard: bool| Unknown {
            domain: if wildcard { DigitSet::below(rules.base) } else { digits },
            exclusive: !wildcard && rules.digit_use != DigitUse::Any,
        };
        let mut unknowns: Vec<_> =
            puzzle.names().iter().map(|name| unknown(name.is_wildcard())).collect();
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
        let letters = unknowns.iter().filter(|unknown| unknown.exclusive).count();
        let uses = match rules.digit_use {
            DigitUse::Balanced if letters > digits.len() => {
                (letters / digits.len(), letters.div_ceil(digits.len()))
            }
            _ => (0, 1),
        };
        let Lowered { nodes, constraints, exponent_remainders } = lower::lower(puzzle)?;
        let mut model = Model { base: rules.base, unknowns, digits, uses, nodes, constraints };
        if !model.nodes.is_empty() {
            powers::cap(&mut model)?;
            exponents::check(&model, &exponent_remainders, puzzle)?;
        }
        Ok(model)
    }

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

    /// Every linear form in the constraints and nodes.
    pub(crate) fn forms(&self) -> impl Iterator<Item = &Form> {
        let leaves = self.nodes.iter().filter_map(Node::as_linear);
        self.constraints.iter().map(|constraint| &constraint.linear).chain(leaves)
    }

    /// The weights of each of [`Model::forms`], unless the budget runs out first.
    pub(crate) fn weights<T: Number>(&self, budget: Budget) -> Result<Vec<Weights<T>>, End> {
        self.forms().map(|form| form.weights_within(self.base, budget)).collect()
    }

    /// The range of each node, over the letters' domains.
    pub(crate) fn node_ranges<T: Number>(&self) -> Vec<Interval<T>> {
        self.ranges_where(|_| true)
    }

    /// The ranges of the nodes that are `wanted`, with all their operands. The rest are left zero.
    fn ranges_where<T: Number>(&self, wanted: impl Fn(usize) -> bool) -> Vec<Interval<T>> {
        let mut ranges: Vec<Interval<T>> = Vec::with_capacity(self.nodes.len());
        for (at, node) in self.nodes.iter().enumerate() {
            ranges.push(match *node {
                _ if !wanted(at) => Interval::point(T::zero()),
                Node::Linear(ref form) => self.range(form),
                Node::Binary(operation, a, b) => Interval::apply(operation, &ranges[a], &ranges[b]),
            });
        }
        ranges
    }

    /// The range of a linear form, over the letters' domains.
    pub(crate) fn range<T: Number>(&self, form: &Form) -> Interval<T> {
        form.range(self.base, |letter| self.domain(letter))
    }

    /// [`Form::carries`] for the columns of a linear equation.
    pub(crate) fn carries(&self, columns: &[Vec<Term>]) -> Vec<(i64, i64)> {
        let range = |column: &Vec<Term>| {
            let ranges = column.iter().map(|term| term.range(|letter| self.domain(letter)));
            ranges.fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
        };
        Form::carries(columns.iter().map(range), self.base)
    }

    /// An upper bound on the bits of every weight, value and partial sum.
    pub(crate) fn bits(&self) -> u64 {
        let forms = self.forms().map(|form| form.bits(self.base));
        let nodes = powers::rough_bits(self).unwrap_or_else(|| {
            let ranges = self.node_ranges::<num_bigint::BigInt>();
            ranges.iter().map(|range| range.magnitude().bits()).max().unwrap_or(0)
        });
        let caps = self.nodes.iter().map(|node| match node {
            Node::Binary(Operation::Power { cap: Some(bits) }, ..) => u64::from(*bits),
            _ => 0,
        });
        forms.chain(caps).chain([nodes]).max().unwrap_or(0) + 2
    }
}
