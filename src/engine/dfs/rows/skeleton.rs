//! Finds a long multiplication among a model's constraints.

use itertools::Itertools;

use crate::digit::Digit;
use crate::model::{Constraint, Form, Model, Node, Operation, Term};
use crate::puzzle::{Relation, Symbol};

/// A word, from its units.
pub(super) type Cells = Vec<Symbol>;

/// A partial product.
pub(super) struct Row {
    /// The place of its digit in the multiplier.
    pub place: usize,
    pub cells: Cells,
}

/// Every unknown of the model is in exactly one cell.
pub(super) struct Skeleton {
    pub multiplicand: Cells,
    pub multiplier: Cells,
    pub rows: Vec<Row>,
    pub total: Cells,
    /// For each of the model's constraints, whether it is the total or a row.
    pub enforced: Vec<bool>,
}

impl Skeleton {
    pub fn find(model: &Model) -> Option<Skeleton> {
        // The total has the longest second factor.
        let products = model.constraints.iter().enumerate();
        let products = products.filter_map(|(at, it)| Some((at, factors(model, it)?)));
        let (at, [top, bottom]) =
            products.rev().max_by_key(|(_, [_, bottom])| bottom.terms.len())?;

        let mut skeleton = Skeleton {
            multiplicand: cells(&top.terms, 1, model.base)?,
            multiplier: cells(&bottom.terms, 1, model.base)?,
            rows: Vec::new(),
            total: cells(&model.constraints[at].linear.terms, -1, model.base)?,
            enforced: Vec::new(),
        };

        for (other, constraint) in model.constraints.iter().enumerate() {
            let row = (other != at).then(|| skeleton.row(model, top, constraint)).flatten();
            skeleton.enforced.push(other == at || row.is_some());
            skeleton.rows.extend(row);
        }

        let rows = skeleton.rows.iter().map(|row| &row.cells);
        let words = rows.chain([&skeleton.multiplicand, &skeleton.multiplier, &skeleton.total]);
        let blanks = words.flatten().filter_map(|cell| match cell {
            Symbol::Letter(letter) => Some(*letter),
            Symbol::Digit(_) => None,
        });

        let each_once = blanks.sorted_unstable().eq(model.letters());
        (each_once && !skeleton.rows.is_empty()).then_some(skeleton)
    }

    /// The row that `constraint` states, if it is `multiplicand` times a cell of the multiplier.
    fn row(&self, model: &Model, multiplicand: &Form, constraint: &Constraint) -> Option<Row> {
        let terms = &constraint.linear.terms;

        if let Some([top, digit]) = factors(model, constraint) {
            let digit = cells(&digit.terms, 1, model.base).filter(|_| top == multiplicand)?;
            let place = self.multiplier.iter().position(|cell| [*cell] == digit[..])?;
            return Some(Row { place, cells: cells(terms, -1, model.base)? });
        }

        // A digit that is shown has been multiplied in already.
        constraint.as_equation()?;
        let (added, taken): (Vec<_>, Vec<_>) = terms.iter().partition(|term| term.coefficient > 0);
        let added = Form { terms: added }.carried(model.base);
        let place = self.multiplier.iter().position(|cell| {
            let Symbol::Digit(digit) = cell else { return false };
            let times =
                |term: &Term| Term { coefficient: term.coefficient * digit.value(), ..*term };
            let multiple = Form { terms: multiplicand.terms.iter().map(times).collect() };

            // The model has carried once, and so has this side.
            multiple.carried(model.base).carried(model.base) == added
        })?;
        Some(Row { place, cells: cells(&taken, -1, model.base)? })
    }
}

/// The two forms whose product an equation adds to its linear part.
fn factors<'a>(model: &'a Model, constraint: &Constraint) -> Option<[&'a Form; 2]> {
    let rest = constraint.rest.filter(|_| constraint.relation == Relation::Equal)?;
    let Node::Binary(Operation::Multiply, a, b) = model.nodes[rest] else { return None };
    Some([model.nodes[a].as_linear()?, model.nodes[b].as_linear()?])
}

/// The word that `terms` spell, if they are one word times `sign`.
fn cells(terms: &[Term], sign: i64, base: u32) -> Option<Cells> {
    const ZERO: Symbol = Symbol::Digit(Digit(0));
    let mut cells = Vec::new();

    for term in terms.iter().filter(|term| term.coefficient != 0) {
        let place = term.place as usize;
        cells.resize(cells.len().max(place + 1), ZERO);

        let value = term.coefficient * sign;
        let cell = match term.letter {
            Some(letter) if value == 1 => Symbol::Letter(letter),
            None if (0..base.into()).contains(&value) => Symbol::Digit(Digit(value as u8)),
            _ => return None,
        };
        if std::mem::replace(&mut cells[place], cell) != ZERO {
            return None;
        }
    }
    Some(cells)
}
