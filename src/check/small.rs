//! The checker's first try: sums and products that fit a machine integer.

use std::cmp::Ordering;

use super::{Functions, Trouble, Value};
use crate::function::Function;
use crate::puzzle::Operator;

#[derive(Clone)]
pub(super) struct Small(i64);

impl Value for Small {
    fn from_digits(mut digits: impl Iterator<Item = u8>, base: u32) -> Result<Small, Trouble> {
        let shift =
            |value: i64, digit: u8| value.checked_mul(base.into())?.checked_add(digit.into());
        digits.try_fold(0, shift).map(Small).ok_or(Trouble::OutOfRange)
    }

    fn apply(self, operator: Operator, other: Small) -> Result<Small, Trouble> {
        let value = match operator {
            Operator::Add => self.0.checked_add(other.0),
            Operator::Subtract => self.0.checked_sub(other.0),
            Operator::Multiply => self.0.checked_mul(other.0),
            _ => None,
        };
        value.map(Small).ok_or(Trouble::OutOfRange)
    }

    fn sign(&self) -> Ordering {
        self.0.cmp(&0)
    }
}

impl Functions for Small {
    fn call(_: Function, _: Vec<Small>, _: u32) -> Result<Small, Trouble> {
        Err(Trouble::OutOfRange)
    }

    fn root(self, _: u32, _: u32) -> Result<Small, Trouble> {
        Err(Trouble::OutOfRange)
    }
}
