//! Lowers functions, roots and conditions.
//!
//! A condition becomes its *fault*: an integer that is zero just where the condition holds.

use num_bigint::BigUint;

use super::form::Form;
use super::lowering::{Lowering, Ratio, Whole};
use super::operation::Operation;
use super::primitive::Primitive;
use crate::function::{Function, Property};
use crate::puzzle::{Operator, Relation};

impl Lowering {
    /// A function of one argument. One of several is this on the first, and then
    /// [`Lowering::call_with`] on each of the others.
    pub fn call(&mut self, function: Function, value: Ratio) -> Ratio {
        match function {
            Function::Test(property) => self.test(property, value).into(),
            Function::Not | Function::Count => self.is_zero(value.top).into(),
            Function::Sqrt => self.root(value, 2, 1),
            Function::Factorial => {
                let (number, _) = self.integer(value);
                if !number.is_never_negative() {
                    self.require(number.clone(), Relation::AtLeast);
                }
                self.unary(Primitive::Factorial, number).into()
            }
            Function::Abs => Ratio {
                top: self.abs(value.top),
                bottom: value.bottom.map(|bottom| self.abs(bottom)),
            },
            Function::DigitSum => {
                let (number, _) = self.integer(value);
                self.unary(Primitive::DigitSum(self.base as u8), number).into()
            }
            Function::Gcd | Function::Lcm | Function::Min | Function::Max => value,
        }
    }

    /// Takes one more argument into the value of a function so far.
    pub fn call_with(&mut self, function: Function, so_far: Ratio, next: Ratio) -> Ratio {
        match function {
            Function::Count => {
                let holds = self.is_zero(next.top);
                self.add(so_far.top, holds, false).into()
            }
            Function::Gcd | Function::Lcm => {
                let (a, _) = self.integer(so_far);
                let (b, _) = self.integer(next);
                let gcd = self.operate(Operation::Function(Primitive::Gcd), a.clone(), b.clone());
                if function == Function::Gcd {
                    return gcd.into();
                }

                let product = self.multiply(a, b);
                let product = self.abs(product);
                let divisor = self.max(gcd, self.constant(1));
                self.operate(Operation::Quotient, product, divisor).into()
            }
            Function::Min | Function::Max => {
                let a = self.with_positive_bottom(so_far);
                let b = self.with_positive_bottom(next);
                let left = self.scale(a.top, &b.bottom);
                let right = self.scale(b.top, &a.bottom);

                let top = match function {
                    Function::Max => self.max(left, right),
                    _ => self.min(left, right),
                };
                Ratio { top, bottom: self.common(a.bottom, b.bottom) }
            }
            _ => unreachable!("the parser gives the other functions one argument"),
        }
    }

    /// `value ^ (power / degree)`, which is required to be rational.
    pub fn root(&mut self, value: Ratio, degree: u8, power: u8) -> Ratio {
        // The root of t / b is that of t × b^(degree − 1), over b.
        let Ratio { top, bottom } = self.with_positive_bottom(value);
        let factor = bottom.clone().map(|b| self.power(b, self.constant(u64::from(degree) - 1)));
        let radicand = self.scale(top, &factor);

        let excess = self.excess(radicand.clone(), degree);
        self.require(excess, Relation::Equal);

        let mut top = self.unary(Primitive::Root(degree), radicand.clone());
        if degree % 2 == 1 && !radicand.is_never_negative() {
            let opposite = self.negate(radicand);
            let below_zero = self.unary(Primitive::Root(degree), opposite);
            top = self.add(top, below_zero, true);
        }

        let root = Ratio { top, bottom };
        match power {
            1 => root,
            _ => self.apply(Operator::Power, root, self.constant(power.into()).into()),
        }
    }

    /// The fault of a comparison.
    pub fn relate(&mut self, relation: Relation, left: Ratio, right: Ratio) -> Whole {
        let difference = self.difference(relation, left, right);
        let surplus = match relation {
            Relation::Equal => return difference,
            Relation::Unequal => return self.is_zero(difference),
            Relation::AtMost => difference,
            Relation::Less => self.add(difference, self.constant(1), false),
            Relation::AtLeast => self.negate(difference),
            Relation::Greater => self.add(self.constant(1), difference, true),
        };
        self.max(surplus, Whole::default())
    }

    /// The fault of a test.
    fn test(&mut self, property: Property, value: Ratio) -> Whole {
        let Some(bottom) = value.bottom else { return self.test_whole(property, value.top) };

        let remainder = self.operate(Operation::Remainder, value.top.clone(), bottom.clone());
        let quotient = self.operate(Operation::Quotient, value.top, bottom);
        let fault = self.test_whole(property, quotient);

        let remainder = self.abs(remainder);
        let fault = self.abs(fault);
        self.add(remainder, fault, false)
    }

    fn test_whole(&mut self, property: Property, number: Whole) -> Whole {
        let truth = match property {
            Property::Square => return self.excess(number, 2),
            Property::Cube => return self.excess(number, 3),
            // n(n + 1) / 2 times 8, plus 1, is the square of 2n + 1.
            Property::Triangular => {
                let eightfold = self.multiply(number, self.constant(8));
                let square = self.add(eightfold, self.constant(1), false);
                return self.excess(square, 2);
            }
            Property::Even => return self.operate(Operation::Remainder, number, self.constant(2)),
            Property::Odd => self.operate(Operation::Remainder, number, self.constant(2)),
            Property::Prime => self.unary(Primitive::Prime, number),
            Property::Palindrome => self.unary(Primitive::Palindrome(self.base as u8), number),
        };
        self.add(truth, self.constant(1), true)
    }

    /// Zero just where `number` is an integer to the power `degree`.
    fn excess(&mut self, number: Whole, degree: u8) -> Whole {
        let number = if degree % 2 == 1 { self.abs(number) } else { number };
        self.unary(Primitive::Excess(degree), number)
    }

    /// 1 where `number` is zero, and otherwise 0.
    fn is_zero(&mut self, number: Whole) -> Whole {
        let magnitude = self.abs(number);
        let one_less = self.add(self.constant(1), magnitude, true);
        self.max(one_less, Whole::default())
    }

    fn with_positive_bottom(&mut self, value: Ratio) -> Ratio {
        match value.bottom {
            Some(bottom) if !bottom.is_never_negative() => Ratio {
                top: self.multiply(value.top, bottom.clone()),
                bottom: Some(self.power(bottom, self.constant(2))),
            },
            _ => value,
        }
    }

    fn abs(&mut self, number: Whole) -> Whole {
        if number.is_never_negative() {
            return number;
        }
        let opposite = self.negate(number.clone());
        self.max(number, opposite)
    }

    fn min(&mut self, a: Whole, b: Whole) -> Whole {
        let a = self.negate(a);
        let b = self.negate(b);
        let larger = self.max(a, b);
        self.negate(larger)
    }

    fn max(&mut self, a: Whole, b: Whole) -> Whole {
        self.operate(Operation::Function(Primitive::Max), a, b)
    }

    fn unary(&mut self, primitive: Primitive, number: Whole) -> Whole {
        self.operate(Operation::Function(primitive), number, Whole::default())
    }

    fn constant(&self, value: u64) -> Whole {
        Form::constant(BigUint::from(value).to_radix_le(self.base)).into()
    }
}
