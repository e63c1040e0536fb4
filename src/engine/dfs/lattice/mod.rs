//! Linear equations, searched along a reduced lattice basis.
//!
//! With a basis of short, nearly orthogonal vectors, a depth-first search over their coefficients,
//! cut by the distance to the centre of the sphere that holds all assignments, meets few points
//! besides the solutions.

mod block;
mod enumerate;
mod packing;

use std::f64::consts::TAU;

use enumerate::LatticeWalk;

use super::cost;
use super::prune::Prune;
use super::search::{Search, Walk};
use crate::abort::Abort;
use crate::budget::Budget;
use crate::cpu;
use crate::model::Model;
use crate::model::lattice::{Basis, Strength, with_lanes};

struct ByLattice<'a, const N: usize> {
    model: &'a Model,
    basis: Basis<N>,
    cost: f64,
}

/// The search of the model's linear equations. `None` if there are none, if the letters are too
/// many or must share digits evenly, if the budget ran out, or if the numbers would not stay exact.
pub(super) fn new<'a>(model: &'a Model, budget: Budget) -> Option<Box<dyn Search + 'a>> {
    model.equations().next().filter(|_| model.is_distinct())?;

    with_lanes!(model, build(model, budget))
}

fn build<'a, const N: usize>(model: &'a Model, budget: Budget) -> Option<Box<dyn Search + 'a>> {
    cpu::tuned(
        #[inline(always)]
        || {
            let mut basis = Basis::<N>::of(model, budget)?;
            let mut cost = estimate(&basis);

            if cost > cost::worth_polishing(basis.rows.len()) {
                budget.check().ok()?;
                basis.reduce(Strength::Thorough)?;
                cost = estimate(&basis);
            }
            Some(Box::new(ByLattice { model, basis, cost }) as Box<dyn Search>)
        },
    )
}

/// The search's nanoseconds. The nodes at each depth are the sphere's volume over a cell's.
fn estimate<const N: usize>(basis: &Basis<N>) -> f64 {
    if basis.empty {
        return 0.0;
    }

    // The volumes of the unit balls of this dimension and the next.
    let mut ball = [1.0, 2.0];
    let mut cells = 1.0;
    let mut nodes = 0.0;
    let lengths = &basis.gram_schmidt.squared_lengths[..basis.rows.len()];
    for (squared_length, dimension) in lengths.iter().rev().zip(1..) {
        ball = [ball[1], ball[0] * TAU / f64::from(dimension + 1)];
        cells *= (basis.squared_radius / squared_length).sqrt();
        nodes += ball[0] * cells;
    }

    let leaves = ball[0] * cells;
    let leaf = if basis.sphere.hollow { cost::HOLLOW_LATTICE_LEAF } else { cost::LATTICE_LEAF };
    cost::LATTICE_NODE * (nodes - leaves).max(0.0) + leaf * leaves
}

impl<const N: usize> Search for ByLattice<'_, N> {
    fn name(&self) -> Prune {
        Prune::Lattice
    }

    fn cost(&self) -> f64 {
        self.cost
    }

    fn work_price(&self) -> f64 {
        cost::LATTICE_NODE
    }

    fn enforces(&self, constraint: usize) -> bool {
        self.model.constraints[constraint].as_equation().is_some()
    }

    fn start(&self, _: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        Ok(Box::new(LatticeWalk::new(&self.basis)))
    }
}
