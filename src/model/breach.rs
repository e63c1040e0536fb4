//! Which letters are to blame where an assignment breaks a constraint.

use std::collections::BTreeSet;

use num_bigint::BigInt;

use super::form::Form;
use super::operation::Operation;
use super::problem::Model;
use crate::digit::{Digit, DigitSet};
use crate::puzzle::Letter;

impl Model {
    /// For each constraint that `digits` break, the letters that it depends on.
    pub(crate) fn breaches(&self, digits: &[Digit]) -> Vec<BTreeSet<Letter>> {
        let digit = |letter: Letter| DigitSet::only(digits[letter.index()]);
        let value = |form: &Form| form.range::<BigInt>(self.base, digit).low;
        let values = self.fold(|_, form| value(form), Operation::apply);

        let letters = |form: &Form| -> BTreeSet<_> {
            form.terms.iter().filter_map(|term| term.letter).collect()
        };
        let within = self.fold(|_, form| letters(form), |_, a, b| a | b);

        let broken = self.constraints.iter().filter(|constraint| {
            let rest = constraint.rest.map_or(&BigInt::ZERO, |rest| &values[rest]);
            !constraint.relation.accepts((value(&constraint.linear) + rest).cmp(&BigInt::ZERO))
        });
        broken
            .map(|constraint| {
                let mut blamed = letters(&constraint.linear);
                blamed.extend(constraint.rest.iter().flat_map(|&rest| &within[rest]));
                blamed
            })
            .collect()
    }
}
