//! What the working of a long division says, however it was written down.

use super::system::System;
use super::word::{Cell, fault};
use crate::error::Result;

const NOT_BROUGHT_DOWN: &str = "this row of a long division does not end in the digits that are brought down; line each row up under the dividend";
const QUOTIENT_LENGTH: &str = "the quotient of this long division does not start where its first product ends; line each row up under the dividend";

pub(super) struct Division<'a> {
    pub dividend: &'a [Cell],
    pub divisor: &'a [Cell],
    pub quotient: &'a [Cell],
    /// At least one, with falling places.
    pub steps: Vec<Step<'a>>,
}

/// One subtraction.
pub(super) struct Step<'a> {
    /// How many digits of the dividend are right of the product.
    pub place: usize,
    pub product: &'a [Cell],
    /// The difference and the digits brought down to it. Empty if the last is left out.
    pub rest: &'a [Cell],
}

/// The row under a product, beside the digits of the dividend that come down to it.
struct Descent<'a> {
    difference: &'a [Cell],
    /// Digits that the row leaves out, as zeros before its number.
    unwritten: &'a [Cell],
    /// The other digits, if the row has a blank for a symbol among them or the reverse.
    respelled: Option<&'a [Cell]>,
}

/// States a division with its remainder, which is empty if there is none.
pub(super) fn outcome(
    dividend: &[Cell],
    divisor: &[Cell],
    quotient: &[Cell],
    remainder: &[Cell],
) -> System {
    let mut system = System::new(&dividend[0]);
    state(&mut system, dividend, divisor, quotient);
    close(&mut system, divisor, remainder);
    system
}

fn state(system: &mut System, dividend: &[Cell], divisor: &[Cell], quotient: &[Cell]) {
    system.start(dividend).then(" = ", divisor).then(" * ", quotient);
}

fn close(system: &mut System, divisor: &[Cell], remainder: &[Cell]) {
    if !remainder.is_empty() {
        system.then(" + ", remainder).start(remainder).then(" < ", divisor);
    }
}

impl Division<'_> {
    /// A digit of the quotient that has no step needs no equation: the others leave it only zero.
    pub fn system(&self) -> Result<System> {
        let mut system = System::new(&self.dividend[0]);
        let quotient = significant(&mut system, self.quotient);
        if quotient.len() != self.steps[0].place + 1 {
            return Err(fault(self.quotient, QUOTIENT_LENGTH));
        }
        state(&mut system, self.dividend, self.divisor, quotient);

        let mut descents = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            let next_place = self.steps.get(at + 1).map_or(0, |next| next.place);
            descents.push(self.bring_down(&mut system, step, next_place)?);
        }
        let remainder = significant(&mut system, self.steps[self.steps.len() - 1].rest);
        close(&mut system, self.divisor, remainder);

        let mut minuend = &self.dividend[..self.dividend.len() - self.steps[0].place];
        for (step, Descent { difference, unwritten, respelled }) in self.steps.iter().zip(descents)
        {
            let digit = quotient[quotient.len() - 1 - step.place];
            let product = or_zero(significant(&mut system, step.product), step.product);
            system.start(self.divisor).then(" * ", &[digit]).then(" = ", product);

            let digits = significant(&mut system, difference);
            system.start(minuend).then(" = ", product);
            if !digits.is_empty() {
                system.then(" + ", digits);
            }

            minuend = or_zero(significant(&mut system, step.rest), step.rest);

            // Led by a 1, any digits are a word under every rule for zeros.
            if !unwritten.iter().all(Cell::is_zero) {
                system.rely_on_zero();
                system.then("; 1", unwritten).push(&format!(" = 1{}", "0".repeat(unwritten.len())));
            }
            if let Some(brought) = respelled {
                let copy = &step.rest[step.rest.len() - brought.len()..];
                system.rely_on_zero();
                system.then("; 1", copy).then(" = 1", brought);
            }
        }
        system.close_last_word();
        Ok(system)
    }

    /// Makes each blank that is brought down one unknown with the blank that it came from.
    fn bring_down<'a>(
        &'a self,
        system: &mut System,
        step: &Step<'a>,
        next_place: usize,
    ) -> Result<Descent<'a>> {
        let length = self.dividend.len();
        let brought = &self.dividend[length - step.place..length - next_place];

        // After a difference of zero, zeros that are brought down are not written.
        let (unwritten, written) = brought.split_at(brought.len().saturating_sub(step.rest.len()));
        let (difference, copy) = step.rest.split_at(step.rest.len() - written.len());
        if unwritten.iter().any(|cell| cell.symbol.is_ascii_digit() && !cell.is_zero()) {
            return Err(fault(step.product, NOT_BROUGHT_DOWN));
        }

        let mut alike = true;
        for (original, copy) in written.iter().zip(copy) {
            let same_letter = original.symbol.to_lowercase().eq(copy.symbol.to_lowercase());
            if original.is_blank() && copy.is_blank() {
                system.repeat(original, copy);
            } else if original.is_blank() || copy.is_blank() || same_letter {
                alike &= original.symbol == copy.symbol;
            } else {
                return Err(fault(step.rest, NOT_BROUGHT_DOWN));
            }
        }
        Ok(Descent { difference, unwritten, respelled: (!alike).then_some(written) })
    }
}

/// A row without the zeros that are written before it, as in `05`.
fn significant<'a>(system: &mut System, row: &'a [Cell]) -> &'a [Cell] {
    let zeros = row.iter().take_while(|cell| cell.is_zero()).count();
    if zeros > 0 {
        system.rely_on_zero();
    }
    &row[zeros..]
}

/// `digits`, or if there are none, the last zero of `row`.
fn or_zero<'a>(digits: &'a [Cell], row: &'a [Cell]) -> &'a [Cell] {
    if digits.is_empty() { &row[row.len().saturating_sub(1)..] } else { digits }
}
