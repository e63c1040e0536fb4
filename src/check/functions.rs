//! What the functions and roots mean, on exact numbers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use super::exact::{Exact, whole};
use super::{Functions, INEXACT_ROOT, Trouble, Value};
use crate::function::{Function, Property};
use crate::limits;
use crate::puzzle::Operator;

impl Functions for Exact {
    /// A condition is 1 if it holds, and 0 if not.
    fn call(function: Function, arguments: Vec<Exact>, base: u32) -> Result<Exact, Trouble> {
        let mut arguments = arguments.into_iter();
        let first = arguments.next().expect("the parser gives every function an argument");
        let integer = |value: Exact| value.integer("needs a whole number, and has a fraction");

        match function {
            Function::Test(property) => {
                let (top, bottom) = first.lowest_terms()?;
                Ok(truth(bottom.is_one() && has(property, &top, base)?))
            }
            Function::Not => Ok(truth(first.sign().is_eq())),
            Function::Count => {
                arguments.try_fold(first, |sum, next| sum.apply(Operator::Add, next))
            }
            Function::Sqrt => first.root(2, 1),
            Function::Factorial => factorial(&integer(first)?).map(whole),
            Function::Abs if first.sign().is_lt() => truth(false).apply(Operator::Subtract, first),
            Function::Abs => Ok(first),
            Function::Gcd => {
                arguments.try_fold(integer(first)?, |a, b| Ok(a.gcd(&integer(b)?))).map(whole)
            }
            Function::Lcm => {
                arguments.try_fold(integer(first)?, |a, b| Ok(a.lcm(&integer(b)?))).map(whole)
            }
            Function::Min | Function::Max => arguments.try_fold(first, |best, next| {
                let is_less = next.clone().apply(Operator::Subtract, best.clone())?.sign().is_lt();
                Ok(if is_less == (function == Function::Min) { next } else { best })
            }),
            Function::DigitSum => {
                let digits = integer(first)?.magnitude().to_radix_le(base);
                Ok(whole(digits.into_iter().map(u64::from).sum::<u64>().into()))
            }
        }
    }

    /// `value ^ (power / degree)`, where that is rational.
    fn root(self, degree: u32, power: u32) -> Result<Exact, Trouble> {
        let (top, bottom) = self.lowest_terms()?;
        if top.is_negative() && degree.is_even() {
            return Err(Trouble::Undefined("takes an even root of a negative number"));
        }

        let exact = |number| exact_root(number, degree).map(whole);
        let (top, bottom) =
            exact(&top).zip(exact(&bottom)).ok_or(Trouble::Undefined(INEXACT_ROOT))?;
        top.apply(Operator::Divide, bottom)?.apply(Operator::Power, whole(power.into()))
    }
}

fn truth(holds: bool) -> Exact {
    whole(u8::from(holds).into())
}

fn exact_root(number: &BigInt, degree: u32) -> Option<BigInt> {
    Some(number.nth_root(degree)).filter(|root| Pow::pow(root, degree) == *number)
}

fn has(property: Property, number: &BigInt, base: u32) -> Result<bool, Trouble> {
    Ok(match property {
        Property::Even => number.is_even(),
        Property::Odd => number.is_odd(),
        Property::Cube => exact_root(number, 3).is_some(),
        _ if number.is_negative() => false,
        Property::Prime => machine_prime::is_prime(number.to_u64().ok_or(Trouble::OutOfRange)?),
        Property::Square => exact_root(number, 2).is_some(),
        Property::Triangular => {
            let side = (number * 2u8).sqrt();
            &side * (&side + 1u8) == number * 2u8
        }
        Property::Palindrome => number.to_radix_le(base) == number.to_radix_be(base),
    })
}

fn factorial(number: &BigInt) -> Result<BigInt, Trouble> {
    if number.is_negative() {
        return Err(Trouble::Undefined("takes the factorial of a negative number"));
    }

    let mut product = BigInt::one();
    let mut factor = number.clone();
    while !factor.is_zero() {
        product *= &factor;
        factor -= 1u8;
        if product.bits() > limits::VALUE_BITS {
            return Err(Trouble::OutOfRange);
        }
    }
    Ok(product)
}
