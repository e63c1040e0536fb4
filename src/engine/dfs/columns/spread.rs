//! How far open letters can typically move a value, to first order.
//!
//! This is a guess for ordering letters, and bounds nothing. An interval would not serve: its two
//! ends, as floats, lose a small spread around a large middle.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::model::{Form, Model, Number, Operation, Primitive, Weights, with_number};
use crate::puzzle::Letter;

/// A value's middle, and how far it can stray from it.
pub(super) struct Spread {
    middle: f64,
    pub radius: f64,
}

/// A linear value: its middle, and how far each letter can move it.
pub(super) struct Leaf {
    middle: f64,
    radii: Vec<(Letter, f64)>,
}

impl Leaf {
    pub fn new(model: &Model, form: &Form) -> Leaf {
        let weights =
            with_number!(form.bits(model.base), T => floats(form.weights::<T>(model.base)));

        let mut leaf = Leaf { middle: weights.constant, radii: Vec::new() };
        for (letter, weight) in weights.letters {
            let low = f64::from(model.domain(letter).lowest().0);
            let high = f64::from(model.domain(letter).highest().0);
            leaf.middle += weight * low.midpoint(high);
            leaf.radii.push((letter, weight.abs() * (high - low) / 2.0));
        }
        leaf
    }

    pub fn spread(&self, assigned: &[bool]) -> Spread {
        let open = self.radii.iter().filter(|(letter, _)| !assigned[letter.index()]);
        Spread { middle: self.middle, radius: open.map(|(_, radius)| radius).sum() }
    }
}

fn floats<T: Number + Into<BigInt>>(weights: Weights<T>) -> Weights<f64> {
    let float = |value: T| value.into().to_f64().unwrap_or(f64::INFINITY);
    Weights {
        constant: float(weights.constant),
        letters: weights.letters.into_iter().map(|(letter, own)| (letter, float(own))).collect(),
    }
}

impl Spread {
    /// Each radius is the operands' radii times the derivatives, with divisors kept from zero.
    pub fn apply(operation: Operation, a: &Spread, b: &Spread) -> Spread {
        let x = a.middle.abs();
        let y = b.middle.abs();

        let (middle, radius) = match operation {
            Operation::Add => (a.middle + b.middle, a.radius + b.radius),
            Operation::Subtract => (a.middle - b.middle, a.radius + b.radius),
            Operation::Multiply => (a.middle * b.middle, x * b.radius + y * a.radius),
            Operation::Quotient => {
                let divisor = y.max(1.0);
                (x / divisor, (a.radius + x * b.radius / divisor) / divisor)
            }
            // Any open letter can move a remainder anywhere.
            Operation::Remainder if a.radius + b.radius > 0.0 => (y / 2.0, y / 2.0),
            Operation::Remainder => (y / 2.0, 0.0),
            Operation::Function(Primitive::Max) => (a.middle.max(b.middle), a.radius + b.radius),
            Operation::Function(Primitive::Root(degree)) => {
                let middle = x.powf(f64::from(degree).recip());
                (middle, middle * a.radius / (x.max(1.0) * f64::from(degree)))
            }
            // Its upper digits settle the root, and then the rest must fit.
            Operation::Function(Primitive::Excess(_)) => (0.0, a.radius),
            Operation::Function(Primitive::Factorial) => {
                let most = x + a.radius;
                let middle = (most / std::f64::consts::E).max(1.0).powf(most).min(f64::MAX);
                (middle, if a.radius > 0.0 { middle } else { 0.0 })
            }
            // The others are small, and any open letter can move them anywhere.
            Operation::Function(_) => (1.0, (a.radius + b.radius).min(1.0)),
            Operation::Power { cap } => {
                let middle = x.powf(y).min(cap.map_or(f64::MAX, |bits| f64::from(bits).exp2()));
                (middle, middle * (y * a.radius / x.max(1.0) + b.radius * x.max(2.0).ln()))
            }
        };
        Spread { middle, radius }
    }
}
