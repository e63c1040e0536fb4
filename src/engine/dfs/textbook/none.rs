//! Generate and test: no cut at all.
//!
//! Letters go by first appearance and digits upward, and only a whole assignment is tested. Each
//! digit given is a node. It takes any puzzle.

use super::pool::Pool;
use crate::budget::End;
use crate::digit::Digit;
use crate::engine::dfs::harvest::Harvest;
use crate::model::{Model, Unknown};

pub fn search(model: &Model, harvest: &mut Harvest) -> Result<(), End> {
    harvest.filter_by(model, |_| true)?;
    descend(&model.unknowns, &mut Pool::new(model), &mut Vec::new(), harvest)
}

fn descend(
    unknowns: &[Unknown],
    pool: &mut Pool,
    digits: &mut Vec<Digit>,
    harvest: &mut Harvest,
) -> Result<(), End> {
    let Some((&unknown, later)) = unknowns.split_first() else {
        return if pool.is_shared_out() { harvest.offer(digits) } else { Ok(()) };
    };

    for digit in pool.open_to(unknown).iter() {
        harvest.meter.visit(1)?;
        digits.push(digit);
        pool.take(unknown, digit);
        descend(later, pool, digits, harvest)?;
        pool.give_back(unknown, digit);
        digits.pop();
    }
    Ok(())
}
