//! How much memory and time the search takes for each node, and so how large a block may be.

use crate::engine::dfs::cost;
use crate::error::Result;
use crate::limits;
use crate::model::Model;

/// A node of the model has a range, which is two numbers, and a sample.
const NUMBERS_PER_VALUE: u64 = 3;
/// An effect is three numbers and a flag, and a check about as much again without its numbers.
const NUMBERS_PER_EFFECT: u64 = 3;
const OTHER_BYTES_PER_EFFECT: u64 = 32;
/// Products of two 64-bit words in one unit of the budget's meter.
const PRODUCTS_PER_WORK: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Footprint {
    /// The nodes in a block.
    pub room: usize,
    /// The cost of one candidate, for the budget's meter.
    pub work: usize,
}

impl Footprint {
    /// For numbers of type `T` with up to `bits` bits. Fails if even blocks of one are too large.
    pub fn new<T>(model: &Model, bits: u64) -> Result<Footprint> {
        let on_heap = if bits < i128::BITS.into() { 0 } else { bits / 8 };
        let number = size_of::<T>() as u64 + on_heap;

        let levels = model.unknowns.len() as u64 + 1;
        let forms = model.forms().count() as u64;
        let values = NUMBERS_PER_VALUE * (model.nodes.len() as u64 + 1);

        // At each level, a node holds a number for each form and a digit for each level above.
        let plan = levels * forms * (NUMBERS_PER_EFFECT * number + OTHER_BYTES_PER_EFFECT);
        let each = (levels * forms + values) * number + levels * levels;
        limits::check_search_bytes(plan + each)?;

        Ok(Footprint {
            room: (cost::COLUMNS_BYTES / each).clamp(1, cost::COLUMNS_BLOCK) as usize,
            work: 1 + ((forms + values) * bits.div_ceil(64).pow(2) / PRODUCTS_PER_WORK) as usize,
        })
    }
}
